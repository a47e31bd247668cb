//! Spells and abilities.

pub(crate) mod abilities;
pub(crate) mod casting;
pub(crate) mod learning;
