//! A screen as lines of text, for a screen reader. Only what has changed is read out.

use tickdelve_rules::grammar::{printable, with_full_stop};
use tickdelve_sim::ActorId;
use tickdelve_ui::screen::{DialogView, EntryView, RowView, Screen, Situation};
use tickdelve_worldgen::Pos;

use crate::dialog::fixed_box;

/// Of a list that can be searched, only the first are read out.
const MOST_FOUND: usize = 8;
/// Of a log, only the last.
const MOST_RECENT: usize = 20;

/// Remembers what it last said of each thing.
#[derive(Default)]
pub(crate) struct Reader {
    dialog: SpokenDialog,
    situation: SpokenSituation,
}

#[derive(Default)]
struct SpokenDialog {
    title: String,
    rows: Vec<String>,
    selected: usize,
}

#[derive(Default)]
struct SpokenSituation {
    /// That of the map. Everything is news on another floor, and in another game.
    visit: u64,
    foes: Vec<(ActorId, Pos)>,
    hp: i32,
    actions: u64,
    prompt: Option<String>,
}

impl Reader {
    /// The new messages and, if the player has asked for speech, all else that has changed.
    pub(crate) fn read(&mut self, screen: &Screen, is_spoken: bool) -> Vec<String> {
        let mut lines = screen.speech.new_messages.clone();
        match (&screen.dialog, &screen.map, &screen.speech.situation) {
            (Some(dialog), ..) if is_spoken => lines.extend(self.read_dialog(dialog)),
            (None, Some(map), Some(situation)) => {
                lines.extend(self.read_situation(situation, map.visit))
            }
            _ => {}
        }
        if screen.dialog.is_none() {
            self.dialog = SpokenDialog::default();
        }
        lines.extend(screen.speech.new_notice.clone());
        lines.iter().map(|line| without_drawings(line)).filter(|line| !line.is_empty()).collect()
    }

    fn read_situation(&mut self, now: &Situation, visit: u64) -> Vec<String> {
        let Situation { hp, actions, .. } = *now;
        let spoken = SpokenSituation {
            visit,
            foes: now.foes.clone(),
            hp,
            actions,
            prompt: now.prompt.clone(),
        };
        let before = std::mem::replace(&mut self.situation, spoken);
        let (has_acted, is_same_floor) = (actions != before.actions, visit == before.visit);
        let mut lines = Vec::new();
        if !now.foes.is_empty() && (now.foes != before.foes || !is_same_floor) {
            lines.push(now.foes_in_words.clone());
        } else if has_acted {
            lines.extend(now.warning.clone());
        }
        if hp < before.hp || now.is_fighting && has_acted {
            lines.push(now.state.clone());
        }
        if now.prompt != before.prompt {
            lines.extend(now.prompt.clone());
        }
        lines
    }

    /// The whole dialog, or else the rows that are new, or else the newly selected entry.
    fn read_dialog(&mut self, dialog: &DialogView) -> Vec<String> {
        let title = if dialog.title.is_empty() { "Menu" } else { &dialog.title }.to_owned();
        let spoken = SpokenDialog { title, rows: rows_to_read(dialog), selected: dialog.selected };
        let before = std::mem::replace(&mut self.dialog, spoken);
        let (now, mut lines) = (&self.dialog, Vec::new());
        let mut entries = dialog
            .rows
            .iter()
            .filter_map(|row| if let RowView::Entry(entry) = row { Some(entry) } else { None });
        if before.title != now.title {
            lines.push(match &dialog.field {
                Some(field) => format!("{} {}", with_full_stop(&now.title), field.label),
                None => now.title.clone(),
            });
            lines.extend(now.rows.iter().cloned());
            let keys =
                dialog.buttons.iter().map(|button| format!("{} {}", button.key, button.label));
            lines.push(keys.collect::<Vec<_>>().join(", "));
        } else if before.rows != now.rows {
            let is_news = |row: &&String| dialog.field.is_some() || !before.rows.contains(row);
            lines.extend(now.rows.iter().filter(is_news).cloned());
        } else if now.selected != before.selected
            && let Some(entry) = entries.nth(now.selected)
        {
            lines.push(entry_in_words(entry));
            lines.extend(entry.detail.iter().map(ToString::to_string));
        }
        lines
    }
}

fn rows_to_read(dialog: &DialogView) -> Vec<String> {
    let mut rows = Vec::new();
    for row in &dialog.rows {
        match row {
            RowView::Text(text) => rows.push(text.to_string()),
            RowView::Entry(entry) => rows.push(entry_in_words(entry)),
            RowView::FixedBox(paragraphs) => {
                rows.extend(fixed_box(paragraphs).iter().map(ToString::to_string))
            }
            RowView::Picture(_) => {}
        }
    }
    rows.retain(|row| !row.trim().is_empty());
    if dialog.field.is_some() && rows.len() > MOST_FOUND {
        let rest = rows.split_off(MOST_FOUND).len();
        rows.push(format!("And {rest} more."));
    } else if dialog.starts_at_end {
        rows.drain(..rows.len().saturating_sub(MOST_RECENT));
    }
    rows
}

fn entry_in_words(entry: &EntryView) -> String {
    let key = entry.key.map(|key| format!("{key}: ")).unwrap_or_default();
    let (label, aside) = (entry.label.to_string(), entry.aside.to_string());
    let separator = if aside.trim().is_empty() { "" } else { ", " };
    format!("{key}{}{separator}{aside}", label.trim_end())
}

/// Without rules, boxes, bullets, rows of stars and padding.
fn without_drawings(line: &str) -> String {
    let is_drawn = |mark: char| ('\u{2500}'..='\u{25ff}').contains(&mark) || mark == '•';
    let mut words: Vec<String> = Vec::new();
    for word in line.split_whitespace() {
        let (body, comma) = word.strip_suffix(',').map_or((word, ""), |body| (body, ","));
        let is_drawing =
            body.len() > 1 && body.chars().all(|mark| is_drawn(mark) || "×*.".contains(mark));
        match words.last_mut() {
            Some(last) if is_drawing || body.is_empty() => last.push_str(comma),
            None if is_drawing => {}
            _ => words.push(word.replace(is_drawn, "")),
        }
    }
    printable(&words.join(" ").replace(" ·", ",").replace('×', "x").replace('→', "to"))
}
