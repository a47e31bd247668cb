-- A record or a save is a blob in the versioned format of the store crate. A day is counted from
-- 1970, in UTC.

-- The shared world, apart from its floors and characters.
CREATE TABLE world (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    record BLOB NOT NULL
) STRICT;

CREATE TABLE floors (
    branch TEXT NOT NULL,
    level INTEGER NOT NULL,
    record BLOB NOT NULL,
    PRIMARY KEY (branch, level)
) STRICT;

-- Unfinished games: a character's record in the shared world, and elsewhere a whole save.
CREATE TABLE games (
    account INTEGER NOT NULL REFERENCES accounts,
    venue TEXT NOT NULL,
    summary TEXT NOT NULL,
    started INTEGER NOT NULL,
    unranked INTEGER NOT NULL,
    contents BLOB NOT NULL,
    PRIMARY KEY (account, venue)
) STRICT;

-- Games that could not be loaded. The server deletes nothing here.
CREATE TABLE games_set_aside (
    account INTEGER NOT NULL REFERENCES accounts,
    venue TEXT NOT NULL,
    summary TEXT NOT NULL,
    started INTEGER NOT NULL,
    unranked INTEGER NOT NULL,
    contents BLOB NOT NULL
) STRICT;

CREATE TABLE daily_seeds (
    day INTEGER PRIMARY KEY,
    seed TEXT NOT NULL
) STRICT;

CREATE TABLE scores (
    id INTEGER PRIMARY KEY,
    account INTEGER NOT NULL REFERENCES accounts,
    venue TEXT NOT NULL,
    -- On which the game began.
    day INTEGER NOT NULL,
    unranked INTEGER NOT NULL,
    points INTEGER NOT NULL,
    -- The JSON of a local score file.
    score TEXT NOT NULL,
    morgue TEXT NOT NULL
) STRICT;
CREATE INDEX scores_by_points ON scores (venue, unranked, points DESC);
CREATE INDEX scores_by_day ON scores (venue, day);
CREATE INDEX scores_by_account ON scores (account, venue, day);

CREATE TABLE profiles (
    account INTEGER PRIMARY KEY REFERENCES accounts,
    -- The text of a settings.toml.
    settings TEXT NOT NULL DEFAULT '',
    allows_watching INTEGER NOT NULL DEFAULT 0,
    -- What befell the character while its player was away.
    news TEXT
) STRICT;

-- The recordings of turn-based runs. The parts of one, in order, make up a recording file.
CREATE TABLE reels (
    id INTEGER PRIMARY KEY,
    account INTEGER NOT NULL REFERENCES accounts,
    venue TEXT NOT NULL,
    -- Null while the game is unfinished.
    score INTEGER REFERENCES scores,
    bytes BLOB NOT NULL
) STRICT;
CREATE INDEX reels_by_game ON reels (account, score, venue);
