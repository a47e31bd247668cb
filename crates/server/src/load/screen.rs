//! Reads the browser transport's updates into a grid, as `web/cells.js` does.

use crate::net::cells::{DEFINE, FIRST_STAMP, REPEAT, RESET, SKIP};

/// Two RGB colours.
const COLOUR_BYTES: usize = 6;

#[derive(Default)]
pub(super) struct Screen {
    pub(super) answered: usize,
    /// The number of each cell's stamp, and the symbol of each stamp.
    cells: Vec<usize>,
    symbols: Vec<String>,
}

impl Screen {
    /// `None` if the message is malformed.
    pub(super) fn update(&mut self, mut bytes: &[u8]) -> Option<()> {
        let (bytes, mut at, mut stamp) = (&mut bytes, 0, 0);
        self.answered = number(bytes)?;
        while !bytes.is_empty() {
            let count = match number(bytes)? {
                RESET => {
                    (self.cells, self.symbols) =
                        (vec![0; number(bytes)? * number(bytes)?], Vec::new());
                    0
                }
                SKIP => {
                    at += number(bytes)?;
                    0
                }
                REPEAT => number(bytes)?,
                DEFINE => {
                    bytes.split_off(..COLOUR_BYTES)?;
                    let (_flags, length) = (number(bytes)?, number(bytes)?);
                    stamp = self.symbols.len();
                    self.symbols.push(str::from_utf8(bytes.split_off(..length)?).ok()?.to_owned());
                    1
                }
                known => {
                    stamp = known - FIRST_STAMP;
                    1
                }
            };
            self.cells.get_mut(at..at + count)?.fill(stamp);
            at += count;
        }
        Some(())
    }

    pub(super) fn shows(&self, words: &str) -> bool {
        let symbols = self.cells.iter().filter_map(|&stamp| self.symbols.get(stamp));
        symbols.map(String::as_str).collect::<String>().contains(words)
    }
}

fn number(bytes: &mut &[u8]) -> Option<usize> {
    let last = bytes.iter().position(|byte| byte & 0x80 == 0)?;
    let digits = bytes.split_off(..=last)?;
    Some(digits.iter().rev().fold(0, |number, digit| number << 7 | usize::from(digit & 0x7f)))
}
