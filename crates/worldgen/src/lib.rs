//! From a seed to a [`Plan`], and from a plan and a [`Place`] to a floor with its monsters and loot.
//!
//! Internal to Tickdelve: this interface may change in any release.

mod bit_grid;
mod drawn;
mod floor;
mod geometry;
mod item;
mod layout;
mod plan;
mod planting;
mod pools;
mod populate;
mod stall;
mod terrain_map;

pub use bit_grid::BitGrid;
pub use floor::{NewFloor, NewMonster, Stair, Way, generate};
pub use geometry::{Dir, Pos};
pub use item::{Affixed, Feeling, Item, Naming, Plusses, SpecError};
pub use plan::{Options, Place, Plan, Seed};
pub use stall::Stall;
pub use terrain_map::TerrainMap;
