//! The same seeds played in several ways, as `compare` and `sweep` play them.

use std::ops::Range;

use crate::Lab;
use crate::runs::{Parameters, Run, RunError, Runs};

/// One way of playing. All the sides of an experiment have the same `games` and `shard`.
pub struct Side {
    pub label: String,
    pub lab: Lab,
    pub parameters: Parameters,
}

/// What is asked of the sides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Question {
    /// The first side is the base, and the second is the changed one.
    Compare { until_sure: bool },
    /// `aim` is a share of wins, in percent.
    Sweep { aim: Option<f64> },
}

pub struct SideResults {
    pub question: Question,
    /// Each side's label and games. Every side has played the same games.
    pub sides: Vec<(String, Runs)>,
}

/// So many games of each side are played before the sequential test is asked again.
const BATCH: u64 = 12;

impl Lab {
    pub fn play_sides(&self, sides: &[Side], question: Question) -> Result<SideResults, RunError> {
        let games =
            sides.first().map_or(0, |side| side.parameters.shard.share_of(side.parameters.games));
        let mut rows: Vec<Vec<Run>> = Vec::new();
        if question == (Question::Compare { until_sure: true }) {
            let batch = BATCH.max(2 * rayon::current_num_threads() as u64);
            while (rows.len() as u64) < games && !self.is_stopped() {
                let done = rows.len() as u64;
                rows.extend(self.play_rows(sides, done..games.min(done + batch))?);
                // What was played beyond the deciding pair is dropped, so the size of a batch changes nothing.
                if let Some((pairs, _)) =
                    crate::sequential::decide(rows.iter().map(|row| (&row[0], &row[1])))
                {
                    rows.truncate(pairs);
                    break;
                }
            }
        } else {
            rows = self.play_rows(sides, 0..games)?;
        }
        let runs_of = |at: usize| Runs::new(rows.iter().map(|row| row[at].clone()).collect());
        Ok(SideResults {
            question,
            sides: sides
                .iter()
                .enumerate()
                .map(|(at, side)| (side.label.clone(), runs_of(at)))
                .collect(),
        })
    }

    /// For each of these games of the shard, its result on every side.
    fn play_rows(&self, sides: &[Side], games: Range<u64>) -> Result<Vec<Vec<Run>>, RunError> {
        self.play_games(games.end - games.start, |nth| {
            sides
                .iter()
                .map(|Side { lab, parameters, .. }| {
                    lab.run(parameters, parameters.shard.trial(games.start + nth))
                })
                .collect()
        })
    }
}

impl SideResults {
    pub fn games(&self) -> u64 {
        self.sides.first().map_or(0, |side| side.1.games)
    }

    pub fn actions(&self) -> u64 {
        self.sides.iter().map(|side| side.1.actions).sum()
    }
}
