//! Why someone is not let in, in words for them.

use super::keys::MOST_KEYS;
use super::password::{LONGEST, SHORTEST};

#[derive(Debug, thiserror::Error)]
pub enum Denial {
    #[error("A name is 2 to 16 letters, digits, hyphens or underscores.")]
    BadName,
    #[error("A password is {SHORTEST} to {LONGEST} characters long.")]
    BadPassword,
    #[error("That name is taken.")]
    NameTaken,
    #[error("This server takes no new players.")]
    SignUpClosed,
    #[error("That invitation is unknown, used or too old.")]
    BadInvitation,
    #[error("The name or the password is wrong.")]
    WrongPassword,
    #[error("Your login has ended. Please log in again.")]
    StaleToken,
    #[error("This account is banned.")]
    Banned,
    #[error("No account has that name.")]
    NoSuchAccount,
    #[error("That is not an OpenSSH public key, such as the line in ~/.ssh/id_ed25519.pub.")]
    BadKey,
    #[error("An account has at most {MOST_KEYS} keys. Remove one first.")]
    TooManyKeys,
    #[error("Too many attempts. Please wait a while.")]
    TooOften,
    #[error("The server is busy. Please try again.")]
    Busy,
    #[error("The server has a fault. Please try again later.")]
    Fault(#[source] anyhow::Error),
}

impl From<rusqlite::Error> for Denial {
    fn from(error: rusqlite::Error) -> Self {
        Self::Fault(error.into())
    }
}
