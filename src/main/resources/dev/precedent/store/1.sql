-- Each change to the case base, numbered from 1 without gaps.
CREATE TABLE revisions (
  number INTEGER PRIMARY KEY,
  at     TEXT NOT NULL
);

-- Each version of the knowledge that a decision used, named by the hash of its files.
CREATE TABLE knowledge (
  version TEXT PRIMARY KEY,
  name    TEXT NOT NULL,
  at      TEXT NOT NULL
);

CREATE TABLE knowledge_files (
  version TEXT NOT NULL REFERENCES knowledge,
  path    TEXT NOT NULL,
  content BLOB NOT NULL,
  PRIMARY KEY (version, path)
);

-- The body is the decision as JSON, with pointers in place of the values of its precedents.
-- The instance is the marshalled process, while it waits at a human task.
-- The ranking is a JSON list of the ids of its precedents, as a reviewer ordered them.
CREATE TABLE decisions (
  number    INTEGER PRIMARY KEY,
  id        TEXT NOT NULL UNIQUE,
  status    TEXT NOT NULL,
  knowledge TEXT NOT NULL REFERENCES knowledge,
  body      TEXT NOT NULL,
  instance  TEXT,
  corrected INTEGER NOT NULL DEFAULT 0,
  ranking   TEXT
);
CREATE INDEX decisions_by_status ON decisions (status, number);

-- One row for each state of a case, current from revision "added" until revision "closed".
-- The parent of a state is the row of the same id that its revision closed.
CREATE TABLE cases (
  id          TEXT NOT NULL,
  added       INTEGER NOT NULL REFERENCES revisions,
  closed      INTEGER REFERENCES revisions,
  position    INTEGER NOT NULL,
  problem     TEXT NOT NULL,
  solution    TEXT NOT NULL,
  explanation TEXT NOT NULL,
  fingerprint INTEGER NOT NULL,
  action      TEXT NOT NULL,
  source      TEXT NOT NULL,
  decision    TEXT REFERENCES decisions (id),
  PRIMARY KEY (id, added)
);
CREATE INDEX cases_by_added ON cases (added);
CREATE INDEX cases_by_closed ON cases (closed) WHERE closed IS NOT NULL;
CREATE INDEX cases_by_position ON cases (position);

-- The domain that a database outside any folder belongs to.
CREATE TABLE owner (
  domain TEXT NOT NULL
);
