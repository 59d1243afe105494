-- The name of the caller who asked for a decision.
ALTER TABLE decisions ADD COLUMN made_by TEXT;
CREATE INDEX decisions_by_maker ON decisions (made_by, number) WHERE made_by IS NOT NULL;
