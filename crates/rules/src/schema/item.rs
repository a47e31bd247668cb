//! Kinds of item, the classes they fall into, and where they are worn.

use std::num::NonZeroU16;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Ability, Affix, Blueprint, Effect, Skill, Spell, Tag, Trigger, Usage, hundred, one};
use crate::{Aut, Colour, FineAut, Formula, Frequency, Grants, Id, Prop};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct ItemKind {
    pub name: String,
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    pub aka: Vec<String>,
    /// Everyday words that a search finds it by.
    #[serde(default)]
    pub keywords: Vec<String>,
    pub class: Id<ItemClass>,
    pub colour: Option<Colour>,
    /// In tenths of a kilogram.
    #[serde(default)]
    pub weight: u16,
    /// Without this it is never generated as loot.
    pub found: Option<Frequency>,
    /// How many are found together.
    #[serde(default = "Formula::one")]
    pub stack: Formula,
    pub charges: Option<Formula>,
    /// What brings back one charge, up to as many as it was found with.
    pub recharge: Option<Recharge>,
    /// It is gone with its last charge, and cannot be recharged.
    #[serde(default)]
    pub crumbles: bool,
    /// What sort of gear it is, from the general to the particular.
    #[serde(default)]
    pub tags: Vec<Id<Tag>>,
    /// Its own material, make or quality, where that is not the plain one.
    #[serde(default)]
    pub craft: Vec<Id<Affix>>,
    /// Its share of the generator's budget for magic, in percent.
    #[serde(default = "hundred")]
    #[schemars(!default)]
    pub budget: u16,
    /// It is never found without magic.
    #[serde(default)]
    pub always_magical: bool,
    pub slot: Option<Id<Slot>>,
    /// Other slots that must be empty while it is equipped.
    #[serde(default)]
    pub blocks: Vec<Id<Slot>>,
    /// Properties that keep a body from equipping it.
    #[serde(default)]
    pub unfit_for: Vec<Prop>,
    pub weapon: Option<Weapon>,
    pub armour: Option<Armour>,
    /// Granted while it is equipped.
    #[serde(default)]
    pub props: Grants,
    #[serde(default)]
    pub triggers: Vec<Trigger>,
    #[serde(default)]
    pub abilities: Vec<Id<Ability>>,
    /// What can be memorised while it is carried.
    #[serde(default)]
    pub spells: Vec<Id<Spell>>,
    /// What reading it shows, and what it is used up in making.
    pub blueprint: Option<Id<Blueprint>>,
    /// It holds nothing worth absorbing.
    #[serde(default)]
    pub inert: bool,
    /// The points that absorbing it gives once it has no magical affix. That uses it up.
    #[serde(default)]
    pub magic: u16,
    /// What absorbing it does besides.
    #[serde(default)]
    pub absorbed: Vec<Effect>,
    #[serde(rename = "use")]
    pub usage: Option<Usage>,
}

impl ItemKind {
    /// A melee weapon that leaves the other hand free.
    pub fn is_one_handed(&self) -> bool {
        self.slot.is_some()
            && self.blocks.is_empty()
            && self.weapon.as_ref().is_some_and(|weapon| weapon.range == 0)
    }
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Recharge {
    Turns(NonZeroU16),
    Kills(NonZeroU16),
}

#[derive(Debug, Deserialize, JsonSchema)]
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
    /// Its shots make no noise.
    #[serde(default)]
    pub silent: bool,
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

#[derive(Debug, Deserialize, JsonSchema)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum UseVerb {
    Quaff,
    Read,
    Evoke,
    Eat,
}

impl UseVerb {
    pub fn word(self) -> &'static str {
        match self {
            Self::Quaff => "quaff",
            Self::Read => "read",
            Self::Evoke => "evoke",
            Self::Eat => "eat",
        }
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct ItemClass {
    pub name: String,
    /// Its heading in the pack.
    pub heading: String,
    /// Everyday words that a search finds it by.
    #[serde(default)]
    pub keywords: Vec<String>,
    pub glyph: char,
    pub colour: Colour,
    /// Its place in lists.
    #[serde(default)]
    pub order: u16,
    /// Its share of a floor's loot.
    #[serde(default)]
    pub share: u16,
    pub verb: Option<UseVerb>,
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
    /// What a shop asks. `power` is the rating of gear, or else the charges or the highest spell level,
    /// and `level` is 100 over the weight with which it is found.
    #[serde(default)]
    pub price: Formula,
    /// What its items are called until identified. Each game deals them out anew.
    #[serde(default)]
    pub appearances: Vec<String>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Slot {
    pub name: String,
    /// Its item is what the character attacks with, and anything can be held there.
    #[serde(default)]
    pub wields: bool,
    /// It can hold a second weapon, for a character who can wield two.
    #[serde(default)]
    pub second_weapon: bool,
    /// Putting on or taking off takes this many actions, of `aut` each.
    #[serde(default = "one")]
    #[schemars(!default)]
    pub actions: u8,
    pub aut: u8,
    /// Properties of a body that has no such place. What is already there does nothing.
    #[serde(default)]
    pub closed_by: Vec<Prop>,
    /// How many meld slots its items take, and one more for each other slot that they block.
    #[serde(default = "one")]
    #[schemars(!default)]
    pub bulk: u8,
}
