-- The day for which a decision holds, in ISO 8601; a decision of an earlier format gets it when the domain
-- is opened. Those with an outcome are numbered in "judged", in the order in which that came. The promise
-- names the learning that stood behind its confidence.
ALTER TABLE decisions ADD COLUMN day TEXT NOT NULL DEFAULT '';
ALTER TABLE decisions ADD COLUMN judged INTEGER;
ALTER TABLE decisions ADD COLUMN promise TEXT NOT NULL DEFAULT '';
CREATE INDEX decisions_by_day ON decisions (day, judged, number);
CREATE INDEX decisions_by_outcome ON decisions (judged) WHERE judged IS NOT NULL;

-- How the tests of each promise stand, as JSON in the names of some revision.
CREATE TABLE promise_tests (
  promise  TEXT PRIMARY KEY,
  revision INTEGER NOT NULL,
  body     TEXT NOT NULL
);

-- Each renewal as JSON, with its marshalled process while that waits for an approval.
CREATE TABLE renewals (
  number   INTEGER PRIMARY KEY,
  body     TEXT NOT NULL,
  instance TEXT
);

-- Each blinded comparison of two versions, as JSON.
CREATE TABLE comparisons (
  number INTEGER PRIMARY KEY,
  body   TEXT NOT NULL
);

-- Its problems, as JSON that holds the id of a decision or a case, and those of each version's precedents.
CREATE TABLE comparison_pairs (
  comparison INTEGER NOT NULL REFERENCES comparisons,
  place      INTEGER NOT NULL,
  body       TEXT NOT NULL,
  PRIMARY KEY (comparison, place)
);

-- What each reviewer preferred: 1 for the first version, -1 for the second, and 0 for neither.
CREATE TABLE comparison_choices (
  comparison INTEGER NOT NULL REFERENCES comparisons,
  place      INTEGER NOT NULL,
  reviewer   TEXT NOT NULL,
  preference INTEGER NOT NULL,
  PRIMARY KEY (comparison, place, reviewer)
);

-- Each learning run of this domain, and those that others have shared, as JSON.
CREATE TABLE learning_runs (
  number INTEGER PRIMARY KEY,
  id     TEXT NOT NULL UNIQUE,
  body   TEXT NOT NULL
);
