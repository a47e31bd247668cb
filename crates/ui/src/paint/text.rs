//! Coloured text: making, wrapping and shortening it, and bars drawn with it.

use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::ink;
use crate::Key;

pub(crate) type Text = Line<'static>;

pub(crate) fn tint(text: impl Into<String>, colour: Color) -> Span<'static> {
    text.into().fg(colour)
}

pub(crate) fn plain(text: impl Into<String>) -> Span<'static> {
    tint(text, ink::TEXT)
}

pub(crate) fn faint(text: impl Into<String>) -> Span<'static> {
    tint(text, ink::FAINT)
}

pub(crate) fn strong(text: impl Into<String>) -> Span<'static> {
    tint(text, ink::BRIGHT).bold()
}

pub(crate) fn key_hint(key: Key, label: &str) -> Text {
    tint(key.to_string(), ink::BRASS).bold() + faint(format!(" {label}"))
}

pub(crate) fn joined(parts: impl IntoIterator<Item = Text>, separator: &'static str) -> Text {
    let mut line = Text::default();
    for part in parts.into_iter().filter(|part| part.width() > 0) {
        if !line.spans.is_empty() {
            line.push_span(faint(separator));
        }
        line.spans.extend(part.spans);
    }
    line
}

/// A count of aut, in turns.
pub(crate) fn turns(aut: u64) -> String {
    format!("{}.{}", aut / 10, aut % 10)
}

/// Breaks at spaces, and within a word only if it is wider than a line.
pub(crate) fn wrapped(line: &Text, width: u16) -> Vec<Text> {
    let width = usize::from(width.max(1));
    let (mut lines, mut current, mut used) = (Vec::new(), Text::default(), 0);
    for span in &line.spans {
        for mut word in span.content.split_inclusive(' ') {
            while !word.is_empty() {
                let needed = word.trim_end().width();
                if used > 0 && needed > 0 && used + needed > width {
                    lines.push(std::mem::take(&mut current));
                    used = 0;
                }
                let fits = if needed > width { head(word, width) } else { word };
                let piece = if fits.is_empty() { word } else { fits };
                match current.spans.last_mut().filter(|last| last.style == span.style) {
                    Some(last) => last.content.to_mut().push_str(piece),
                    None => current.push_span(Span::styled(piece.to_owned(), span.style)),
                }
                used += piece.width();
                word = &word[piece.len()..];
            }
        }
    }
    lines.push(current);
    lines
}

/// Cut to `width`, with a mark where anything but spaces is lost.
pub(crate) fn shortened(line: &Text, width: u16) -> Text {
    if line.to_string().trim_end().width() <= width.into() {
        return line.clone();
    }
    let mut room = usize::from(width.saturating_sub(1));
    let mut short = Text::default();
    for span in &line.spans {
        let piece = head(&span.content, room);
        room =
            if piece.len() < span.content.len() { 0 } else { room.saturating_sub(piece.width()) };
        short.push_span(Span::styled(piece.to_owned(), span.style));
    }
    short + faint("…")
}

fn head(text: &str, width: usize) -> &str {
    let mut used = 0;
    let overflows = |letter: char| {
        used += letter.width().unwrap_or(0);
        used > width
    };
    &text[..text.find(overflows).unwrap_or(text.len())]
}

/// A bar filled to `value` of `most`, of which the last `at_risk` is marked.
pub(crate) fn bar(value: i32, at_risk: i32, most: i32, width: u16, colour: Color) -> Text {
    let (width, most) = (u64::from(width), most.max(1));
    let cells = |value: i32| (value.clamp(0, most) as u64 * width).div_ceil(most as u64) as usize;
    let filled = cells(value);
    let safe = cells(value.saturating_sub(at_risk));
    let safe = safe.min(filled.saturating_sub((at_risk > 0).into()));
    tint("■".repeat(safe), colour)
        + tint("×".repeat(filled - safe), ink::BAD).bold()
        + tint("─".repeat(width as usize - filled), ink::RULE)
}
