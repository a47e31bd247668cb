//! Spells, which characters learn from books and cast for mana.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Skill, Usage};
use crate::{Formula, Id};

/// In its formulas, `power` is the caster's power in it.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Spell {
    pub name: String,
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    pub aka: Vec<String>,
    /// The room that it takes in memory, and the least character level to learn it.
    pub level: u8,
    /// Its cost in mana, where that is not its level.
    pub cost: Option<Formula>,
    /// The mean of these skills sets its power and its chance of failing.
    pub schools: Vec<Id<Skill>>,
    #[serde(rename = "use")]
    pub usage: Usage,
}

impl Spell {
    pub const HIGHEST_LEVEL: u8 = 9;
}
