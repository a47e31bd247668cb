//! The one kind of window: text, entries to choose from, and keys along the bottom.
//!
//! A dialog is built afresh from the view for each input and each drawing, so it is never stale.
//! All that lasts is its [`DialogState`].

pub(crate) mod page;
mod stable_rows;
mod state;

pub(crate) use state::DialogState;
use tickdelve_sim::Command;
use tickdelve_worldgen::Pos;

use crate::dialog::page::Page;
use crate::host::{NewGame, Request};
use crate::key::Key;
use crate::picture::Picture;
use crate::screen::{DialogView, EntryView, Field, KeyHint, RowView};
use crate::settings::Preference;
use crate::settings::action::Action;
use crate::text::{Ink, Text, plain, tint};

/// The one key that says yes to a question. Unlike Enter, nobody presses it out of habit.
pub(crate) const YES: Key = Key::Char('Y');

/// What choosing something leads to.
#[derive(Clone)]
pub(crate) enum Choice {
    Open(Page),
    /// Puts another page in this dialog's place, and keeps the selection.
    Swap(Page),
    /// Only selects the entry, whose detail says why.
    Stay,
    Back,
    Do(Action),
    Send(Command),
    /// Sends a command, and leaves the dialog open to show what it changed.
    Adjust(Command),
    /// Sends a command, and goes back by one dialog.
    Answer(Command),
    Aim(Command),
    ShowOnMap(Pos),
    Cycle(Preference),
    RestoreKeys(Action),
    /// Begins a lesson or a puzzle.
    Attempt(tickdelve_rules::Id<tickdelve_rules::schema::Scenario>),
    /// Tries the last fight again.
    Practise,
    /// Binds a function key to a name, or to nothing.
    Bind(u8, Option<String>),
    /// Asks first, if that would lose a game.
    Propose(NewGame),
    Ask(Request),
}

#[derive(Default)]
pub(crate) struct Dialog {
    title: String,
    picture: Option<Picture>,
    rows: Vec<Row>,
    buttons: Vec<Button>,
    /// The label of a line to type in.
    field: Option<&'static str>,
    /// Said in place of opening it, if it has no entries.
    empty_message: Option<String>,
    starts_at_end: bool,
    /// Its entries, which are all that it holds, run down two columns.
    is_paired: bool,
    /// It has nothing to go back to.
    is_root: bool,
    /// Its entries can come and go while it is open, through no act of the player's.
    is_live: bool,
    has_headings: bool,
}

enum Row {
    /// A picture, or anything else that is only shown.
    Other(RowView),
    Text(Text),
    Entry(Box<Entry>),
}

pub(crate) struct Entry {
    /// What it stands for in a live dialog, if its label may change.
    id: Option<String>,
    key: Option<char>,
    label: Text,
    aside: Text,
    choice: Choice,
    /// These two apply while it is selected.
    detail: Vec<Text>,
    buttons: Vec<Button>,
}

struct Button {
    key: Key,
    label: String,
    choice: Choice,
}

impl Entry {
    pub(crate) fn new(key: Option<char>, label: impl Into<Text>, choice: Choice) -> Self {
        let (aside, detail, buttons) = Default::default();
        Self { id: None, key, label: label.into(), aside, choice, detail, buttons }
    }

    pub(crate) fn id(self, id: impl ToString) -> Self {
        Self { id: Some(id.to_string()), ..self }
    }

    /// Shown at the right edge.
    pub(crate) fn aside(self, aside: impl Into<Text>) -> Self {
        Self { aside: aside.into(), ..self }
    }

    pub(crate) fn detail(mut self, line: impl Into<Text>) -> Self {
        self.detail.extend(Some(line.into()).filter(|line| !line.is_empty()));
        self
    }

    pub(crate) fn button(mut self, key: Key, label: &str, choice: Choice) -> Self {
        self.buttons.push(Button { key, label: label.to_owned(), choice });
        self
    }
}

impl Dialog {
    pub(crate) fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    pub(crate) fn with_picture(self, picture: Picture) -> Self {
        Self { picture: Some(picture), ..self }
    }

    pub(crate) fn with_field(self, label: &'static str) -> Self {
        Self { field: Some(label), ..self }
    }

    /// How many characters its field holds, if it has one.
    pub(crate) fn field_limit(&self) -> Option<usize> {
        self.field.map(|_| state::MOST_TYPED)
    }

    pub(crate) fn unless_empty(self, empty_message: impl Into<String>) -> Self {
        Self { empty_message: Some(empty_message.into()), ..self }
    }

    pub(crate) fn starting_at_end(self) -> Self {
        Self { starts_at_end: true, ..self }
    }

