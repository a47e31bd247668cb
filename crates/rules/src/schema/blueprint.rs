//! Blueprints: recipes that trade rare materials for a lasting change of body.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{AffixGroup, Effect, ItemKind, Skill, Terrain, one};
use crate::{Frequency, Id, Prop};

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Blueprint {
    pub name: String,
    pub description: String,
    #[serde(default)]
    pub aka: Vec<String>,
    /// Only a character with this property can apply it.
    pub needs: Prop,
    /// How often a game holds it, and the depths at which it and its materials lie.
    pub found: Frequency,
    pub materials: Vec<ItemRequirement>,
    #[serde(default)]
    pub gold: u16,
    /// If given, it is made only beside one of these, or in one of those.
    #[serde(default)]
    pub beside: Vec<Id<Terrain>>,
    #[serde(default, rename = "in")]
    pub within: Vec<Id<Terrain>>,
    pub effects: Vec<Effect>,
}

/// Some items that are all of what it gives.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct ItemRequirement {
    #[serde(default = "one")]
    #[schemars(!default)]
    pub count: u8,
    pub item: Option<Id<ItemKind>>,
    /// A weapon of this skill.
    pub skill: Option<Id<Skill>>,
    #[serde(default)]
    pub artifact: bool,
    /// It has an affix of this group, which the finished work keeps.
    pub group: Option<Id<AffixGroup>>,
    /// Its least enchantment.
    #[serde(default)]
    pub plus: u8,
}

impl ItemRequirement {
    /// Whether an item of this kind could serve, with the right magic.
    pub fn accepts_kind(&self, id: Id<ItemKind>, kind: &ItemKind) -> bool {
        self.item.is_none_or(|item| item == id)
            && self.skill.is_none_or(|skill| {
                kind.weapon.as_ref().is_some_and(|weapon| weapon.skill == Some(skill))
            })
    }
}
