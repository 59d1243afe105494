-- The name of the caller who asked for a decision.
ALTER TABLE decisions ADD COLUMN made_by TEXT;
CREATE INDEX decisions_by_maker ON decisions (made_by, number) WHERE made_by IS NOT NULL;

-- Whether someone who may review has given a verdict on a decision, or confirmed it.
ALTER TABLE decisions ADD COLUMN reviewed INTEGER NOT NULL DEFAULT 0;
