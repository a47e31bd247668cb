//! What a character is made from: a species, a background and skills.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, de};

use super::{
    Ability, Effect, God, ItemKind, Meter, NamedEffect, Slot, Spell, Trigger, hundred, one,
};
use crate::{Grants, Id, IdMap, Prop};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Species {
    pub name: String,
    pub description: String,
    #[serde(default)]
    pub aka: Vec<String>,
    /// The experience it needs for each level, in percent.
    #[serde(default = "hundred")]
    #[schemars(!default)]
    pub experience: u16,
    /// What each level of stealth training is worth.
    pub stealth_factor: u8,
    pub props: Grants,
    #[serde(default)]
    pub growth: Vec<StatGrowth>,
    #[serde(default)]
    pub aptitudes: IdMap<Skill, Aptitude>,
    /// The body plan. A slot listed twice holds two items.
    pub slots: Vec<Id<Slot>>,
    /// What it fights with when it wields nothing.
    pub unarmed: Id<ItemKind>,
    #[serde(default)]
    pub meters: Vec<Id<Meter>>,
    /// Each ability, and the level that brings it.
    #[serde(default)]
    pub abilities: IdMap<Ability, u8>,
    #[serde(default)]
    pub triggers: Vec<Trigger>,
    /// Items that it starts with, whatever its background.
    #[serde(default)]
    pub kit: Vec<KitItem>,
    #[serde(default)]
    pub recommended: Vec<Id<Background>>,
    /// If given, the only backgrounds open to it besides the recommended ones.
    pub allowed: Option<Vec<Id<Background>>>,
    /// Why the others are not.
    #[serde(default)]
    pub forbidden_because: String,
    /// What happens to it in place of each of these named effects.
    #[serde(default)]
    pub substitutions: IdMap<NamedEffect, Vec<Effect>>,
}

impl Species {
    /// `None` for a skill that it cannot train.
    pub fn aptitude(&self, skill: Id<Skill>) -> Option<i8> {
        self.aptitudes.get(skill).map_or(Some(0), |aptitude| aptitude.0)
    }

    pub(crate) fn lists(&self, background: Id<Background>) -> bool {
        self.recommended.contains(&background)
            || self.allowed.as_ref().is_none_or(|allowed| allowed.contains(&background))
    }
}

/// Every so many levels, one of `props` rises by one.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StatGrowth {
    pub every: std::num::NonZeroU8,
    pub props: Vec<Prop>,
}

/// A number, or `"-"` for a skill that cannot be trained.
#[derive(Clone, Copy, Debug)]
pub struct Aptitude(Option<i8>);

impl<'de> Deserialize<'de> for Aptitude {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Reader;

        impl de::Visitor<'_> for Reader {
            type Value = Aptitude;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an aptitude from -20 to 20, or \"-\" for none")
            }

            fn visit_i64<E: de::Error>(self, value: i64) -> Result<Aptitude, E> {
                match value {
                    -20..=20 => Ok(Aptitude(Some(value as i8))),
                    _ => Err(E::invalid_value(de::Unexpected::Signed(value), &self)),
                }
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Aptitude, E> {
                match text {
                    "-" => Ok(Aptitude(None)),
                    _ => Err(E::invalid_value(de::Unexpected::Str(text), &self)),
                }
            }
        }

        deserializer.deserialize_any(Reader)
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Background {
    pub name: String,
    pub description: String,
    #[serde(default)]
    pub aka: Vec<String>,
    #[serde(default)]
    pub props: Grants,
    /// Starting levels at an aptitude of 0. These skills start in training.
    pub skills: IdMap<Skill, u8>,
    /// Memorised from the start.
    #[serde(default)]
    pub spells: Vec<Id<Spell>>,
    /// Gear is equipped in this order, where the body allows.
    pub kit: Vec<KitItem>,
    /// From each of these lists, one bundle that the species can use is added at random.
    #[serde(default)]
    pub draws: Vec<Vec<StartingBundle>>,
    pub god: Option<Id<God>>,
    pub piety: Option<u8>,
    /// The species that it suits.
    #[serde(default)]
    pub recommended: Vec<Id<Species>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StartingBundle {
    #[serde(default)]
    pub skills: IdMap<Skill, u8>,
    #[serde(default)]
    pub spells: Vec<Id<Spell>>,
    #[serde(default)]
    pub kit: Vec<KitItem>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct KitItem {
    pub item: Id<ItemKind>,
    #[serde(default = "one")]
    #[schemars(!default)]
    pub count: u16,
    /// Its enchantment.
    #[serde(default)]
    pub plus: u8,
    /// For a species that has no use for `item`, the first of these that it can use.
    #[serde(default)]
    pub or: Vec<Id<ItemKind>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Skill {
    pub name: String,
    pub description: String,
    /// Its place in lists.
    #[serde(default)]
    pub order: u16,
    /// In these formulas, `power` is the skill's level.
    #[serde(default)]
    pub props: Grants,
    /// For a school: what befalls one who miscasts a spell of it. `power` is the severity.
    #[serde(default)]
    pub miscast: Vec<Effect>,
}
