//! A character's totals, milestones and ending.

use serde::{Deserialize, Serialize};
use tickdelve_rules::schema::{Blueprint, Branch, God, ItemKind, Measure, MonsterKind};
use tickdelve_rules::{Depth, Id, Rules};

use crate::state::actor::DamageSource;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct GameTotals {
    pub actions: u64,
    pub aut: u64,
    pub kills: u32,
    pub cells_seen: u32,
    pub deepest: Depth,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Won,
    Died(DamageSource),
    Abandoned,
}

impl Outcome {
    pub fn killer(self) -> Option<DamageSource> {
        if let Self::Died(source) = self { Some(source) } else { None }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Milestone {
    pub actions: u64,
    pub aut: u64,
    pub depth: Depth,
    #[serde(rename = "feat")]
    pub kind: MilestoneKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MilestoneKind {
    /// A depth not reached before.
    Delved,
    Level(u8),
    /// A unique, or a monster well above the character's level.
    Slew(Id<MonsterKind>),
    /// A side branch, for the first time.
    Entered(Id<Branch>),
    /// The prize of a branch.
    Took(Id<ItemKind>),
    Joined(Id<God>),
    Left(Id<God>),
    Built(Id<Blueprint>),
    Banished,
    Ended(Outcome),
}

/// What a character has done to dummies since the last report.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct DummyTotals {
    pub(crate) damage: u32,
    pub(crate) rounds: u8,
    /// In hundredths.
    pub(crate) frames: u32,
}

impl GameTotals {
    pub fn in_measure(self, measure: Measure) -> u64 {
        match measure {
            Measure::Aut => self.aut,
            Measure::Actions => self.actions,
        }
    }
}

impl Outcome {
    /// `killed by a kobold`.
    pub fn in_words(self, rules: &Rules) -> String {
        match self {
            Self::Won => "won".to_owned(),
            Self::Died(source) => format!("killed by {}", source.name(rules)),
            Self::Abandoned => "gave up".to_owned(),
        }
    }
}
