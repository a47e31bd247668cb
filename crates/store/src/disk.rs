//! Reads that are bounded, and writes that happen wholly or not at all.

use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use crate::{FileError, StoreError};

pub(crate) fn read(path: &Path, limit: usize) -> Result<Vec<u8>, StoreError> {
    if fs::metadata(path).is_ok_and(|file| file.len() > limit as u64) {
        return Err(FileError::TooLarge(limit).at(path));
    }
    let bytes = read_start(path, limit + 1)?;
    if bytes.len() > limit { Err(FileError::TooLarge(limit).at(path)) } else { Ok(bytes) }
}

pub(crate) fn read_start(path: &Path, length: usize) -> Result<Vec<u8>, StoreError> {
    let mut bytes = Vec::new();
    refuse_special(path)
        .and_then(|()| fs::File::open(path)?.take(length as u64).read_to_end(&mut bytes))
        .map_err(StoreError::io("read", path))?;
    Ok(bytes)
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), StoreError> {
    let replace = || {
        refuse_special(path)?;
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(bytes)?;
        file.commit()
    };
    replace().map_err(StoreError::io("write", path))
}

/// As [`write`], for a file that holds the first `stored` of `bytes`. A crash may leave part of the rest.
pub(crate) fn extend(path: &Path, bytes: &[u8], stored: usize) -> Result<(), StoreError> {
    if stored == 0 || !fs::metadata(path).is_ok_and(|file| file.len() == stored as u64) {
        return write(path, bytes);
    }
    let append = || {
        let mut file = fs::File::options().append(true).open(path)?;
        let appended = file.write_all(&bytes[stored..]).and_then(|()| file.sync_data());
        appended.inspect_err(|_| drop(file.set_len(stored as u64)))
    };
    append().map_err(StoreError::io("write", path))
}

pub(crate) fn make_folder(path: &Path) -> Result<(), StoreError> {
    fs::create_dir_all(path).map_err(StoreError::io("make the folder", path))
}

pub(crate) fn remove(path: &Path) -> Result<(), StoreError> {
    match fs::remove_file(path).map_err(StoreError::io("remove", path)) {
        Err(error) if error.is_not_found() => Ok(()),
        removed => removed,
    }
}

/// Reading a pipe could wait for ever, and writing would replace a device.
fn refuse_special(path: &Path) -> io::Result<()> {
    if path.exists() && !path.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    Ok(())
}
