//! Saves, recordings, morgue files and scores, and the folder that holds them.
//!
//! Internal to Tickdelve: this interface may change in any release.

mod data_dir;
mod disk;
mod ending;
mod error;
mod format;
mod game;
mod hosted;
mod packs;
mod recording;
mod sandbox;
mod save;

pub use data_dir::DataDir;
pub use ending::{FinalReport, ScoreOrder, Scores, StoredEnding};
pub use error::{FileError, StoreError};
pub use game::{LocalGame, ReplacedGame};
pub use hosted::{HostedRun, core_from_record, from_record, to_record};
pub use recording::{Recorder, Recording, Verification};
pub use sandbox::Sandbox;
pub use save::{SaveSummary, read_save, write_save};
