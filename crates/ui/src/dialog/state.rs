//! Where a player is within a dialog, and how input moves that.

use tickdelve_worldgen::Dir;

use crate::dialog::stable_rows::SeenRow;
use crate::dialog::{Choice, Dialog};
use crate::input::Input;
use crate::key::Key;
use crate::screen::DialogLayout;
use crate::text::one_line;

pub(super) const MOST_TYPED: usize = 60;

#[derive(Default)]
pub(crate) struct DialogState {
    pub(crate) typed: String,
    pub(super) selected: usize,
    /// The first row on show. `None` until it has been drawn.
    pub(super) scroll: Option<usize>,
    /// How many rows were on show when it was last drawn.
    page: usize,
    /// For a live dialog: its rows so far.
    pub(super) seen: Option<Vec<SeenRow>>,
    pub(super) has_new_section: bool,
    pub(super) id: u64,
}

impl DialogState {
    pub(crate) fn new(id: u64) -> Self {
        Self { id, ..Self::default() }
    }

    pub(crate) fn id(&self) -> u64 {
        self.id
    }

    pub(crate) fn set_layout(&mut self, layout: DialogLayout) {
        (self.scroll, self.page) = (Some(layout.first_row), layout.rows_shown);
    }

    pub(crate) fn handle(&mut self, dialog: &Dialog, input: Input) -> Option<Choice> {
        match input {
            Input::Key(key) | Input::Button(key) => self.press(dialog, key),
            Input::Choose(index) => self.choose(dialog, index),
            Input::Select(index) => {
                self.selected = index;
                None
            }
            Input::SetField(text) if dialog.field.is_some() => {
                *self.edit_field() = one_line(&text, MOST_TYPED);
                None
            }
            Input::Dismiss
            | Input::Tap(_)
            | Input::Cell(_)
            | Input::Creature(_)
            | Input::Inspect(_) => self.press(dialog, Key::Esc),
            Input::Scroll(rows) => self.shift(dialog, rows.into()),
            Input::SetField(_)
            | Input::Point(_)
            | Input::Quick(_)
            | Input::Action(_)
            | Input::Seek { .. }
            | Input::Paste(_)
            | Input::Late => None,
        }
    }

    /// The text of the field. What it finds will change, so the selection goes back to the top.
    pub(crate) fn edit_field(&mut self) -> &mut String {
        (self.selected, self.seen, self.has_new_section) = (0, None, false);
        &mut self.typed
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
