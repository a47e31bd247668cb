//! The `--report` flag, and the file that it names.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;
use clap::Args;
use tickdelve_lab::database::is_database;

#[derive(Args)]
pub(super) struct Page {
    /// Write the result as one HTML page, with charts
    #[arg(long = "report", id = "report", value_name = "FILE")]
    pub(super) path: Option<PathBuf>,
}

impl Page {
    /// Finds out before a long run that its page could not be kept.
    pub(super) fn check(&self) -> Result<()> {
        self.path.as_deref().map(begin).transpose().map(drop)
    }

    /// `page` is called only if one was asked for.
    pub(super) fn write(&self, page: impl FnOnce() -> Result<String>) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        let (page, mut file) = (page()?, begin(path)?);
        file.write_all(page.as_bytes())
            .and_then(|()| file.commit())
            .with_context(|| cannot_write(path))
    }
}

/// The command that is running, for a page to say what made it.
pub(super) fn command_line() -> String {
    let arguments = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    arguments.fold("tickdelve".to_owned(), |line, word| format!("{line} {word}"))
}

fn begin(path: &Path) -> Result<AtomicWriteFile> {
    ensure!(path.is_file() || !path.exists(), "{}: it is not an ordinary file", cannot_write(path));
    ensure!(!is_database(path), "{}: it is a database of the lab", cannot_write(path));
    AtomicWriteFile::open(path).with_context(|| cannot_write(path))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write the report to {}", path.display())
}
