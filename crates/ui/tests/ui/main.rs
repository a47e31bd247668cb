//! Tests of the screens, driven by the bytes that a terminal would send.

mod display;
mod items;
mod menu;
mod play;
mod replay;
mod settings;
mod sizes;
mod table;
mod wire;
