//! The server. Its *doors* let players in by browser, SSH or bot, and its *hall* runs their games.
//! The two meet only in [`link`].
//!
//! Internal to Tickdelve: this interface may change in any release.

mod database;
pub mod link;

pub use database::Database;
