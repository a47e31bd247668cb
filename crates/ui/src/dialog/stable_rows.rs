//! Keeps the rows of an open list in place while what it lists changes.
//!
//! Otherwise a key or a click meant for one row could land on another. An entry that has gone stays
//! as a dimmed row that does nothing, and a new one is added at the end.

use std::collections::HashMap;

use crate::dialog::{Choice, Dialog, DialogState, Entry, Row};
use crate::text::{Text, faint};

/// An entry's id, and how many entries before it have the same one.
type EntryId = (String, usize);

/// A row as the player last saw it.
pub(super) enum SeenRow {
    Text(Text),
    Entry { id: EntryId, key: Option<char>, label: Text },
}

impl Dialog {
    /// Puts the rows of a live dialog in the order in which `focus` has seen them.
    pub(crate) fn keep_rows_in_place(&mut self, state: &mut DialogState) {
        if !self.is_live {
            return;
        }
        let fresh = self.seen_rows();
        let seen = state.seen.get_or_insert_default();
        if seen.is_empty() || is_same_layout(seen, &fresh) {
            *seen = fresh;
            return;
        }
        let mut entries = HashMap::new();
        let mut order = Vec::new();
        for (row, fresh) in std::mem::take(&mut self.rows).into_iter().zip(fresh) {
            if let (Row::Entry(entry), SeenRow::Entry { id, .. }) = (row, fresh) {
                order.push(id.clone());
                entries.insert(id, entry);
            }
        }
        for row in seen.iter_mut() {
            match row {
                SeenRow::Text(line) => self.text(line.clone()),
                SeenRow::Entry { id, key, label } => match entries.remove(id) {
                    Some(entry) => {
                        *label = entry.label.clone();
                        self.entry(Entry { key: *key, ..*entry });
                    }
                    None => {
                        let gone = Entry::new(*key, label.clone().disabled(), Choice::Stay);
                        self.entry(gone.aside(faint("gone")));
                    }
                },
            }
        }
        let mut needs_heading = self.has_headings && !state.has_new_section;
        for id in order {
            let Some(mut entry) = entries.remove(&id) else { continue };
            if std::mem::take(&mut needs_heading) {
                state.has_new_section = true;
                self.heading("New");
                if let Some(Row::Text(heading)) = self.rows.last() {
                    seen.push(SeenRow::Text(heading.clone()));
                }
            }
            if entry.key.is_some() && self.entries().any(|other| other.key == entry.key) {
                entry.key = self.next_letter();
            }
            seen.push(SeenRow::Entry { id, key: entry.key, label: entry.label.clone() });
            self.rows.push(Row::Entry(entry));
        }
    }

    fn seen_rows(&self) -> Vec<SeenRow> {
        let mut counts: HashMap<String, usize> = HashMap::new();
        let seen = |row: &Row| match row {
            Row::Text(line) => SeenRow::Text(line.clone()),
            Row::Other(_) => SeenRow::Text(Text::default()),
            Row::Entry(entry) => {
                let label = entry.label.clone();
                let id = entry.id.clone().unwrap_or_else(|| label.to_string());
                let count = counts.entry(id.clone()).or_default();
                *count += 1;
                SeenRow::Entry { id: (id, *count - 1), key: entry.key, label }
            }
        };
        self.rows.iter().map(seen).collect()
    }
}

fn is_same_layout(seen: &[SeenRow], fresh: &[SeenRow]) -> bool {
    let is_same = |rows| match rows {
        (&SeenRow::Text(_), &SeenRow::Text(_)) => true,
        (SeenRow::Entry { id, key, .. }, SeenRow::Entry { id: new_id, key: new_key, .. }) => {
            id == new_id && key == new_key
        }
        _ => false,
    };
    seen.len() == fresh.len() && seen.iter().zip(fresh).all(is_same)
}
