//! What an operator does to accounts. A running server notices within a second.

use serde::Serialize;

use super::{Accounts, DAY, Denial, end_logins, password, revoke_access, secret, set_password};

#[derive(Debug, Serialize)]
pub struct AccountRow {
    pub name: String,
    /// The day, in UTC.
    pub created: String,
    pub banned: bool,
}

impl Accounts {
    pub fn list(&self) -> Result<Vec<AccountRow>, Denial> {
        let connection = self.connection();
        let mut query = connection.prepare(
            "SELECT name, date(created, 'unixepoch'), banned FROM accounts ORDER BY name",
        )?;
        let rows = query.query_map([], |row| {
            Ok(AccountRow { name: row.get(0)?, created: row.get(1)?, banned: row.get(2)? })
        });
        Ok(rows?.collect::<Result<_, _>>()?)
    }

    /// Returns the new password.
    pub fn reset_password(&self, name: &str) -> Result<String, Denial> {
        let (account, password) = (self.id_of(name)?, secret::draw(16));
        let hash = password::hash(&password)?;
        self.write(|database| set_password(database, account, &hash))?;
        Ok(password)
    }

    pub fn set_banned(&self, name: &str, banned: bool) -> Result<(), Denial> {
        let account = self.id_of(name)?;
        self.write(|database| {
            database.execute("UPDATE accounts SET banned = ? WHERE id = ?", (banned, account))?;
            if banned { end_logins(database, account) } else { Ok(()) }
        })
    }

    /// Removes every token and key of the account, and ends its connections.
    pub fn log_out_everywhere(&self, name: &str) -> Result<(), Denial> {
        let account = self.id_of(name)?;
        self.write(|database| revoke_access(database, account))
    }

    /// A code that is good for one sign-up.
    pub fn invite(&self, days: u32) -> Result<String, Denial> {
        let code = secret::draw(16);
        self.write(|database| {
            database.execute("DELETE FROM invitations WHERE expires <= unixepoch()", [])?;
            let values = (secret::digest_of(&code), i64::from(days) * DAY);
            Ok(database.execute("INSERT INTO invitations VALUES (?, unixepoch() + ?)", values)?)
        })?;
        Ok(code)
    }

    fn id_of(&self, name: &str) -> Result<i64, Denial> {
        Ok(self.named(name)?.ok_or(Denial::NoSuchAccount)?.login.account.id)
    }
}
