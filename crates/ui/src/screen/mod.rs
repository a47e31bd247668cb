//! Everything that a front end shows. It holds no layout, and leaves a front end nothing to decide.

mod cells;
mod dialog;
mod hud;
mod map;
mod timeline;

use std::sync::Arc;

pub use cells::{CellLayers, CellLook, MapCells, MapWindow};
use compact_str::CompactString;
pub use dialog::{DialogLayout, DialogView, EntryView, Field, RowView};
pub use hud::{CreatureRow, FaithRow, Hud, MeterRow, PartyRow};
pub use map::{Cue, Figure, FigureState, Map, Mark};
use serde::Serialize;
use tickdelve_sim::ActorId;
use tickdelve_worldgen::Pos;
pub use timeline::{ActionChoice, ActionForecast, Chart, ChartRow, Timeline};

use crate::key::Key;
use crate::picture::Picture;
use crate::text::{Bar, Ink, Text};
#[derive(Debug, Default, Serialize)]
pub struct Screen {
    /// `None` at a menu.
    pub map: Option<Map>,
    pub hud: Option<Hud>,
    pub timeline: Arc<Timeline>,
    /// The step of a lesson, or the goal of a puzzle. It stays on show.
    pub guide: Text,
    /// The latest paragraphs, the oldest first. At a server's menu they are the chat.
    pub log: Arc<[LogEntry]>,
    pub dialog: Option<DialogView>,
    /// What has happened since the last screen, for animation and sound.
    #[serde(skip)]
    pub cues: Vec<Cue>,
    /// What the map is waiting for the player to answer or to point at.
    pub prompt: Option<Prompt>,
    /// The keys that matter most just now.
    pub suggestions: Arc<[KeyHint]>,
    /// The main menu is open, under the game's title.
    pub shows_title: bool,
    pub is_online: bool,
    pub chat_input: Option<ChatInput>,
    /// The player whose game this is, if it is someone else's.
    pub watching: Option<String>,
    /// Why the last input was ignored.
    pub notice: Option<String>,
    pub replay: Option<ReplayControls>,
    #[serde(skip)]
    pub speech: Speech,
    /// The rest is only for a graphical front end.
    pub quick_bar: Arc<[QuickSlot]>,
    /// About whatever the pointer rests on.
    pub tooltip: Vec<Text>,
    pub is_still: bool,
    pub is_colour_blind: bool,
}

/// A spell, an ability or an item that one click uses.
#[derive(Clone, Debug, Serialize)]
pub struct QuickSlot {
    pub name: String,
    pub picture: Picture,
    /// Its count, its charges, or the turns until it is ready.
    pub note: String,
    pub key: Option<Key>,
    pub is_ready: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct KeyHint {
    pub key: Key,
    pub label: CompactString,
}

impl KeyHint {
    pub fn new(key: Key, label: &str) -> Self {
        Self { key, label: label.into() }
    }
}

#[derive(Debug, Serialize)]
pub struct LogEntry {
    pub text: Arc<Text>,
    /// It came of the latest command.
    pub is_new: bool,
}

#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "is", rename_all = "kebab-case")]
pub enum Prompt {
    /// Pressing each key of `yes` in turn accepts the risk.
    Question { risk: String, ink: Ink, yes: Vec<KeyHint> },
    Cursor {
        is_aiming: bool,
        /// The player is looking over the whole floor, so the map should get all the room.
        is_on_floor_map: bool,
        caption: Text,
        /// Why the aimed command would be refused.
        refusal: Option<String>,
        keys: Vec<KeyHint>,
    },
}

#[derive(Debug, PartialEq, Serialize)]
pub struct ChatInput {
    pub label: &'static str,
    pub text: String,
}

#[derive(Debug, Serialize)]
pub struct ReplayControls {
    pub title: String,
    /// The recorded character at this moment.
    pub status: Text,
    /// How far it has played.
    pub progress: Bar,
    /// `10 a second`, `paused` or `the end`.
    pub pace: String,
    pub keys: Vec<KeyHint>,
}

/// What a screen reader needs besides the dialog.
#[derive(Debug, Default, Serialize)]
pub struct Speech {
    /// The messages that no earlier screen has held.
    pub new_messages: Vec<String>,
    pub new_notice: Option<String>,
    /// Only for a player who has asked for speech, and only while the game waits for them.
    pub situation: Option<Situation>,
}

/// The main screen in words. A front end reads out only the parts that have changed.
#[derive(Debug, Serialize)]
pub struct Situation {
    pub foes: Vec<(ActorId, Pos)>,
    pub foes_in_words: String,
    /// For a player who stands where an announced blow will land.
    pub warning: Option<String>,
    pub hp: i32,
    pub actions: u64,
    pub is_fighting: bool,
    /// Health and mana and, in a fight, the forecast of the likeliest action.
    pub state: String,
    pub prompt: Option<String>,
}
