//! What is on a floor besides its creatures, and how they move over it.

pub(crate) mod auras;
pub(crate) mod clouds;
pub(crate) mod ground;
pub(crate) mod movement;
pub(crate) mod noise;
