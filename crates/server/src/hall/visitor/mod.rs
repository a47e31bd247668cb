//! One link as the hall and the booths see it: inputs come in, and screens or lines go out.

mod bot;
mod screen;
mod viewing;

use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Size;
use tickdelve_sim::{Refusal, View};
use tickdelve_ui::{
    Board, Client, Ending, Entrant, Input, KeptLog, Presence, Request, Said, Subject, Venue,
};

use super::AccountId;
use super::pause::Pause;
use super::storage::{Keeper, Profile, Write};
use crate::link::{Kind, LinkId};
use bot::Bot;
use screen::Screen;

/// A screen is not drawn more often for what others do, so there is no use in looking more often.
const FRAMES_BETWEEN_LOOKS: u8 = 4;

#[derive(Clone)]
pub(super) enum Tiding {
    Input(Input),
    Resized(Size),
    Line(String),
    Said(Arc<Said>),
    Company(Arc<[Presence]>),
    Muted(Arc<[String]>),
}

/// How what was last sent compares with what would be sent now.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Staleness {
    Fresh,
    Stale,
    /// It owes the answer to an input.
    Urgent,
}

pub(super) struct Visitor {
    pub(super) account: AccountId,
    pub(super) link: LinkId,
    face: Face,
    staleness: Staleness,
    /// Of the view as it was last observed. `None` in the lobby.
    digest: Option<u64>,
    /// A command has been given whose effect has yet to be seen.
    is_expectant: bool,
    has_concluded: bool,
    frames_unlooked: u8,
    /// From an earlier connection, for the game that it is about to enter.
    earlier_log: Option<KeptLog>,
    pause: Option<Pause>,
}

enum Face {
    Screen(Box<Screen>),
    Bot(Box<Bot>),
}

impl Visitor {
    pub(super) fn new(account: AccountId, link: LinkId, kind: Kind) -> Self {
        let face = match kind {
            Kind::Screen { size, capabilities, outbox, .. } => {
                Face::Screen(Box::new(Screen::new(size, capabilities, outbox)))
            }
            Kind::Bot { outbox } => Face::Bot(Box::new(Bot::new(outbox))),
        };
        let (digest, is_expectant, has_concluded) = Default::default();
        Self {
            account,
            link,
            face,
            staleness: Staleness::Urgent,
            digest,
            is_expectant,
            has_concluded,
            frames_unlooked: 0,
            earlier_log: None,
            pause: None,
        }
    }

    pub(super) fn is_bot(&self) -> bool {
        matches!(self.face, Face::Bot(_))
    }

    pub(super) fn staleness(&self) -> Staleness {
        self.staleness
    }

    pub(super) fn is_ready(&self) -> bool {
        match &self.face {
            Face::Screen(screen) => screen.outbox.is_ready(),
            Face::Bot(bot) => bot.outbox.is_ready(),
        }
    }

    /// A bot's next line is not read until its last has been answered.
    pub(super) fn has_input(&self) -> bool {
        match &self.face {
            Face::Screen(screen) => screen.has_input(),
            Face::Bot(bot) => bot.has_input() && self.staleness != Staleness::Urgent,
        }
    }

    pub(super) fn receive(&mut self, tiding: Tiding) {
        let in_lobby = self.digest.is_none();
        let staleness = match &mut self.face {
            Face::Screen(screen) => screen.receive(tiding, in_lobby),
            Face::Bot(bot) => bot.receive(tiding),
        };
        self.staleness = self.staleness.max(staleness);
    }

    pub(super) fn take_input(&mut self, subject: Subject<'_>) -> Option<Request> {
        if !self.has_input() {
            return None;
        }
        let request = match &mut self.face {
            Face::Screen(screen) => screen.take_input(subject),
            Face::Bot(bot) => bot.take_input(subject),
        };
        if self.is_paused() && matches!(request, Some(Request::Command(_))) {
            self.refuse_for_pause();
            return None;
        }
        // A command may have to wait its turn, and a held key gives many. It is the effect that
        // must be shown at once.
        let awaits_effect = matches!(request, Some(Request::Command(_))) && !self.is_bot();
        self.is_expectant |= awaits_effect;
        self.staleness =
            self.staleness.max(if awaits_effect { Staleness::Stale } else { Staleness::Urgent });
        request
    }

