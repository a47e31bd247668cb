//! What is left of a game once it is over.

mod morgue;
mod score;

use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

pub use score::{ScoreOrder, Scores};
use tickdelve_sim::{Message, Score, View};

use crate::{DataDir, StoreError, disk};

/// The end of the year 9999, beyond which a date cannot be written.
const LAST_SECOND: u64 = 253_402_300_799;

#[derive(Clone, Debug)]
pub struct StoredEnding {
    pub score: Score,
    /// The text of the morgue file.
    pub morgue: String,
    pub morgue_file: PathBuf,
    pub recording_file: PathBuf,
}

/// The score and the morgue file of a game, wherever they are to be kept.
#[derive(Clone, Debug)]
pub struct FinalReport {
    pub score: Score,
    pub morgue: String,
}

impl FinalReport {
    /// `None` while the game goes on. It `started` this many seconds after 1970.
    pub fn new<'a>(
        view: View<'_>,
        started: u64,
        unranked: bool,
        messages: impl Iterator<Item = &'a Message>,
    ) -> Option<Self> {
        let score = Score::new(&game_name(view, started), view, timestamp(started))?;
        let achievements = if unranked { Vec::new() } else { score.achievements };
        let score = Score { unranked, achievements, ..score };
        Some(Self { morgue: morgue::text(view, &score, messages), score })
    }
}

impl StoredEnding {
    pub(crate) fn new(dir: &DataDir, FinalReport { score, morgue }: FinalReport) -> Self {
        let (morgue_file, recording_file) =
            (dir.morgue_of(&score.game), dir.recording_of(&score.game));
        Self { score, morgue, morgue_file, recording_file }
    }

    pub(crate) fn write(&self, score_file: &Path, recording: &[u8]) -> Result<(), StoreError> {
        let score = score::to_file(&self.score);
        for (path, bytes) in [
            (self.morgue_file.as_path(), self.morgue.as_bytes()),
            (&self.recording_file, recording),
            (score_file, score.as_bytes()),
        ] {
            path.parent().map_or(Ok(()), disk::make_folder)?;
            disk::write(path, bytes)?;
        }
        Ok(())
    }
}

/// `2031-04-05T06:07:08Z`.
fn timestamp(seconds: u64) -> String {
    let time = UNIX_EPOCH + Duration::from_secs(seconds.min(LAST_SECOND));
    humantime::format_rfc3339_seconds(time).to_string()
}

/// What a finished game's files are called: `2031-04-05-060708-human-fighter`.
pub(crate) fn game_name(view: View<'_>, started: u64) -> String {
    let time = timestamp(started).replace([':', 'Z'], "").replace('T', "-");
    let rules = view.rules();
    let sprint = view.scenario().map(|id| format!("-{:.60}", rules.key(id))).unwrap_or_default();
    format!("{time}-{:.60}-{:.60}{sprint}", rules.key(view.species()), rules.key(view.background()))
}
