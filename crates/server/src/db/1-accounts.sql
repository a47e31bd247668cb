-- Times are seconds since 1970. Of a token or an invitation, only the SHA-256 is kept.

CREATE TABLE accounts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    password_hash TEXT NOT NULL,
    created INTEGER NOT NULL,
    banned INTEGER NOT NULL DEFAULT 0,
    -- Raising this ends every connection that the account has open.
    logouts INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE tokens (
    digest BLOB PRIMARY KEY,
    account INTEGER NOT NULL REFERENCES accounts,
    expires INTEGER NOT NULL
) STRICT;
CREATE INDEX tokens_by_account ON tokens (account);

CREATE TABLE public_keys (
    account INTEGER NOT NULL REFERENCES accounts,
    fingerprint TEXT NOT NULL,
    PRIMARY KEY (account, fingerprint)
) STRICT;

CREATE TABLE invitations (
    digest BLOB PRIMARY KEY,
    expires INTEGER NOT NULL
) STRICT;

-- In OpenSSH's format. It is kept here so that a backup restores the server's identity too.
CREATE TABLE ssh_host_key (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    private_key TEXT NOT NULL
) STRICT;
