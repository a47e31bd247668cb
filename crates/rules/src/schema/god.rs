//! Gods: what they ask, what they give, and whom they will not have.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Ability, Effect, ItemClass, Skill, Status, Terrain, Trigger, hundred};
use crate::{Colour, Formula, Grants, Id, Prop};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct God {
    pub name: String,
    /// As it follows the name: `the Unhurried`.
    pub title: String,
    /// What worship comes to, in one line.
    pub summary: String,
    pub description: String,
    #[serde(default)]
    pub aka: Vec<String>,
    pub colour: Colour,
    pub altar: Id<Terrain>,
    /// Said to a new worshipper.
    pub welcome: String,
    /// The gold that it takes to join.
    #[serde(default)]
    pub fee: Formula,
    /// The property that adds to the power of its abilities.
    pub power_from: Prop,
    /// The turns in which a point of piety fades. Without this, none does.
    pub decay: Option<std::num::NonZeroU16>,
    #[serde(default)]
    pub refuses: Vec<GodRefusal>,
    #[serde(default)]
    pub likes: Vec<Conduct>,
    #[serde(default)]
    pub dislikes: Vec<Conduct>,
    pub boons: Vec<Boon>,
    /// What befalls one who leaves, or is cast out.
    pub wrath: Vec<Effect>,
}

/// A reason to turn away a species that has any of some properties.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GodRefusal {
    pub has: Vec<Prop>,
    pub says: String,
}

/// A deed that earns or costs piety.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Conduct {
    /// As it follows "likes": `the slaying of the swift`.
    pub text: String,
    pub deed: ConductKind,
    #[serde(default = "hundred")]
    #[schemars(!default)]
    pub chance: u8,
    /// For a kill `power` is the level of the slain, and for a spell its level.
    #[serde(default = "Formula::one")]
    pub piety: Formula,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub enum ConductKind {
    /// The death of a foe that has one of `has`, if given, and none of `lacks`.
    Kill {
        #[serde(default)]
        has: Vec<Prop>,
        #[serde(default)]
        lacks: Vec<Prop>,
    },
    /// Casting a spell of one of these schools or, if none is given, any spell.
    Cast(Vec<Id<Skill>>),
    /// Using an item of one of these classes.
    Use(Vec<Id<ItemClass>>),
    /// Knowingly taking on one of these statuses.
    Seek(Vec<Id<Status>>),
    /// Seeing a hundred cells for the first time.
    Explore,
}

/// What a worshipper has from a rank upward. In its formulas, `power` is piety.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Boon {
    #[serde(default)]
    pub rank: u8,
    /// What it does, in place of the words derived from its properties, triggers and effects.
    #[serde(default)]
    pub text: String,
    #[serde(default)]
    pub props: Grants,
    #[serde(default)]
    pub triggers: Vec<Trigger>,
    #[serde(default)]
    pub abilities: Vec<Id<Ability>>,
    /// What happens on first reaching the rank.
    #[serde(default)]
    pub then: Vec<Effect>,
}
