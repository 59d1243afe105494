-- Each change to the case base, numbered from 1 without gaps.
CREATE TABLE revisions (
  number INTEGER PRIMARY KEY,
  at     TEXT NOT NULL
);

-- Each version of the knowledge that a decision used, named by the hash of its files.
CREATE TABLE knowledge (
  version TEXT PRIMARY KEY,
  name    TEXT NOT NULL
);

-- The history of the knowledge: a row for each time that another version came into use.
CREATE TABLE knowledge_uses (
  number  INTEGER PRIMARY KEY,
  version TEXT NOT NULL REFERENCES knowledge,
  at      TEXT NOT NULL,
  action  TEXT NOT NULL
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
-- A state follows the row of the same id that its revision closed. One that maintenance made lists
-- the ids of its parents as JSON.
CREATE TABLE cases (
  id          TEXT NOT NULL,
  added       INTEGER NOT NULL REFERENCES revisions,
  closed      INTEGER REFERENCES revisions,
  position    INTEGER NOT NULL,
  problem     TEXT NOT NULL,
  solution    TEXT NOT NULL,
  explanation TEXT NOT NULL,
  stands_for  INTEGER NOT NULL,
  fingerprint INTEGER NOT NULL,
  action      TEXT NOT NULL,
  source      TEXT NOT NULL,
  decision    TEXT REFERENCES decisions (id),
  parents     TEXT,
  PRIMARY KEY (id, added)
);
CREATE INDEX cases_by_added ON cases (added);
CREATE INDEX cases_by_closed ON cases (closed) WHERE closed IS NOT NULL;
CREATE INDEX cases_by_position ON cases (position);

-- The domain that a database outside any folder belongs to.
CREATE TABLE owner (
  domain TEXT NOT NULL
);

-- Each revision that maintenance made, and can undo. One that changed the vocabulary names the
-- knowledge before and after it, and holds as JSON what it renamed, and the way back.
CREATE TABLE batches (
  revision  INTEGER PRIMARY KEY REFERENCES revisions,
  kind      TEXT NOT NULL,
  undone    INTEGER REFERENCES revisions,
  before    TEXT REFERENCES knowledge,
  after     TEXT REFERENCES knowledge,
  renaming  TEXT,
  inverse   TEXT
);

-- Each case that a decision cited or that IB3 tried on it, and once known whether it was right.
CREATE TABLE uses (
  decision TEXT NOT NULL REFERENCES decisions (id),
  id       TEXT NOT NULL,
  cited    INTEGER NOT NULL,
  hit      INTEGER,
  PRIMARY KEY (decision, id)
);
CREATE INDEX uses_by_case ON uses (id);

-- The cases that maintenance may not touch.
CREATE TABLE protected (
  id TEXT PRIMARY KEY
);

-- How many confirmed outcomes of each class were not retained; IB3 needs the frequencies.
CREATE TABLE discarded (
  class TEXT PRIMARY KEY,
  count INTEGER NOT NULL
);
