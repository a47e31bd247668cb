//! Keys, whatever device they come from.

use std::fmt;

use serde::{Serialize, Serializer};
use tickdelve_worldgen::Dir;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    /// With a lower-case letter.
    Ctrl(char),
    /// An arrow, or Home, End, PgUp or PgDn, by its place on a keypad.
    Pad(Dir),
    ShiftPad(Dir),
    CtrlPad(Dir),
    Function(u8),
    Enter,
    Tab,
    Esc,
    Backspace,
}

/// In the order of [`Dir::ALL`].
const PAD_NAMES: [&str; 8] = ["Up", "PgUp", "Right", "PgDn", "Down", "End", "Left", "Home"];

impl Key {
    /// Every key that goes by a name, and not by its character.
    pub(crate) fn named() -> impl Iterator<Item = Self> {
        [Self::Char(' '), Self::Enter, Self::Tab, Self::Esc, Self::Backspace]
            .into_iter()
            .chain(Dir::ALL.map(Self::Pad))
            .chain(Dir::ALL.map(Self::ShiftPad))
            .chain(Dir::ALL.map(Self::CtrlPad))
            .chain((1..=12).map(Self::Function))
            .chain(('a'..='z').map(Self::Ctrl))
    }

    /// It always does one thing, or terminals send it as another key.
    pub(crate) fn is_reserved(self) -> bool {
        matches!(self, Self::Esc | Self::Ctrl('c' | 'h' | 'i' | 'j' | 'l' | 'm'))
    }

    /// From one character, or from a name as [`fmt::Display`] writes it.
    pub fn parse(text: &str) -> Option<Self> {
        let mut letters = text.chars();
        match (letters.next(), letters.next()) {
            (Some(letter), None) if !letter.is_control() => Some(Self::Char(letter)),
            _ => Self::named().find(|key| key.to_string().eq_ignore_ascii_case(text.trim())),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Char(' ') => f.write_str("Space"),
            Self::Char(letter) => write!(f, "{letter}"),
            Self::Ctrl(letter) => write!(f, "Ctrl-{}", letter.to_ascii_uppercase()),
            Self::Pad(dir) => f.write_str(PAD_NAMES[dir as usize]),
            Self::ShiftPad(dir) => write!(f, "Shift-{}", PAD_NAMES[dir as usize]),
            Self::CtrlPad(dir) => write!(f, "Ctrl-{}", PAD_NAMES[dir as usize]),
            Self::Function(number) => write!(f, "F{number}"),
            Self::Enter => f.write_str("Enter"),
            Self::Tab => f.write_str("Tab"),
            Self::Esc => f.write_str("Esc"),
            Self::Backspace => f.write_str("Backspace"),
        }
    }
}

impl Serialize for Key {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
