-- Whether an account is on the web pages. Those from before there were any have not agreed to it.
ALTER TABLE profiles ADD COLUMN is_public INTEGER NOT NULL DEFAULT 0;
