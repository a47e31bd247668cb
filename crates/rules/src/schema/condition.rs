//! What can befall a creature: kinds of harm, statuses and meters.

use serde::Deserialize;

use super::{Effect, Trigger, one};
use crate::{Colour, Formula, Grants, Prop};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Harm {
    pub name: String,
    /// What it does to a victim, as in "you are `burned`".
    pub participle: String,
    pub colour: Colour,
    pub resistance: Option<Prop>,
    /// The share of armour that counts against it, in percent.
    #[serde(default)]
    pub armour: u8,
    /// It leaves at least one point of health.
    #[serde(default)]
    pub never_fatal: bool,
}

/// Whether something is welcome.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tone {
    Good,
    #[default]
    Neutral,
    Bad,
}

/// A condition that wears off.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Status {
    /// As it follows "you are": `poisoned`.
    pub name: String,
    #[serde(default)]
    pub description: String,
    pub tone: Tone,
    #[serde(default)]
    pub props: Grants,
    #[serde(default)]
    pub triggers: Vec<Trigger>,
    /// Properties that keep it from taking hold.
    #[serde(default)]
    pub blocked_by: Vec<Prop>,
    /// Further doses add their power, up to this much.
    #[serde(default = "one")]
    pub stacks: u16,
    #[serde(default)]
    pub ends_when_hurt: bool,
    /// What happens when it runs out.
    #[serde(default)]
    pub then: Vec<Effect>,
}

/// A quantity whose named tiers grant properties.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Meter {
    pub name: String,
    #[serde(default)]
    pub description: String,
    pub max: u16,
    pub start: u16,
    /// Points lost each turn.
    #[serde(default)]
    pub drain: Formula,
    /// Points lost to a spell: `level` is the spell's, and `power` the caster's spellcraft.
    #[serde(default)]
    pub spell_cost: Formula,
    /// A property that adds to the drain, in percent.
    pub drain_percent: Option<Prop>,
    /// From the lowest to the highest.
    pub tiers: Vec<Tier>,
}

impl Meter {
    pub fn tier_index(&self, points: i32) -> usize {
        self.tiers.iter().rposition(|tier| points >= i32::from(tier.from)).unwrap_or(0)
    }

    pub fn tier(&self, points: i32) -> &Tier {
        &self.tiers[self.tier_index(points)]
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Tier {
    pub id: String,
    /// As it follows "you are": `hungry`.
    pub name: String,
    pub from: u16,
    #[serde(default)]
    pub tone: Tone,
    /// It shows no status light.
    #[serde(default)]
    pub quiet: bool,
    #[serde(default)]
    pub props: Grants,
    #[serde(default)]
    pub triggers: Vec<Trigger>,
}
