//! From a terminal's bytes to inputs. Keypads come in more encodings than terminal libraries read.

use ratatui::layout::Position;
use tickdelve_worldgen::Dir;

use crate::{Input, Key};

const ESC: u8 = 0x1b;
/// No key is sent as more bytes than this.
const LONGEST_SEQUENCE: usize = 32;

#[derive(Default)]
pub struct Decoder {
    unfinished: Vec<u8>,
}

impl Decoder {
    /// Takes the bytes of one read. An escape that ends them is the Esc key.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Input> {
        self.unfinished.extend(bytes);
        let (mut inputs, mut used) = (Vec::new(), 0);
        while let Some((length, input)) = first(&self.unfinished[used..]) {
            inputs.extend(input);
            used += length;
        }
        self.unfinished.drain(..used);
        inputs
    }
}

/// The length of the first sequence, and its meaning if it has one. `None` if it is incomplete.
fn first(bytes: &[u8]) -> Option<(usize, Option<Input>)> {
    let (length, key) = match *bytes {
        [] | [ESC, b'O'] | [ESC, b'[', b'['] => return None,
        // A terminal that lacks the decimal encoding of clicks sends three bytes, each 32 too high.
        [ESC, b'[', b'M', ref rest @ ..] => {
            let numbers = rest.first_chunk::<3>()?.map(|byte| u16::from(byte.wrapping_sub(32)));
            return Some((6, mouse(&numbers)));
        }
        [ESC, b'[', b'[', last, ..] => {
            (4, (b'A'..=b'E').contains(&last).then(|| Key::Function(last - b'A' + 1)))
        }
        [ESC, kind @ (b'[' | b'O'), ref rest @ ..] => {
            let is_parameter = |byte: &&u8| (b'0'..=b'?').contains(byte);
            let count = rest.iter().take(LONGEST_SEQUENCE).take_while(is_parameter).count();
            return Some((count + 3, sequence(kind, &rest[..count], *rest.get(count)?)));
        }
        [ESC, ..] => (1, Some(Key::Esc)),
        [b'\r' | b'\n', ..] => (1, Some(Key::Enter)),
        [b'\t', ..] => (1, Some(Key::Tab)),
        [0x08 | 0x7f, ..] => (1, Some(Key::Backspace)),
        [code @ 1..=26, ..] => (1, Some(Key::Ctrl(char::from(b'a' + code - 1)))),
        _ => {
            let head = &bytes[..bytes.len().min(4)];
            match head.utf8_chunks().next()?.valid().chars().next() {
                Some(letter) => {
                    (letter.len_utf8(), (!letter.is_control()).then_some(Key::Char(letter)))
                }
                None => (str::from_utf8(head).err()?.error_len()?, None),
            }
        }
    };
    Some((length, key.map(Input::Key)))
}

fn sequence(kind: u8, parameters: &[u8], last: u8) -> Option<Input> {
    let parameters = str::from_utf8(parameters).ok()?;
    let numbers: Vec<u16> =
        parameters.trim_start_matches('<').split(';').filter_map(|n| n.parse().ok()).collect();
    if parameters.starts_with('<') {
        return mouse(&numbers).filter(|_| last == b'M');
    }
    if let (b'[', b'M', &[button, column, row]) = (kind, last, &numbers[..]) {
        // So is the button, from urxvt.
        return mouse(&[button.checked_sub(32)?, column, row]);
    }
    let modifier = numbers.get(usize::from(kind == b'[')).copied().unwrap_or(1);
    // rxvt marks Shift by the last byte, and the others by a parameter.
    let shifted = modifier.saturating_sub(1) & 1 == 1 || matches!(last, b'$' | b'a'..=b'd');
    let pad = |dir| if shifted { Key::ShiftPad(dir) } else { Key::Pad(dir) };
    Some(Input::Key(match (kind, last) {
        (_, b'A' | b'a') => pad(Dir::N),
        (_, b'B' | b'b') => pad(Dir::S),
        (_, b'C' | b'c') => pad(Dir::E),
        (_, b'D' | b'd') => pad(Dir::W),
        (_, b'H') => pad(Dir::NW),
        (_, b'F') => pad(Dir::SW),
        (_, b'E' | b'G') => Key::Char('5'),
        (_, b'P'..=b'S') => Key::Function(last - b'P' + 1),
        (b'O', b'M') => Key::Enter,
        // The application keypad sends its digits and signs 64 higher.
        (b'O', b'j'..=b'y') => Key::Char(char::from(last - 64)),
        (b'[', b'~' | b'$') => match *numbers.first()? {
            1 | 7 => pad(Dir::NW),
            4 | 8 => pad(Dir::SW),
            5 => pad(Dir::NE),
            6 => pad(Dir::SE),
            code @ 11..=15 => Key::Function(code as u8 - 10),
            code @ 17..=21 => Key::Function(code as u8 - 11),
            code @ 23..=24 => Key::Function(code as u8 - 12),
            _ => return None,
        },
        _ => return None,
    }))
}

fn mouse(numbers: &[u16]) -> Option<Input> {
    let &[button, column, row] = numbers else { return None };
    let at = Position::new(column.checked_sub(1)?, row.checked_sub(1)?);
    match button {
        0 => Some(Input::Click(at)),
        2 => Some(Input::RightClick(at)),
        64 => Some(Input::Wheel(-1)),
        65 => Some(Input::Wheel(1)),
        _ => None,
    }
}
