//! The window that is open over the map or the title.

use serde::Serialize;
use tickdelve_sim::Tile;

use crate::picture::Picture;
use crate::screen::KeyHint;
use crate::text::Text;

#[derive(Debug, Serialize)]
pub struct DialogView {
    /// It stays the same for as long as this dialog is open. One opened later has a higher number.
    pub id: u64,
    pub title: String,
    pub picture: Option<Picture>,
    pub field: Option<Field>,
    pub rows: Vec<RowView>,
    /// The number of the selected entry, counted from 0.
    pub selected: usize,
    /// Those that apply to the selected entry.
    pub buttons: Vec<KeyHint>,
    /// The first row on show, once the front end has reported a [`DialogLayout`].
    pub scroll: Option<usize>,
    /// It is a log, whose end matters most.
    pub starts_at_end: bool,
    /// It holds only entries. The first half of them make one column, and the rest another.
    pub has_two_columns: bool,
    /// Its rows can change by themselves, so it must not move while it is open.
    pub is_live: bool,
    /// It should not be drawn until the animation on the map has ended.
    pub waits_for_animation: bool,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Field {
    pub label: &'static str,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "is", content = "content", rename_all = "kebab-case")]
pub enum RowView {
    Text(Text),
    Entry(EntryView),
    /// Rows of a map, with the player in the middle.
    Picture(Vec<Vec<Option<Tile>>>),
    /// Paragraphs that change as the player pages through something, and so should keep one size.
    FixedBox(Vec<Text>),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct EntryView {
    pub key: Option<char>,
    pub label: Text,
    /// Shown at the right edge.
    pub aside: Text,
    /// Shown while it is selected.
    pub detail: Vec<Text>,
}

/// How a front end laid a dialog out. The keys that scroll and turn pages depend on it.
#[derive(Clone, Copy, Debug)]
pub struct DialogLayout {
    pub first_row: usize,
    pub rows_shown: usize,
}
