//! What a body can make of items: whether it has a use for them, and absorbing, melding and building with them.

mod absorbing;
mod blueprints;
mod melding;
mod uses;

pub use absorbing::Yield;
pub(crate) use absorbing::{Absorbing, Spot};
pub use blueprints::Progress;
pub(crate) use uses::{has_use_for, nature};
