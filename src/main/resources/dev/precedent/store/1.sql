-- The schema of SQLite and PostgreSQL alike; for the latter, INTEGER becomes BIGINT and BLOB BYTEA.
-- Writers take turns, so each "number" is one more than the last, in the order of the commits.
-- A table stands after those that it refers to, which is the order in which a store is copied.

-- The domain that a database outside any folder belongs to.
CREATE TABLE owner (
  domain TEXT NOT NULL
);

-- Each change to the case base, numbered from 1 without gaps. One that erased cases has the first
-- revision that had held any of them.
CREATE TABLE revisions (
  number       INTEGER PRIMARY KEY,
  at           TEXT NOT NULL,
  erased_since INTEGER
);
CREATE INDEX erasures ON revisions (number) WHERE erased_since IS NOT NULL;

-- Each version of the knowledge that was used, named by the hash of its files.
CREATE TABLE knowledge (
  version TEXT PRIMARY KEY,
  name    TEXT NOT NULL
);

CREATE TABLE knowledge_files (
  version TEXT NOT NULL REFERENCES knowledge,
  path    TEXT NOT NULL,
  content BLOB NOT NULL,
  PRIMARY KEY (version, path)
);

-- The history of the knowledge: a row for each time that another version came into use. Servers
-- answer with that of the last row whose action is "publish".
CREATE TABLE knowledge_uses (
  number  INTEGER PRIMARY KEY,
  version TEXT NOT NULL REFERENCES knowledge,
  at      TEXT NOT NULL,
  action  TEXT NOT NULL
);
CREATE INDEX publications ON knowledge_uses (number) WHERE action = 'publish';

-- The body is the decision as JSON, with pointers in place of the values of its precedents.
-- The instance is the marshalled process with its timers, while it waits at a human task; the next
-- of those is due at so many milliseconds since 1970.
-- The ranking is a JSON list of the ids of its precedents, as a reviewer ordered them.
-- A novel one is kept aside for grouping, until it has a confirmed outcome.
CREATE TABLE decisions (
  number       INTEGER PRIMARY KEY,
  id           TEXT NOT NULL UNIQUE,
  status       TEXT NOT NULL,
  knowledge    TEXT NOT NULL REFERENCES knowledge,
  business_key TEXT,
  follows      TEXT,
  body         TEXT NOT NULL,
  instance     TEXT,
  due          INTEGER,
  escalated    TEXT,
  claimant     TEXT,
  corrected    INTEGER NOT NULL DEFAULT 0,
  ranking      TEXT,
  novel        INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX novel_decisions ON decisions (number) WHERE novel = 1;
CREATE INDEX decisions_by_status ON decisions (status, number);
CREATE INDEX decisions_by_key ON decisions (business_key, number) WHERE business_key IS NOT NULL;
CREATE INDEX decisions_by_follows ON decisions (follows) WHERE follows IS NOT NULL;
CREATE INDEX decisions_by_due ON decisions (due) WHERE due IS NOT NULL;

-- One row for each state of a case, current from revision "added" until revision "closed".
-- A state follows the row of the same id that its revision closed. One that maintenance made lists
-- the ids of its parents as JSON.
CREATE TABLE cases (
  id          TEXT NOT NULL,
  added       INTEGER NOT NULL REFERENCES revisions,
  closed      INTEGER REFERENCES revisions,
  position    INTEGER NOT NULL,
  problem     TEXT NOT NULL,
  constraints TEXT,
  hull        TEXT,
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
CREATE INDEX cases_unsolved ON cases (added) WHERE solution = '{}';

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

-- Each case that a decision, by its number, cited or that IB3 tried on it, and once known whether
-- the case was right.
CREATE TABLE uses (
  decision INTEGER NOT NULL,
  id       TEXT NOT NULL,
  cited    INTEGER NOT NULL,
  hit      INTEGER,
  PRIMARY KEY (decision, id)
);
CREATE INDEX uses_by_case ON uses (id);

-- The ids that were made up for cases which are now erased, so that no other case gets one.
CREATE TABLE spent_ids (
  id TEXT PRIMARY KEY
);

-- The cases that maintenance may not touch.
CREATE TABLE protected (
  id TEXT PRIMARY KEY
);

-- How many confirmed outcomes of each class were not retained; IB3 needs the frequencies.
CREATE TABLE discarded (
  class TEXT PRIMARY KEY,
  count INTEGER NOT NULL
);

-- Who did what and when, written in the transaction that did it: the audit log, the feed, and the
-- outbox of the webhooks. It holds no value of a case.
CREATE TABLE events (
  number   INTEGER PRIMARY KEY,
  at       TEXT NOT NULL,
  type     TEXT NOT NULL,
  actor    TEXT NOT NULL,
  decision TEXT NOT NULL,
  subject  TEXT NOT NULL,
  detail   TEXT NOT NULL
);
CREATE INDEX events_by_subject ON events (subject) WHERE subject != '';

-- The first answer to each idempotency key, as JSON; null once it is erased. The id is a hash of the
-- caller and the key, and the request a hash of the key and what was asked.
CREATE TABLE replies (
  id       TEXT PRIMARY KEY,
  request  TEXT NOT NULL,
  decision TEXT NOT NULL,
  body     TEXT
);

CREATE TABLE tokens (
  hash    TEXT PRIMARY KEY,
  name    TEXT NOT NULL,
  role    TEXT NOT NULL,
  created TEXT NOT NULL,
  revoked TEXT
);

-- Each sign-in from a browser, by the hash of its cookie, until so many milliseconds since 1970.
CREATE TABLE sessions (
  hash    TEXT PRIMARY KEY,
  token   TEXT NOT NULL REFERENCES tokens,
  expires INTEGER NOT NULL
);

-- Each file that was edited on a server and that no folder is yet known to hold, with the hashes of
-- its content before and after; and its text, if it is a scenario.
CREATE TABLE edits (
  path     TEXT PRIMARY KEY,
  before   TEXT NOT NULL,
  after    TEXT NOT NULL,
  scenario TEXT NOT NULL,
  actor    TEXT NOT NULL
);

-- Each webhook has been given the events up to "delivered". A node that delivers first moves
-- "next_try" ahead, in milliseconds since 1970, which keeps the other nodes off.
CREATE TABLE webhooks (
  name      TEXT PRIMARY KEY,
  url       TEXT NOT NULL,
  secret    TEXT NOT NULL,
  types     TEXT NOT NULL,
  delivered INTEGER NOT NULL,
  next_try  INTEGER NOT NULL,
  failures  INTEGER NOT NULL,
  error     TEXT NOT NULL
);

-- Each learning or evaluation that a server began, as JSON, and when its node last said that it still runs.
CREATE TABLE jobs (
  id      TEXT PRIMARY KEY,
  kind    TEXT NOT NULL,
  running INTEGER NOT NULL,
  beat    INTEGER NOT NULL,
  body    TEXT NOT NULL
);
