//! Every screen: a view and an input give a request to the host, and a view gives a cell buffer.
//! Nothing here touches a terminal, a file or a clock.
//!
//! Internal to Tickdelve: this interface may change in any release.

mod client;
mod dialog;
mod host;
mod input;
mod notice;
mod online;
mod paint;
mod play;
mod replay;
mod settings;
mod title;
mod topics;
mod wire;

pub use client::Client;
pub use host::{Ending, Lobby, NewGame, Request, ScoreRow, Subject};
pub use input::{Input, Key};
pub use online::{Audience, Board, Call, Entrant, KeptLog, Lodgings, Presence, Said, Venue};
pub use paint::{Capabilities, Colours, SIXTEEN};
pub use replay::Replay;
pub use settings::Settings;
pub use wire::{Decoder, Encoder};
