//! What a client on a server has beyond a local one: the lobby, chat, and other people.

mod chat_line;

use std::sync::Arc;

pub(crate) use chat_line::{ChatLine, Typed};
use tickdelve_rules::grammar::printable;

use crate::host::server::{ChatChannel, ChatMessage, DistantMember, OnlinePlayer};
use crate::log::Log;
use crate::text::Ink;

/// A log that a server carries from a player's lost connection to their next.
pub struct SavedLog(pub(crate) Log);

#[derive(Default)]
pub(crate) struct Online {
    /// Kept apart from the game's log too, where a fight soon buries it.
    pub(crate) chat: Log,
    pub(crate) chat_line: Option<ChatLine>,
    pub(crate) online_players: Arc<[OnlinePlayer]>,
    pub(crate) distant_party: Vec<DistantMember>,
    pub(crate) allows_watching: bool,
    pub(crate) is_public: bool,
    pub(crate) muted: Arc<[String]>,
    /// Whose game is on show, if not the player's own.
    pub(crate) watched: Option<String>,
}

impl ChatMessage {
    pub(crate) fn write_to(&self, log: &mut Log) {
        let (line, colour) = match self {
            Self::Chat { from, to: ChatChannel::All, text } => {
                (format!("<{from}> {text}"), Ink::Time)
            }
            Self::Chat { from, to: ChatChannel::Party, text } => {
                (format!("[party] <{from}> {text}"), Ink::Good)
            }
            Self::Notice(text) => (text.clone(), Ink::Accent),
        };
        log.aside(&printable(&line), colour);
    }
}
