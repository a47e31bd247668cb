//! Whom each account has muted.

use anyhow::{Context, Result, ensure};
use rusqlite::OptionalExtension;

use super::Repository;
use crate::link::AccountId;

const MOST_MUTED: usize = 500;

impl Repository {
    pub(crate) fn muted(&self, account: AccountId) -> Result<Vec<String>> {
        let mut query = self.db.prepare_cached(
            "SELECT name FROM mutes JOIN accounts ON accounts.id = muted
             WHERE account = ? ORDER BY name",
        )?;
        Ok(query.query_map([account], |row| row.get(0))?.collect::<Result<_, _>>()?)
    }

    /// Returns the name as its owner spells it.
    pub(crate) fn set_muted(&self, account: AccountId, name: &str, on: bool) -> Result<String> {
        let query = "SELECT id, name FROM accounts WHERE name = ?";
        let found = self.db.query_row(query, [name], |row| row.try_into()).optional()?;
        let (other, name): (AccountId, String) = found.context("nobody has that name")?;
        let change = if on {
            ensure!(other != account, "you cannot mute yourself");
            ensure!(
                self.muted(account)?.len() < MOST_MUTED,
                "you can mute at most {MOST_MUTED} players"
            );
            "INSERT OR IGNORE INTO mutes VALUES (?, ?)"
        } else {
            "DELETE FROM mutes WHERE account = ? AND muted = ?"
        };
        self.db.execute(change, [account, other])?;
        Ok(name)
    }
}
