//! Tests of the screens, driven by the bytes that a terminal would send.

mod air;
mod body;
mod display;
mod gods;
mod harness;
mod items;
mod live_lists;
mod menu;
mod modes;
mod paste;
mod play;
mod replay;
mod screen_model;
mod settings;
mod sizes;
mod snapshots;
mod town;
mod wire;
mod words;
