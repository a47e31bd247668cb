//! Everything that a character can do with an item.

pub(crate) mod absorbing;
pub(crate) mod blueprints;
pub(crate) mod cards;
pub(crate) mod charges;
pub(crate) mod discovery;
pub(crate) mod egos;
pub(crate) mod equipment;
pub(crate) mod giving;
pub(crate) mod handling;
pub(crate) mod meals;
pub(crate) mod melding;
pub(crate) mod offers;
pub(crate) mod spoiling;
pub(crate) mod tolls;
