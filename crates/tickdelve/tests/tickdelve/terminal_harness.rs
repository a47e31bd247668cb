//! Sits at the real binary, through a pseudo-terminal.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::sandbox::{BINARY, Sandbox};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) struct TestTerminal {
    pub(crate) child: Box<dyn Child + Send + Sync>,
    pub(crate) master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    terminal: vt100::Parser,
    /// Every byte so far.
    pub(crate) transcript: Vec<u8>,
    modes_before: String,
}

pub(crate) fn size((cols, rows): (u16, u16)) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

pub(crate) fn emulator((columns, rows): (u16, u16)) -> vt100::Parser {
    vt100::Parser::new(cells(rows), cells(columns), 0)
}

fn cells(count: u16) -> NonZeroU16 {
    count.try_into().unwrap()
}

pub(crate) fn command(sandbox: &Sandbox, args: &str) -> CommandBuilder {
    let mut command = CommandBuilder::new(BINARY);
    command.args(args.split_whitespace());
    command.cwd(sandbox.path(""));
    command.env_clear();
    command.env("TICKDELVE_DATA_DIR", sandbox.data_dir());
    command.env("TERM", "xterm-256color");
    command.env("LANG", "C.UTF-8");
    command
}

impl TestTerminal {
    pub(crate) fn new(sandbox: &Sandbox, args: &str) -> Self {
        Self::with(command(sandbox, args), (80, 24))
    }

    pub(crate) fn with(command: CommandBuilder, window: (u16, u16)) -> Self {
        let pair = native_pty_system().openpty(size(window)).unwrap();
        let modes_before = format!("{:?}", pair.master.get_termios());
        let child = pair.slave.spawn_command(command).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = channel();
        std::thread::spawn(move || {
            let mut bytes = [0; 1 << 14];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                sender.send(bytes[..count].to_vec()).ok()?;
            }
            Some(())
        });
        Self {
            child,
            keyboard: pair.master.take_writer().unwrap(),
            master: pair.master,
            output,
            terminal: emulator(window),
            transcript: Vec::new(),
            modes_before,
        }
    }

    pub(crate) fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// As a terminal does, it marks the text only if it has been asked to.
    pub(crate) fn paste(&mut self, text: &str) -> &mut Self {
        match self.terminal.screen().bracketed_paste() {
            true => self.press(&format!("\x1b[200~{text}\x1b[201~")),
            false => self.press(text),
        }
    }

    pub(crate) fn resize(&mut self, window: (u16, u16)) -> &mut Self {
        self.terminal.screen_mut().set_size(cells(window.1), cells(window.0));
        self.master.resize(size(window)).unwrap();
        self
    }

    pub(crate) fn screen(&self) -> String {
        self.terminal.screen().rows(0, u16::MAX).collect::<Vec<_>>().join("\n")
    }

    /// False if nothing came.
    fn read(&mut self, limit: Duration) -> bool {
        let Ok(bytes) = self.output.recv_timeout(limit) else { return false };
        self.terminal.process(&bytes);
        self.transcript.extend(bytes);
        true
    }

    #[track_caller]
    pub(crate) fn sees(&mut self, words: &str) -> &mut Self {
        while !self.screen().contains(words) {
            assert!(self.read(PATIENCE), "no {words:?} in\n{}", self.screen());
        }
        self
    }

    /// Goes round `keys`, each once the screen has come to rest, until `words` are on it.
    #[track_caller]
    pub(crate) fn plays_until(&mut self, keys: &str, words: &str) -> &mut Self {
        let start = Instant::now();
        for key in keys.chars().cycle() {
            while self.read(Duration::from_millis(15)) {}
            if self.screen().contains(words) {
                break;
            }
            assert!(start.elapsed() < PATIENCE, "no {words:?} in\n{}", self.screen());
            self.press(&key.to_string());
        }
        self
    }

    /// Waits for the end, asserts that the terminal is as it was, and returns the exit status.
    #[track_caller]
    pub(crate) fn leaves(&mut self) -> u32 {
        while self.read(PATIENCE) {}
        let status = exit_status(&mut *self.child);
        let screen = self.terminal.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert!(!screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.master.get_termios()), self.modes_before);
        status
    }
}

impl Drop for TestTerminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}

#[track_caller]
pub(crate) fn exit_status(child: &mut dyn Child) -> u32 {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        match child.try_wait().unwrap() {
            Some(status) => return status.exit_code(),
            None => std::thread::sleep(Duration::from_millis(10)),
        }
    }
    child.kill().unwrap();
    panic!("the game did not exit");
}
