//! A risk that the player has yet to accept, asked about in place of the time strip.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use tickdelve_sim::{Command, Risk};

use crate::dialog::YES;
use crate::paint::ink;
use crate::paint::text::{Text, faint, key_hint, tint, wrapped};
use crate::{Input, Key};

pub(super) struct Question {
    risk: Risk,
    pub(super) command: Command,
    /// The key for yes raised it, with or without Shift, and may be held down or pressed again to move.
    /// It then counts only after Enter.
    awaits_enter: bool,
    /// Where the answer was last drawn, for clicks.
    pub(super) button: Rect,
}

pub(super) enum Reply {
    Yes,
    /// The question stays.
    Undecided,
    /// The question goes, and the input does what it always does.
    Other,
}

impl Question {
    pub(super) fn new(risk: Risk, command: Command, raised_by: Option<Key>) -> Self {
        let awaits_enter = matches!(raised_by, Some(Key::Char('y') | YES));
        Self { risk, command, awaits_enter, button: Rect::default() }
    }

    pub(super) fn reply(&mut self, input: &Input) -> Reply {
        match *input {
            Input::Key(YES) if self.awaits_enter => Reply::Undecided,
            Input::Key(YES) => Reply::Yes,
            Input::Key(Key::Enter) => {
                self.awaits_enter = false;
                Reply::Undecided
            }
            Input::Click(at) if self.button.contains(at) => Reply::Yes,
            _ => Reply::Other,
        }
    }

    pub(super) fn lines(&self, width: u16) -> Vec<Text> {
        wrapped(&tint(self.risk.to_string(), ink::WARNING).bold().into(), width)
    }

    /// The keys that say yes.
    pub(super) fn yes(&self) -> Text {
        let mut line =
            if self.awaits_enter { key_hint(Key::Enter, "then ") } else { Text::default() };
        line.extend(key_hint(YES, "go ahead"));
        line
    }

    pub(super) fn answers(&self) -> Text {
        let mut line = self.yes() + faint("  ");
        line.extend(key_hint(Key::Esc, "cancel"));
        line
    }

    pub(super) fn recital(&self) -> String {
        let first = if self.awaits_enter { "Enter and then " } else { "" };
        format!("{} Press {first}capital {YES} to go ahead.", self.risk)
    }
}
