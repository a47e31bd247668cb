//! The layout that saves and recordings share: a line that names the format and its version, then
//! blocks. A block is a four-byte length and that much gzip, which carries the checksum.

mod names;
mod pruning;

use std::io::{Read, Write};
use std::path::Path;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
pub(crate) use names::{from_named, to_named, world_from_named};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{FileError, StoreError, disk};

/// After decompression.
pub(crate) const LARGEST_BLOCK: usize = 16 << 20;
const DEEPEST_NESTING: usize = 64;
const IN_MEMORY: &str = "writing to memory cannot fail";

#[derive(Clone, Copy)]
pub(crate) struct Format {
    pub(crate) name: &'static str,
    pub(crate) version: u32,
}

impl Format {
    pub(crate) fn first_line(self) -> String {
        format!("tickdelve {} {}\n", self.name, self.version)
    }

    /// What follows the first line.
    pub(crate) fn body(self, file: &[u8]) -> Result<&[u8], FileError> {
        let parts = || {
            let rest = file.strip_prefix(format!("tickdelve {} ", self.name).as_bytes())?;
            let (digits, rest) = rest.split_at(rest.iter().position(|&byte| byte == b'\n')?);
            Some((str::from_utf8(digits).ok()?.parse().ok()?, &rest[1..]))
        };
        let (version, body) = parts().ok_or(FileError::WrongFormat(self.name))?;
        self.accept(version).map(|()| body)
    }

    /// A mistyped path must not cost a file of another kind.
    pub(crate) fn may_replace(self, path: &Path) -> Result<(), StoreError> {
        match disk::read_start(path, 64) {
            Ok(start) if !start.is_empty() => {
                self.body(&start).map(drop).map_err(|flaw| flaw.at(path))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn accept(self, version: u32) -> Result<(), FileError> {
        match version {
            0 => Err(FileError::WrongFormat(self.name)),
            found if found > self.version => Err(FileError::Newer { found, known: self.version }),
            _ => Ok(()),
        }
    }
}

pub(crate) fn push_block(file: &mut Vec<u8>, contents: &[u8]) {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::new(3));
    let packed = gzip.write_all(contents).and_then(|()| gzip.finish()).expect(IN_MEMORY);
    file.extend((packed.len() as u32).to_le_bytes());
    file.extend(packed);
}

/// The contents of the block that `rest` starts with. Moves `rest` past it.
pub(crate) fn take_block(rest: &mut &[u8]) -> Result<Vec<u8>, FileError> {
    let (packed, after) = rest
        .split_first_chunk()
        .and_then(|(length, after)| after.split_at_checked(u32::from_le_bytes(*length) as usize))
        .ok_or_else(|| FileError::damaged("it is cut short"))?;
    *rest = after;
    let mut contents = Vec::new();
    let mut gzip = GzDecoder::new(packed).take(LARGEST_BLOCK as u64 + 1);
    gzip.read_to_end(&mut contents).map_err(FileError::damaged)?;
    if contents.len() > LARGEST_BLOCK {
        Err(FileError::TooLarge(LARGEST_BLOCK))
    } else {
        Ok(contents)
    }
}

pub(crate) fn to_cbor(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).expect(IN_MEMORY);
    bytes
}

pub(crate) fn from_cbor<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, FileError> {
    use ciborium::de::{Error, from_reader_with_recursion_limit};
    from_reader_with_recursion_limit(bytes, DEEPEST_NESTING).map_err(|error| match error {
        Error::Semantic(_, cause) => FileError::damaged(cause),
        Error::RecursionLimitExceeded => {
            FileError::damaged(format!("it nests deeper than {DEEPEST_NESTING}"))
        }
        Error::Io(_) | Error::Syntax(_) => malformed(),
    })
}

fn malformed() -> FileError {
    FileError::damaged("its contents are malformed")
}
