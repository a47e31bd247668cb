//! One link as the game loop and the solo runs see it: inputs come in, and screens or lines go out.

mod bot;
mod display;
mod pause;
mod replay;
mod screen;

use std::sync::Arc;
use std::time::Duration;

use bot::Bot;
pub(crate) use display::ScreenInput;
pub(crate) use pause::Pause;
use ratatui::layout::Size;
use screen::Screen;
use tickdelve_sim::{Refusal, View};
use tickdelve_ui::{
    ChatMessage, DistantMember, Ending, GameKind, Leaderboard, OnlinePlayer, Request, SavedLog,
    ScoreEntry, Subject,
};

use self::display::Display;
use crate::db::repository::{DatabaseWorker, Profile, Write};
use crate::link::{AccountId, Kind, LinkId};

/// A screen is not drawn more often for what others do, so there is no use in looking more often.
const FRAMES_BETWEEN_LOOKS: u8 = 4;

#[derive(Clone)]
pub(crate) enum ClientMessage {
    Input(ScreenInput),
    Reloaded,
    DistantParty(Vec<DistantMember>),
    Resized(Size),
    Line(String),
    Chat(Arc<ChatMessage>),
    OnlinePlayers(Arc<[OnlinePlayer]>),
    Muted(Arc<[String]>),
}

/// How what was last sent compares with what would be sent now.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Staleness {
    Fresh,
    Stale,
    /// It owes the answer to an input.
    Urgent,
}

pub(crate) struct Client {
    pub(crate) account: AccountId,
    pub(crate) link: LinkId,
    peer: Peer,
    staleness: Staleness,
    /// Of the view as it was last observed. `None` in the lobby.
    digest: Option<u64>,
    /// A command has been given whose effect has yet to be seen.
    awaits_command_effect: bool,
    has_shown_ending: bool,
    frames_unlooked: u8,
    /// From an earlier connection, for the game that it is about to enter.
    earlier_log: Option<SavedLog>,
    pause: Option<Pause>,
}

enum Peer {
    Screen(Box<Screen>),
    Bot(Box<Bot>),
}

impl Client {
    pub(crate) fn new(account: AccountId, link: LinkId, kind: Kind) -> Self {
        let peer = match kind {
            Kind::Screen { size, capabilities, outbox, .. } => {
                Peer::Screen(Box::new(Screen::new(Display::terminal(size, capabilities, outbox))))
            }
            Kind::Page { outbox, .. } => Peer::Screen(Box::new(Screen::new(Display::page(outbox)))),
            Kind::Bot { outbox } => Peer::Bot(Box::new(Bot::new(outbox))),
        };
        let (digest, awaits_command_effect, has_shown_ending) = Default::default();
        Self {
            account,
            link,
            peer,
            staleness: Staleness::Urgent,
            digest,
            awaits_command_effect,
            has_shown_ending,
            frames_unlooked: 0,
            earlier_log: None,
            pause: None,
        }
    }

    pub(crate) fn is_bot(&self) -> bool {
        matches!(self.peer, Peer::Bot(_))
    }

    pub(crate) fn staleness(&self) -> Staleness {
        self.staleness
    }

    pub(crate) fn is_ready(&self) -> bool {
        match &self.peer {
            Peer::Screen(screen) => screen.display.is_ready(),
            Peer::Bot(bot) => bot.outbox.is_ready(),
        }
    }

    /// A bot's next line is not read until its last has been answered.
    pub(crate) fn has_input(&self) -> bool {
        match &self.peer {
            Peer::Screen(screen) => screen.has_input(),
            Peer::Bot(bot) => bot.has_input() && self.staleness != Staleness::Urgent,
        }
    }

    pub(crate) fn receive(&mut self, message: ClientMessage) {
        let in_lobby = self.digest.is_none();
        let staleness = match &mut self.peer {
            Peer::Screen(screen) => screen.receive(message, in_lobby),
            Peer::Bot(bot) => bot.receive(message),
        };
        self.staleness = self.staleness.max(staleness);
    }

    pub(crate) fn take_input(&mut self, subject: Subject<'_>) -> Option<Request> {
        if !self.has_input() {
            return None;
        }
        let request = match &mut self.peer {
            Peer::Screen(screen) => screen.take_input(subject),
            Peer::Bot(bot) => bot.take_input(subject),
        };
        if self.is_paused() && matches!(request, Some(Request::Command(_))) {
            self.refuse_for_pause();
            return None;
        }
        // A command may have to wait its turn, and a held key gives many. It is the effect that
        // must be shown at once.
        let awaits_effect = matches!(request, Some(Request::Command(_))) && !self.is_bot();
        self.awaits_command_effect |= awaits_effect;
        self.staleness =
            self.staleness.max(if awaits_effect { Staleness::Stale } else { Staleness::Urgent });
        request
    }

