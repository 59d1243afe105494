-- When a reply was first given, in milliseconds since 1970; 0 if that is not known.
ALTER TABLE replies ADD COLUMN at INTEGER NOT NULL DEFAULT 0;
