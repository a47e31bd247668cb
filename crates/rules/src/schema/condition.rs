//! What can befall a creature: kinds of harm, statuses, auras and clouds.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Ability, Blueprint, Effect, ItemClass, ItemKind, Tag, Trigger, TriggerEvent, one};
use crate::{Colour, Formula, Grants, Id, Prop, Rules};

#[derive(Debug, Deserialize, JsonSchema)]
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
    /// Staying in a cloud or a terrain that deals it may destroy a carried item of these classes.
    #[serde(default)]
    pub spoils: Vec<Id<ItemClass>>,
}

/// Whether something is welcome.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Tone {
    Good,
    #[default]
    Neutral,
    Bad,
}

/// A condition that wears off or, if it is `lasting`, a change that stays.
#[derive(Debug, Deserialize, JsonSchema)]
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
    #[schemars(!default)]
    pub stacks: u16,
    #[serde(default)]
    pub ends_when_hurt: bool,
    /// Any of these events ends it, and sets off its own triggers one last time.
    #[serde(default)]
    pub ends_on: Vec<TriggerEvent>,
    /// It ends once its bearer is no longer beside whoever gave it.
    #[serde(default)]
    pub ends_apart: bool,
    /// What happens when it runs out.
    #[serde(default)]
    pub then: Vec<Effect>,
    /// Time does not end it.
    #[serde(default)]
    pub lasting: bool,
    /// It shows no status light.
    #[serde(default)]
    pub quiet: bool,
    /// It is never shown or told of, as suits a counter.
    #[serde(default)]
    pub hidden: bool,
    /// What sort of status it is, for effects that pick one or ease one.
    #[serde(default)]
    pub tags: Vec<Id<Tag>>,
    #[serde(default)]
    pub abilities: Vec<Id<Ability>>,
    /// What a character then fights with when wielding nothing.
    pub unarmed: Option<Id<ItemKind>>,
    pub extra_attack: Option<ExtraAttack>,
}

impl Status {
    /// Whether the two share a tag of which a creature has only one status.
    pub fn replaces(&self, rules: &Rules, other: &Self) -> bool {
        self.tags.iter().any(|tag| rules[*tag].exclusive && other.tags.contains(tag))
    }
}

/// Strikes that follow each of a character's rounds of melee.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct ExtraAttack {
    pub weapon: Id<ItemKind>,
    #[serde(default = "Formula::one")]
    pub strikes: Formula,
    /// Each strike has an affix that was kept from one of this blueprint's materials.
    pub affixes_from: Option<Id<Blueprint>>,
}

/// Makes a property the radius of an area around its owner. Walls do not stop it.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Aura {
    /// What those within it have, for as long as they are.
    pub status: Id<Status>,
    #[serde(default)]
    pub affects: AuraTargets,
    pub colour: Colour,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum AuraTargets {
    #[default]
    Everyone,
    Foes,
    /// Its owner too.
    Friends,
}

/// Something that hangs in the air over a cell for a while.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Cloud {
    pub name: String,
    #[serde(default)]
    pub description: String,
    pub colour: Colour,
    #[serde(default)]
    pub opaque: bool,
    /// The chance each turn, in percent, that it reaches into a cell alongside.
    #[serde(default)]
    pub spreads: u8,
    /// What happens each turn to whoever is in it. `power` is that of whatever made it.
    #[serde(default)]
    pub effects: Vec<Effect>,
    #[serde(default)]
    pub harmless_to: Vec<Prop>,
}