    /// For while its game cannot be shown. In a pause it can leave, and other inputs are dropped so
    /// that they are not played afterwards. Otherwise the wait is short, and they wait too.
    pub(crate) fn take_input_without_view(&mut self) -> Option<Request> {
        if !self.is_paused() || !self.has_input() {
            return None;
        }
        let request = match &mut self.peer {
            Peer::Screen(screen) => screen.take_request_to_leave(),
            Peer::Bot(bot) => bot.take_request_to_leave(),
        };
        self.staleness = Staleness::Urgent;
        if request.is_none() {
            self.refuse_for_pause();
        }
        request
    }

    /// A screen shows the pause all the time, so only a bot needs an answer in words.
    fn refuse_for_pause(&mut self) {
        if let Peer::Bot(bot) = &mut self.peer {
            bot.report_error(anyhow::Error::msg(Pause::notice(self.pause)));
        }
        self.staleness = Staleness::Urgent;
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.pause.is_some()
    }

    /// Tells of it, if it is a change.
    pub(crate) fn set_pause(&mut self, pause: Option<Pause>) {
        if std::mem::replace(&mut self.pause, pause) == pause {
            return;
        }
        let notice = Pause::notice(pause);
        self.receive(ClientMessage::Chat(Arc::new(ChatMessage::Notice(notice.to_owned()))));
        match &mut self.peer {
            Peer::Screen(screen) => screen.set_banner(pause.map(|_| notice)),
            Peer::Bot(bot) => bot.is_paused = pause.is_some(),
        }
    }

    pub(crate) fn enter(&mut self, view: View<'_>) {
        self.change_view(Some(view));
        match &mut self.peer {
            Peer::Screen(screen) => screen.display.enter(view, &[]),
            Peer::Bot(bot) => bot.enter(view),
        }
        if let Some(log) = self.earlier_log.take() {
            self.on_screen(|client| client.restore_game_log(log));
        }
    }

    pub(crate) fn set_earlier_log(&mut self, log: Option<SavedLog>) {
        self.earlier_log = log;
    }

    /// Before it has entered a game, the log that it was given for that.
    pub(crate) fn take_game_log(&mut self) -> Option<SavedLog> {
        match &mut self.peer {
            Peer::Screen(screen) if self.digest.is_some() => Some(screen.display.take_game_log()),
            _ => self.earlier_log.take(),
        }
    }

    pub(crate) fn take_chat_log(&mut self) -> Option<SavedLog> {
        let Peer::Screen(screen) = &mut self.peer else { return None };
        screen.display.take_chat_log()
    }

    pub(crate) fn restore_chat_log(&mut self, log: SavedLog) {
        self.on_screen(|client| client.restore_chat_log(log));
    }

    pub(crate) fn watch(&mut self, view: View<'_>, name: &str) {
        self.change_view(Some(view));
        self.on_screen(|client| client.watch(view, name));
    }

    pub(crate) fn leave(&mut self) {
        self.change_view(None);
        match &mut self.peer {
            Peer::Screen(screen) => screen.display.leave(),
            Peer::Bot(bot) => bot.leave(),
        }
    }

    fn change_view(&mut self, view: Option<View<'_>>) {
        (self.digest, self.has_shown_ending) = (view.map(View::digest), false);
        self.staleness = Staleness::Urgent;
    }

    /// For after each frame of the shared world, and each action of a turn-based run.
    pub(crate) fn observe(&mut self, view: View<'_>) {
        self.frames_unlooked += 1;
        let is_quiet = view.is_shared() && view.events().is_empty() && !self.awaits_command_effect;
        if is_quiet && !self.is_bot() && self.frames_unlooked < FRAMES_BETWEEN_LOOKS {
            return;
        }
        self.frames_unlooked = 0;
        let digest = Some(view.digest());
        let is_cue = match &mut self.peer {
            Peer::Bot(bot) => bot.has_become_ready(view),
            Peer::Screen(_) => false,
        };
        if view.is_shared() && self.digest == digest && view.events().is_empty() && !is_cue {
            return;
        }
        self.digest = digest;
        match &mut self.peer {
            Peer::Screen(screen) => screen.observe(view),
            Peer::Bot(bot) => bot.observe(view),
        }
        let is_answer = std::mem::take(&mut self.awaits_command_effect);
        self.staleness =
            self.staleness.max(if is_answer { Staleness::Urgent } else { Staleness::Stale });
    }

    pub(crate) fn awaits_command_effect(&self) -> bool {
        self.awaits_command_effect
    }

    pub(crate) fn next_tick(&self) -> Option<Duration> {
        let Peer::Screen(screen) = &self.peer else { return None };
        screen.display.next_tick()
    }

