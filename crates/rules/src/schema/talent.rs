//! Talents, of which a character picks one at certain levels of a skill.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Ability, Skill, Trigger};
use crate::{Grants, Id};

/// In its formulas, `power` is the character's level.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Talent {
    pub name: String,
    pub description: String,
    /// It is offered once any of these skills reaches `level`.
    pub skills: Vec<Id<Skill>>,
    pub level: u8,
    /// It works only while the wielded weapon is of one of its skills.
    #[serde(default)]
    pub needs_weapon: bool,
    #[serde(default)]
    pub props: Grants,
    #[serde(default)]
    pub triggers: Vec<Trigger>,
    #[serde(default)]
    pub abilities: Vec<Id<Ability>>,
}

impl Talent {
    /// Whether a character can have only one of the two.
    pub fn is_in_same_choice(&self, other: &Self) -> bool {
        self.level == other.level && self.skills.iter().any(|skill| other.skills.contains(skill))
    }
}
