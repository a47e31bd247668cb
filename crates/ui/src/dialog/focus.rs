//! Where a player is within a dialog, and how input moves that.

use ratatui::layout::{Position, Rect};
use tickdelve_worldgen::Dir;

use super::steady::SeenRow;
use super::{Choice, Dialog};
use crate::{Input, Key};

pub(super) const MOST_TYPED: usize = 60;

#[derive(Default)]
pub(crate) struct Focus {
    pub(crate) typed: String,
    pub(super) selected: usize,
    /// The first row on show. `None` until it has been drawn.
    pub(super) scroll: Option<usize>,
    /// These three are as it was last drawn.
    pub(super) page: usize,
    pub(super) frame: Rect,
    pub(super) spots: Vec<(Rect, Spot)>,
    /// For a live dialog: its rows so far, and the screen on which its frame was placed.
    pub(super) seen: Option<Vec<SeenRow>>,
    pub(super) has_new_section: bool,
    pub(super) placed_on: Option<Rect>,
}

/// Something to click on.
#[derive(Clone, Copy)]
pub(super) enum Spot {
    Entry(usize),
    Key(Key),
}

impl Focus {
    pub(crate) fn handle(&mut self, dialog: &Dialog, input: Input) -> Option<Choice> {
        match input {
            Input::Key(key) => self.press(dialog, key),
            Input::Click(at) => self.click(dialog, at),
            Input::RightClick(_) => self.press(dialog, Key::Esc),
            Input::Wheel(rows) => self.shift(dialog, rows.into()),
            Input::Resize | Input::Paste(_) | Input::Late => None,
        }
    }

    /// The text of the field. What it finds will change, so the selection goes back to the top.
    pub(crate) fn edit_field(&mut self) -> &mut String {
        (self.selected, self.seen, self.has_new_section) = (0, None, false);
        &mut self.typed
    }

    fn click(&mut self, dialog: &Dialog, at: Position) -> Option<Choice> {
        match self.spots.iter().find(|spot| spot.0.contains(at)).map(|spot| spot.1) {
            Some(Spot::Entry(index)) => self.choose(dialog, index),
            Some(Spot::Key(key)) => self.press(dialog, key),
            None if self.frame.contains(at) => None,
            None => self.press(dialog, Key::Esc),
        }
    }

    fn press(&mut self, dialog: &Dialog, key: Key) -> Option<Choice> {
        if let Some(button) = dialog.buttons_at(self.selected).find(|button| button.key == key) {
            return Some(button.choice.clone());
        }
        if let Some(index) =
            dialog.entries().position(|entry| entry.key.map(Key::Char) == Some(key))
        {
            return self.choose(dialog, index);
        }
        let page = self.page.max(2) as isize - 1;
        let column = dialog.column_length() as isize;
        let has_letters = dialog.entries().any(|entry| entry.key.is_some());
        match key {
            Key::Esc => (!dialog.is_root).then_some(Choice::Back),
            Key::Enter if dialog.entries().next().is_some() => self.choose(dialog, self.selected),
            Key::Char(_) | Key::Backspace if dialog.field.is_some() => {
                let typed = self.edit_field();
                match key {
                    Key::Char(letter) if typed.chars().count() < MOST_TYPED => typed.push(letter),
                    Key::Backspace => drop(typed.pop()),
                    _ => {}
                }
                None
            }
            Key::Pad(Dir::N) | Key::Char('8') => self.shift(dialog, -1),
            Key::Pad(Dir::S) | Key::Char('2') => self.shift(dialog, 1),
            Key::Pad(Dir::W) | Key::Char('4') if dialog.is_paired => self.shift(dialog, -column),
            Key::Pad(Dir::E) | Key::Char('6') if dialog.is_paired => self.shift(dialog, column),
            Key::Char('k') if !has_letters => self.shift(dialog, -1),
            Key::Char('j') if !has_letters => self.shift(dialog, 1),
            Key::Pad(Dir::NE) | Key::Char('9' | '<' | '-') => self.shift(dialog, -page),
            Key::Pad(Dir::SE) | Key::Char('3' | '>' | '+' | ' ') => self.shift(dialog, page),
            Key::Pad(Dir::NW) | Key::Char('7') => self.shift(dialog, isize::MIN),
            Key::Pad(Dir::SW) | Key::Char('1') => self.shift(dialog, isize::MAX),
            _ => None,
        }
    }

    fn choose(&mut self, dialog: &Dialog, index: usize) -> Option<Choice> {
        let entry = dialog.entries().nth(index)?;
        self.selected = index;
        Some(entry.choice.clone())
    }

    /// Moves the selection, or where there is none the text.
    fn shift(&mut self, dialog: &Dialog, rows: isize) -> Option<Choice> {
        match dialog.entries().count().checked_sub(1) {
            Some(last) => self.selected = self.selected.saturating_add_signed(rows).min(last),
            None => self.scroll = Some(self.scroll.unwrap_or(0).saturating_add_signed(rows)),
        }
        None
    }
}