    pub(crate) fn animate(&mut self) {
        // A page animates by itself.
        if let Peer::Screen(screen) = &mut self.peer
            && matches!(screen.display, Display::Terminal(_))
            && screen.display.next_tick().is_some()
        {
            screen.display.tick();
            self.staleness = self.staleness.max(Staleness::Stale);
        }
    }

    /// Only the first call for each game counts.
    pub(crate) fn show_ending(
        &mut self,
        rules: &tickdelve_rules::Rules,
        score: &tickdelve_sim::Score,
    ) {
        if !std::mem::replace(&mut self.has_shown_ending, true) {
            let morgue = "In the lobby, under Records.".to_owned();
            self.on_screen(|client| client.show_ending(Some(Ending::new(rules, score, morgue))));
        }
    }

    pub(crate) fn refused(&mut self, refusal: Refusal) {
        match &mut self.peer {
            Peer::Screen(screen) => screen.display.refused(&refusal),
            Peer::Bot(bot) => bot.report_error(refusal.into()),
        }
        self.staleness = Staleness::Urgent;
    }

    pub(crate) fn report(&mut self, error: String) {
        match &mut self.peer {
            Peer::Screen(screen) => screen.display.report(error),
            Peer::Bot(bot) => bot.report_error(anyhow::Error::msg(error)),
        }
        self.staleness = Staleness::Urgent;
    }

    /// As [`Self::report`], for a game that cannot be loaded.
    pub(crate) fn offer_set_aside(&mut self, game_kind: GameKind, error: String) {
        match &mut self.peer {
            Peer::Screen(screen) => screen.display.offer_set_aside(game_kind, error),
            Peer::Bot(bot) => bot.report_error(anyhow::Error::msg(error)),
        }
        self.staleness = Staleness::Urgent;
    }

    pub(crate) fn show_scores(&mut self, board: Leaderboard, entries: &[ScoreEntry]) {
        self.on_screen(|client| client.show_scores(board, entries.to_vec()));
    }

    pub(crate) fn replay(&mut self, recording: tickdelve_store::Recording) {
        if let Peer::Screen(screen) = &mut self.peer {
            screen.display.start_replay(recording);
            self.staleness = Staleness::Urgent;
        }
    }

    /// For each frame.
    pub(crate) fn run_replay(&mut self) {
        if let Peer::Screen(screen) = &mut self.peer
            && screen.display.run_replay()
        {
            self.staleness = self.staleness.max(Staleness::Stale);
        }
    }

    /// For when what the lobby knows has changed.
    pub(crate) fn touch(&mut self) {
        self.on_screen(|_| ());
    }

    pub(crate) fn on_screen(&mut self, change: impl FnOnce(&mut tickdelve_ui::Client)) {
        if let Peer::Screen(screen) = &mut self.peer {
            change(&mut screen.display);
            self.staleness = Staleness::Urgent;
        }
    }

    pub(crate) fn draw(&mut self, subject: Subject<'_>) {
        self.staleness = Staleness::Fresh;
        match &mut self.peer {
            Peer::Screen(screen) => screen.draw(subject),
            Peer::Bot(bot) => bot.write(subject),
        }
    }

    /// Tells of the pause, and gives away nothing of a game whose end is not yet on the disk.
    pub(crate) fn draw_pause_only(&mut self) {
        self.staleness = Staleness::Fresh;
        match &mut self.peer {
            Peer::Screen(screen) => screen.draw_banner_only(),
            Peer::Bot(bot) => bot.repeat_last_view(),
        }
    }

    /// Sends what was drawn. That wakes its transport, which would take a core from those still drawing.
    pub(crate) fn hand_over(&mut self) {
        if let Peer::Screen(screen) = &mut self.peer {
            screen.hand_over();
        }
    }

    pub(crate) fn adopt(&mut self, profile: &Profile) {
        if let Peer::Screen(screen) = &mut self.peer {
            screen.adopt(profile);
        }
    }

    pub(crate) fn store_settings(&mut self, db_worker: &DatabaseWorker) {
        if let Peer::Screen(screen) = &mut self.peer
            && let Some(settings) = screen.take_changed_settings()
        {
            db_worker.write(Write::Settings(self.account, Box::new(settings)));
        }
    }

    /// The first reason given is the one that the client is told.
    pub(crate) fn shut(&self, reason: &str) {
        match &self.peer {
            Peer::Screen(screen) => screen.display.close(reason),
            Peer::Bot(bot) => bot.outbox.close(reason),
        }
    }

    pub(crate) fn close(mut self, reason: &str, db_worker: &DatabaseWorker) {
        self.store_settings(db_worker);
        self.shut(reason);
    }
}
