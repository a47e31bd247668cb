//! The terminal while the game has it. However the game ends, it is given back as it was.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::style::{Attribute, Print, SetAttribute};
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use tickdelve_ui::Key;
use tickdelve_ui_term::{Decoder, Encoder, TerminalInput};

use super::keyboard;

/// How often a wait for a key looks up to see about signals and the size of the window.
const GLANCE: Duration = Duration::from_millis(100);
/// For a terminal that does not know its size.
const USUAL_SIZE: (u16, u16) = (80, 24);
const LARGEST_SIZE: (u16, u16) = (1000, 500);
const REDRAW: Key = Key::Ctrl('l');

/// The game has the alternate screen. A panic has to know, wherever it comes from.
static HAS_SCREEN: AtomicBool = AtomicBool::new(false);
static MARKS_PASTES: AtomicBool = AtomicBool::new(false);

pub(super) enum Wake {
    Input(TerminalInput),
    TimeUp,
    /// The terminal has gone, or the process has been told to end.
    Closed,
}

pub(super) struct Console {
    inputs: Receiver<TerminalInput>,
    closing: Arc<AtomicBool>,
    encoder: Encoder,
    area: Rect,
    mouse: bool,
}

impl Console {
    /// For lines of text alone. Keys may come from a pipe, and their end is then the end of the game.
    pub(super) fn open_plain() -> Result<Self> {
        let closing = watch_for_signals()?;
        if io::stdin().is_terminal() {
            terminal::enable_raw_mode().context("cannot read single keys from the terminal")?;
        }
        Ok(Self::new(closing))
    }

    fn new(closing: Arc<AtomicBool>) -> Self {
        Self {
            inputs: keyboard::listen(prepare_for_pastes()),
            closing,
            encoder: Encoder::default(),
            area: window(),
            mouse: false,
        }
    }

    pub(super) fn say(&mut self, lines: &[String]) {
        let end = if terminal::is_raw_mode_enabled().unwrap_or(false) { "\r\n" } else { "\n" };
        let text: String = lines.iter().flat_map(|line| [line, end]).collect();
        if self.write(false, &text).is_err() {
            self.closing.store(true, Ordering::Relaxed);
        }
    }

    pub(super) fn open() -> Result<Self> {
        if !is_terminal() {
            bail!(
                "this needs a terminal for both input and output; for scripts, see `tickdelve --help`"
            );
        }
        if is_dumb() {
            bail!(
                "this needs a terminal that can move its cursor, and TERM is `dumb`; try --plain"
            );
        }
        let closing = watch_for_signals()?;
        terminal::enable_raw_mode().context("cannot take over the terminal")?;
        let console = Self::new(closing);
        HAS_SCREEN.store(true, Ordering::Relaxed);
        execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, cursor::Hide)?;
        Ok(console)
    }

    pub(super) fn show(&mut self, mouse: bool, draw: impl FnOnce(&mut Buffer)) {
        self.area = window();
        let mut buffer = Buffer::empty(self.area);
        draw(&mut buffer);
        let codes = self.encoder.encode(buffer);
        if self.write(mouse, &codes).is_err() {
            self.closing.store(true, Ordering::Relaxed);
        }
    }

    fn write(&mut self, mouse: bool, codes: &str) -> io::Result<()> {
        let mut out = io::stdout().lock();
        match (std::mem::replace(&mut self.mouse, mouse), mouse) {
            (false, true) => execute!(out, EnableMouseCapture)?,
            (true, false) => execute!(out, DisableMouseCapture)?,
            _ => {}
        }
        out.write_all(codes.as_bytes())?;
        out.flush()
    }

    /// Without a `limit`, for as long as it takes.
    pub(super) fn wait(&mut self, limit: Option<Duration>) -> Wake {
        let start = Instant::now();
        while !self.closing.load(Ordering::Relaxed) {
            let left = limit.map_or(Duration::MAX, |limit| limit.saturating_sub(start.elapsed()));
            match self.inputs.recv_timeout(left.min(GLANCE)) {
                Ok(TerminalInput::Key(REDRAW)) => {
                    self.encoder.forget();
                    return Wake::Input(TerminalInput::Resize);
                }
                Ok(input) => return Wake::Input(input),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) if left <= GLANCE => return Wake::TimeUp,
                Err(_) if window() != self.area => return Wake::Input(TerminalInput::Resize),
                Err(_) => {}
            }
        }
        Wake::Closed
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        restore();
    }
}

fn is_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

fn is_dumb() -> bool {
    std::env::var("TERM").is_ok_and(|term| term == "dumb")
}

/// A dumb terminal would print the request to mark pastes, and the Windows console passes on no marks.
fn prepare_for_pastes() -> Decoder {
    if cfg!(unix) && is_terminal() && !is_dumb() {
        MARKS_PASTES.store(true, Ordering::Relaxed);
        let _ = execute!(io::stdout(), Print(Decoder::MARK_PASTES));
        return Decoder::default();
    }
    // What comes through a pipe is keys, however many come at once.
    if io::stdin().is_terminal() { Decoder::without_paste_marks() } else { Decoder::default() }
}

/// The flag is set when the process is told to end.
fn watch_for_signals() -> Result<Arc<AtomicBool>> {
    let closing = crate::local::watch_for_ending()?;
    // Before the message is printed, or it would vanish with the game's screen.
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        report_panic(panic);
    }));
    Ok(closing)
}

fn window() -> Rect {
    let known = terminal::size().ok().filter(|&(width, height)| width > 0 && height > 0);
    let (width, height) = known.unwrap_or(USUAL_SIZE);
    Rect::new(0, 0, width.min(LARGEST_SIZE.0), height.min(LARGEST_SIZE.1))
}

/// Failures are ignored: they mean that there is no terminal left to restore.
fn restore() {
    if MARKS_PASTES.swap(false, Ordering::Relaxed) {
        let _ = execute!(io::stdout(), Print(Decoder::UNMARK_PASTES));
    }
    if HAS_SCREEN.swap(false, Ordering::Relaxed) {
        let _ = execute!(io::stdout(), DisableMouseCapture);
        let _ = execute!(
            io::stdout(),
            SetAttribute(Attribute::Reset),
            EnableLineWrap,
            cursor::Show,
            LeaveAlternateScreen
        );
    }
    let _ = terminal::disable_raw_mode();
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    const AS_CHILD: &str = "TICKDELVE_TEST_PANIC";

    /// Nothing makes the game panic on demand, so this runs itself again in a pseudo-terminal.
    #[test]
    fn a_panic_gives_the_terminal_back_before_its_message() {
        if std::env::var_os(AS_CHILD).is_some() {
            let _console = super::Console::open().unwrap();
            panic!("on purpose");
        }
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes = pair.master.get_termios();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["--nocapture", "a_panic_gives_the_terminal_back"]);
        command.env(AS_CHILD, "1");
        command.env("TERM", "xterm");
        let mut child = pair.slave.spawn_command(command).unwrap();
        drop(pair.slave);
        let mut output = String::new();
        pair.master.try_clone_reader().unwrap().read_to_string(&mut output).unwrap();
        assert!(!child.wait().unwrap().success());
        let (_, after_restoring) = output.split_once("\x1b[?1049l").unwrap();
        assert!(after_restoring.contains("on purpose"), "{output}");
        assert_eq!(pair.master.get_termios(), modes);
    }
}
