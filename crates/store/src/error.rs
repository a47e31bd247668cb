//! What can go wrong with a stored game.

use std::io;
use std::path::{Path, PathBuf};

use tickdelve_rules::grammar::printable;
use tickdelve_sim::BuildError;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("cannot {verb} {}: {cause}", shown(.path))]
    Io { verb: &'static str, path: PathBuf, cause: io::Error },
    #[error("{} {flaw}", shown(.path))]
    File { path: PathBuf, flaw: FileError },
    /// The unfinished game's save is damaged, and [`crate::Game::resume_backup`] can go on without it.
    #[error("{damage}; its backup, from action {actions}, can be used instead")]
    BackupOffered { damage: Box<StoreError>, actions: u64 },
    #[error("another Tickdelve is playing the game in {}; close it, or use --data-dir", shown(.0))]
    InUse(PathBuf),
    #[error("{} holds an unfinished game; continue or abandon it first", shown(.0))]
    Unfinished(PathBuf),
    #[error("{} holds no unfinished game", shown(.0))]
    NoGame(PathBuf),
    #[error("the game is not over")]
    NotOver,
    #[error("there is no home folder to keep games in; name a folder with --data-dir")]
    NoHome,
    #[error(transparent)]
    Build(#[from] BuildError),
}

/// What is wrong with a file, as it follows the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    #[error("is not a Tickdelve {0}")]
    WrongFormat(&'static str),
    #[error("is damaged: {0}")]
    Damaged(String),
    #[error(
        "comes from a newer Tickdelve (format {found}; this one reads up to {known}), so update the game"
    )]
    Newer { found: u32, known: u32 },
    #[error("is too large: the limit is {} MB", .0 >> 20)]
    TooLarge(usize),
    #[error("needs the pack {0}, which is missing; put it back, or give its new place with --pack")]
    MissingPack(String),
    #[error("needs packs that no longer load:\n{0}")]
    BrokenPack(String),
    #[error("was played with other content packs")]
    OtherPacks,
    #[error("needs content that the rules no longer have: {0}")]
    MissingIds(String),
}

impl StoreError {
    pub(crate) fn io(verb: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io { verb, path: path.to_owned(), cause }
    }

    pub(crate) fn is_not_found(&self) -> bool {
        matches!(self, Self::Io { cause, .. } if cause.kind() == io::ErrorKind::NotFound)
    }

    pub(crate) fn is_damage(&self) -> bool {
        matches!(
            self,
            Self::File {
                flaw: FileError::WrongFormat(_) | FileError::Damaged(_) | FileError::TooLarge(_),
                ..
            }
        )
    }
}

impl FileError {
    /// The cause may quote the file, so it is cut short and made safe to print.
    pub(crate) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(printable(&cause.to_string().chars().take(200).collect::<String>()))
    }

    pub(crate) fn at(self, path: &Path) -> StoreError {
        StoreError::File { path: path.to_owned(), flaw: self }
    }
}

fn shown(path: &Path) -> String {
    printable(&path.display().to_string())
}
