//! A risk that the player has yet to accept, asked about in place of the timeline.

use tickdelve_sim::{Command, Risk, death_band};

use crate::describe::forecast::ink_of_chance;
use crate::dialog::YES;
use crate::input::Input;
use crate::key::Key;
use crate::screen::{KeyHint, Prompt};
use crate::text::Ink;

pub(super) struct Question {
    risk: String,
    ink: Ink,
    /// For a question about the chance of death: the band that a yes accepts.
    pub(super) band: Option<usize>,
    pub(super) command: Command,
    /// The key for yes raised it, with or without Shift, and may be held down or pressed again to move.
    /// It then counts only after Enter.
    awaits_enter: bool,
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
        Self { risk: risk.to_string(), ink: Ink::Warning, band: None, command, awaits_enter }
    }

    pub(super) fn about_death(self, permille: u32) -> Self {
        let (band, percent) = (death_band(permille), permille / 10);
        let risk = match band {
            0 => "That could kill you, though the chance is under 1%.".to_owned(),
            1 => format!("That is risky. The chance that it kills you is about {percent}%."),
            2 => format!("That is DANGEROUS. The chance that it kills you is about {percent}%."),
            _ => format!(
                "YOU ARE LIKELY TO DIE. The chance is about {percent}%. Look for another way."
            ),
        };
        Self { risk, ink: ink_of_chance(permille), band: Some(band), ..self }
    }

    pub(super) fn reply(&mut self, input: &Input) -> Reply {
        match *input {
            Input::Key(YES) if self.awaits_enter => Reply::Undecided,
            Input::Key(YES) => Reply::Yes,
            Input::Key(Key::Enter) => {
                self.awaits_enter = false;
                Reply::Undecided
            }
            Input::Button(YES) => Reply::Yes,
            _ => Reply::Other,
        }
    }

    pub(super) fn prompt(&self) -> Prompt {
        let mut yes = vec![KeyHint::new(YES, "go ahead")];
        if self.awaits_enter {
            yes.insert(0, KeyHint::new(Key::Enter, "then"));
        }
        Prompt::Question { risk: self.risk.clone(), ink: self.ink, yes }
    }

    pub(super) fn spoken_text(&self) -> String {
        let first = if self.awaits_enter { "Enter and then " } else { "" };
        format!("{} Press {first}capital {YES} to go ahead.", self.risk)
    }
}
