//! The line on which chat is typed. It leaves the game in view, since that does not wait.

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::{Audience, Said};
use crate::paint::text::{faint, strong, tint};
use crate::paint::{Canvas, ink};
use crate::{Input, Key};

pub(crate) struct Composer {
    to: Audience,
    pub(crate) text: String,
}

pub(crate) enum Typed {
    More,
    Dropped,
    Line(Audience, String),
}

impl Composer {
    pub(crate) fn new(to: Audience) -> Self {
        Self { to, text: String::new() }
    }

    pub(crate) fn handle(&mut self, input: Input) -> Typed {
        match input {
            Input::Key(Key::Enter) if !self.text.trim().is_empty() => {
                return Typed::Line(self.to, std::mem::take(&mut self.text));
            }
            Input::Key(Key::Enter | Key::Esc) | Input::Click(_) | Input::RightClick(_) => {
                return Typed::Dropped;
            }
            Input::Key(Key::Backspace) => drop(self.text.pop()),
            Input::Key(Key::Char(letter))
                if !letter.is_control() && self.text.chars().count() < Said::LONGEST =>
            {
                self.text.push(letter);
            }
            _ => {}
        }
        Typed::More
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas<'_>, row: Rect) {
        let label = if self.to == Audience::All { " Say: " } else { " To the party: " };
        let room = usize::from(row.width).saturating_sub(label.len() + 1);
        let mut tails = self.text.char_indices().map(|(start, _)| &self.text[start..]);
        let shown = tails.find(|tail| tail.width() <= room).unwrap_or_default();
        let advice = if self.text.is_empty() { "Enter sends, Esc drops it " } else { "" };
        canvas.fill(row, ink::SELECTED);
        let line = tint(label, ink::TIME) + strong(shown) + tint("_", ink::BRASS);
        canvas.spread(row, 0, &line, &faint(advice).into());
    }
}
