//! Blows and shots, and the damage and deaths that follow.

pub(crate) mod attacks;
pub(crate) mod damage;
pub(crate) mod death;
pub(crate) mod dummy;
pub(crate) mod melee;
pub(crate) mod missile;
pub(crate) mod odds;
pub(crate) mod strikes;
