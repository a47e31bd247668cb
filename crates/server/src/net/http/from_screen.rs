//! What a browser's screen sends.

use ratatui::layout::{Position, Size};
use serde::Deserialize;
use tickdelve_ui::Key;
use tickdelve_ui_term::TerminalInput;

use crate::net::connection::screen_size;

pub enum FromScreen {
    Input(TerminalInput),
    Size(Size),
    /// The answer to the beat with this number.
    Beat(u64),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Sent {
    /// By its name in the settings file.
    Key(String),
    Paste(String),
    Click(u16, u16),
    RightClick(u16, u16),
    Wheel(i8),
    Size(u32, u32),
    Beat(u64),
}

impl FromScreen {
    pub fn parse(text: &str) -> Option<Self> {
        Some(match serde_json::from_str(text).ok()? {
            Sent::Key(name) => Self::Input(TerminalInput::Key(Key::parse(&name)?)),
            Sent::Paste(text) => Self::Input(TerminalInput::Paste(text)),
            Sent::Beat(number) => Self::Beat(number),
            Sent::Click(x, y) => Self::Input(TerminalInput::Click(Position { x, y })),
            Sent::RightClick(x, y) => Self::Input(TerminalInput::RightClick(Position { x, y })),
            Sent::Wheel(rows) => Self::Input(TerminalInput::Wheel(rows)),
            Sent::Size(columns, rows) => Self::Size(screen_size(columns, rows)),
        })
    }
}
