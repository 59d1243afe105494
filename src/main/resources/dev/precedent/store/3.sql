-- The name of the caller who asked for a decision.
ALTER TABLE decisions ADD COLUMN made_by TEXT;
CREATE INDEX decisions_by_maker ON decisions (made_by, number) WHERE made_by IS NOT NULL;

-- Whether someone who may review has given a verdict on a decision, or confirmed it.
ALTER TABLE decisions ADD COLUMN reviewed INTEGER NOT NULL DEFAULT 0;

-- When a token ends by itself, in ISO 8601. Once that has been noticed, "revoked" has the same time.
ALTER TABLE tokens ADD COLUMN expires TEXT;

-- Each domain that a token's holder began from the workbench, and that has a copy of the token.
CREATE TABLE token_copies (
  token  TEXT NOT NULL,
  domain TEXT NOT NULL,
  PRIMARY KEY (token, domain)
);
