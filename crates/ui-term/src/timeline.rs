//! Draws the timeline as a chart: the action's bar, a row for each foe, and the keys of the actions.

use ratatui::style::{Color, Stylize};
use ratatui::text::Span;
use tickdelve_sim::MomentKind;
use tickdelve_ui::screen::{ActionChoice, Chart};

use crate::paint::palette;
use crate::paint::text::{Styled, faint, joined, plain, shortened, styled, tint};

/// Below this width the chart gives way to words.
pub(crate) const NARROWEST: u16 = 70;
const LABEL_WIDTH: u16 = 16;
const TRACK_WIDTH: u32 = 30;

/// It lists as many foes as `most_rows` has room for, and at least one.
pub(crate) fn rows(chart: &Chart, width: u16, most_rows: usize) -> Vec<Styled> {
    let shown = most_rows.saturating_sub(1).max(1);
    let mut bar = Track::new(chart);
    bar.fill((0, chart.length + 1), '■', palette::TIME);
    if chart.is_delayed {
        bar.mark(chart.length, '!', palette::BRIGHT);
    }
    let left_out = chart
        .rows
        .len()
        .checked_sub(shown)
        .filter(|&count| count > 0)
        .map(|count| faint(format!("{count} more")).into());
    let mut rows = vec![row(
        styled(&chart.action),
        bar,
        joined([styled(&chart.risk)].into_iter().chain(left_out), " · "),
        width,
    )];
    for foe in chart.rows.iter().take(shown) {
        let mut track = Track::new(chart);
        if let Some(span) = foe.windup {
            track.fill(span, '=', palette::WARNING);
        }
        if let Some(span) = foe.open {
            track.fill(span, 'o', palette::GOOD);
        }
        for &(at, kind) in &foe.moments {
            let (symbol, colour) = match kind {
                MomentKind::Step => ('>', palette::TEXT),
                MomentKind::Attack => ('x', palette::BAD),
                MomentKind::Release => ('!', palette::BAD),
            };
            track.mark(at, symbol, colour);
        }
        let name =
            tint(format!("{} ", foe.glyph), palette::of_ink(foe.ink)).bold() + plain(&foe.name);
        rows.push(row(name, track, styled(&foe.note), width));
    }
    rows
}

/// Each action with its key and its time, coloured by how safe it is.
pub(crate) fn choices(choices: &[ActionChoice]) -> Styled {
    let choice = |choice: &ActionChoice| {
        let key = choice.key.map(|key| tint(format!("{key} "), palette::ACCENT).bold());
        let words =
            tint(format!("{} {}", choice.verb, choice.duration), palette::of_ink(choice.ink));
        Styled::from_iter(key.into_iter().chain([if choice.is_previewed {
            words.bold().underlined()
        } else {
            words
        }]))
    };
    joined(choices.iter().map(choice), "  ")
}

fn row(label: Styled, track: Track, note: Styled, width: u16) -> Styled {
    let mut line = shortened(&label, LABEL_WIDTH - 1);
    line.push_span(" ".repeat(usize::from(LABEL_WIDTH).saturating_sub(line.width())));
    line.extend(track.into_spans());
    line.push_span(" ");
    line.extend(shortened(&note, width.saturating_sub(line.width() as u16)));
    line
}

/// One row of the chart. A column holds what happens by the end of its share of the time.
struct Track {
    span: u32,
    /// The columns that the action covers.
    covered: usize,
    cells: Vec<(char, Color)>,
}

impl Track {
    fn new(chart: &Chart) -> Self {
        let mut track = Self {
            span: chart.span.max(1),
            covered: 0,
            cells: vec![('·', palette::FAINT); TRACK_WIDTH as usize],
        };
        track.covered = track.column(chart.length) + 1;
        track
    }

    fn column(&self, time: u32) -> usize {
        (time.saturating_mul(TRACK_WIDTH).div_ceil(self.span).max(1) - 1) as usize
    }

    fn mark(&mut self, time: u32, symbol: char, colour: Color) {
        let column = self.column(time);
        if let Some(cell) = self.cells.get_mut(column) {
            *cell = (symbol, colour);
        }
    }

    fn fill(&mut self, (from, to): (u32, u32), symbol: char, colour: Color) {
        let columns = self.column(from)..=self.column(to.saturating_sub(1));
        for cell in self.cells.iter_mut().take(columns.end() + 1).skip(*columns.start()) {
            *cell = (symbol, colour);
        }
    }

    /// What comes after the action is dimmed, behind a line that marks its end.
    fn into_spans(self) -> impl Iterator<Item = Span<'static>> {
        let mut spans =
            Vec::from_iter(self.cells.iter().enumerate().map(|(column, &(symbol, colour))| {
                if column < self.covered {
                    tint(symbol, colour).bold()
                } else {
                    tint(symbol, palette::blend(colour, palette::PANEL, 35))
                }
            }));
        spans.insert(self.covered.min(spans.len()), tint("│", palette::TIME));
        spans.into_iter()
    }
}
