//! The screen that a game is played on.

mod controls;
mod cursor;
mod flash;
mod hints;
mod log;
pub(crate) mod map;
mod panel;
mod question;
pub(crate) mod review;
mod screen;
mod speech;
pub(crate) mod strip;
mod survey;

use ratatui::layout::Rect;
use tickdelve_rules::grammar::counted;
use tickdelve_rules::grammar::{indefinite, printable};
use tickdelve_sim::{ActorId, Command, Event, Message, Refusal, View, Who, narrate};
use tickdelve_worldgen::Pos;

use crate::paint::ink;
use crate::settings::Preference;
use crate::topics::{Errand, GameTopic};
use crate::{Ending, Key, Settings};
use cursor::Cursor;
use flash::Flashes;
pub(crate) use log::Log;
use map::Camera;
pub(crate) use panel::{afflictions, demeanour, stars, who};
use question::Question;
pub(crate) use survey::Survey;

#[derive(Default)]
pub(crate) struct Play {
    pub(crate) log: Log,
    pub(crate) flashes: Flashes,
    pub(crate) ending: Option<Ending>,
    pub(crate) review: review::Review,
    told: speech::Told,
    camera: Camera,
    cursor: Option<Cursor>,
    question: Option<Question>,
    /// The last command that took time, and whom it was aimed at.
    to_repeat: Option<(Command, Option<ActorId>)>,
    pub(crate) last_key: Option<Key>,
    /// The player has stepped into a shop, which opens once they stand still.
    browsing: bool,
    /// Where each creature was last listed, for clicks.
    listed: Vec<(Rect, Pos)>,
}

impl Play {
    pub(crate) fn greet(&mut self, view: View<'_>, earlier: &[Message]) {
        earlier.iter().for_each(|message| {
            self.log.add(&printable(&message.text), ink::of_mood(message.mood))
        });
        self.log.turn_over();
        let goal = view.prize().map(|prize| &view.rules()[prize].name);
        let greeting = match goal.filter(|_| view.tally().actions == 0) {
            Some(prize) => format!("You are {}, come for the {prize}.", indefinite(&who(view))),
            None => format!("Welcome back, {}.", who(view)),
        };
        self.log.add(&greeting, ink::BRASS);
    }

    /// True once for each visit.
    pub(crate) fn has_entered_shop(&mut self, view: View<'_>) -> bool {
        !view.is_busy() && std::mem::take(&mut self.browsing) && view.wares().next().is_some()
    }

    /// The list to choose from, when an unknown item has just turned out to need another.
    pub(crate) fn ask_for_item(&mut self, view: View<'_>) -> Option<GameTopic> {
        if !view.events().iter().any(|event| matches!(event, Event::Kept)) {
            return None;
        }
        let command = Command::use_item(view.awaiting_item()?);
        match view.check(&command).err()? {
            Refusal::NeedsItem(letters) => {
                Some(GameTopic::Pack(Errand::Complete(command, letters)))
            }
            refusal => {
                self.log.aside(&refusal.to_string(), ink::TEXT);
                None
            }
        }
    }

    pub(crate) fn observe(&mut self, view: View<'_>, settings: &Settings) {
        for event in view.events() {
            match event {
                Event::Flash { cells, colour, burst } if settings.is_on(Preference::Animations) => {
                    self.flashes.add(view, cells, ink::of(*colour), *burst);
                }
                Event::Browsing { .. } => self.browsing = true,
                Event::Arrived { .. } => {
                    self.flashes.skip();
                    self.camera = Camera::default();
                }
                _ => {}
            }
            if let Some(message) =
                narrate(view.rules(), event).and_then(|message| as_a_crowd(view, event, message))
            {
                self.log.add(&message.text, ink::of_mood(message.mood));
                self.review.hear(message);
            }
        }
        self.review.observe(view);
        if !view.is_busy() {
            self.log.close();
        }
    }

    pub(crate) fn give_hint(&mut self, view: View<'_>, settings: &mut Settings) {
        if let Some(hint) = hints::next(view, settings) {
            self.log.aside(&hint, ink::TIME);
        }
    }
}

/// Several of one kind that come into view together are told of once.
fn as_a_crowd(view: View<'_>, event: &Event, message: Message) -> Option<Message> {
    let kind_of = |event: &Event| match *event {
        Event::Sighted { who: Who::Monster { kind, .. } } => Some(kind),
        _ => None,
    };
    let Some(kind) = kind_of(event) else { return Some(message) };
    let crowd = Vec::from_iter(view.events().iter().filter(|other| kind_of(other) == Some(kind)));
    match crowd[..] {
        [_] => Some(message),
        [first, ..] if std::ptr::eq(first, event) => {
            let text =
                format!("You see {}.", counted(crowd.len() as i64, &view.rules()[kind].name));
            Some(Message { text, ..message })
        }
        _ => None,
    }
}
