//! Lays out the main screen, and draws the timeline and the log.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Stylize;
use tickdelve_ui::Key;
use tickdelve_ui::screen::{ActionForecast, LogEntry, Prompt, Screen};
use tickdelve_ui::text::Ink;
use tickdelve_worldgen::Pos;

use crate::paint::text::{Styled, joined, key_hint, key_hints, styled, tint, wrapped};
use crate::paint::{Canvas, cut_bottom, cut_right, cut_top, palette};
use crate::{hud, timeline};

/// Below this width the panel would leave too little of the map.
const NARROWEST_WITH_PANEL: u16 = 40;
/// A tall window that is narrower than this, as a phone's is, has the panel across its top.
const UPRIGHT_BELOW: u16 = 64;
const BANNER_ROWS: u16 = 9;
/// From this height on the timeline always has three rows.
const TALL: u16 = 30;
const SHORTEST_WITH_CHART: u16 = 20;
const FEWEST_LOG_ROWS: u16 = 3;

/// Where the parts of the main screen are.
#[derive(Default)]
pub(crate) struct GameLayout {
    pub(crate) map: Rect,
    /// Where each creature is listed.
    pub(crate) creatures: Vec<(Rect, Pos)>,
    /// The answer to a question, and its key.
    pub(crate) yes_button: Option<(Rect, Key)>,
}

/// Draws all but the map, which gets the room that is left.
pub(crate) fn draw_around_map(screen: &Screen, canvas: &mut Canvas<'_>) -> GameLayout {
    let mut area = canvas.area();
    let Rect { width, height, .. } = area;
    let is_on_floor_map =
        matches!(screen.prompt, Some(Prompt::Cursor { is_on_floor_map: true, .. }));
    let log_rows = if is_on_floor_map { 0 } else { (height / 6 + 1).min(height / 4).min(12) };
    let chart = screen
        .timeline
        .chart
        .as_ref()
        .filter(|_| width >= timeline::NARROWEST && height >= SHORTEST_WITH_CHART);
    let rows = match chart {
        Some(chart) => {
            let mut rows = timeline::rows(chart, width - 2, usize::from(height / 6));
            rows.extend(screen.prompt.is_none().then(|| timeline::choices(&chart.choices)));
            rows
        }
        None => strip_rows(&screen.timeline.actions, width.saturating_sub(2), height / 3),
    };
    let needed = match &screen.prompt {
        Some(Prompt::Question { risk, ink, .. }) => {
            1 + question_lines(risk, *ink, width.saturating_sub(2)).len()
        }
        Some(Prompt::Cursor { .. }) => rows.len() + 1,
        None => rows.len() + usize::from(chart.is_some() && height >= TALL),
    };
    let timeline_height = (2 + u16::from(height >= TALL)).max(needed.min(20) as u16);
    // A long timeline takes rows from the log first, so that the map seldom has to move.
    let usual = log_rows + (height / 4).min(2);
    let mut below =
        cut_bottom(&mut area, usual.max(timeline_height + log_rows.min(FEWEST_LOG_ROWS)));
    let yes_button = draw_timeline(screen, &rows, canvas, cut_top(&mut below, timeline_height));
    draw_log(&screen.log, canvas, below);
    if !screen.guide.is_empty() {
        let lines = wrapped(&styled(&screen.guide), width.saturating_sub(2));
        let rows = cut_top(&mut area, lines.len() as u16);
        canvas.fill(rows, palette::SELECTED);
        canvas.lines(rows.inner(Margin::new(1, 0)), &lines);
    }
    let creatures = match screen.hud.as_ref().filter(|_| !is_on_floor_map) {
        Some(hud) if width < UPRIGHT_BELOW && height >= TALL => {
            hud::draw_across(hud, canvas, cut_top(&mut area, BANNER_ROWS))
        }
        Some(hud) if width >= NARROWEST_WITH_PANEL => {
            let panel = cut_right(&mut area, (width * 3 / 8).min(31).max((width * 3 / 10).min(40)));
            let edge = cut_right(&mut area, 1);
            canvas.lines(edge, &vec![tint("│", palette::RULE).into(); edge.height.into()]);
            hud::draw(hud, canvas, Rect { x: panel.x + 1, width: panel.width - 1, ..panel })
        }
        _ => Vec::new(),
    };
    GameLayout { map: area, creatures, yes_button }
}

