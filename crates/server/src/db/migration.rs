//! The steps that bring an older database up to date.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rusqlite::{Connection, TransactionBehavior};

use super::Database;

/// "Tick", in SQLite's `application_id`.
const APPLICATION: i32 = 0x5469_636b;
/// A file's `user_version` counts how many of these it has had. Add to the end, and edit none.
const MIGRATIONS: &[&str] = &[
    include_str!("1-accounts.sql"),
    include_str!("2-games.sql"),
    include_str!("3-set-aside-mutes-privacy.sql"),
];

/// 0 for an empty file. One that is foreign or newer is refused.
pub(super) fn version(connection: &Connection) -> Result<usize> {
    let number = |query| connection.query_row(query, [], |row| row.get::<_, i32>(0));
    if number("SELECT count(*) FROM sqlite_schema")? == 0 {
        return Ok(0);
    }
    let is_ours = number("PRAGMA application_id")? == APPLICATION;
    ensure!(is_ours, "it is not the database of a Tickdelve server");
    let (version, newest) = (number("PRAGMA user_version")?, MIGRATIONS.len());
    ensure!(
        version as usize <= newest,
        "it has version {version}, and this Tickdelve reads up to {newest}"
    );
    Ok(version as usize)
}

impl Database {
    pub(super) fn migrate(&self) -> Result<()> {
        let mut connection = self.connect()?;
        match version(&connection)? {
            0 => apply_steps(&mut connection)?,
            old if old < MIGRATIONS.len() => {
                let copy = self.keep_copy(old).context("cannot copy it before upgrading it")?;
                // A failed upgrade changes nothing, and each new try would leave one more copy.
                apply_steps(&mut connection).inspect_err(|_| drop(fs::remove_file(&copy)))?;
                tracing::info!(copy = %copy.display(), "the database was copied, and then upgraded");
            }
            _ => {}
        }
        Ok(connection.pragma_update(None, "journal_mode", "WAL")?)
    }

    fn keep_copy(&self, version: usize) -> Result<PathBuf> {
        let mut copy = self.path.with_file_name(format!("server-version-{version}.db"));
        let mut number = 1;
        while copy.exists() {
            number += 1;
            copy.set_file_name(format!("server-version-{version}-{number}.db"));
        }
        // A crash must not leave half a copy under a name that promises a whole one.
        let partial = self.path.with_file_name("server-copy.partial");
        if partial.exists() {
            fs::remove_file(&partial)?;
        }
        self.back_up(&partial)?;
        fs::rename(&partial, &copy)?;
        Ok(copy)
    }
}

fn apply_steps(connection: &mut Connection) -> Result<()> {
    let change = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for step in &MIGRATIONS[version(&change)?..] {
        change.execute_batch(step)?;
    }
    change.pragma_update(None, "application_id", APPLICATION)?;
    change.pragma_update(None, "user_version", MIGRATIONS.len() as i32)?;
    Ok(change.commit()?)
}
