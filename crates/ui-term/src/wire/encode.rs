//! From one buffer after another to the escape codes that turn each into the next.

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
                codes += &format!("\x1b[{};{}H", y + 1, x + 1);
            }
            if pen != Some(cell.style()) {
                pen = Some(cell.style());
                codes += &style(cell);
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

fn style(cell: &Cell) -> String {
    let modifiers = [
        (Modifier::BOLD, ";1"),
        (Modifier::DIM, ";2"),
        (Modifier::UNDERLINED, ";4"),
        (Modifier::REVERSED, ";7"),
    ];
    let set = modifiers.into_iter().filter(|pair| cell.modifier.contains(pair.0));
    let set: String = set.map(|pair| pair.1).collect();
    format!("\x1b[0{set}{}{}m", colour(cell.fg, 30), colour(cell.bg, 40))
}

fn colour(colour: Color, base: usize) -> String {
    match (colour, SIXTEEN.iter().position(|&named| named == colour)) {
        (Color::Rgb(red, green, blue), _) => format!(";{};2;{red};{green};{blue}", base + 8),
        (Color::Indexed(index), _) => format!(";{};5;{index}", base + 8),
        (_, Some(index)) => format!(";{}", base + index % 8 + index / 8 * 60),
        (_, None) => String::new(),
    }
}
