//! A person, who gets the game's own screens.

use std::collections::VecDeque;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Style};
use ratatui::widgets::{Clear, Paragraph, Widget, Wrap};
use tickdelve_sim::View;
use tickdelve_ui::{Capabilities, Client, Input, Key, Request, Settings, Subject};

use super::viewing::Viewing;
use super::{Staleness, Tiding};
use crate::hall::storage::Profile;
use crate::link::{Frame, Outbox};

/// Room for a line of chat that is typed all at once. Any more are dropped.
const MOST_INPUTS: usize = 256;
/// A view without events can bring only a hint, and looking for one is costly.
const QUIET_CHANGES_BETWEEN_HINTS: u32 = 16;

pub(super) struct Screen {
    pub(super) client: Client,
    pub(super) outbox: Outbox<Frame>,
    size: Size,
    capabilities: Capabilities,
    inputs: VecDeque<Input>,
    answered: u32,
    /// The settings as they are in the database.
    stored: Settings,
    quiet_changes: u32,
    /// Drawn, with its speech, and not yet handed to the door.
    picture: Option<(Buffer, Vec<String>)>,
    pub(super) viewing: Option<Box<Viewing>>,
    /// Stays over the top of the screen.
    banner: Option<&'static str>,
    is_banner_new: bool,
}

impl Screen {
    pub(super) fn new(size: Size, capabilities: Capabilities, outbox: Outbox<Frame>) -> Self {
        let stored = Settings::default();
        let client = Client::served(stored.clone(), capabilities, false);
        let inputs = VecDeque::new();
        Self {
            client,
            outbox,
            size,
            capabilities,
            inputs,
            answered: 0,
            stored,
            quiet_changes: 0,
            picture: None,
            viewing: None,
            banner: None,
            is_banner_new: false,
        }
    }

    pub(super) fn adopt(&mut self, profile: &Profile) {
        self.stored = profile.settings.clone();
        self.client =
            Client::served(self.stored.clone(), self.capabilities, profile.allows_watching);
    }

    pub(super) fn take_changed_settings(&mut self) -> Option<Settings> {
        (*self.client.settings() != self.stored).then(|| {
            self.stored = self.client.settings().clone();
            self.stored.clone()
        })
    }

    pub(super) fn receive(&mut self, tiding: Tiding, in_lobby: bool) -> Staleness {
        match tiding {
            Tiding::Input(input) if self.inputs.len() < MOST_INPUTS => self.inputs.push_back(input),
            Tiding::Input(_) => self.answered = self.answered.wrapping_add(1),
            Tiding::Resized(size) => {
                self.size = size;
                return Staleness::Urgent;
            }
            Tiding::Said(said) => {
                self.client.hear(&said);
                return Staleness::Stale;
            }
            Tiding::Company(company) => {
                if self.client.see_company(company, in_lobby) {
                    return Staleness::Stale;
                }
            }
            Tiding::Muted(muted) => {
                self.client.see_muted(muted);
                return Staleness::Stale;
            }
            Tiding::Line(_) => {}
        }
        Staleness::Fresh
    }

    pub(super) fn replay(&mut self, recording: tickdelve_store::Recording) {
        self.viewing =
            Some(Box::new(Viewing::new(recording, self.client.settings(), self.capabilities)));
    }

    pub(super) fn has_input(&self) -> bool {
        !self.inputs.is_empty()
    }

    pub(super) fn take_input(&mut self, subject: Subject<'_>) -> Option<Request> {
        let input = self.inputs.pop_front()?;
        self.answered = self.answered.wrapping_add(1);
        let is_heeded = matches!(input, Input::Key(_) | Input::Paste(_) | Input::Late)
            || self.client.settings().uses_mouse();
        if let Some(viewing) = self.viewing.as_mut().filter(|_| is_heeded) {
            if viewing.replay.handle(input).is_break() {
                self.viewing = None;
            }
            return None;
        }
        is_heeded.then(|| self.client.handle(subject, input))?
    }

    pub(super) fn take_request_to_leave(&mut self) -> Option<Request> {
        let input = self.inputs.pop_front()?;
        self.answered = self.answered.wrapping_add(1);
        match input {
            Input::Key(Key::Ctrl('c')) => Some(Request::Quit),
            Input::Key(Key::Esc) => Some(Request::Menu),
            _ => None,
        }
    }

    pub(super) fn observe(&mut self, view: View<'_>) {
        self.quiet_changes += 1;
        let is_quiet = view.is_shared() && view.events().is_empty();
        if !is_quiet || self.quiet_changes >= QUIET_CHANGES_BETWEEN_HINTS {
            self.quiet_changes = 0;
            self.client.observe(view);
        }
    }

    pub(super) fn draw(&mut self, subject: Subject<'_>) {
        let mut buffer = Buffer::empty(Rect::from((Position::ORIGIN, self.size)));
        match &mut self.viewing {
            Some(viewing) => viewing.draw(&mut buffer),
            None => self.client.draw(subject, &mut buffer),
        }
        if let Some(banner) = self.banner {
            draw_banner(banner, &mut buffer);
        }
        self.picture = Some((buffer, self.client.take_speech(subject)));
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
