-- Games that were taken out of play, and that `admin restore-game` puts back. The recording of one
-- is in `reels`, with 'set-aside ID' as its venue.
ALTER TABLE games_set_aside RENAME TO old_games_set_aside;
CREATE TABLE games_set_aside (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    account INTEGER NOT NULL REFERENCES accounts,
    venue TEXT NOT NULL,
    summary TEXT NOT NULL,
    started INTEGER NOT NULL,
    unranked INTEGER NOT NULL,
    contents BLOB NOT NULL,
    reason TEXT NOT NULL DEFAULT 'could not be loaded',
    -- A running server is to put it back, as soon as its player is not in a game of that kind.
    restoring INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO games_set_aside (id, account, venue, summary, started, unranked, contents)
    SELECT rowid, * FROM old_games_set_aside;
DROP TABLE old_games_set_aside;
CREATE INDEX games_set_aside_by_account ON games_set_aside (account, venue);
CREATE INDEX games_being_restored ON games_set_aside (account, venue) WHERE restoring;

-- Floors of the shared world that could not be loaded, and were made anew. Nothing here is deleted.
CREATE TABLE floors_set_aside (
    branch TEXT NOT NULL,
    level INTEGER NOT NULL,
    record BLOB NOT NULL,
    reason TEXT NOT NULL,
    since INTEGER NOT NULL
) STRICT;

-- After a failure, the server writes here to learn whether it can write again.
CREATE TABLE write_test (filler BLOB NOT NULL) STRICT;

-- Whose chat and invitations each account does not get.
CREATE TABLE mutes (
    account INTEGER NOT NULL REFERENCES accounts,
    muted INTEGER NOT NULL REFERENCES accounts,
    PRIMARY KEY (account, muted)
) STRICT;

-- Whether an account is on the web pages. Those from before there were any have not agreed to it.
ALTER TABLE profiles ADD COLUMN is_public INTEGER NOT NULL DEFAULT 0;
