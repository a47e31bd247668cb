//! Draws a screen in a terminal's cells or reads it out in lines, and decodes a terminal's input.
//! It decides nothing about the game. The local terminal and SSH both use it.
//!
//! Internal to Tickdelve: this interface may change in any release.

mod dialog;
mod game;
mod hud;
mod input;
mod map;
mod overlay;
mod paint;
mod replay;
mod speech;
mod terminal;
mod timeline;
mod title;
mod wire;

pub use input::TerminalInput;
pub use paint::{Capabilities, Colours, SIXTEEN};
pub use replay::ReplayViewer;
pub use terminal::Terminal;
pub use wire::{Decoder, Encoder};