    pub(crate) fn in_two_columns(self) -> Self {
        Self { is_paired: true, ..self }
    }

    pub(crate) fn live(self) -> Self {
        Self { is_live: true, ..self }
    }

    pub(crate) fn root(self) -> Self {
        Self { is_root: true, ..self }
    }

    pub(crate) fn text(&mut self, line: impl Into<Text>) {
        self.rows.push(Row::Text(line.into()));
    }

    pub(crate) fn paragraphs(&mut self, lines: impl IntoIterator<Item = String>) {
        for line in lines {
            self.text(plain(line));
        }
    }

    /// An empty row, unless nothing comes before it.
    pub(crate) fn gap(&mut self) {
        if !self.rows.is_empty() {
            self.text(Text::default());
        }
    }

    pub(crate) fn heading(&mut self, heading: impl Into<String>) {
        self.has_headings = true;
        self.text(tint(heading.into(), Ink::Time).bold());
    }

    /// A heading, after a gap.
    pub(crate) fn section(&mut self, heading: impl Into<String>) {
        self.gap();
        self.heading(heading);
    }

    pub(crate) fn entry(&mut self, entry: Entry) {
        self.rows.push(Row::Entry(Box::new(entry)));
    }

    pub(crate) fn row(&mut self, row: RowView) {
        self.rows.push(Row::Other(row));
    }

    pub(crate) fn button(&mut self, key: Key, label: &str, choice: Choice) {
        self.buttons.push(Button { key, label: label.to_owned(), choice });
    }

    /// Makes this a question, to which [`YES`] agrees.
    pub(crate) fn confirm(&mut self, label: &str, choice: Choice) {
        self.button(YES, label, choice);
    }

    pub(crate) fn is_question(&self) -> bool {
        self.buttons.iter().any(|button| button.key == YES)
    }

    /// The first letter that no entry has.
    pub(crate) fn next_letter(&self) -> Option<char> {
        let is_free = |&letter: &char| self.entries().all(|entry| entry.key != Some(letter));
        ('a'..='z').chain('A'..='Z').find(is_free)
    }

    pub(crate) fn empty_message(&self) -> Option<&str> {
        self.empty_message.as_deref().filter(|_| self.entries().next().is_none())
    }

    fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.rows.iter().filter_map(|row| match row {
            Row::Entry(entry) => Some(&**entry),
            Row::Text(_) | Row::Other(_) => None,
        })
    }

    /// The command that the selected entry would give.
    pub(crate) fn selected_command(&self, state: &DialogState) -> Option<Command> {
        match &self.entries().nth(state.selected)?.choice {
            Choice::Send(command) | Choice::Aim(command) => Some(command.clone()),
            _ => None,
        }
    }

    /// How many entries the first column holds.
    fn column_length(&self) -> usize {
        self.entries().count().div_ceil(1 + usize::from(self.is_paired))
    }

    /// The keys to show. One with no label is a second key for something.
    fn labelled_buttons(&self, selected: usize) -> Vec<(Key, &str)> {
        let labelled = self.buttons_at(selected).filter(|button| !button.label.is_empty());
        let mut buttons: Vec<_> =
            labelled.map(|button| (button.key, button.label.as_str())).collect();
        if !self.is_root && buttons.iter().all(|button| button.0 != Key::Esc) {
            buttons.push((Key::Esc, "back"));
        }
        buttons
    }

    fn buttons_at(&self, selected: usize) -> impl Iterator<Item = &Button> {
        let own = self.entries().nth(selected).into_iter().flat_map(|entry| &entry.buttons);
        own.chain(&self.buttons)
    }

    pub(crate) fn into_view(
        self,
        state: &mut DialogState,
        waits_for_animation: bool,
    ) -> DialogView {
        state.selected = state.selected.min(self.entries().count().saturating_sub(1));
        let buttons = self.labelled_buttons(state.selected).into_iter();
        let buttons = buttons.map(|(key, label)| KeyHint::new(key, label)).collect();
        let rows = self.rows.into_iter().map(|row| match row {
            Row::Text(text) => RowView::Text(text),
            Row::Other(row) => row,
            Row::Entry(entry) => {
                let Entry { key, label, aside, detail, .. } = *entry;
                RowView::Entry(EntryView { key, label, aside, detail })
            }
        });
        DialogView {
            id: state.id,
            title: self.title,
            picture: self.picture,
            field: self.field.map(|label| Field { label, text: state.typed.clone() }),
            rows: rows.collect(),
            selected: state.selected,
            buttons,
            scroll: state.scroll,
            starts_at_end: self.starts_at_end,
            has_two_columns: self.is_paired,
            is_live: self.is_live,
            waits_for_animation,
        }
    }
}
