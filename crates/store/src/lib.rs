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
mod save;

pub use data_dir::DataDir;
pub use ending::{Ending, Fate, Obituary, Ranking, Score, Scores};
pub use error::{Flaw, StoreError};
pub use game::{Game, Replaced};
pub use hosted::{Run, core_from_record, from_record, to_record};
pub use recording::{Recorder, Recording, Verdict};
pub use save::{Summary, read_save, write_save};
