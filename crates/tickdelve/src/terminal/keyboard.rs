//! Reads keys and clicks on a thread of its own, so that a blocked read never holds up a signal.

use std::io::{ErrorKind, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::Position;
use tickdelve_ui::Key;
use tickdelve_ui_term::{Decoder, TerminalInput};
use tickdelve_worldgen::Dir;

const MOST_WAITING: usize = 256;

/// The channel closes when the terminal does.
pub(super) fn listen(decoder: Decoder) -> Receiver<TerminalInput> {
    let (sender, receiver) = sync_channel(MOST_WAITING);
    std::thread::spawn(move || {
        if cfg!(windows) { read_events(&sender) } else { read_bytes(&sender, decoder) }
    });
    receiver
}

/// crossterm's own reader drops the application keypad, and spins once the terminal is gone.
fn read_bytes(sender: &SyncSender<TerminalInput>, mut decoder: Decoder) -> Option<()> {
    // Standard input cannot be read with a timeout, but a channel can.
    let (chunk_sender, chunks) = sync_channel(1);
    std::thread::spawn(move || read_chunks(&chunk_sender));
    loop {
        let inputs = match chunks.recv_timeout(decoder.timeout().unwrap_or(Duration::MAX)) {
            Ok(bytes) => decoder.feed(&bytes),
            Err(RecvTimeoutError::Timeout) => decoder.flush(),
            Err(RecvTimeoutError::Disconnected) => return None,
        };
        inputs.into_iter().try_for_each(|input| sender.send(input)).ok()?;
    }
}

fn read_chunks(sender: &SyncSender<Vec<u8>>) -> Option<()> {
    let mut bytes = [0; 4096];
    loop {
        let count = match std::io::stdin().read(&mut bytes) {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            read => read.ok().filter(|&count| count > 0)?,
        };
        sender.send(bytes[..count].to_vec()).ok()?;
    }
}

/// The Windows console gives events, not bytes.
fn read_events(sender: &SyncSender<TerminalInput>) -> Option<()> {
    loop {
        let input = match event::read().ok()? {
            Event::Key(event) if !event.is_release() => key(event).map(TerminalInput::Key),
            Event::Mouse(event) => {
                let at = Position::new(event.column, event.row);
                match event.kind {
                    MouseEventKind::Down(MouseButton::Left) => Some(TerminalInput::Click(at)),
                    MouseEventKind::Down(MouseButton::Right) => Some(TerminalInput::RightClick(at)),
                    MouseEventKind::ScrollUp => Some(TerminalInput::Wheel(-1)),
                    MouseEventKind::ScrollDown => Some(TerminalInput::Wheel(1)),
                    _ => None,
                }
            }
            _ => None,
        };
        input.map_or(Ok(()), |input| sender.send(input)).ok()?;
    }
}

fn key(event: KeyEvent) -> Option<Key> {
    let pad = |dir| match event.modifiers {
        KeyModifiers::SHIFT => Key::ShiftPad(dir),
        KeyModifiers::CONTROL => Key::CtrlPad(dir),
        _ => Key::Pad(dir),
    };
    Some(match event.code {
        KeyCode::Char(letter) if event.modifiers == KeyModifiers::CONTROL => Key::Ctrl(letter),
        KeyCode::Char(letter) => Key::Char(letter),
        KeyCode::Up => pad(Dir::N),
        KeyCode::PageUp => pad(Dir::NE),
        KeyCode::Right => pad(Dir::E),
        KeyCode::PageDown => pad(Dir::SE),
        KeyCode::Down => pad(Dir::S),
        KeyCode::End => pad(Dir::SW),
        KeyCode::Left => pad(Dir::W),
        KeyCode::Home => pad(Dir::NW),
        KeyCode::F(number) => Key::Function(number),
        KeyCode::Enter => Key::Enter,
        KeyCode::Tab => Key::Tab,
        KeyCode::Esc => Key::Esc,
        KeyCode::Backspace => Key::Backspace,
        _ => return None,
    })
}