/// Where the rows would be more than `most`, the foes are counted and not named.
fn strip_rows(actions: &[ActionForecast], width: u16, most: u16) -> Vec<Styled> {
    let rows = |is_brief| -> Vec<Styled> {
        actions.iter().flat_map(|action| action_rows(action, width, is_brief)).collect()
    };
    let full = rows(false);
    if full.len() <= most.into() { full } else { rows(true) }
}

/// The risk is at the right edge of the last row.
fn action_rows(action: &ActionForecast, width: u16, is_brief: bool) -> Vec<Styled> {
    let responses = if is_brief { &action.summary } else { &action.responses };
    let mut rows = wrapped(&joined([styled(&action.cost), styled(responses)], ": "), width);
    let (mut last, risk) = (rows.pop().unwrap_or_default(), styled(&action.risk));
    if risk.width() > 0 && last.width() + 1 + risk.width() > width.into() {
        rows.push(std::mem::take(&mut last));
    }
    last.push_span(" ".repeat(usize::from(width).saturating_sub(last.width() + risk.width())));
    last.extend(risk);
    rows.push(last);
    rows
}

fn question_lines(risk: &str, ink: Ink, width: u16) -> Vec<Styled> {
    wrapped(&tint(risk, palette::of_ink(ink)).bold().into(), width)
}

/// A question or the cursor takes the place of the timeline. Returns the question's button.
fn draw_timeline(
    screen: &Screen,
    rows: &[Styled],
    canvas: &mut Canvas<'_>,
    area: Rect,
) -> Option<(Rect, Key)> {
    canvas.fill(area, palette::PANEL);
    let mut area = area.inner(Margin::new(1, 0));
    let last_row = area.height.saturating_sub(1);
    match &screen.prompt {
        Some(Prompt::Question { risk, ink, yes }) => {
            let mut lines = question_lines(risk, *ink, area.width);
            lines.truncate(last_row.max(1).into());
            let keys = key_hints(yes, " ");
            let button = Rect::new(area.x, area.y + lines.len() as u16, keys.width() as u16, 1);
            lines.push(joined([keys, key_hint(Key::Esc, "cancel")], "  "));
            canvas.lines(area, &lines);
            return Some((button.intersection(area), yes.last()?.key));
        }
        Some(Prompt::Cursor { is_aiming: false, caption, keys, .. }) => {
            canvas.line(area, 0, &styled(caption));
            canvas.line(area, last_row.max(1), &key_hints(keys, "  "));
        }
        Some(Prompt::Cursor { caption, refusal, keys, .. }) => {
            let top = cut_top(&mut area, rows.len().max(1) as u16);
            match refusal {
                Some(refusal) if rows.is_empty() => {
                    canvas.line(top, 0, &tint(refusal, palette::WARNING).into())
                }
                _ => canvas.lines(top, rows),
            }
            if area.height > 1 {
                canvas.lines(area, &[styled(caption), key_hints(keys, "  ")]);
            } else {
                canvas.spread(area, 0, &styled(caption), &key_hints(keys, "  "));
            }
        }
        None => {
            canvas.lines(area, rows);
            if rows.len() <= last_row.into() {
                canvas.line(area, last_row, &key_hints(&screen.suggestions, "  "));
            }
        }
    }
    None
}

/// The latest lines. Those of the latest command are bright, and marked in the margin.
pub(crate) fn draw_log(log: &[LogEntry], canvas: &mut Canvas<'_>, mut area: Rect) {
    let text_width = area.width.saturating_sub(1);
    let body = cut_right(&mut area, text_width);
    let newest_first = log.iter().rev().flat_map(|entry| {
        wrapped(&styled(&entry.text), body.width).into_iter().rev().map(|line| (entry.is_new, line))
    });
    let mut lines: Vec<_> = newest_first.take(usize::from(body.height) + 1).collect();
    let overflows =
        lines.len() > body.height.into() && lines.pop().is_some_and(|(is_new, _)| is_new);
    for (row, (is_new, mut line)) in (0..).zip(lines.into_iter().rev()) {
        if is_new {
            let mark = if overflows && row == 0 { "▲" } else { "│" };
            canvas.line(area, row, &tint(mark, palette::ACCENT).into());
        } else {
            for span in &mut line.spans {
                span.style.fg = span.style.fg.map(|fg| palette::blend(fg, palette::BACKGROUND, 38));
            }
        }
        canvas.line(body, row, &line);
    }
}
