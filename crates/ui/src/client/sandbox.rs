//! What the screens do differently in the sandbox.

use crate::client::Client;
use crate::dialog::page::GamePage;
use crate::key::Key;
use crate::text::Ink;

pub(super) const SANDBOX_KEY: Key = Key::Char('~');

impl Client {
    /// From now on one key opens the sandbox's dialog.
    pub fn enable_sandbox(&mut self) {
        self.is_sandbox = true;
        self.tell(&format!("This is the sandbox, and nothing is saved. {SANDBOX_KEY} makes, sets and undoes things."));
    }

    pub fn open_sandbox_dialog(&mut self) {
        self.show_only(GamePage::Sandbox.into());
    }

    pub fn tell(&mut self, message: &str) {
        self.play.log.remark(message, Ink::Accent);
    }

    /// For when the game has been put back, or its rules have changed. Only the messages are kept,
    /// since all else may name what is no longer there.
    pub fn restart_screens(&mut self) {
        let log = std::mem::take(&mut self.play.log);
        self.leave();
        self.play.log = log;
    }
}
