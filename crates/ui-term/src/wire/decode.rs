//! From a terminal's bytes to inputs. Keypads come in more encodings than terminal libraries read.

use std::time::Duration;

use ratatui::layout::Position;
use tickdelve_ui::Key;
use tickdelve_worldgen::Dir;

use crate::input::TerminalInput;

const ESC: u8 = 0x1b;
/// No key is sent as more bytes than this.
const LONGEST_SEQUENCE: usize = 32;
/// More bytes than any field holds, so a paste that is cut to this is still refused as too long.
const LONGEST_PASTE: usize = 4096;
/// A terminal sends a key's bytes together. After a longer gap, the next byte is another key.
const LONGEST_GAP_IN_KEY: Duration = Duration::from_millis(100);
/// More bytes than anyone types between two reads.
const SHORTEST_UNMARKED_PASTE: usize = 16;
const LONGEST_GAP_IN_PASTE: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Decoder {
    unfinished: Vec<u8>,
    /// The text so far, between the marks that a terminal puts around a paste.
    paste: Option<Vec<u8>>,
    /// The last read ended in an escape, which may have been the first byte of such a mark.
    ended_in_escape: bool,
    /// The terminal has not been asked to mark pastes.
    expects_no_marks: bool,
}

impl Decoder {
    /// Asks a terminal to mark what is pasted ("bracketed paste"), and to stop doing so.
    pub const MARK_PASTES: &str = "\x1b[?2004h";
    pub const UNMARK_PASTES: &str = "\x1b[?2004l";
    pub const PASTE_START: &str = "\x1b[200~";
    pub const PASTE_END: &str = "\x1b[201~";

    /// For a terminal that cannot be asked to mark pastes. A burst of text is taken as one.
    pub fn without_paste_marks() -> Self {
        Self { expects_no_marks: true, ..Self::default() }
    }

    /// Takes the bytes of one read. An escape that ends them is the Esc key.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<TerminalInput> {
        let (start, end) = (Self::PASTE_START.as_bytes(), Self::PASTE_END.as_bytes());
        if self.ended_in_escape && bytes.starts_with(&start[1..]) {
            self.unfinished.push(ESC);
        }
        if self.expects_no_marks && bytes.len() >= SHORTEST_UNMARKED_PASTE && bytes[0] != ESC {
            self.paste.get_or_insert_default();
        }
        self.unfinished.extend(bytes);
        let (mut inputs, mut used) = (Vec::new(), 0);
        while let rest @ [byte, ..] = &self.unfinished[used..] {
            match &mut self.paste {
                Some(text) if rest.starts_with(end) => {
                    inputs.push(pasted(text));
                    self.paste = None;
                    used += end.len();
                }
                Some(_) if end.starts_with(rest) => break,
                Some(text) => {
                    if text.len() < LONGEST_PASTE {
                        text.push(*byte);
                    }
                    used += 1;
                }
                None if rest.starts_with(start) => {
                    self.paste = Some(Vec::new());
                    used += start.len();
                }
                None => {
                    let Some((length, input)) = first(rest) else { break };
                    inputs.extend(input);
                    used += length;
                }
            }
        }
        self.unfinished.drain(..used);
        self.ended_in_escape = self.unfinished.is_empty() && bytes.last() == Some(&ESC);
        inputs
    }

    pub fn is_in_paste(&self) -> bool {
        self.paste.is_some()
    }

    /// While something is unfinished: how long to wait for more before calling [`Self::flush`].
    pub fn timeout(&self) -> Option<Duration> {
        match (&self.paste, &self.unfinished[..]) {
            (None, []) => None,
            (Some(_), _) if !self.expects_no_marks => Some(LONGEST_GAP_IN_PASTE),
            _ => Some(LONGEST_GAP_IN_KEY),
        }
    }

    /// Stops waiting for the rest. Only the first two bytes of a sequence can have been typed.
    pub fn flush(&mut self) -> Vec<TerminalInput> {
        let unfinished = std::mem::take(&mut self.unfinished);
        match (self.paste.take(), &unfinished[..]) {
            (Some(text), _) => vec![pasted(&text)],
            (None, &[ESC, letter]) => {
                vec![TerminalInput::Key(Key::Esc), TerminalInput::Key(Key::Char(letter.into()))]
            }
            (None, _) => Vec::new(),
        }
    }
}

fn pasted(text: &[u8]) -> TerminalInput {
    TerminalInput::Paste(String::from_utf8_lossy(text).into_owned())
}

/// The length of the first sequence, and its meaning if it has one. `None` if it is incomplete.
fn first(bytes: &[u8]) -> Option<(usize, Option<TerminalInput>)> {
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
            return Some(match *rest.get(count)? {
                last @ b' '..=b'~' => (count + 3, sequence(kind, &rest[..count], last)),
                // No sequence ends so. This one was cut short, and another key follows.
                _ => (count + 2, None),
            });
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
    Some((length, key.map(TerminalInput::Key)))
}

fn sequence(kind: u8, parameters: &[u8], last: u8) -> Option<TerminalInput> {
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
    let has_control = modifier.saturating_sub(1) & 4 == 4;
    let pad = if shifted {
        Key::ShiftPad
    } else if has_control {
        Key::CtrlPad
    } else {
        Key::Pad
    };
    Some(TerminalInput::Key(match (kind, last) {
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

fn mouse(numbers: &[u16]) -> Option<TerminalInput> {
    let &[button, column, row] = numbers else { return None };
    let at = Position::new(column.checked_sub(1)?, row.checked_sub(1)?);
    match button {
        0 => Some(TerminalInput::Click(at)),
        2 => Some(TerminalInput::RightClick(at)),
        64 => Some(TerminalInput::Wheel(-1)),
        65 => Some(TerminalInput::Wheel(1)),
        _ => None,
    }
}
