//! Kinds of monster.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Ability, Effect, Harm, ItemKind, Terrain, Trigger, Zone, hundred};
use crate::{Colour, Formula, Frequency, Grants, Id, IdMap};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct MonsterKind {
    pub name: String,
    pub description: String,
    #[serde(default)]
    pub aka: Vec<String>,
    /// Its name is a proper one, and a game has it once at most. The `weight` with which it is
    /// `found` is the chance of that, in percent.
    #[serde(default)]
    pub unique: bool,
    /// What it says on noticing a character.
    pub says: Option<String>,
    pub glyph: char,
    pub colour: Colour,
    /// On the scale of a character's. It sets accuracy, will, perception, power and experience.
    pub level: u8,
    pub hp: u16,
    /// Energy gained in a turn.
    #[serde(default = "ordinary_speed")]
    pub speed: u8,
    #[serde(default)]
    pub costs: ActionCosts,
    /// The experience it gives, in percent of what its level would.
    #[serde(default = "hundred")]
    #[schemars(!default)]
    pub experience: u16,
    #[serde(default)]
    pub props: Grants,
    /// One round makes each of these once, and then more for each extra blow.
    #[serde(default)]
    pub attacks: Vec<Attack>,
    #[serde(default)]
    pub abilities: Vec<Id<Ability>>,
    #[serde(default)]
    pub triggers: Vec<Trigger>,
    /// If given, it starts in this terrain and never leaves it.
    #[serde(default)]
    pub habitat: Vec<Id<Terrain>>,
    /// Without this it appears only through other content.
    pub found: Option<Frequency>,
    /// If given, it is found only in these zones.
    #[serde(default)]
    pub native_to: Vec<Id<Zone>>,
    #[serde(default)]
    pub band: Vec<BandMember>,
    /// How many items it carries.
    #[serde(default)]
    pub loot: Formula,
    /// Each item that it may carry besides, and how often, in percent.
    #[serde(default)]
    pub drops: IdMap<ItemKind, u8>,
}

fn ordinary_speed() -> u8 {
    10
}

/// What each kind of action costs, in percent of an ordinary one.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ActionCosts {
    #[serde(rename = "move")]
    pub step: u16,
    pub swim: u16,
    pub attack: u16,
    pub ability: u16,
}

impl Default for ActionCosts {
    fn default() -> Self {
        Self { step: 100, swim: 100, attack: 100, ability: 100 }
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Attack {
    /// As it follows "you": `bite`.
    pub verb: String,
    pub damage: u16,
    pub harm: Option<Id<Harm>>,
    /// What a hit does besides damage.
    #[serde(default)]
    pub effects: Vec<Effect>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BandMember {
    pub monster: Id<MonsterKind>,
    #[serde(default = "Formula::one")]
    pub count: Formula,
}
