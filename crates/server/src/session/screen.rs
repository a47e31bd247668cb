//! A person, who gets the game's own screens.

use std::collections::VecDeque;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Style};
use ratatui::widgets::{Clear, Paragraph, Widget, Wrap};
use tickdelve_sim::View;
use tickdelve_ui::{Key, Request, Settings, Subject};
use tickdelve_ui_term::{Capabilities, Terminal, TerminalInput};

use super::replay::ReplaySession;
use super::{ClientMessage, Staleness};
use crate::db::repository::Profile;
use crate::link::{Frame, Outbox};

/// Room for a line of chat that is typed all at once. Any more are dropped.
const MOST_INPUTS: usize = 256;
/// A view without events can bring only a hint, and looking for one is costly.
const QUIET_CHANGES_BETWEEN_HINTS: u32 = 16;

pub(super) struct Screen {
    pub(super) terminal: Terminal,
    pub(super) outbox: Outbox<Frame>,
    size: Size,
    capabilities: Capabilities,
    inputs: VecDeque<TerminalInput>,
    answered: u32,
    /// The settings as they are in the database.
    stored: Settings,
    quiet_changes: u32,
    /// Drawn, with its speech, and not yet handed to the transport.
    picture: Option<(Buffer, Vec<String>)>,
    pub(super) replay_session: Option<Box<ReplaySession>>,
    /// Stays over the top of the screen.
    banner: Option<&'static str>,
    is_banner_new: bool,
}

impl Screen {
    pub(super) fn new(size: Size, capabilities: Capabilities, outbox: Outbox<Frame>) -> Self {
        let stored = Settings::default();
        let terminal = Terminal::served(stored.clone(), capabilities, false);
        let inputs = VecDeque::new();
        Self {
            terminal,
            outbox,
            size,
            capabilities,
            inputs,
            answered: 0,
            stored,
            quiet_changes: 0,
            picture: None,
            replay_session: None,
            banner: None,
            is_banner_new: false,
        }
    }

    pub(super) fn adopt(&mut self, profile: &Profile) {
        self.stored = profile.settings.clone();
        self.terminal =
            Terminal::served(self.stored.clone(), self.capabilities, profile.allows_watching);
    }

    pub(super) fn take_changed_settings(&mut self) -> Option<Settings> {
        (*self.terminal.settings() != self.stored).then(|| {
            self.stored = self.terminal.settings().clone();
            self.stored.clone()
        })
    }

    pub(super) fn receive(&mut self, message: ClientMessage, in_lobby: bool) -> Staleness {
        match message {
            ClientMessage::Input(input) if self.inputs.len() < MOST_INPUTS => {
                self.inputs.push_back(input)
            }
            ClientMessage::Input(_) => self.answered = self.answered.wrapping_add(1),
            ClientMessage::Resized(size) => {
                self.size = size;
                return Staleness::Urgent;
            }
            ClientMessage::Chat(chat_message) => {
                self.terminal.hear(&chat_message);
                return Staleness::Stale;
            }
            ClientMessage::OnlinePlayers(online_players) => {
                if self.terminal.set_online_players(online_players, in_lobby) {
                    return Staleness::Stale;
                }
            }
            ClientMessage::Muted(muted) => {
                self.terminal.set_muted(muted);
                return Staleness::Stale;
            }
            ClientMessage::Line(_) => {}
        }
        Staleness::Fresh
    }

    pub(super) fn replay(&mut self, recording: tickdelve_store::Recording) {
        self.replay_session = Some(Box::new(ReplaySession::new(
            recording,
            self.terminal.settings(),
            self.capabilities,
        )));
    }

    pub(super) fn has_input(&self) -> bool {
        !self.inputs.is_empty()
    }

    pub(super) fn take_input(&mut self, subject: Subject<'_>) -> Option<Request> {
        let input = self.inputs.pop_front()?;
        self.answered = self.answered.wrapping_add(1);
        let is_heeded =
            matches!(input, TerminalInput::Key(_) | TerminalInput::Paste(_) | TerminalInput::Late)
                || self.terminal.settings().uses_mouse();
        if let Some(replay_session) = self.replay_session.as_mut().filter(|_| is_heeded) {
            if replay_session.replay.handle(input).is_break() {
                self.replay_session = None;
            }
            return None;
        }
        if is_heeded { self.terminal.handle(subject, input) } else { None }
    }

    pub(super) fn take_request_to_leave(&mut self) -> Option<Request> {
        let input = self.inputs.pop_front()?;
        self.answered = self.answered.wrapping_add(1);
        match input {
            TerminalInput::Key(Key::Ctrl('c')) => Some(Request::Quit),
            TerminalInput::Key(Key::Esc) => Some(Request::Menu),
            _ => None,
        }
    }

    pub(super) fn observe(&mut self, view: View<'_>) {
        self.quiet_changes += 1;
        let is_quiet = view.is_shared() && view.events().is_empty();
        if !is_quiet || self.quiet_changes >= QUIET_CHANGES_BETWEEN_HINTS {
            self.quiet_changes = 0;
            self.terminal.observe(view);
        }
    }

    pub(super) fn draw(&mut self, subject: Subject<'_>) {
        let mut buffer = Buffer::empty(Rect::from((Position::ORIGIN, self.size)));
        match &mut self.replay_session {
            Some(replay_session) => replay_session.draw(&mut buffer),
            None => self.terminal.draw(subject, &mut buffer),
        }
        if let Some(banner) = self.banner {
            draw_banner(banner, &mut buffer);
        }
        self.picture = Some((buffer, self.terminal.take_drawn_speech()));
    }

    pub(super) fn set_banner(&mut self, banner: Option<&'static str>) {
        (self.banner, self.is_banner_new) = (banner, true);
    }

    pub(super) fn draw_banner_only(&mut self) {
        let mut buffer = Buffer::empty(Rect::from((Position::ORIGIN, self.size)));
        let text = format!("{} Esc goes to the lobby.", self.banner.unwrap_or_default());
        draw_banner(&text, &mut buffer);
        let is_new = std::mem::take(&mut self.is_banner_new);
        self.picture = Some((buffer, if is_new { vec![text] } else { Vec::new() }));
    }

    pub(super) fn hand_over(&mut self) {
        if let Some((buffer, speech)) = self.picture.take() {
            self.outbox.show(buffer, speech, self.answered);
        }
    }
}

fn draw_banner(text: &str, buffer: &mut Buffer) {
    let rows = (text.len() as u16).div_ceil(buffer.area.width.saturating_sub(8).max(1));
    let area = Rect { height: rows.min(buffer.area.height), ..buffer.area };
    Clear.render(area, buffer);
    let style = Style::new().fg(Color::Black).bg(Color::Yellow);
    Paragraph::new(text).style(style).centered().wrap(Wrap { trim: true }).render(area, buffer);
}
