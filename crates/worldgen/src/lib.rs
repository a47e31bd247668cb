//! From a seed to a [`DungeonPlan`], and from a plan and a [`Place`] to a floor with its monsters and loot.
//!
//! Internal to Tickdelve: this interface may change in any release.

mod bit_grid;
mod drawn;
mod floor;
mod gate;
mod geometry;
mod item;
mod layout;
mod plan;
mod planting;
mod pools;
mod populate;
mod scenario;
mod stairs;
mod stall;
mod survey;
mod terrain_map;
mod vault;

pub use bit_grid::BitGrid;
pub use floor::{GeneratedFloor, MonsterSpawn, generate};
pub use gate::BranchEntrance;
pub use geometry::{Dir, Pos};
pub use item::{Item, ItemAffix, ItemBonuses, ItemFeeling, ItemSpecError, Kit, NameParts};
pub use plan::{DungeonOptions, DungeonPlan, Place, Seed};
pub use planting::Planting;
pub use stairs::{Stair, StairKind};
pub use stall::PlacedShop;
pub use terrain_map::TerrainMap;
