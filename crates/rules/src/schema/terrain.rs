//! Terrain, and how it answers feet and the elements.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Cloud, Effect, Harm, Usage, hundred};
use crate::{Colour, Formula, Id, Prop, Props};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Terrain {
    pub name: String,
    #[serde(default)]
    pub description: String,
    /// Everyday words that a search finds it by.
    #[serde(default)]
    pub keywords: Vec<String>,
    /// As it follows "killed by", where that is not "the" and its name: `drowning`.
    pub killer: Option<String>,
    pub glyph: char,
    /// Its glyph where only ASCII can be shown.
    pub ascii: char,
    /// Without this it takes its zone's colour for walls or for ground.
    pub colour: Option<Colour>,
    pub background: Option<Colour>,
    /// Nothing stands in it, or shoots through it.
    #[serde(default)]
    pub solid: bool,
    #[serde(default)]
    pub opaque: bool,
    /// If given, only creatures with one of these enter it willingly. The others suffer `peril`.
    #[serde(default)]
    pub needs: Vec<Prop>,
    /// What happens each turn to a creature that is in it without what it needs.
    #[serde(default)]
    pub peril: Vec<Effect>,
    /// How long a step into it takes, in percent, without one of `eased_by`.
    #[serde(default = "hundred")]
    #[schemars(!default)]
    pub step_percent: u16,
    #[serde(default)]
    pub eased_by: Vec<Prop>,
    /// Monsters pay their swimming cost to move in it.
    #[serde(default)]
    pub water: bool,
    /// Items that fall into it are lost.
    #[serde(default)]
    pub swallows: bool,
    pub opens_to: Option<Id<Terrain>>,
    pub closes_to: Option<Id<Terrain>>,
    /// Loudness that noise loses in passing it. Other solid terrain stops noise.
    pub muffles: Option<u8>,
    /// Whoever is shoved onto it slides on.
    #[serde(default)]
    pub slick: bool,
    pub tread: Option<StepTrigger>,
    #[serde(default)]
    pub reacts: Vec<TerrainReaction>,
}

impl Terrain {
    /// Whether a creature with no special way of moving can cross it, opening it if need be.
    pub fn walkable(&self) -> bool {
        self.opens_to.is_some() || (!self.solid && self.needs.is_empty() && !self.is_trap())
    }

    pub fn is_trap(&self) -> bool {
        self.tread.as_ref().is_some_and(|tread| tread.trap)
    }

    /// What a creature with these properties could set off here.
    pub fn step_trigger_for(&self, props: &Props) -> Option<&StepTrigger> {
        self.tread.as_ref().filter(|tread| !props.has_any(&tread.spares))
    }

    pub fn reaction_to(&self, harm: Id<Harm>) -> Option<&TerrainReaction> {
        self.reacts.iter().find(|reaction| reaction.to == harm)
    }

    pub fn endangers(&self, props: &Props) -> bool {
        !self.needs.is_empty() && !props.has_any(&self.needs)
    }

    pub fn step_percent_for(&self, props: &Props) -> u32 {
        if props.has_any(&self.eased_by) { 100 } else { self.step_percent.into() }
    }
}

/// What happens to a creature that steps, or is shoved, onto a terrain.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct StepTrigger {
    /// What the creature does, as it follows "you": `trip a wire`.
    pub verb: Option<String>,
    #[serde(default = "hundred")]
    #[schemars(!default)]
    pub chance: u8,
    /// Properties that keep a creature from setting it off.
    #[serde(default)]
    pub spares: Vec<Prop>,
    /// No way across a floor leads over it, and only a monster on the hunt forgets to go round.
    #[serde(default)]
    pub trap: bool,
    /// It spares a character who has no foe in view, and so can tread with care.
    #[serde(default)]
    pub in_haste: bool,

    /// What the terrain is once it has gone off.
    pub leaves: Option<Id<Terrain>>,
    /// It is aimed at the creature's own cell.
    #[serde(rename = "use")]
    pub usage: Usage,
}

/// What a terrain does when harm of one kind touches it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct TerrainReaction {
    pub to: Id<Harm>,
    pub becomes: Option<Id<Terrain>>,
    /// It is laid on the cell for `turns`, and on all within `burst` of it.
    pub cloud: Option<Id<Cloud>>,
    #[serde(default = "Formula::one")]
    pub turns: Formula,
    #[serde(default)]
    pub burst: u8,
    /// The harm runs on at once, this far, through terrain that conducts it too.
    #[serde(default)]
    pub conducts: u8,
}

impl TerrainReaction {
    pub const WIDEST_BURST: u8 = 2;
}
