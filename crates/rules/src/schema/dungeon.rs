//! Places: branches, the zones they pass through, layouts and terrain.

use serde::Deserialize;

use super::{Effect, ItemKind, MonsterKind, Vault, hundred, one};
use crate::{Colour, Depth, Formula, Id, IdMap, Prop, Props};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Terrain {
    pub name: String,
    #[serde(default)]
    pub description: String,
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
}

impl Terrain {
    /// Whether a creature with no special way of moving can cross it, opening it if need be.
    pub fn walkable(&self) -> bool {
        self.opens_to.is_some() || (!self.solid && self.needs.is_empty())
    }

    pub fn imperils(&self, props: &Props) -> bool {
        !self.needs.is_empty() && !props.has_any(&self.needs)
    }

    pub fn step_percent_for(&self, props: &Props) -> u32 {
        if props.has_any(&self.eased_by) { 100 } else { self.step_percent.into() }
    }
}

/// A run of floors joined by stairs.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Branch {
    pub name: String,
    /// The depth of each floor.
    pub depths: Vec<Depth>,
    /// The first depth of each zone.
    pub zones: IdMap<Zone, Depth>,
    /// How many staircases join each floor to the next.
    #[serde(default = "one")]
    pub stairs: u8,
    pub stairs_down: Id<Terrain>,
    pub stairs_up: Id<Terrain>,
    pub finale: Option<Finale>,
    /// Makes it a place of exile. Its floors are not joined, each is made anew for each visit, and
    /// `stairs-down` lead back to where the visitor came from.
    #[serde(default)]
    pub exile: bool,
    /// Each of its floors is this drawing, and holds nothing else.
    pub drawn: Option<Id<Vault>>,
    /// The frames in one turn of the frame clock, whatever the depth.
    pub frames_per_turn: Option<std::num::NonZeroU8>,
}

impl Branch {
    /// The zone that a floor at `depth` lies in. A checked branch has one for every depth.
    pub fn zone_at(&self, depth: Depth) -> Option<Id<Zone>> {
        let begun = self.zones.iter().filter(|zone| *zone.1 <= depth).max_by_key(|zone| *zone.1);
        begun.or_else(|| self.zones.iter().min_by_key(|zone| *zone.1)).map(|zone| zone.0)
    }
}

/// The last floor of a branch. Leaving by `exit` with the `prize` wins the game.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Finale {
    pub guardian: Id<MonsterKind>,
    pub prize: Id<ItemKind>,
    pub exit: Id<Terrain>,
}

/// The look and the make of a stretch of floors.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Zone {
    pub name: String,
    /// Said on first arriving.
    pub description: String,
    pub wall: Id<Terrain>,
    pub ground: Id<Terrain>,
    pub door: Id<Terrain>,
    pub wall_colour: Colour,
    pub ground_colour: Colour,
    /// Each layout, and its weight.
    pub layouts: IdMap<Layout, u16>,
    #[serde(default)]
    pub pools: Vec<Pool>,
    pub monsters: Formula,
    /// How many of them are drawn from its own natives, in percent.
    #[serde(default)]
    pub natives: u8,
    pub items: Formula,
    /// How many of its monsters start asleep, in percent.
    pub asleep: u8,
    /// How often a floor holds a monster from further down, asleep beside a prize, in percent.
    #[serde(default)]
    pub lairs: u8,
    /// How much further down that monster and its prize come from.
    #[serde(default)]
    pub lair_depth: Formula,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Pool {
    pub terrain: Id<Terrain>,
    /// Laid around it, and across it wherever it would cut the floor in two.
    pub shore: Option<Id<Terrain>>,
    pub count: Formula,
    /// Its rough radius.
    pub size: Formula,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Layout {
    pub name: String,
    pub width: u8,
    pub height: u8,
    /// How many doorways get a door, in percent.
    #[serde(default)]
    pub doors: u8,
    pub shape: Shape,
}

impl Layout {
    pub const SMALLEST: (u8, u8) = (30, 20);
    pub const LARGEST: (u8, u8) = (120, 60);
}

/// The ways of carving a floor.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", rename_all_fields = "kebab-case")]
pub enum Shape {
    /// Separate rooms joined by corridors, with `loops` more corridors than they need.
    Rooms { count: u8, loops: u8 },
    /// Caverns worn from noise that is `open` percent open.
    Caves { open: u8 },
    /// One building, divided into halls at least `least` cells across.
    Halls { least: u8 },
    /// Winding tunnels between small round chambers.
    Warren { chambers: u8 },
}
