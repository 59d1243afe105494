-- When a reply was first given, in milliseconds since 1970. A reply's body is empty while it is that
-- of its decision's row.
ALTER TABLE replies ADD COLUMN at INTEGER NOT NULL DEFAULT 0;
CREATE INDEX replies_by_time ON replies (at);
CREATE INDEX replies_by_decision ON replies (decision);
CREATE INDEX events_by_decision ON events (decision);
CREATE INDEX cases_by_decision ON cases (decision) WHERE decision IS NOT NULL;

-- A random mark, which tells a revision from one of the same number in another history.
ALTER TABLE revisions ADD COLUMN stamp TEXT NOT NULL DEFAULT '';
UPDATE revisions SET stamp = CAST(random() AS TEXT);

-- For one that erased cases, ten bits of the hash of each of their ids. That tells a node which of its
-- cases to look up, and tells nobody whose they were.
ALTER TABLE revisions ADD COLUMN erased_marks TEXT;
CREATE INDEX cases_with_parents ON cases (id) WHERE parents IS NOT NULL;

-- The last revision, while its rows are written and closed in many transactions. Nobody sees that until
-- this row is gone, and nobody else begins a revision. Its writer renews "beat" while it lives; a node that
-- indexes the rows in advance renews "awaited". Both are in milliseconds since 1970.
CREATE TABLE staging (
  revision INTEGER PRIMARY KEY REFERENCES revisions,
  beat     INTEGER NOT NULL,
  complete INTEGER NOT NULL,
  awaited  INTEGER NOT NULL
);
CREATE VIEW states AS
  SELECT id, added, NULLIF(closed, (SELECT revision FROM staging)) AS closed, position, problem, constraints, hull,
    solution, explanation, stands_for, fingerprint, action, source, decision, parents, provenance
  FROM cases WHERE +added != COALESCE((SELECT revision FROM staging), 0);

-- What the store remembers about itself, and how long its owner wants things kept.
CREATE TABLE settings (
  name  TEXT PRIMARY KEY,
  value TEXT NOT NULL
);

-- Whether someone has asked a running job to stop.
ALTER TABLE jobs ADD COLUMN cancelled INTEGER NOT NULL DEFAULT 0;

-- The marshalled process of each decision that waits, by the decision's number. It stands apart, so that
-- it leaves no gap among the decisions when it ends.
CREATE TABLE instances (
  decision INTEGER PRIMARY KEY,
  body     TEXT NOT NULL
);
INSERT INTO instances SELECT number, instance FROM decisions WHERE instance IS NOT NULL;
ALTER TABLE decisions DROP COLUMN instance;

-- Who has reserved which of a decision's reviews. A task is empty where the decision names none.
CREATE TABLE claims (
  decision TEXT NOT NULL,
  task     TEXT NOT NULL,
  claimant TEXT NOT NULL,
  PRIMARY KEY (decision, task)
);
INSERT INTO claims SELECT id, '', claimant FROM decisions WHERE claimant IS NOT NULL AND status = 'needs-review';
ALTER TABLE decisions DROP COLUMN claimant;

-- Whose inbox shows a decision: a hash of each group that may review it after a +, and of each person
-- who has had their say after a -. Null if it is every reviewer's.
ALTER TABLE decisions ADD COLUMN audience TEXT;

-- The groups of a token's holder, as JSON.
ALTER TABLE tokens ADD COLUMN member_of TEXT NOT NULL DEFAULT '[]';
