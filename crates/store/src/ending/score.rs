//! Scores. Each is a small file of its own, so that damage to one costs no other.

use std::cmp::Reverse;
use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};
use tickdelve_rules::Depth;
use tickdelve_rules::grammar::printable;
use tickdelve_sim::{Outcome, View};

use crate::format::Format;
use crate::save::character_title;
use crate::{FileError, StoreError, disk};

const FORMAT: Format = Format { name: "score", version: 1 };
const LARGEST_FILE: usize = 1 << 20;

/// Its field names are the file format, and the JSON of `scores`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub points: u64,
    /// The name of its morgue file and its recording.
    pub game: String,
    /// `Human fighter`.
    pub character: String,
    pub species: String,
    pub background: String,
    pub level: u8,
    /// The deepest reached.
    pub depth: Depth,
    pub outcome: ScoreOutcome,
    pub killer: Option<String>,
    /// `killed by a kobold at depth 3`.
    pub epitaph: String,
    pub actions: u64,
    pub aut: u64,
    pub kills: u32,
    pub seed: String,
    pub packs: Vec<String>,
    pub started: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unranked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ScoreOutcome {
    Won,
    Died,
    Abandoned,
}

impl From<Outcome> for ScoreOutcome {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Won => Self::Won,
            Outcome::Died(_) => Self::Died,
            Outcome::Abandoned => Self::Abandoned,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u32,
    #[serde(flatten)]
    contents: T,
}

impl Score {
    /// `None` while the game goes on.
    pub(super) fn new(game: &str, view: View<'_>, started: String) -> Option<Self> {
        let (rules, tally, outcome) = (view.rules(), view.totals(), view.outcome()?);
        let worth = &rules.tuning.score;
        let progress = u64::from(worth.per_depth) * u64::from(tally.deepest.0)
            + u64::from(worth.per_level) * u64::from(view.level());
        let victory = (worth.haste / tally.actions.max(1)).saturating_add(worth.win.into());
        let killer = outcome.killer().and_then(|source| source.key(rules));
        Some(Self {
            points: progress.saturating_add(if outcome == Outcome::Won { victory } else { 0 }),
            game: game.to_owned(),
            character: character_title(view),
            species: rules.key(view.species()).to_owned(),
            background: rules.key(view.background()).to_owned(),
            level: view.level(),
            depth: tally.deepest,
            outcome: outcome.into(),
            killer: killer.map(str::to_owned),
            epitaph: format!("{} at depth {}", super::morgue::fate(rules, outcome), view.depth()),
            actions: tally.actions,
            aut: tally.aut,
            kills: tally.kills,
            seed: view.seed().to_string(),
            packs: rules.packs().to_vec(),
            started,
            unranked: false,
        })
    }

    pub(super) fn to_file(&self) -> String {
        let file = Versioned { format: FORMAT.version, contents: self };
        serde_json::to_string_pretty(&file).expect("a score is plain data") + "\n"
    }

    fn read(path: &Path) -> Result<Self, StoreError> {
        Self::decode(&disk::read(path, LARGEST_FILE)?).map_err(|flaw| flaw.at(path))
    }

    fn decode(bytes: &[u8]) -> Result<Self, FileError> {
        let file: Versioned<serde_json::Value> =
            serde_json::from_slice(bytes).map_err(FileError::damaged)?;
        FORMAT.accept(file.format)?;
        let mut score: Self = serde_json::from_value(file.contents).map_err(FileError::damaged)?;
        let Self { game, character, epitaph, seed, started, .. } = &mut score;
        for text in [game, character, epitaph, seed, started] {
            *text = printable(text);
        }
        Ok(score)
    }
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
            match Score::read(&path) {
                Ok(score) => scores.all.push(score),
                Err(error) => scores.unreadable.push(error),
            }
        }
        Ok(scores)
    }

    /// Those that are ranked, the best first. Of two that tie, the earlier game leads.
    pub fn ranked(&self, ranking: ScoreOrder) -> Vec<&Score> {
        let counts = |score: &&Score| {
            !score.unranked && (ranking == ScoreOrder::Points || score.outcome == ScoreOutcome::Won)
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
