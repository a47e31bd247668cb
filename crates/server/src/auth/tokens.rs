//! What a browser or a bot shows in place of a password.

use super::{Accounts, DAY, Denial, Login, Record, Source, secret};

/// Past this many, an account's oldest token gives way.
const MOST_TOKENS: i64 = 32;

impl Accounts {
    pub fn issue_token(&self, login: &Login, days: u32) -> Result<String, Denial> {
        let (token, account) = (secret::draw(32), login.account.id);
        self.write(|database| {
            login.confirm(database)?;
            let prune = "DELETE FROM tokens WHERE account = ?1 AND rowid NOT IN (
                             SELECT rowid FROM tokens WHERE account = ?1 AND expires > unixepoch()
                             ORDER BY rowid DESC LIMIT ?2)";
            database.execute(prune, (account, MOST_TOKENS - 1))?;
            let values = (secret::digest_of(&token), account, i64::from(days) * DAY);
            Ok(database.execute("INSERT INTO tokens VALUES (?, ?, unixepoch() + ?)", values)?)
        })?;
        Ok(token)
    }

    pub fn redeem_token(&self, token: &str) -> Result<Login, Denial> {
        let digest = secret::digest_of(token);
        let condition = "JOIN tokens ON account = id WHERE digest = ? AND expires > unixepoch()";
        let record = Record::find(&self.connection(), condition, [&digest])?;
        Ok(Login { source: Source::Token(digest), ..record.ok_or(Denial::StaleToken)?.admit()? })
    }

    /// Also one that has expired, since a game may still be using it.
    pub(crate) fn revoke_token(&self, token: &str) -> Result<(), Denial> {
        self.connection()
            .execute("DELETE FROM tokens WHERE digest = ?", [secret::digest_of(token)])?;
        Ok(())
    }
}
