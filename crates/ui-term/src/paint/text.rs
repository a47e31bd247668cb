//! Coloured text: making, wrapping and shortening it, and bars drawn with it.

use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};
use tickdelve_ui::Key;
use tickdelve_ui::screen::KeyHint;
use tickdelve_ui::text::{self, Bar};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::palette;

/// Text as it is drawn, with its colours.
pub(crate) type Styled = Line<'static>;

pub(crate) fn tint(text: impl Into<String>, colour: Color) -> Span<'static> {
    text.into().fg(colour)
}

pub(crate) fn plain(text: impl Into<String>) -> Span<'static> {
    tint(text, palette::TEXT)
}

pub(crate) fn faint(text: impl Into<String>) -> Span<'static> {
    tint(text, palette::FAINT)
}

pub(crate) fn strong(text: impl Into<String>) -> Span<'static> {
    tint(text, palette::BRIGHT).bold()
}

pub(crate) fn key_hint(key: Key, label: &str) -> Styled {
    tint(key.to_string(), palette::ACCENT).bold() + faint(format!(" {label}"))
}

pub(crate) fn key_hints(hints: &[KeyHint], separator: &'static str) -> Styled {
    joined(hints.iter().map(|hint| key_hint(hint.key, &hint.label)), separator)
}

pub(crate) fn styled(text: &text::Text) -> Styled {
    let mut line = Styled::default();
    for span in &text.spans {
        match span {
            text::Span::Words { text, ink, is_bold } => {
                let words = tint(text.as_str(), palette::of_ink(*ink));
                line.push_span(if *is_bold { words.bold() } else { words });
            }
            text::Span::Bar { bar: amounts, length } => line.extend(bar(*amounts, *length)),
            text::Span::Icon { picture, ink } => {
                line.push_span(tint(format!("{} ", picture.glyph), palette::of_ink(*ink)))
            }
            text::Span::Picture(_) => {}
        }
    }
    line
}

pub(crate) fn joined(parts: impl IntoIterator<Item = Styled>, separator: &'static str) -> Styled {
    let mut line = Styled::default();
    for part in parts.into_iter().filter(|part| part.width() > 0) {
        if !line.spans.is_empty() {
            line.push_span(faint(separator));
        }
        line.spans.extend(part.spans);
    }
    line
}

/// Breaks at spaces, and within a word only if it is wider than a line.
pub(crate) fn wrapped(line: &Styled, width: u16) -> Vec<Styled> {
    let width = usize::from(width.max(1));
    let (mut lines, mut current, mut used) = (Vec::new(), Styled::default(), 0);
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
pub(crate) fn shortened(line: &Styled, width: u16) -> Styled {
    if line.to_string().trim_end().width() <= width.into() {
        return line.clone();
    }
    let mut room = usize::from(width.saturating_sub(1));
    let mut short = Styled::default();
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
pub(crate) fn bar(Bar { value, at_risk, most, ink }: Bar, width: u16) -> Styled {
    let (width, most) = (u64::from(width), most.max(1));
    let cells = |value: i32| (value.clamp(0, most) as u64 * width).div_ceil(most as u64) as usize;
    let filled = cells(value);
    let safe = cells(value.saturating_sub(at_risk));
    let safe = safe.min(filled.saturating_sub((at_risk > 0).into()));
    tint("■".repeat(safe), palette::of_ink(ink))
        + tint("×".repeat(filled - safe), palette::BAD).bold()
        + tint("─".repeat(width as usize - filled), palette::RULE)
}
