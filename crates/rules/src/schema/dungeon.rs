//! Places: branches, the zones they pass through, and layouts.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    AffixGroup, Effect, ItemClass, ItemKind, ItemRequirement, MonsterKind, Shop, Terrain, Vault,
    hundred, one,
};
use crate::{Colour, Depth, Formula, Id, IdMap};

/// A run of floors joined by stairs.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Branch {
    pub name: String,
    /// The depth of each floor.
    pub depths: Vec<Depth>,
    /// The first depth of each zone.
    pub zones: IdMap<Zone, Depth>,
    /// How many staircases join each floor to the next.
    #[serde(default = "one")]
    #[schemars(!default)]
    pub stairs: u8,
    pub stairs_down: Id<Terrain>,
    pub stairs_up: Id<Terrain>,
    pub finale: Option<BranchFinale>,
    /// Makes it a side branch, which is entered from the first.
    pub entrance: Option<Entrance>,
    pub seal: Option<DepthSeal>,
    /// The way out, on its last floor. Leaving by it with the prize of the first branch wins the game.
    pub exit: Option<Id<Terrain>>,
    /// No stairs lead up. Unless it has an `exit`, `stairs-up` lead from each floor back to its entrance.
    #[serde(default)]
    pub one_way: bool,
    /// Makes it a place of exile. Its floors are not joined, each is made anew for each visit, and
    /// `stairs-down` lead back to where the visitor came from.
    #[serde(default)]
    pub exile: bool,
    /// Each of its floors is one of these drawings, and holds nothing else.
    #[serde(default)]
    pub drawn: Vec<Id<Vault>>,
    /// The frames in one turn of the frame clock, whatever the depth.
    pub frames_per_turn: Option<std::num::NonZeroU8>,
    #[serde(default)]
    pub caches: Vec<Cache>,
    /// These count only in the first branch.
    #[serde(default)]
    pub rewards: Vec<DepthReward>,
}

impl Branch {
    /// The zone that a floor at `depth` lies in. A checked branch has one for every depth.
    pub fn zone_at(&self, depth: Depth) -> Option<Id<Zone>> {
        let begun = self.zones.iter().filter(|zone| *zone.1 <= depth).max_by_key(|zone| *zone.1);
        begun.or_else(|| self.zones.iter().min_by_key(|zone| *zone.1)).map(|zone| zone.0)
    }
}

/// The last floor of a branch, where a guardian holds a prize.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct BranchFinale {
    pub guardian: Id<MonsterKind>,
    pub prize: Id<ItemKind>,
    /// The guardian waits on this vault's `guardian` mark.
    pub lair: Option<Id<Vault>>,
    /// What befalls a character who first takes the prize.
    #[serde(default)]
    pub reward: Vec<Effect>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Entrance {
    /// It lies on one floor of the first branch, within these depths.
    pub depths: (Depth, Depth),
    pub terrain: Id<Terrain>,
    /// How many games have it, in percent.
    #[serde(default = "hundred")]
    #[schemars(!default)]
    pub chance: u8,
    /// It opens only to one who carries this.
    pub needs: Option<Id<ItemKind>>,
    /// Each game asks for one of these, which a character pays once.
    #[serde(default)]
    pub tolls: Vec<ItemRequirement>,
}

/// Floors from `depth` down are closed to whoever carries fewer than `count` kinds of item of `class`.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct DepthSeal {
    pub depth: Depth,
    pub class: Id<ItemClass>,
    pub count: u8,
}

/// The look and the make of a stretch of floors.
#[derive(Debug, Deserialize, JsonSchema)]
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
    pub pools: Vec<TerrainPool>,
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
    /// How many vaults a floor is given.
    #[serde(default)]
    pub vaults: Formula,
    /// How many designed fights a floor is given.
    #[serde(default)]
    pub encounters: Formula,
    /// Terrain that lies about in single cells, and how many of each.
    #[serde(default)]
    pub traps: IdMap<Terrain, Formula>,
    pub shafts: Option<Shafts>,
    /// Each shop, and how many of its floors have one, in percent.
    #[serde(default)]
    pub shops: IdMap<Shop, u8>,
    /// What befalls each character here, each turn.
    #[serde(default)]
    pub haunts: Vec<Effect>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct TerrainPool {
    pub terrain: Id<Terrain>,
    /// Laid around it, and across it wherever it would cut the floor in two.
    pub shore: Option<Id<Terrain>>,
    pub count: Formula,
    /// Its rough radius.
    pub size: Formula,
}

/// Ways down that skip floors, and cannot be climbed.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Shafts {
    pub terrain: Id<Terrain>,
    pub count: Formula,
    /// How many floors down they lead.
    pub floors: std::num::NonZeroU8,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Layout {
    pub name: String,
    pub width: u8,
    pub height: u8,
    /// How many doorways get a door, in percent.
    #[serde(default)]
    pub doors: u8,
    pub shape: LayoutShape,
    /// What lies between its open spaces, in place of the zone's wall.
    pub fill: Option<Id<Terrain>>,
}

impl Layout {
    pub(crate) const SMALLEST: (u8, u8) = (30, 20);
    pub const LARGEST: (u8, u8) = (120, 60);
}

/// The ways of carving a floor.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", rename_all_fields = "kebab-case")]
pub enum LayoutShape {
    /// Separate rooms joined by corridors, with `loops` more corridors than they need.
    Rooms { count: u8, loops: u8 },
    /// Caverns worn from noise that is `open` percent open.
    Caves { open: u8 },
    /// One building, divided into halls at least `least` cells across.
    Halls { least: u8 },
    /// Winding tunnels between small round chambers.
    Warren { chambers: u8 },
    /// Passages one cell wide, of whose dead ends `braided` percent lead on, among a few rooms.
    Maze { rooms: u8, braided: u8 },
    /// Platforms joined by narrow bridges.
    Islands { count: u8 },
    /// Buildings about `block` cells across, and the streets between them.
    Streets { block: u8 },
    /// Open ground, with clumps and stands that take `thickness` percent of it.
    Woods { thickness: u8 },
}

/// Items that each floor within some depths is sure to hold, far from where one arrives.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Cache {
    pub depths: (Depth, Depth),
    pub classes: Vec<Id<ItemClass>>,
    #[serde(default = "Formula::one")]
    pub count: Formula,
    /// Each is as good as what is found this much deeper.
    #[serde(default)]
    pub deeper: u8,
    /// Each has an affix of this group besides.
    pub group: Option<Id<AffixGroup>>,
}

/// What befalls a character who first comes as deep as this.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct DepthReward {
    pub depth: Depth,
    pub effects: Vec<Effect>,
}
