-- Who made each revision.
ALTER TABLE revisions ADD COLUMN actor TEXT NOT NULL DEFAULT '';

-- How a state's solution came about, as JSON; null if it was only imported.
ALTER TABLE cases ADD COLUMN provenance TEXT;

-- The cases that format 1 retained. Each gets its provenance when the domain is opened and it is current.
CREATE TABLE untraced (
  id TEXT PRIMARY KEY
);
INSERT INTO untraced SELECT DISTINCT id FROM cases WHERE decision = id;

-- The row that a file last gave for a case, as JSON, where the state that it led to differs from it.
-- A later file is compared with that.
CREATE TABLE imported_rows (
  id       TEXT PRIMARY KEY,
  revision INTEGER NOT NULL,
  body     TEXT NOT NULL
);

-- Each change to the files of a folder whose transaction was committed.
CREATE TABLE folder_writes (
  token TEXT PRIMARY KEY
);
