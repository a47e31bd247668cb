//! The score of a finished game.

use serde::{Deserialize, Serialize};
use tickdelve_rules::Depth;
use tickdelve_rules::grammar::capitalised;

use super::View;
use crate::state::character::history::Outcome;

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
    /// At the end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub god: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scenario: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub challenges: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub achievements: Vec<String>,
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

impl Score {
    /// `None` while the game goes on.
    pub fn new(game: &str, view: View<'_>, started: String) -> Option<Self> {
        let (rules, tally, outcome) = (view.rules(), view.totals(), view.outcome()?);
        let worth = &rules.tuning.score;
        let progress = u64::from(worth.per_depth) * u64::from(tally.deepest.0)
            + u64::from(worth.per_level) * u64::from(view.level());
        let victory = (worth.haste / tally.actions.max(1)).saturating_add(worth.win.into());
        let killer = outcome.killer().and_then(|source| source.key(rules));
        let points = progress.saturating_add(if outcome == Outcome::Won { victory } else { 0 });
        let percent =
            100 + view.challenges().iter().map(|&id| u64::from(rules[id].bonus)).sum::<u64>();
        Some(Self {
            points: points.saturating_mul(percent) / 100,
            game: game.to_owned(),
            character: view.title(),
            species: rules.key(view.species()).to_owned(),
            background: rules.key(view.background()).to_owned(),
            level: view.level(),
            depth: tally.deepest,
            outcome: outcome.into(),
            killer: killer.map(str::to_owned),
            epitaph: format!("{} at depth {}", outcome.in_words(rules), view.depth()),
            actions: tally.actions,
            aut: tally.aut,
            kills: tally.kills,
            seed: view.seed().to_string(),
            packs: rules.packs().to_vec(),
            started,
            unranked: false,
            god: view.faith().map(|faith| rules.key(faith.god).to_owned()),
            scenario: view.scenario().map(|id| rules.key(id).to_owned()),
            challenges: view.challenges().iter().map(|&id| rules.key(id).to_owned()).collect(),
            achievements: view
                .character
                .achievements
                .iter()
                .map(|&id| rules.key(id).to_owned())
                .collect(),
        })
    }
}

impl View<'_> {
    /// `Human fighter`.
    pub fn title(self) -> String {
        capitalised(&format!(
            "{} {}",
            self.rules[self.species()].name,
            self.rules[self.background()].name
        ))
    }
}
