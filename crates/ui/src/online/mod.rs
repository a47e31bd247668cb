//! What a client on a server has beyond a local one: the lobby, chat, and other people.

mod composer;
mod terms;
pub(crate) mod topics;

use std::sync::Arc;

use ratatui::layout::Rect;
use tickdelve_rules::grammar::printable;

use crate::paint::{Canvas, cut_bottom, ink};
use crate::play::Log;
pub(crate) use composer::{Composer, Typed};
pub use terms::{Audience, Board, Call, Entrant, Lodgings, Presence, Said, Venue};

/// Under the lobby's menu.
const MOST_CHAT_ROWS: u16 = 10;
/// The rows of the picture and the menu, which chat leaves alone.
const MENU_ROWS: u16 = 20;

/// A log that a server carries from a player's lost connection to their next.
pub struct KeptLog(pub(crate) Log);

#[derive(Default)]
pub(crate) struct Online {
    /// Kept apart from the game's log too, where a fight soon buries it.
    pub(crate) chat: Log,
    pub(crate) composer: Option<Composer>,
    pub(crate) company: Arc<[Presence]>,
    pub(crate) allows_watching: bool,
    pub(crate) muted: Arc<[String]>,
    /// Whose game is on show, if not the player's own.
    pub(crate) watched: Option<String>,
}

impl Online {
    /// Draws the latest chat at the foot of the lobby, and returns the room that is left.
    pub(crate) fn draw_chat(&self, canvas: &mut Canvas<'_>) -> Rect {
        let mut area = canvas.area();
        let rows = area.height.saturating_sub(MENU_ROWS).min(MOST_CHAT_ROWS);
        let mut foot = cut_bottom(&mut area, rows);
        cut_bottom(&mut foot, self.composer.is_some().into());
        self.chat.draw(canvas, foot);
        area
    }
}

impl Said {
    pub(crate) fn write_to(&self, log: &mut Log) {
        let (line, colour) = match self {
            Self::Chat { from, to: Audience::All, text } => (format!("<{from}> {text}"), ink::TIME),
            Self::Chat { from, to: Audience::Party, text } => {
                (format!("[party] <{from}> {text}"), ink::GOOD)
            }
            Self::Notice(text) => (text.clone(), ink::BRASS),
        };
        log.aside(&printable(&line), colour);
    }
}
