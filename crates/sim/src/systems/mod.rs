//! The rules: functions that change one floor through a [`context::FloorContext`].
//! They may call each other, and they know nothing of commands or of other floors.

pub(crate) mod ai;
pub(crate) mod character;
pub(crate) mod character_view;
pub(crate) mod combat;
pub(crate) mod companion;
pub(crate) mod context;
pub(crate) mod effects;
pub(crate) mod items;
pub(crate) mod magic;
pub(crate) mod perception;
pub(crate) mod raising;
pub(crate) mod religion;
pub(crate) mod terrain;
pub(crate) mod time;
pub(crate) mod upkeep;

pub(crate) mod modes;
