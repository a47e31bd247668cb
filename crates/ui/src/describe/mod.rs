//! The words for things, which the main screen and the dialogs share.

pub(crate) mod character;
pub(crate) mod forecast;
pub(crate) mod item;
pub(crate) mod surroundings;

pub(crate) mod scenario;

pub(crate) mod marks;
