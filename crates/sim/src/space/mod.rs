//! Who can see, hear and reach what.

mod aura;
mod cloud;
mod movement;
mod noise;
pub(crate) mod path;
mod shot;
mod sight;
mod terrain;

pub(crate) use aura::hushes;
pub(crate) use cloud::Puff;
pub(crate) use movement::LONGEST_SLIDE;
pub(crate) use shot::{BareTerrain, Obstacles, Shot};
pub use sight::SIGHT_RADIUS;
pub(crate) use sight::{Sight, has_line, rays};
pub(crate) use terrain::reacting_cells;
