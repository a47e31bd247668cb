//! Blows and shots: their numbers, their resolution, and the wounds and deaths that follow.

mod drill;
mod melee;
mod missile;
mod odds;
mod strike;
mod wound;

pub(crate) use drill::Drill;
pub(crate) use melee::stab_percent;
pub use odds::{Odds, mean_damage};
pub(crate) use odds::{hit_chance, least_absorbed};
pub use strike::Strike;
