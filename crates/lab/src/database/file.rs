//! Reads a database, and writes one wholly or not at all, never over anything else.

use std::error::Error;
use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, MAIN_DB, OpenFlags};

use super::{Database, DatabaseError};

const APPLICATION_ID: [u8; 4] = *b"TkLb";
const VERSION: u32 = 1;
const MOST_BYTES: u64 = 256 << 20;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// The schema's version, read from SQLite's header so that another program's file is never opened.
fn version(path: &Path) -> Outcome<u32> {
    if !path.metadata()?.is_file() {
        return Err("it is not an ordinary file".into());
    }
    let mut header = Vec::new();
    File::open(path)?.take(72).read_to_end(&mut header)?;
    if !header.starts_with(b"SQLite format 3\0") || header.get(68..) != Some(&APPLICATION_ID) {
        return Err("it is not a database of the lab".into());
    }
    Ok(u32::from_be_bytes(header[60..64].try_into()?))
}

fn check_version(path: &Path) -> Outcome<()> {
    match version(path)? {
        VERSION => Ok(()),
        other => {
            Err(format!("its schema is version {other}, and this game knows {VERSION}").into())
        }
    }
}

pub fn is_database(path: &Path) -> bool {
    version(path).is_ok()
}

fn begin_replacing(path: &Path) -> Outcome<AtomicWriteFile> {
    if path.metadata().is_ok_and(|old| !old.is_file() || old.len() > 0) {
        check_version(path).map_err(|why| format!("{why}, so it is left alone"))?;
    }
    Ok(AtomicWriteFile::open(path).map_err(|why| format!("cannot write it: {why}"))?)
}

impl Database {
    /// Fails as [`Self::write`] would, so that a long run need not be made to find that out.
    pub fn check_destination(path: &Path) -> Result<(), DatabaseError> {
        begin_replacing(path).map(drop).map_err(|why| DatabaseError::at(path, why))
    }

    pub fn write(&self, path: &Path) -> Result<(), DatabaseError> {
        let write = || -> Outcome<()> {
            let mut sql = Connection::open_in_memory()?;
            sql.pragma_update(None, "application_id", u32::from_be_bytes(APPLICATION_ID))?;
            sql.pragma_update(None, "user_version", VERSION)?;
            let transaction = sql.transaction()?;
            self.store(&transaction)?;
            transaction.commit()?;
            let mut file = begin_replacing(path)?;
            file.write_all(&sql.serialize(MAIN_DB)?)?;
            Ok(file.commit()?)
        };
        write().map_err(|why| DatabaseError::at(path, why))
    }

    pub(super) fn read(path: &Path) -> Result<Self, DatabaseError> {
        let read = || -> Outcome<Self> {
            check_version(path)?;
            if path.metadata()?.len() > MOST_BYTES {
                return Err(format!("it is larger than {} MB", MOST_BYTES >> 20).into());
            }
            let sql = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
            // A view in place of a table could give rows without end.
            sql.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW, false)?;
            Ok(Self::fetch(&sql).map_err(|why| format!("it is damaged: {why}"))?)
        };
        read().map_err(|why| DatabaseError::at(path, why))
    }
}
