//! The screen that a game is played on.

mod controls;
mod cues;
mod cursor;
mod figures;
mod flash;
mod graphics;
mod guidance;
mod hints;
mod hud;
pub(crate) mod map;
mod pointer;
mod question;
mod quick_bar;
pub(crate) mod review;
mod screen;
mod speech;
mod timeline;

use tickdelve_rules::grammar::{counted, indefinite, printable};
use tickdelve_sim::{ActorId, Command, Event, Message, PerceivedActor, Refusal, View, narrate};

use crate::describe::character::who;
use crate::dialog::page::{GamePage, ItemPurpose};
use crate::host::Ending;
use crate::input::Target;
use crate::key::Key;
use crate::log::Log;
use crate::play::cursor::Cursor;
use crate::play::flash::Flashes;
use crate::play::question::Question;
use crate::screen::Cue;
use crate::settings::{Preference, Settings};
use crate::text::{Ink, Medium};

/// A front end that shows no screen for a while does not need everything that it missed.
const MOST_CUES: usize = 256;
/// Looking for a hint is costly, and in a crowd someone is always taking a step.
const STEPS_BETWEEN_HINTS: u8 = 6;

#[derive(Default)]
pub(crate) struct Play {
    pub(crate) log: Log,
    pub(crate) flashes: Flashes,
    pub(crate) ending: Option<Ending>,
    pub(crate) review: review::Review,
    /// How often the player has come to a floor.
    arrivals: u64,
    cues: Vec<Cue>,
    cursor: Option<Cursor>,
    pointed: Option<Target>,
    timeline: timeline::TimelineState,
    /// With the digest of the view that it was worked out for. Any input and most events discard it.
    kept_guidance: Option<(u64, guidance::Guidance)>,
    /// The next direction is one to attack in.
    awaits_direction: bool,
    /// The highest band of the chance of death that the player has accepted in this fight.
    accepted_band: Option<usize>,
    question: Option<Question>,
    /// The last command that took time, and whom it was aimed at.
    to_repeat: Option<(Command, Option<ActorId>)>,
    pub(crate) last_key: Option<Key>,
    /// The player has stepped into a shop, which opens once they stand still.
    browsing: bool,
    steps_since_hint: u8,
}

impl Play {
    pub(crate) fn greet(&mut self, view: View<'_>, earlier: &[Message]) {
        for message in earlier.iter() {
            self.log.add(&printable(&message.text), Ink::of_message(message.tone));
        }
        self.log.mark_as_old();
        let goal = view.prize().map(|prize| &view.rules()[prize].name);
        let greeting = match goal.filter(|_| view.totals().actions == 0) {
            Some(_) if let Some(sprint) = view.scenario().map(|id| &view.rules()[id]) => format!(
                "{} {}",
                sprint.description,
                crate::describe::scenario::goal(view.rules(), sprint)
            ),
            Some(prize) => format!("You are {}, come for the {prize}.", indefinite(&who(view))),
            None => format!("Welcome back, {}.", who(view)),
        };
        self.log.add(&greeting, Ink::Accent);
    }

    /// True once for each visit.
    pub(crate) fn has_entered_shop(&mut self, view: View<'_>) -> bool {
        !view.is_busy() && std::mem::take(&mut self.browsing) && view.shop_items().next().is_some()
    }

    /// The list to choose from, when an unknown item has just turned out to need another.
    pub(crate) fn ask_for_item(&mut self, view: View<'_>) -> Option<GamePage> {
        if !view.events().iter().any(|event| matches!(event, Event::Kept)) {
            return None;
        }
        let command = Command::use_item(view.awaiting_item()?);
        match view.check(&command).err()? {
            Refusal::NeedsItem(letters) => {
                Some(GamePage::Inventory(ItemPurpose::Complete(command, letters)))
            }
            refusal => {
                self.log.aside(&refusal.to_string(), Ink::Plain);
                None
            }
        }
    }

    pub(crate) fn observe(&mut self, view: View<'_>, settings: &Settings) {
        for event in view.events() {
            if !matches!(event, Event::Stepped { who: PerceivedActor::Player { .. }, .. }) {
                self.forget_guidance();
            }
            match event {
                Event::Flash { cells, colour, burst } if settings.is_on(Preference::Animations) => {
                    self.flashes.add(view, cells, *colour, *burst);
                }
                Event::Browsing { .. } => self.browsing = true,
                Event::Arrived { .. } => {
                    self.flashes.skip();
                    self.cues.clear();
                    self.pointed = None;
                    self.arrivals += 1;
                }
                _ => {}
            }
            if self.cues.len() < MOST_CUES {
                self.cues.extend(cues::cues(view, event));
            }
            if let Some(message) = narrate(view.rules(), event)
                .and_then(|message| merge_sightings(view, event, message))
            {
                self.log.add(&message.text, Ink::of_message(message.tone));
                self.review.hear(message);
            }
        }
        self.review.observe(view);
        self.accepted_band.take_if(|_| view.foes().all(|foe| !foe.is_hunting()));
        if !view.is_busy() {
            self.log.close();
        }
    }

    pub(crate) fn give_hint(&mut self, view: View<'_>, settings: &mut Settings, medium: Medium) {
        let is_step = |event: &Event| matches!(event, Event::Stepped { .. });
        if view.is_shared() && !view.events().is_empty() && view.events().iter().all(is_step) {
            self.steps_since_hint += 1;
            if self.steps_since_hint < STEPS_BETWEEN_HINTS {
                return;
            }
        }
        self.steps_since_hint = 0;
        if let Some(hint) = hints::next(view, settings, medium) {
            self.log.aside(&hint, Ink::Time);
        }
    }
}

/// Several of one kind that come into view together are told of once.
fn merge_sightings(view: View<'_>, event: &Event, message: Message) -> Option<Message> {
    let kind_of = |event: &Event| match *event {
        Event::Sighted { who: PerceivedActor::Monster { kind, .. } } => Some(kind),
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
