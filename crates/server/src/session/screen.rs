//! A person, who gets the game's own screens.

use std::collections::VecDeque;

use tickdelve_sim::View;
use tickdelve_ui::{Input, Key, Request, Settings, Subject};

use super::display::{Display, ScreenInput};
use super::{ClientMessage, Staleness};
use crate::db::repository::Profile;

/// Room for a line of chat that is typed all at once. Any more are dropped.
const MOST_INPUTS: usize = 256;
/// A view without events can bring only a hint, and looking for one is costly.
const QUIET_CHANGES_BETWEEN_HINTS: u32 = 16;

pub(super) struct Screen {
    pub(super) display: Display,
    inputs: VecDeque<ScreenInput>,
    /// How many inputs the screen reflects, so that a page can time an answer.
    answered: u32,
    /// The settings as they are in the database.
    stored: Settings,
    quiet_changes: u32,
    /// Stays over the top of the screen.
    banner: Option<&'static str>,
    is_banner_new: bool,
}

impl Screen {
    pub(super) fn new(display: Display) -> Self {
        Self {
            display,
            inputs: VecDeque::new(),
            answered: 0,
            stored: Settings::default(),
            quiet_changes: 0,
            banner: None,
            is_banner_new: false,
        }
    }

    pub(super) fn adopt(&mut self, profile: &Profile) {
        self.stored = profile.settings.clone();
        self.display.adopt(self.stored.clone(), profile.allows_watching);
    }

    pub(super) fn take_changed_settings(&mut self) -> Option<Settings> {
        (*self.display.settings() != self.stored).then(|| {
            self.stored = self.display.settings().clone();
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
                self.display.resize(size);
                return Staleness::Urgent;
            }
            ClientMessage::Reloaded => {
                self.display.forget();
                self.inputs.clear();
                self.answered = 0;
                return Staleness::Urgent;
            }
            ClientMessage::DistantParty(members) => {
                if self.display.set_distant_party(members) {
                    return Staleness::Stale;
                }
            }
            ClientMessage::Chat(chat_message) => {
                self.display.hear(&chat_message);
                return Staleness::Stale;
            }
            ClientMessage::OnlinePlayers(online_players) => {
                if self.display.set_online_players(online_players, in_lobby) {
                    return Staleness::Stale;
                }
            }
            ClientMessage::Muted(muted) => {
                self.display.set_muted(muted);
                return Staleness::Stale;
            }
            ClientMessage::Line(_) => {}
        }
        Staleness::Fresh
    }

    pub(super) fn has_input(&self) -> bool {
        !self.inputs.is_empty()
    }

    pub(super) fn take_input(&mut self, subject: Subject<'_>) -> Option<Request> {
        let input = self.inputs.pop_front()?;
        self.answered = self.answered.wrapping_add(1);
        self.display.handle(subject, input)
    }

    pub(super) fn take_request_to_leave(&mut self) -> Option<Request> {
        let input = self.inputs.pop_front()?;
        self.answered = self.answered.wrapping_add(1);
        match input.into_page_input()?.input {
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
            self.display.observe(view);
        }
    }

    pub(super) fn draw(&mut self, subject: Subject<'_>) {
        self.display.draw(Some(subject), self.banner, self.answered);
    }

    pub(super) fn set_banner(&mut self, banner: Option<&'static str>) {
        (self.banner, self.is_banner_new) = (banner, true);
    }

    pub(super) fn draw_banner_only(&mut self) {
        let text = format!("{} Esc goes to the lobby.", self.banner.unwrap_or_default());
        self.display.draw(None, Some(&text), self.answered);
        if std::mem::take(&mut self.is_banner_new) {
            self.display.say(text);
        }
    }

    pub(super) fn hand_over(&mut self) {
        self.display.hand_over(self.answered);
    }
}
