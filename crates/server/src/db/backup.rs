//! A copy of the database as it is at one moment, made while the server runs.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::{Database, create_private};

impl Database {
    /// Never writes over a file.
    pub fn back_up(&self, to: &Path) -> Result<()> {
        let failure = || format!("cannot write {}", to.display());
        // An absolute path cannot be taken for one of SQLite's `file:` URIs.
        let path = std::path::absolute(to).with_context(failure)?;
        let name = path.to_str().context("the path is not UTF-8").with_context(failure)?;
        let file = create_private(&path).with_context(failure)?;
        let copy = || -> Result<()> {
            self.connect()?.execute("VACUUM INTO ?", [name])?;
            Ok(file.sync_all()?)
        };
        copy().inspect_err(|_| drop(fs::remove_file(&path))).with_context(failure)
    }
}
