//! Kinds of item, the classes they fall into, and where they are worn.

use serde::{Deserialize, Serialize};

use super::{Effect, Skill, Trigger, Usage, one};
use crate::{Aut, Colour, FineAut, Formula, Frequency, Grants, Id, Prop};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct ItemKind {
    pub name: String,
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    pub aka: Vec<String>,
    pub class: Id<Class>,
    pub colour: Option<Colour>,
    /// In tenths of a kilogram.
    #[serde(default)]
    pub weight: u16,
    /// Without this it is never generated as loot.
    pub found: Option<Frequency>,
    /// How many are found together.
    #[serde(default = "Formula::one")]
    pub stack: Formula,
    /// The enchantment it is found with, in place of its class's.
    pub plus: Option<Formula>,
    pub charges: Option<Formula>,
    pub slot: Option<Id<Slot>>,
    /// Other slots that must be empty while it is equipped.
    #[serde(default)]
    pub blocks: Vec<Id<Slot>>,
    /// Properties that keep a body from equipping it.
    #[serde(default)]
    pub unfit_for: Vec<Prop>,
    pub weapon: Option<Weapon>,
    pub armour: Option<Armour>,
    /// Granted while it is equipped. In these formulas, `power` is its enchantment.
    #[serde(default)]
    pub props: Grants,
    #[serde(default)]
    pub triggers: Vec<Trigger>,
    #[serde(rename = "use")]
    pub usage: Option<Usage>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Weapon {
    pub skill: Option<Id<Skill>>,
    /// As it follows "you": `slash`.
    pub verb: String,
    pub accuracy: i8,
    pub damage: u8,
    pub delay: u8,
    pub min_delay: u8,
    /// The property that adds to its damage.
    pub stat: Prop,
    /// Above 0 it shoots, or is thrown if its item has no slot.
    #[serde(default)]
    pub range: u8,
    /// The share of its damage that other adjacent enemies take, in percent.
    #[serde(default)]
    pub cleave: u8,
    /// How often a thrown one is lost, in percent.
    #[serde(default)]
    pub breaks: u8,
    /// What a hit does besides damage.
    #[serde(default)]
    pub effects: Vec<Effect>,
}

impl Weapon {
    /// Each level of skill takes half an aut off, down to the minimum.
    pub fn delay_at(&self, skill: u8) -> FineAut {
        let trained = Aut(self.delay.into()).fine() - FineAut(50 * u32::from(skill));
        trained.max(Aut(self.min_delay.into()).fine())
    }

    pub fn skill_for_min_delay(&self) -> u16 {
        2 * u16::from(self.delay.saturating_sub(self.min_delay))
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Armour {
    #[serde(default)]
    pub ac: u8,
    #[serde(default)]
    pub block: u8,
    #[serde(default)]
    pub encumbrance: u8,
}

/// The command that uses items of a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verb {
    Quaff,
    Read,
    Evoke,
    Eat,
}

impl Verb {
    pub fn word(self) -> &'static str {
        match self {
            Self::Quaff => "quaff",
            Self::Read => "read",
            Self::Evoke => "evoke",
            Self::Eat => "eat",
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Class {
    pub name: String,
    /// Its heading in the pack.
    pub heading: String,
    pub glyph: char,
    pub colour: Colour,
    /// Its place in lists.
    #[serde(default)]
    pub order: u16,
    /// Its share of a floor's loot.
    #[serde(default)]
    pub share: u16,
    pub verb: Option<Verb>,
    /// Properties that prevent its use.
    #[serde(default)]
    pub blocked_by: Vec<Prop>,
    #[serde(default)]
    pub stacks: bool,
    /// It is picked up by walking over it, when no enemy is near.
    #[serde(default)]
    pub auto_pickup: bool,
    /// It goes into the purse, not the pack.
    #[serde(default)]
    pub money: bool,
    /// The enchantment that its items are found with.
    pub plus: Option<Formula>,
    /// What its items are called until identified. Each game deals them out anew.
    #[serde(default)]
    pub appearances: Vec<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Slot {
    pub name: String,
    /// Its item is what the character attacks with, and anything can be held there.
    #[serde(default)]
    pub wields: bool,
    /// Putting on or taking off takes this many actions, of `aut` each.
    #[serde(default = "one")]
    pub actions: u8,
    pub aut: u8,
}