    /// For while its game cannot be shown. In a pause it can leave, and other inputs are dropped so
    /// that they are not played afterwards. Otherwise the wait is short, and they wait too.
    pub(super) fn take_input_without_view(&mut self) -> Option<Request> {
        if !self.is_paused() || !self.has_input() {
            return None;
        }
        let request = match &mut self.face {
            Face::Screen(screen) => screen.take_request_to_leave(),
            Face::Bot(bot) => bot.take_request_to_leave(),
        };
        self.staleness = Staleness::Urgent;
        if request.is_none() {
            self.refuse_for_pause();
        }
        request
    }

    /// A screen shows the pause all the time, so only a bot needs an answer in words.
    fn refuse_for_pause(&mut self) {
        if let Face::Bot(bot) = &mut self.face {
            bot.complain(anyhow::Error::msg(Pause::notice(self.pause)));
        }
        self.staleness = Staleness::Urgent;
    }

    pub(super) fn is_paused(&self) -> bool {
        self.pause.is_some()
    }

    /// Tells of it, if it is a change.
    pub(super) fn set_pause(&mut self, pause: Option<Pause>) {
        if std::mem::replace(&mut self.pause, pause) == pause {
            return;
        }
        let notice = Pause::notice(pause);
        self.receive(Tiding::Said(Arc::new(Said::Notice(notice.to_owned()))));
        match &mut self.face {
            Face::Screen(screen) => screen.set_banner(pause.map(|_| notice)),
            Face::Bot(bot) => bot.is_paused = pause.is_some(),
        }
    }

    pub(super) fn enter(&mut self, view: View<'_>) {
        self.change_scene(Some(view));
        match &mut self.face {
            Face::Screen(screen) => screen.client.enter(view, &[]),
            Face::Bot(bot) => bot.enter(view),
        }
        if let Some(log) = self.earlier_log.take() {
            self.on_screen(|client| client.restore_game_log(log));
        }
    }

    pub(super) fn set_earlier_log(&mut self, log: Option<KeptLog>) {
        self.earlier_log = log;
    }

    /// Before it has entered a game, the log that it was given for that.
    pub(super) fn take_game_log(&mut self) -> Option<KeptLog> {
        match &mut self.face {
            Face::Screen(screen) if self.digest.is_some() => Some(screen.client.take_game_log()),
            _ => self.earlier_log.take(),
        }
    }

    pub(super) fn take_chat_log(&mut self) -> Option<KeptLog> {
        let Face::Screen(screen) = &mut self.face else { return None };
        screen.client.take_chat_log()
    }

    pub(super) fn restore_chat_log(&mut self, log: KeptLog) {
        self.on_screen(|client| client.restore_chat_log(log));
    }

    pub(super) fn watch(&mut self, view: View<'_>, name: &str) {
        self.change_scene(Some(view));
        self.on_screen(|client| client.watch(view, name));
    }

    pub(super) fn leave(&mut self) {
        self.change_scene(None);
        match &mut self.face {
            Face::Screen(screen) => screen.client.leave(),
            Face::Bot(bot) => bot.leave(),
        }
    }

    fn change_scene(&mut self, view: Option<View<'_>>) {
        (self.digest, self.has_concluded) = (view.map(View::digest), false);
        self.staleness = Staleness::Urgent;
    }

    /// For after each frame of the shared world, and each action of a turn-based run.
    pub(super) fn observe(&mut self, view: View<'_>) {
        self.frames_unlooked += 1;
        let is_quiet = view.is_shared() && view.events().is_empty() && !self.is_expectant;
        if is_quiet && !self.is_bot() && self.frames_unlooked < FRAMES_BETWEEN_LOOKS {
            return;
        }
        self.frames_unlooked = 0;
        let digest = Some(view.digest());
        let is_cue = match &mut self.face {
            Face::Bot(bot) => bot.has_become_ready(view),
            Face::Screen(_) => false,
        };
        if view.is_shared() && self.digest == digest && view.events().is_empty() && !is_cue {
            return;
        }
        self.digest = digest;
        match &mut self.face {
            Face::Screen(screen) => screen.observe(view),
            Face::Bot(bot) => bot.observe(view),
        }
        let is_answer = std::mem::take(&mut self.is_expectant);
        self.staleness =
            self.staleness.max(if is_answer { Staleness::Urgent } else { Staleness::Stale });
    }

    pub(super) fn is_expectant(&self) -> bool {
        self.is_expectant
    }

    pub(super) fn next_tick(&self) -> Option<Duration> {
        let Face::Screen(screen) = &self.face else { return None };
        screen.client.next_tick()
    }

