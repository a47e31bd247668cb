//! What a companion has gained from the items that it was fed.

use serde::{Deserialize, Serialize};
use tickdelve_rules::schema::{ItemKind, Spell, Usage};
use tickdelve_rules::{Id, IdMap, Property, Rules};

/// What a companion has gained from what it ate.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct CompanionGrowth {
    /// The `power` of its kind's formulas.
    pub(crate) strength: u16,
    pub(crate) gained: IdMap<Property, i16>,
    #[serde(rename = "arts")]
    pub(crate) abilities: Vec<LearnedAbility>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum LearnedAbility {
    Spell(Id<Spell>),
    Device(Id<ItemKind>),
}

impl LearnedAbility {
    pub(crate) fn usage(self, rules: &Rules) -> Option<&Usage> {
        match self {
            Self::Spell(id) => Some(&rules[id].usage),
            Self::Device(id) => rules[id].usage.as_ref(),
        }
    }

    pub(crate) fn name(self, rules: &Rules) -> &str {
        match self {
            Self::Spell(id) => &rules[id].name,
            Self::Device(id) => &rules[id].name,
        }
    }
}
