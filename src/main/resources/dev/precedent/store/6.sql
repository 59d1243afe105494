-- Who published a version. For earlier ones the audit log tells, as far as it is still kept.
ALTER TABLE knowledge_uses ADD COLUMN actor TEXT NOT NULL DEFAULT '';
UPDATE knowledge_uses SET actor = COALESCE((
  SELECT e.actor FROM events e
  WHERE e.subject != '' AND e.subject = version AND e.type = 'knowledge.published' AND e.at <= knowledge_uses.at
  ORDER BY e.number DESC LIMIT 1), '')
WHERE action = 'publish';

-- The inbox in its order, with all that it takes to count a reviewer's part of it.
CREATE INDEX inbox ON decisions (status, (escalated IS NULL), escalated, (due IS NULL), due, number, audience)
WHERE status = 'needs-review';
