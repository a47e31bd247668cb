//! The lines that are drawn over the edge of a screen: chat, notices, and whose game is on show.

use ratatui::layout::Rect;
use tickdelve_ui::Key;
use tickdelve_ui::screen::{ChatInput, Screen};
use unicode_width::UnicodeWidthStr;

use crate::game::draw_log;
use crate::paint::text::{faint, key_hint, strong, tint, wrapped};
use crate::paint::{Canvas, cut_bottom, palette};

/// Under the lobby's menu.
const MOST_CHAT_ROWS: u16 = 10;
/// The rows of the title and the menu, which chat leaves alone.
const MENU_ROWS: u16 = 21;

/// Draws the latest chat at the foot of the lobby, and returns the room that is left.
pub(crate) fn draw_lobby_chat(screen: &Screen, canvas: &mut Canvas<'_>) -> Rect {
    let mut area = canvas.area();
    let rows = area.height.saturating_sub(MENU_ROWS).min(MOST_CHAT_ROWS);
    let mut foot = cut_bottom(&mut area, rows);
    cut_bottom(&mut foot, screen.chat_input.is_some().into());
    draw_log(&screen.log, canvas, foot);
    area
}

/// Over the top of the `map`.
pub(crate) fn draw_watching(name: &str, canvas: &mut Canvas<'_>, map: Rect) {
    let row = Rect { height: map.height.min(1), ..map };
    canvas.fill(row, palette::SELECTED);
    canvas.spread(
        row,
        0,
        &strong(format!(" Watching {name}")).into(),
        &key_hint(Key::Esc, "leave "),
    );
}

/// Over the last rows: the line of chat that is being typed, and any notice above it.
pub(crate) fn draw_foot(screen: &Screen, canvas: &mut Canvas<'_>) {
    let mut area = canvas.area();
    if let Some(input) = &screen.chat_input {
        draw_chat_input(input, canvas, cut_bottom(&mut area, 1));
    }
    if let Some(notice) = &screen.notice {
        let lines = wrapped(&tint(format!(" {notice}"), palette::WARNING).into(), area.width);
        let rows = cut_bottom(&mut area, lines.len() as u16);
        canvas.fill(rows, palette::SELECTED);
        canvas.lines(rows, &lines);
    }
}

fn draw_chat_input(ChatInput { label, text }: &ChatInput, canvas: &mut Canvas<'_>, row: Rect) {
    let label = format!(" {label}: ");
    let room = usize::from(row.width).saturating_sub(label.len() + 1);
    let mut tails = text.char_indices().map(|(start, _)| &text[start..]);
    let shown = tails.find(|tail| tail.width() <= room).unwrap_or_default();
    let advice = if text.is_empty() { "Enter sends, Esc drops it " } else { "" };
    canvas.fill(row, palette::SELECTED);
    let line = tint(label, palette::TIME) + strong(shown) + tint("_", palette::ACCENT);
    canvas.spread(row, 0, &line, &faint(advice).into());
}
