//! The right to change the games in a data folder, and to migrate it.

use std::fs::{self, File, TryLockError};
use std::path::Path;

use anyhow::{Context, Result};

const FILE: &str = "server.lock";

/// The system takes it back when the process ends, however it ends.
pub(crate) struct Lock {
    _file: File,
}

impl Lock {
    /// `None` if a server has it. Makes the folder if need be.
    pub(crate) fn take(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(FILE);
        let file = fs::create_dir_all(folder)
            .and_then(|()| File::options().create(true).truncate(false).write(true).open(&path))
            .with_context(|| format!("cannot write to the data folder {}", folder.display()))?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Self { _file: file })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(cause)) => {
                Err(cause).with_context(|| format!("cannot lock {}", path.display()))
            }
        }
    }
}
