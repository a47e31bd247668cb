//! The settings file on disk.

use std::fs::{self, File};
use std::io::{ErrorKind, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use atomic_write_file::AtomicWriteFile;
use tickdelve_ui::Settings;

pub(crate) fn load(path: &Path) -> Result<Settings> {
    let parse = |bytes| {
        Settings::parse(bytes).map_err(|mistakes| anyhow!("{}: {mistakes}", path.display()))
    };
    read(path)?.map_or_else(|| Ok(Settings::default()), parse)
}

pub(crate) fn store(path: &Path, settings: &Settings) -> Result<()> {
    let write = || -> Result<()> {
        let text = settings.written_over(read(path)?).map_err(anyhow::Error::msg)?;
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        // The file may be a link into someone's collection of settings.
        let mut file = AtomicWriteFile::open(path.canonicalize().unwrap_or(path.to_owned()))?;
        file.write_all(text.as_bytes())?;
        Ok(file.commit()?)
    };
    write().with_context(|| format!("cannot keep the settings in {}", path.display()))
}

/// `None` if there is no file. One byte beyond the limit is enough to have it refused.
fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    match File::open(path)
        .and_then(|file| file.take(Settings::MOST_BYTES as u64 + 1).read_to_end(&mut bytes))
    {
        Ok(_) => Ok(Some(bytes)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error).with_context(|| format!("cannot read {}", path.display())),
    }
}
