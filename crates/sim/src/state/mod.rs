//! The data of a game, and the values that follow from it. Nothing here makes anything happen.

pub(crate) mod action;
pub(crate) mod activity;
pub(crate) mod actor;
pub(crate) mod aura;
pub(crate) mod character;
pub(crate) mod cloud;
pub(crate) mod command;
pub(crate) mod companion;
pub(crate) mod costs;
pub(crate) mod duration;
pub(crate) mod event;
pub(crate) mod floor;
pub(crate) mod frame_state;
pub(crate) mod geometry;
pub(crate) mod known_item;
pub(crate) mod party;
pub(crate) mod player_name;
pub(crate) mod refusal;
pub(crate) mod soundness;
pub(crate) mod trace;

/// For leaving a field out of a save.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
