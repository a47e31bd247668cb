//! Every screen, with nothing about how it is drawn. A view and an [`Input`] give a request to the
//! host, and a view gives a [`screen::Screen`]. Nothing here touches a terminal, a file or a clock.
//!
//! Internal to Tickdelve: this interface may change in any release.

mod client;
mod describe;
mod dialog;
mod host;
mod input;
mod key;
mod log;
mod notice;
mod online;
mod pages;
mod picture;
mod play;
mod replay;
pub mod screen;
mod settings;
pub mod text;

pub use client::Client;
pub use host::server::{
    ChatChannel, ChatMessage, DistantMember, GameKind, Leaderboard, LobbyState, OnlinePlayer,
    ScoreEntry, ServerRequest,
};
pub use host::{ArchiveRequest, Ending, MenuState, NewGame, PastGame, Request, ScoreRow, Subject};
pub use input::{Input, Target};
pub use key::Key;
pub use online::SavedLog;
pub use picture::Picture;
pub use replay::Replay;
pub use settings::action::{Action, SpokenReport};
pub use settings::{Preference, Settings};
