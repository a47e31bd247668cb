//! The error for a stored game that cannot be loaded.

use std::fmt;

use tickdelve_store::FileError;

/// Why a stored game cannot be loaded. The game is left as it is.
#[derive(Debug)]
pub(crate) struct Unloadable(pub(crate) FileError);

impl fmt::Display for Unloadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "your game cannot be loaded, because it {}. It is kept as it is", self.0)?;
        match self.0 {
            FileError::MissingIds(_) => {
                f.write_str(", and goes on when the host puts that content back.")
            }
            _ => f.write_str("."),
        }
    }
}

impl std::error::Error for Unloadable {}
