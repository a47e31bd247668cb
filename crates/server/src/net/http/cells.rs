//! From one buffer after another to the bytes that `web/cells.js` reads.
//!
//! A *stamp* is a symbol with its colours. Each is spelt out once and named by its number after
//! that, so a changed cell costs a byte or two where a terminal's true colour would cost forty.
//! A message is a series of LEB128 numbers. The first counts the inputs that the screen reflects,
//! and the rest fill cells in reading order from the top left.

use std::collections::HashMap;

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

/// Then the columns and rows. It forgets every stamp.
pub(crate) const RESET: usize = 0;
/// Then how many cells stay as they are.
pub(crate) const SKIP: usize = 1;
/// Then how many more cells get the last stamp.
pub(crate) const REPEAT: usize = 2;
/// Then two RGB colours, the flags, and a symbol's length and UTF-8. It fills a cell too.
pub(crate) const DEFINE: usize = 3;
/// This and above fill a cell with the stamp of that number, in the order of definition.
pub(crate) const FIRST_STAMP: usize = 4;
/// At this many the next message starts afresh.
const MOST_STAMPS: usize = 4096;

const FLAGS: [Modifier; 4] =
    [Modifier::BOLD, Modifier::DIM, Modifier::UNDERLINED, Modifier::REVERSED];
const DEFAULT_TEXT: [u8; 3] = [206, 202, 194];
const DEFAULT_BACKGROUND: [u8; 3] = [11, 11, 15];

#[derive(Default)]
pub(super) struct CellEncoder {
    shown: Buffer,
    stamps: HashMap<Cell, usize>,
    answered: u32,
}

impl CellEncoder {
    /// `None` if nothing has changed.
    pub(super) fn encode(&mut self, next: Buffer, answered: u32) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        write(&mut bytes, &[answered as usize]);
        if self.shown.area != next.area || self.stamps.len() >= MOST_STAMPS {
            *self = Self::default();
            write(&mut bytes, &[RESET, next.area.width.into(), next.area.height.into()]);
        }
        let (mut at, mut written) = (0, 0);
        while let Some(cell) = next.content.get(at) {
            if self.shown.content.get(at) == Some(cell) {
                at += 1;
                continue;
            }
            if at > written {
                write(&mut bytes, &[SKIP, at - written]);
            }
            self.stamp(cell, &mut bytes);
            at += 1;
            let alike = next.content[at..].iter().take_while(|other| *other == cell).count();
            if alike > 1 {
                write(&mut bytes, &[REPEAT, alike]);
                at += alike;
            }
            written = at;
        }
        let is_news = written > 0 || answered != self.answered;
        (self.shown, self.answered) = (next, answered);
        is_news.then_some(bytes)
    }

    fn stamp(&mut self, cell: &Cell, bytes: &mut Vec<u8>) {
        if let Some(&number) = self.stamps.get(cell) {
            return write(bytes, &[number]);
        }
        self.stamps.insert(cell.clone(), FIRST_STAMP + self.stamps.len());
        write(bytes, &[DEFINE]);
        bytes.extend(rgb(cell.fg).unwrap_or(DEFAULT_TEXT));
        bytes.extend(rgb(cell.bg).unwrap_or(DEFAULT_BACKGROUND));
        let set = FLAGS.iter().zip(0..).filter(|pair| cell.modifier.contains(*pair.0));
        write(bytes, &[set.map(|pair| 1 << pair.1).sum(), cell.symbol().len()]);
        bytes.extend(cell.symbol().as_bytes());
    }
}

fn write(bytes: &mut Vec<u8>, numbers: &[usize]) {
    for mut number in numbers.iter().copied() {
        while number >= 0x80 {
            bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        bytes.push(number as u8);
    }
}

/// A player may ask for fewer colours, and then gets those of a terminal.
fn rgb(colour: Color) -> Option<[u8; 3]> {
    let index = match colour {
        Color::Rgb(red, green, blue) => return Some([red, green, blue]),
        Color::Indexed(index) => index,
        named => tickdelve_ui_term::SIXTEEN.iter().position(|&other| other == named)? as u8,
    };
    let step = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    Some(match index {
        0..8 => [1, 2, 4].map(|bit| if index & bit == 0 { 0 } else { 190 }),
        8..16 => [1, 2, 4].map(|bit| if index & bit == 0 { 100 } else { 255 }),
        16..232 => [36, 6, 1].map(|slot| step((index - 16) / slot % 6)),
        232.. => [8 + 10 * (index - 232); 3],
    })
}
