//! What a browser is sent, and what it sends back. It decides nothing about the game. The local
//! game and the server both use it, and `crates/server/web` is the other end.
//!
//! Internal to Tickdelve: this interface may change in any release.

mod art;
mod encoder;
mod input;
mod patch;
mod screen_patch;
mod update;

pub use art::{Art, SpriteSheet};
pub use encoder::Encoder;
pub use input::{FromPage, PageInput};
pub use patch::apply_patch;
pub use update::{Update, Updater};
