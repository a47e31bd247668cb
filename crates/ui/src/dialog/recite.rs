//! A dialog as lines of text, for one who hears it.

use tickdelve_rules::grammar::with_full_stop;

use super::{Dialog, Entry, Focus, Row};
use crate::paint::ink;
use crate::paint::text::Text;

/// Of a list that can be searched, only the first are read out.
const MOST_FOUND: usize = 8;
/// Of a log, only the last.
const MOST_RECENT: usize = 20;

/// What has been read out of the dialog that is open.
#[derive(Default, PartialEq)]
pub(crate) struct Recital {
    title: String,
    rows: Vec<String>,
    selected: usize,
}

impl Dialog {
    /// Whatever differs from what was `told`: the whole, the rows that are new, or the selected entry.
    pub(crate) fn recite(&self, focus: &Focus, told: &mut Recital) -> Vec<String> {
        let rows = self.rows.iter().map(|row| match row {
            Row::Text(line) => without_glyphs(line),
            Row::Entry(entry) => entry.words(),
        });
        let mut rows: Vec<String> = rows.filter(|row| !row.trim().is_empty()).collect();
        if self.field.is_some() && rows.len() > MOST_FOUND {
            let rest = rows.split_off(MOST_FOUND).len();
            rows.push(format!("And {rest} more."));
        } else if self.starts_at_end {
            rows.drain(..rows.len().saturating_sub(MOST_RECENT));
        }
        let selected = focus.selected.min(self.entries().count().saturating_sub(1));
        let title = if self.title.is_empty() { "Menu" } else { &self.title }.to_owned();
        let before = std::mem::replace(told, Recital { title, rows, selected });
        let mut lines = Vec::new();
        if before.title != told.title {
            lines.push(match self.field {
                Some(label) => format!("{} {label}", with_full_stop(&told.title)),
                None => told.title.clone(),
            });
            lines.extend(told.rows.iter().cloned());
            let keys = self
                .labelled_buttons(selected)
                .into_iter()
                .map(|(key, label)| format!("{key} {label}"));
            lines.push(keys.collect::<Vec<_>>().join(", "));
        } else if before.rows != told.rows {
            let is_news = |row: &&String| self.field.is_some() || !before.rows.contains(row);
            lines.extend(told.rows.iter().filter(is_news).cloned());
        } else if let Some(entry) =
            self.entries().nth(selected).filter(|_| selected != before.selected)
        {
            lines.extend(
                [entry.words()].into_iter().chain(entry.detail.iter().map(ToString::to_string)),
            );
        }
        lines
    }
}

impl Entry {
    fn words(&self) -> String {
        let key = self.key.map(|key| format!("{key}: ")).unwrap_or_default();
        let aside = Some(self.aside.to_string()).filter(|aside| !aside.trim().is_empty());
        format!(
            "{key}{}{}",
            without_glyphs(&self.label).trim_end(),
            aside.map(|aside| format!(", {aside}")).unwrap_or_default()
        )
    }
}

/// The glyph before the name of an item or a terrain is a picture, and not a word.
fn without_glyphs(line: &Text) -> String {
    let words = line.spans.iter().filter(|span| {
        let is_one_mark = span.content.chars().count() == 2 && span.content.ends_with(' ');
        !is_one_mark || span.style.fg == Some(ink::FAINT)
    });
    words.map(|span| &*span.content).collect()
}