    pub(super) fn animate(&mut self) {
        if let Face::Screen(screen) = &mut self.face
            && screen.client.next_tick().is_some()
        {
            screen.client.tick();
            self.staleness = self.staleness.max(Staleness::Stale);
        }
    }

    /// Only the first call for each game counts.
    pub(super) fn conclude(&mut self, score: u64) {
        if !std::mem::replace(&mut self.has_concluded, true) {
            let morgue = "In the lobby, under High scores.".to_owned();
            self.on_screen(|client| client.conclude(Some(Ending { score, morgue })));
        }
    }

    pub(super) fn refused(&mut self, refusal: Refusal) {
        match &mut self.face {
            Face::Screen(screen) => screen.client.refused(&refusal),
            Face::Bot(bot) => bot.complain(refusal.into()),
        }
        self.staleness = Staleness::Urgent;
    }

    pub(super) fn report(&mut self, trouble: String) {
        match &mut self.face {
            Face::Screen(screen) => screen.client.report(trouble),
            Face::Bot(bot) => bot.complain(anyhow::Error::msg(trouble)),
        }
        self.staleness = Staleness::Urgent;
    }

    /// As [`Self::report`], for a game that cannot be loaded.
    pub(super) fn offer_set_aside(&mut self, venue: Venue, trouble: String) {
        match &mut self.face {
            Face::Screen(screen) => screen.client.offer_set_aside(venue, trouble),
            Face::Bot(bot) => bot.complain(anyhow::Error::msg(trouble)),
        }
        self.staleness = Staleness::Urgent;
    }

    pub(super) fn show_scores(&mut self, board: Board, entrants: &[Entrant]) {
        self.on_screen(|client| client.show_scores(board, entrants.to_vec()));
    }

    pub(super) fn show_morgue(&mut self, text: &str) {
        self.on_screen(|client| client.show_morgue(text.to_owned()));
    }

    pub(super) fn replay(&mut self, recording: tickdelve_store::Recording) {
        if let Face::Screen(screen) = &mut self.face {
            screen.replay(recording);
            self.staleness = Staleness::Urgent;
        }
    }

    /// For each frame.
    pub(super) fn run_replay(&mut self) {
        if let Face::Screen(screen) = &mut self.face
            && screen.viewing.as_mut().is_some_and(|viewing| viewing.run())
        {
            self.staleness = self.staleness.max(Staleness::Stale);
        }
    }

    /// For when what the lobby knows has changed.
    pub(super) fn touch(&mut self) {
        self.on_screen(|_| ());
    }

    fn on_screen(&mut self, change: impl FnOnce(&mut Client)) {
        if let Face::Screen(screen) = &mut self.face {
            change(&mut screen.client);
            self.staleness = Staleness::Urgent;
        }
    }

    pub(super) fn draw(&mut self, subject: Subject<'_>) {
        self.staleness = Staleness::Fresh;
        match &mut self.face {
            Face::Screen(screen) => screen.draw(subject),
            Face::Bot(bot) => bot.write(subject),
        }
    }

    /// Tells of the pause, and gives away nothing of a game whose end is not yet on the disk.
    pub(super) fn draw_pause_only(&mut self) {
        self.staleness = Staleness::Fresh;
        match &mut self.face {
            Face::Screen(screen) => screen.draw_banner_only(),
            Face::Bot(bot) => bot.repeat_last_view(),
        }
    }

    /// Sends what was drawn. That wakes its door, which would take a core from those still drawing.
    pub(super) fn hand_over(&mut self) {
        if let Face::Screen(screen) = &mut self.face {
            screen.hand_over();
        }
    }

    pub(super) fn adopt(&mut self, profile: &Profile) {
        if let Face::Screen(screen) = &mut self.face {
            screen.adopt(profile);
        }
    }

    pub(super) fn keep_settings(&mut self, keeper: &Keeper) {
        if let Face::Screen(screen) = &mut self.face
            && let Some(settings) = screen.take_changed_settings()
        {
            keeper.write(Write::Settings(self.account, Box::new(settings)));
        }
    }

    /// The first reason given is the one that the client is told.
    pub(super) fn shut(&self, reason: &str) {
        match &self.face {
            Face::Screen(screen) => screen.outbox.close(reason),
            Face::Bot(bot) => bot.outbox.close(reason),
        }
    }

    pub(super) fn close(mut self, reason: &str, keeper: &Keeper) {
        self.keep_settings(keeper);
        self.shut(reason);
    }
}
