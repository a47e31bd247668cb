//! Lays a dialog out, and draws it.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Stylize;

use super::focus::Spot;
use super::{Dialog, Entry, Focus, Row};
use crate::Key;
use crate::paint::text::{Text, faint, key_hint, plain, strong, tint, wrapped};
use crate::paint::{Canvas, cut_bottom, cut_top, ink};

const NARROWEST: u16 = 46;
const WIDEST: u16 = 80;
/// The border, and a space inside it.
const MARGIN: Margin = Margin::new(2, 1);
const BUTTON_GAP: u16 = 2;
const COLUMN_GAP: u16 = 3;

enum Shown<'a> {
    Text(Text),
    /// One from each column, with its number.
    Entries(Vec<(usize, &'a Entry)>),
}

impl Dialog {
    /// In the middle of `preferred` if it fits there, and else of the whole canvas.
    pub(crate) fn draw(&self, focus: &mut Focus, canvas: &mut Canvas<'_>, preferred: Rect) {
        let screen = canvas.area();
        focus.selected = focus.selected.min(self.entries().count().saturating_sub(1));
        // Centring a live dialog again as it grew would move its rows.
        let is_placed = self.is_live && focus.placed_on.replace(screen) == Some(screen);
        let narrowest = if is_placed { focus.frame.width } else { NARROWEST };
        let width = self.natural_width().clamp(narrowest, WIDEST).min(screen.width);
        let inner = width.saturating_sub(2 * MARGIN.horizontal);
        let rows = self.shown_rows(inner);
        let footer = self.footer(focus.selected, inner);
        let detail_of = |entry: &Entry| -> Vec<Text> {
            entry.detail.iter().flat_map(|line| wrapped(line, inner)).collect()
        };
        let footer_height = footer.last().map_or(0, |button| button.0.bottom());
        let fixed = 2 * MARGIN.vertical + footer_height + u16::from(self.field.is_some());
        let list_height = rows.len().min(screen.height.into()) as u16;
        let spare = screen.height.saturating_sub(fixed + list_height + 1).max(screen.height / 5);
        let tallest_detail = self.entries().map(|entry| detail_of(entry).len()).max().unwrap_or(0);
        let detail_height = tallest_detail.min(spare.into()) as u16;
        let rule_height = u16::from(footer_height + detail_height > 0);
        let tallest = if is_placed { screen.bottom() - focus.frame.y } else { screen.height };
        let height = (fixed + list_height + detail_height + rule_height).min(tallest);

        let fits = width <= preferred.width && height <= preferred.height;
        let room = if fits { preferred } else { screen };
        // A list that shrinks as one types would make a centred field jump about.
        let (x, y) = match self.field {
            Some(_) => (screen.x + (screen.width - width) / 2, screen.y),
            None if is_placed => (focus.frame.x.min(screen.right() - width), focus.frame.y),
            None => (room.x + (room.width - width) / 2, room.y + (room.height - height) / 2),
        };
        focus.frame = Rect::new(x, y, width, height);
        focus.spots.clear();
        if !fits || self.field.is_some() {
            canvas.veil();
        }
        canvas.frame(focus.frame);
        if !self.title.is_empty() {
            let title = tint(format!(" {} ", self.title), ink::BRASS).bold();
            canvas.line(focus.frame.inner(Margin::new(1, 0)), 0, &title.into());
        }

        let mut body = focus.frame.inner(MARGIN);
        if let Some(label) = self.field {
            let field = faint(format!("{label}: ")) + strong(&focus.typed) + tint("_", ink::BRASS);
            canvas.line(cut_top(&mut body, 1), 0, &field);
        }
        let keys = cut_bottom(&mut body, footer_height);
        for (spot, key, label) in footer {
            let spot = Rect { x: keys.x + spot.x, y: keys.y + spot.y, ..spot }.intersection(keys);
            canvas.line(spot, 0, &label);
            focus.spots.push((spot, Spot::Key(key)));
        }
        let mut detail = self.entries().nth(focus.selected).map(detail_of).unwrap_or_default();
        if detail.len() > detail_height.into() {
            detail.truncate(detail_height.into());
            detail.last_mut().into_iter().for_each(|last| last.push_span(faint(" …")));
        }
        canvas.lines(cut_bottom(&mut body, detail_height), &detail);
        let rule = tint("─".repeat(inner.into()), ink::RULE);
        canvas.line(cut_bottom(&mut body, rule_height), 0, &rule.into());
        self.draw_rows(&rows, focus, canvas, body);
    }

    fn natural_width(&self) -> u16 {
        let widths = self.rows.iter().map(|row| match row {
            Row::Text(line) => line.width(),
            Row::Entry(entry) => entry.label.width() + entry.aside.width() + 6,
        });
        let widest = widths.chain([self.title.len()]).max().unwrap_or(0);
        let has_prose =
            self.entries().flat_map(|entry| &entry.detail).any(|line| line.width() > 170);
        if self.field.is_some() || has_prose || self.is_paired {
            WIDEST
        } else {
            widest.min(WIDEST.into()) as u16 + 2 * MARGIN.horizontal
        }
    }

    fn shown_rows(&self, width: u16) -> Vec<Shown<'_>> {
        if self.is_paired {
            let length = self.column_length();
            let row = |first| self.entries().enumerate().skip(first).step_by(length).collect();
            return (0..length).map(|first| Shown::Entries(row(first))).collect();
        }
        let (mut shown, mut entries) = (Vec::new(), 0);
        for row in &self.rows {
            match row {
                Row::Text(line) => shown.extend(wrapped(line, width).into_iter().map(Shown::Text)),
                Row::Entry(entry) => {
                    shown.push(Shown::Entries(vec![(entries, entry)]));
                    entries += 1;
                }
            }
        }
        shown
    }

    /// Each button, with its place from the top left of the footer.
    fn footer(&self, selected: usize, width: u16) -> Vec<(Rect, Key, Text)> {
        let (mut x, mut y) = (0, 0);
        let place = |(key, label): (Key, &str)| {
            let label = key_hint(key, label);
            let length = label.width() as u16;
            if x > 0 && x + length > width {
                (x, y) = (0, y + 1);
            }
            let spot = Rect::new(x, y, length, 1);
            x += length + BUTTON_GAP;
            (spot, key, label)
        };
        self.labelled_buttons(selected).into_iter().map(place).collect()
    }

    fn draw_entry(&self, entry: &Entry, is_selected: bool, canvas: &mut Canvas<'_>, spot: Rect) {
        if is_selected {
            canvas.fill(spot, ink::SELECTED);
        }
        let mut label = Text::from(tint(if is_selected { "▸ " } else { "  " }, ink::BRASS));
        if self.entries().any(|entry| entry.key.is_some()) {
            label += tint(entry.key.unwrap_or(' '), ink::BRASS).bold();
            label += plain(" ");
        }
        label.spans.extend(entry.label.spans.iter().cloned());
        canvas.spread(spot, 0, &label, &entry.aside);
    }

    fn draw_rows(
        &self,
        rows: &[Shown<'_>],
        focus: &mut Focus,
        canvas: &mut Canvas<'_>,
        body: Rect,
    ) {
        focus.page = body.height.into();
        let last_scroll = rows.len().saturating_sub(focus.page);
        let mut scroll = focus.scroll.unwrap_or(if self.starts_at_end { last_scroll } else { 0 });
        let is_selected = |row: &Shown<'_>| matches!(row, Shown::Entries(row) if row.iter().any(|own| own.0 == focus.selected));
        if let Some(row) = rows.iter().position(is_selected) {
            let above = if focus.selected == 0 { 0 } else { row.saturating_sub(1) };
            scroll = scroll.min(above).max((row + 2).saturating_sub(focus.page.max(2)));
        }
        scroll = scroll.min(last_scroll);
        focus.scroll = Some(scroll);

        let width =
            if self.is_paired { body.width.saturating_sub(COLUMN_GAP) / 2 } else { body.width };
        for (row, spot) in rows[scroll..].iter().zip(body.rows()) {
            match row {
                Shown::Text(line) => canvas.line(spot, 0, line),
                Shown::Entries(entries) => {
                    for (&(index, entry), x) in entries.iter().zip([spot.x, spot.right() - width]) {
                        let spot = Rect { x, width, ..spot };
                        self.draw_entry(entry, index == focus.selected, canvas, spot);
                        focus.spots.push((spot, Spot::Entry(index)));
                    }
                }
            }
        }
        let edge = Rect { x: focus.frame.right().saturating_sub(1), width: 1, ..body };
        if scroll > 0 {
            canvas.line(edge, 0, &tint("▲", ink::BRASS).into());
        }
        if scroll < last_scroll {
            canvas.line(edge, body.height.saturating_sub(1), &tint("▼", ink::BRASS).into());
        }
    }
}
