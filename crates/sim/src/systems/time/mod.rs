//! How long actions take, and what happens as time passes.

pub(crate) mod clock;
pub(crate) mod durations;
pub(crate) mod energy;
pub(crate) mod energy_effects;
pub(crate) mod windups;
