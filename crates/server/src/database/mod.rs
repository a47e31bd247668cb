//! The server's one SQLite file, and the steps that bring an older one up to date.

mod backup;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use rusqlite::{Connection, TransactionBehavior};

const FILE: &str = "server.db";
/// "Tick", in SQLite's `application_id`.
const APPLICATION: i32 = 0x5469_636b;
/// A file's `user_version` counts how many of these it has had. Add to the end, and edit none.
const MIGRATIONS: &[&str] = &[include_str!("1-accounts.sql"), include_str!("2-games.sql")];
const LONGEST_WAIT_TO_WRITE: Duration = Duration::from_secs(10);

/// A file that is known to have today's schema. Each thread makes its own connection to it.
#[derive(Clone, Debug)]
pub struct Database {
    path: PathBuf,
}

impl Database {
    /// Makes the folder and the file if need be.
    pub fn open(folder: &Path) -> Result<Self> {
        // An absolute path cannot be taken for one of SQLite's `file:` URIs.
        let path = std::path::absolute(folder.join(FILE)).context("cannot find the data folder")?;
        let database = Self { path };
        // Closing any handle to a file drops the process's locks on it, so only a new one is opened.
        fs::create_dir_all(folder)
            .and_then(|()| match create_private(&database.path) {
                Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(error),
                _ => Ok(()),
            })
            .with_context(|| format!("cannot write to the data folder {}", folder.display()))?;
        database.migrate().with_context(|| format!("cannot use {}", database.path.display()))?;
        Ok(database)
    }

    /// For commands that must not mistake a mistyped folder for an empty server.
    pub fn open_existing(folder: &Path) -> Result<Self> {
        ensure!(folder.join(FILE).exists(), "no server has its data in {}", folder.display());
        Self::open(folder)
    }

    /// A commit on it has reached the disk when it returns.
    pub fn connect(&self) -> rusqlite::Result<Connection> {
        let connection = Connection::open(&self.path)?;
        connection.busy_timeout(LONGEST_WAIT_TO_WRITE)?;
        connection.execute_batch("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")?;
        Ok(connection)
    }

    fn migrate(&self) -> Result<()> {
        let mut connection = self.connect()?;
        let change = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let number = |query| change.query_row(query, [], |row| row.get::<_, i32>(0));
        let is_empty = number("SELECT count(*) FROM sqlite_schema")? == 0;
        let is_ours = number("PRAGMA application_id")? == APPLICATION;
        ensure!(is_empty || is_ours, "it is not the database of a Tickdelve server");
        let version = number("PRAGMA user_version")?;
        let Some(steps) = MIGRATIONS.get(version as usize..) else {
            bail!("it has version {version}, and this Tickdelve reads up to {}", MIGRATIONS.len());
        };
        steps.iter().try_for_each(|step| change.execute_batch(step))?;
        change.pragma_update(None, "application_id", APPLICATION)?;
        change.pragma_update(None, "user_version", MIGRATIONS.len() as i32)?;
        change.commit()?;
        Ok(connection.pragma_update(None, "journal_mode", "WAL")?)
    }
}

/// For its owner alone, since it holds password hashes. SQLite gives its journals the same mode.
fn create_private(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)
}
