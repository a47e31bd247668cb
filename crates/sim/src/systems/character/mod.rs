//! How a character grows, and how its meters move.

pub(crate) mod choices;
pub(crate) mod experience;
pub(crate) mod meters;

pub(crate) mod achievements;
