//! The server's one SQLite file.

mod backup;
mod health;
mod lock;
mod migration;
pub(crate) mod public;
pub(crate) mod repository;
mod set_aside;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
pub(crate) use health::Health;
pub(crate) use lock::Lock;
use rusqlite::Connection;
pub use set_aside::{Restored, SetAsideGame};

const FILE: &str = "server.db";
const LONGEST_WAIT_TO_WRITE: Duration = Duration::from_secs(10);

/// A file that is known to be a server's. Each thread makes its own connection to it.
#[derive(Clone, Debug)]
pub struct Database {
    path: PathBuf,
    health: Arc<Health>,
}

impl Database {
    /// For a server, which holds the folder's lock. Makes the folder and the file if need be, and
    /// brings an older file up to date after copying it.
    pub fn open(folder: &Path) -> Result<Self> {
        let database = Self::at(folder)?;
        // Closing any handle to a file drops the process's locks on it, so only a new one is opened.
        fs::create_dir_all(folder)
            .and_then(|()| match create_private(&database.path) {
                Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(error),
                _ => Ok(()),
            })
            .with_context(|| format!("cannot write to the data folder {}", folder.display()))?;
        database.make_private();
        database.migrate().with_context(|| database.cannot_use())?;
        Ok(database)
    }

    /// For an operator's commands. The file keeps its version, since an older server may be using it.
    pub fn open_existing(folder: &Path) -> Result<Self> {
        let database = Self::at(folder)?;
        let no_server = || format!("no server has its data in {}", folder.display());
        ensure!(database.path.exists(), no_server());
        database.make_private();
        ensure!(database.version().with_context(|| database.cannot_use())? > 0, no_server());
        Ok(database)
    }

    fn at(folder: &Path) -> Result<Self> {
        // An absolute path cannot be taken for one of SQLite's `file:` URIs.
        let path = std::path::absolute(folder.join(FILE)).context("cannot find the data folder")?;
        Ok(Self { path, health: Arc::default() })
    }

    /// A commit on it has reached the disk when it returns.
    pub fn connect(&self) -> rusqlite::Result<Connection> {
        let connection = Connection::open(&self.path)?;
        connection.busy_timeout(LONGEST_WAIT_TO_WRITE)?;
        connection.execute_batch("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")?;
        Ok(connection)
    }

    /// Moves all that is in `server.db-wal` into the file itself, which can then be copied alone.
    pub(crate) fn empty_log(&self) {
        let checkpoint = |db: Connection| db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)");
        if let Err(error) = self.connect().and_then(checkpoint) {
            tracing::warn!(%error, "everything is saved, but some of it is still in {FILE}-wal");
        }
    }

    pub(crate) fn health(&self) -> Arc<Health> {
        Arc::clone(&self.health)
    }

    fn version(&self) -> Result<usize> {
        migration::version(&self.connect()?)
    }

    fn cannot_use(&self) -> String {
        format!("cannot use {}", self.path.display())
    }

    /// A file that was restored with `cp` may be readable by everyone.
    fn make_private(&self) {
        #[cfg(unix)]
        for suffix in ["", "-wal", "-shm"] {
            use std::os::unix::fs::PermissionsExt;

            let path = self.path.with_file_name(format!("{FILE}{suffix}"));
            let Ok(file) = path.metadata() else { continue };
            let mode = file.permissions().mode();
            // Only its owner can change that, and someone else's file may still be usable.
            if mode & 0o077 != 0
                && let Err(error) =
                    fs::set_permissions(&path, PermissionsExt::from_mode(mode & 0o700))
            {
                tracing::warn!(file = %path.display(), %error, "others can read the server's data");
            }
        }
    }
}

/// For its owner alone, since it holds password hashes. SQLite gives its journals the same mode.
fn create_private(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)
}
