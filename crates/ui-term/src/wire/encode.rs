//! From one buffer after another to the escape codes that turn each into the next.

use std::fmt::{self, Write};

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

use crate::paint::SIXTEEN;

#[derive(Default)]
pub struct Encoder {
    shown: Buffer,
}

impl Encoder {
    pub fn encode(&mut self, mut next: Buffer) -> String {
        // Screens drop control codes already. This is the last place where one could be stopped.
        for cell in &mut next.content {
            if cell.symbol().contains(char::is_control) {
                cell.set_char('?');
            }
        }
        let mut codes = String::new();
        if self.shown.area != next.area {
            codes.push_str("\x1b[0m\x1b[2J");
            self.shown = Buffer::empty(next.area);
        }
        let (mut cursor, mut pen) = (None, None);
        for (x, y, cell) in self.shown.diff(&next) {
            if cursor != Some((usize::from(x), y)) {
                let _ = write!(codes, "\x1b[{};{}H", y + 1, x + 1);
            }
            if pen != Some(cell.style()) {
                pen = Some(cell.style());
                write_style(&mut codes, cell);
            }
            codes += cell.symbol();
            cursor = Some((usize::from(x) + cell.symbol().width(), y));
        }
        self.shown = next;
        codes
    }

    /// Makes the next buffer be sent whole, for a terminal that may have lost what it showed.
    pub fn forget(&mut self) {
        self.shown = Buffer::default();
    }
}

fn write_style(codes: &mut String, cell: &Cell) {
    let modifiers = [
        (Modifier::BOLD, ";1"),
        (Modifier::DIM, ";2"),
        (Modifier::UNDERLINED, ";4"),
        (Modifier::REVERSED, ";7"),
    ];
    codes.push_str("\x1b[0");
    codes.extend(
        modifiers.into_iter().filter(|pair| cell.modifier.contains(pair.0)).map(|pair| pair.1),
    );
    let _ = write_colour(codes, cell.fg, 30).and_then(|()| write_colour(codes, cell.bg, 40));
    codes.push('m');
}

fn write_colour(codes: &mut String, colour: Color, base: usize) -> fmt::Result {
    match colour {
        Color::Rgb(red, green, blue) => write!(codes, ";{};2;{red};{green};{blue}", base + 8),
        Color::Indexed(index) => write!(codes, ";{};5;{index}", base + 8),
        _ => match SIXTEEN.iter().position(|&named| named == colour) {
            Some(index) => write!(codes, ";{}", base + index % 8 + index / 8 * 60),
            None => Ok(()),
        },
    }
}
