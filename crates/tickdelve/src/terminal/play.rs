//! The local game, in this terminal.

use std::ops::{Deref, DerefMut};

use anyhow::Result;
use tickdelve_ui::{Client, Settings, Subject};
use tickdelve_ui_term::{Capabilities, Terminal};

use super::capabilities;
use super::console::Console;
use super::requests::next_request;
use crate::local::{FrontEnd, Waited};

pub(crate) struct TerminalFrontEnd {
    terminal: Terminal,
    console: Console,
    /// It writes lines of text, and no screens.
    plain: bool,
}

impl TerminalFrontEnd {
    pub(crate) fn open(settings: Settings, plain: bool) -> Result<Self> {
        let plain = plain || settings.asks_for_speech();
        let console = if plain { Console::open_plain() } else { Console::open() }?;
        Ok(Self {
            terminal: Terminal::new(settings, Capabilities { plain, ..capabilities::detect() }),
            console,
            plain,
        })
    }
}

impl Deref for TerminalFrontEnd {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.terminal
    }
}

impl DerefMut for TerminalFrontEnd {
    fn deref_mut(&mut self) -> &mut Client {
        &mut self.terminal
    }
}

impl FrontEnd for TerminalFrontEnd {
    fn replay(&mut self, recording: tickdelve_store::Recording) {
        if self.plain {
            return self.terminal.report(
                "a replay is a moving picture; the morgue file tells the game in words".to_owned(),
            );
        }
        super::replay::show(&mut self.console, self.terminal.settings(), recording, 0);
    }

    fn wait(&mut self, subject: Subject<'_>, patience: Option<std::time::Duration>) -> Waited {
        next_request(&mut self.terminal, &mut self.console, subject, self.plain, patience)
            .map_or(Waited::Nothing, Waited::Request)
    }
}
