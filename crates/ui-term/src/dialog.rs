//! Lays a dialog out, and draws it.

use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::Span;
use tickdelve_sim::Tile;
use tickdelve_ui::screen::{DialogLayout, DialogView, EntryView, RowView};
use tickdelve_ui::text::Text;
use tickdelve_ui::{Input, Key};

use crate::map::lighting;
use crate::paint::text::{Styled, faint, key_hint, plain, strong, styled, tint, wrapped};
use crate::paint::{Canvas, cut_bottom, cut_top, palette};

const NARROWEST: u16 = 46;
const WIDEST: u16 = 80;
/// The border, and a space inside it.
const MARGIN: Margin = Margin::new(2, 1);
const BUTTON_GAP: u16 = 2;
const COLUMN_GAP: u16 = 3;
const PICTURE_INDENT: usize = 14;
const FIXED_BOX_WIDTH: u16 = 72;
const FIXED_BOX_ROWS: usize = 6;

/// Where a dialog was last drawn.
#[derive(Default)]
pub(crate) struct Placement {
    pub(crate) id: u64,
    frame: Rect,
    /// What a click on each part of it means.
    targets: Vec<(Rect, Input)>,
    /// The whole screen, as it was when a live dialog was placed on it.
    screen: Option<Rect>,
}

impl Placement {
    pub(crate) fn new(id: u64) -> Self {
        Self { id, ..Self::default() }
    }

    pub(crate) fn click(&self, at: Position) -> Option<Input> {
        match self.targets.iter().find(|(area, _)| area.contains(at)) {
            Some((_, input)) => Some(input.clone()),
            None if self.frame.contains(at) => None,
            None => Some(Input::Dismiss),
        }
    }
}

enum Row {
    Text(Styled),
    Entry(Entry),
}

struct Entry {
    number: usize,
    key: Option<char>,
    label: Styled,
    aside: Styled,
    detail: Vec<Styled>,
}

/// One line of the terminal.
enum Line<'a> {
    Text(Styled),
    /// One from each column.
    Entries(Vec<&'a Entry>),
}

pub(crate) struct StyledDialog<'a> {
    view: &'a DialogView,
    rows: Vec<Row>,
}

/// The lines of a [`RowView::FixedBox`].
pub(crate) fn fixed_box(paragraphs: &[Text]) -> Vec<Styled> {
    let mut lines: Vec<Styled> =
        paragraphs.iter().flat_map(|text| wrapped(&styled(text), FIXED_BOX_WIDTH)).collect();
    lines.resize(lines.len().max(FIXED_BOX_ROWS), Styled::default());
    lines
}

fn picture(rows: &[Vec<Option<Tile>>], unicode: bool) -> impl Iterator<Item = Styled> {
    let from_middle = |length: usize| -(length as i64 / 2)..;
    rows.iter().zip(from_middle(rows.len())).map(move |(row, dy)| {
        let cells = row.iter().zip(from_middle(row.len())).map(|(tile, dx)| match *tile {
            Some(tile) => {
                let glyph = if unicode { tile.glyph } else { tile.ascii };
                Span::styled(glyph.to_string(), lighting(tile, dx * dx + dy * dy))
            }
            None => plain(" "),
        });
        [plain(" ".repeat(PICTURE_INDENT))].into_iter().chain(cells).collect()
    })
}

impl<'a> StyledDialog<'a> {
    pub(crate) fn new(view: &'a DialogView, unicode: bool) -> Self {
        let (mut rows, mut number) = (Vec::new(), 0);
        for row in &view.rows {
            match row {
                RowView::Text(text) => rows.push(Row::Text(styled(text))),
                RowView::Picture(tiles) => rows.extend(picture(tiles, unicode).map(Row::Text)),
                RowView::FixedBox(paragraphs) => {
                    rows.extend(fixed_box(paragraphs).into_iter().map(Row::Text))
                }
                RowView::Entry(EntryView { key, label, aside, detail }) => {
                    let (label, aside, detail) =
                        (styled(label), styled(aside), detail.iter().map(styled).collect());
                    rows.push(Row::Entry(Entry { number, key: *key, label, aside, detail }));
                    number += 1;
                }
            }
        }
        Self { view, rows }
    }

    fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.rows
            .iter()
            .filter_map(|row| if let Row::Entry(entry) = row { Some(entry) } else { None })
    }

    /// In the middle of `preferred` if it fits there, and else of the whole canvas.
    pub(crate) fn draw(
        &self,
        placement: &mut Placement,
        canvas: &mut Canvas<'_>,
        preferred: Rect,
    ) -> DialogLayout {
        let (view, screen) = (self.view, canvas.area());
        // Centring a live dialog again as it grew would move its rows.
        let is_placed = view.is_live && placement.screen.replace(screen) == Some(screen);
        let narrowest = if is_placed { placement.frame.width } else { NARROWEST };
        let width = self.natural_width().clamp(narrowest, WIDEST).min(screen.width);
        let inner = width.saturating_sub(2 * MARGIN.horizontal);
        let (lines, footer) = (self.lines(inner), self.footer(inner));
        let detail_of = |entry: &Entry| -> Vec<Styled> {
            entry.detail.iter().flat_map(|line| wrapped(line, inner)).collect()
        };

        let footer_height = footer.last().map_or(0, |(spot, ..)| spot.bottom());
        let fixed = 2 * MARGIN.vertical + footer_height + u16::from(view.field.is_some());
        let list_height = lines.len().min(screen.height.into()) as u16;
        let spare = screen.height.saturating_sub(fixed + list_height + 1).max(screen.height / 5);
        let tallest_detail = self.entries().map(|entry| detail_of(entry).len()).max().unwrap_or(0);
        let detail_height = tallest_detail.min(spare.into()) as u16;
        let rule_height = u16::from(footer_height + detail_height > 0);
        let tallest = if is_placed { screen.bottom() - placement.frame.y } else { screen.height };
        let height = (fixed + list_height + detail_height + rule_height).min(tallest);
        let fits = width <= preferred.width && height <= preferred.height;
        let room = if fits { preferred } else { screen };
        // A list that shrinks as one types would make a centred field jump about.
        let (x, y) = match view.field {
            Some(_) => (screen.x + (screen.width - width) / 2, screen.y),
            None if is_placed => (placement.frame.x.min(screen.right() - width), placement.frame.y),
            None => (room.x + (room.width - width) / 2, room.y + (room.height - height) / 2),
        };
        placement.frame = Rect::new(x, y, width, height);
        placement.targets.clear();

        if !fits || view.field.is_some() {
            canvas.dim();
        }
        canvas.frame(placement.frame);
        if !view.title.is_empty() {
            let title = tint(format!(" {} ", view.title), palette::ACCENT).bold();
            canvas.line(placement.frame.inner(Margin::new(1, 0)), 0, &title.into());
        }
        let mut body = placement.frame.inner(MARGIN);
        if let Some(field) = &view.field {
            let line = faint(format!("{}: ", field.label))
                + strong(&field.text)
                + tint("_", palette::ACCENT);
            canvas.line(cut_top(&mut body, 1), 0, &line);
        }
        let keys = cut_bottom(&mut body, footer_height);
        for (spot, key, label) in footer {
            let spot = Rect { x: keys.x + spot.x, y: keys.y + spot.y, ..spot }.intersection(keys);
            canvas.line(spot, 0, &label);
            placement.targets.push((spot, Input::Button(key)));
        }
        let mut detail = self.entries().nth(view.selected).map(detail_of).unwrap_or_default();
        if detail.len() > detail_height.into() {
            detail.truncate(detail_height.into());
            if let Some(last) = detail.last_mut() {
                last.push_span(faint(" …"));
            }
        }
        canvas.lines(cut_bottom(&mut body, detail_height), &detail);
        let rule = tint("─".repeat(inner.into()), palette::RULE);
        canvas.line(cut_bottom(&mut body, rule_height), 0, &rule.into());
        self.draw_lines(&lines, placement, canvas, body)
    }

    fn natural_width(&self) -> u16 {
        let widths = self.rows.iter().map(|row| match row {
            Row::Text(line) => line.width(),
            Row::Entry(entry) => entry.label.width() + entry.aside.width() + 6,
        });
        let widest = widths.chain([self.view.title.len()]).max().unwrap_or(0);
        let has_prose =
            self.entries().flat_map(|entry| &entry.detail).any(|line| line.width() > 170);
        if self.view.field.is_some() || has_prose || self.view.has_two_columns {
            WIDEST
        } else {
            widest.min(WIDEST.into()) as u16 + 2 * MARGIN.horizontal
        }
    }

    fn lines(&self, width: u16) -> Vec<Line<'_>> {
        if self.view.has_two_columns {
            let length = self.entries().count().div_ceil(2);
            let line = |first| Line::Entries(self.entries().skip(first).step_by(length).collect());
            return (0..length).map(line).collect();
        }
        let mut lines = Vec::new();
        for row in &self.rows {
            match row {
                Row::Text(text) => lines.extend(wrapped(text, width).into_iter().map(Line::Text)),
                Row::Entry(entry) => lines.push(Line::Entries(vec![entry])),
            }
        }
        lines
    }

    /// Each button, with its place from the top left of the footer.
    fn footer(&self, width: u16) -> Vec<(Rect, Key, Styled)> {
        let (mut x, mut y, mut buttons) = (0, 0, Vec::new());
        for button in &self.view.buttons {
            let label = key_hint(button.key, &button.label);
            let length = label.width() as u16;
            if x > 0 && x + length > width {
                (x, y) = (0, y + 1);
            }
            buttons.push((Rect::new(x, y, length, 1), button.key, label));
            x += length + BUTTON_GAP;
        }
        buttons
    }

    fn draw_entry(&self, entry: &Entry, canvas: &mut Canvas<'_>, spot: Rect) {
        let is_selected = entry.number == self.view.selected;
        if is_selected {
            canvas.fill(spot, palette::SELECTED);
        }
        let mut label = Styled::from(tint(if is_selected { "▸ " } else { "  " }, palette::ACCENT));
        if self.entries().any(|entry| entry.key.is_some()) {
            label += tint(entry.key.unwrap_or(' '), palette::ACCENT).bold();
            label += plain(" ");
        }
        label.spans.extend(entry.label.spans.iter().cloned());
        canvas.spread(spot, 0, &label, &entry.aside);
    }

    fn draw_lines(
        &self,
        lines: &[Line<'_>],
        placement: &mut Placement,
        canvas: &mut Canvas<'_>,
        body: Rect,
    ) -> DialogLayout {
        let (view, rows_shown) = (self.view, usize::from(body.height));
        let last_scroll = lines.len().saturating_sub(rows_shown);
        let mut scroll = view.scroll.unwrap_or(if view.starts_at_end { last_scroll } else { 0 });
        let is_selected = |line: &Line<'_>| matches!(line, Line::Entries(entries) if entries.iter().any(|entry| entry.number == view.selected));
        if let Some(row) = lines.iter().position(is_selected) {
            let above = if view.selected == 0 { 0 } else { row.saturating_sub(1) };
            scroll = scroll.min(above).max((row + 2).saturating_sub(rows_shown.max(2)));
        }
        scroll = scroll.min(last_scroll);
        let width = if view.has_two_columns {
            body.width.saturating_sub(COLUMN_GAP) / 2
        } else {
            body.width
        };
        for (line, spot) in lines[scroll..].iter().zip(body.rows()) {
            match line {
                Line::Text(line) => canvas.line(spot, 0, line),
                Line::Entries(entries) => {
                    for (entry, x) in entries.iter().zip([spot.x, spot.right() - width]) {
                        let spot = Rect { x, width, ..spot };
                        self.draw_entry(entry, canvas, spot);
                        placement.targets.push((spot, Input::Choose(entry.number)));
                    }
                }
            }
        }
        let edge = Rect { x: placement.frame.right().saturating_sub(1), width: 1, ..body };
        if scroll > 0 {
            canvas.line(edge, 0, &tint("▲", palette::ACCENT).into());
        }
        if scroll < last_scroll {
            canvas.line(edge, body.height.saturating_sub(1), &tint("▼", palette::ACCENT).into());
        }
        DialogLayout { first_row: scroll, rows_shown }
    }
}
