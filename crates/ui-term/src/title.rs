//! The picture behind the menu.

use ratatui::layout::Rect;
use ratatui::style::Stylize;

use crate::paint::text::{Styled, faint, tint};
use crate::paint::{Canvas, cut_top, palette};

const BLOCKS: [&str; 3] = [
    "▀▀█▀▀ ▀█▀ ▄▀▀▀ █  ▄▀ █▀▀▄ █▀▀▀ █    █   █ █▀▀▀",
    "  █    █  █    █▄▀   █  █ █▀▀  █    ▀▄ ▄▀ █▀▀ ",
    "  █   ▄█▄ ▀▄▄▄ █ ▀▄▄ █▄▄▀ █▄▄▄ █▄▄▄  ▀▄▀  █▄▄▄",
];
const LETTERS: [&str; 3] = ["", "T  I  C  K  D  E  L  V  E", ""];
const DIAL: &str = "│····│····│····│····│····@····│····│····│····│";
/// The rows that the picture and the menu take together.
const HEIGHT: u16 = 23;

/// Returns the room that is left for a dialog. Only the main menu leaves room for the picture.
pub(crate) fn draw(
    canvas: &mut Canvas<'_>,
    mut area: Rect,
    unicode: bool,
    with_picture: bool,
) -> Rect {
    if !with_picture {
        return area;
    }
    let margin = area.height.saturating_sub(HEIGHT) / 3;
    cut_top(&mut area, margin + 1);
    let picture = cut_top(&mut area, 7);
    for (row, line) in (0..).zip(if unicode { BLOCKS } else { LETTERS }) {
        let colour = palette::blend(palette::ACCENT, palette::THREATENED, i32::from(row) * 14);
        canvas.centred(picture, row, &tint(line, colour).bold().into());
    }
    let marks = DIAL.chars().map(|mark| match mark {
        '@' => tint(mark, palette::BRIGHT).bold(),
        '│' => tint(mark, palette::TIME),
        _ => tint(mark, palette::RULE),
    });
    canvas.centred(picture, 4, &marks.collect::<Styled>());
    canvas.centred(picture, 5, &faint("Every action takes time. See who gets to answer.").into());
    cut_top(&mut area, HEIGHT - 8)
}
