//! Scores. Each is a small file of its own, so that damage to one costs no other.

use std::cmp::Reverse;
use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};
use tickdelve_rules::grammar::printable;
use tickdelve_sim::{Score, ScoreOutcome};

use crate::format::Format;
use crate::{FileError, StoreError, disk};

const FORMAT: Format = Format { name: "score", version: 1 };
const LARGEST_FILE: usize = 1 << 20;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u32,
    #[serde(flatten)]
    contents: T,
}

pub(super) fn to_file(score: &Score) -> String {
    let file = Versioned { format: FORMAT.version, contents: score };
    serde_json::to_string_pretty(&file).expect("a score is plain data") + "\n"
}

fn read(path: &Path) -> Result<Score, StoreError> {
    decode(&disk::read(path, LARGEST_FILE)?).map_err(|flaw| flaw.at(path))
}

fn decode(bytes: &[u8]) -> Result<Score, FileError> {
    let file: Versioned<serde_json::Value> =
        serde_json::from_slice(bytes).map_err(FileError::damaged)?;
    FORMAT.accept(file.format)?;
    let mut score: Score = serde_json::from_value(file.contents).map_err(FileError::damaged)?;
    let Score { game, character, epitaph, seed, started, .. } = &mut score;
    for text in [game, character, epitaph, seed, started] {
        *text = printable(text);
    }
    Ok(score)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScoreOrder {
    Points,
    /// Wins only, the fewest actions first.
    Actions,
    /// Wins only, the least game time first.
    Aut,
}

#[derive(Debug, Default)]
pub struct Scores {
    all: Vec<Score>,
    /// What is wrong with each file that had to be left out.
    pub unreadable: Vec<StoreError>,
}

impl Scores {
    pub(crate) fn read(folder: &Path) -> Result<Self, StoreError> {
        let mut scores = Self::default();
        let entries = match fs::read_dir(folder).map_err(StoreError::io("read", folder)) {
            Err(error) if error.is_not_found() => return Ok(scores),
            entries => entries?,
        };
        let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
        paths.sort();
        for path in paths {
            match read(&path) {
                Ok(score) => scores.all.push(score),
                Err(error) => scores.unreadable.push(error),
            }
        }
        Ok(scores)
    }

    /// The oldest first.
    pub fn all(&self) -> &[Score] {
        &self.all
    }

    /// The ranked games of one sprint, or of none, the best first. Of two that tie, the earlier game leads.
    pub fn ranked(&self, ranking: ScoreOrder, sprint: Option<&str>) -> Vec<&Score> {
        let counts = |score: &&Score| {
            !score.unranked
                && score.scenario.as_deref() == sprint
                && (ranking == ScoreOrder::Points || score.outcome == ScoreOutcome::Won)
        };
        let mut ranked: Vec<&Score> = self.all.iter().filter(counts).collect();
        match ranking {
            ScoreOrder::Points => ranked.sort_by_key(|score| Reverse(score.points)),
            ScoreOrder::Actions => ranked.sort_by_key(|score| score.actions),
            ScoreOrder::Aut => ranked.sort_by_key(|score| score.aut),
        }
        ranked
    }
}
