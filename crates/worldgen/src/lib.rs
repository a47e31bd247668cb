//! From a seed to a [`Plan`], and from a plan and a [`Place`] to a floor with its monsters and loot.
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
mod stairs;
mod stall;
mod survey;
mod terrain_map;
mod vault;

pub use bit_grid::BitGrid;
pub use floor::{NewFloor, NewMonster, generate};
pub use gate::Gate;
pub use geometry::{Dir, Pos};
pub use item::{Affixed, Feeling, Item, Naming, Plusses, SpecError};
pub use plan::{Options, Place, Plan, Seed};
pub use stairs::{Stair, Way};
pub use stall::Stall;
pub use terrain_map::TerrainMap;
