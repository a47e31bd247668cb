//! A turn-based run, on a thread of its own, so that however long it takes it delays nobody else.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use tickdelve_rules::Rules;
use tickdelve_sim::{Command, World};
use tickdelve_store::{FileError, HostedRun, Recorder};
use tickdelve_ui::{NewGame, Request, Said, Subject, Venue};

use super::pause::Pause;
use super::set_aside::Unloadable;
use super::storage::{
    Filing, Keeper, LastWords, RunState, RunWrite, Stored, Write, day_of, is_throwaway,
    news_of_ending, seconds_now, secret_seed,
};
use super::visitor::{Staleness, Tiding, Visitor};
use super::{AccountId, Errands, FAULT, contain};
use crate::link::LinkId;

pub(super) const OFF_SHOW: &str = "That game is no longer on show.";
/// Beyond this many unread, a booth's inputs and chat are dropped.
const MOST_TIDINGS: usize = 512;
const SAVE_AFTER: Duration = Duration::from_secs(2);
/// Exploring and resting run this long between two drawings, and then leave the core for as long.
const BURST: Duration = Duration::from_millis(10);
/// Between two looks at whether an end has been stored.
const WAIT_FOR_DISK: Duration = Duration::from_millis(2);
/// A pack can leave a character helpless for good. A bot gets its reply all the same.
const MOST_ACTIONS_IN_A_REPLY: usize = 20_000;

pub(super) struct Opening {
    pub(super) venue: Venue,
    /// For if there is no unfinished one.
    pub(super) game: Option<NewGame>,
}

/// The hall's end.
pub(super) struct Booth {
    pub(super) venue: Venue,
    /// What its owner has asked for while it was still closing.
    pub(super) next: Option<(LinkId, Opening)>,
    mail: Sender<Mail>,
    unread: Arc<AtomicUsize>,
    thread: JoinHandle<()>,
}

enum Mail {
    /// The player comes first. Each watcher comes with the player's name.
    Seat(Box<Visitor>, Option<String>),
    Tell(LinkId, Tiding),
    Dismiss(LinkId, String),
    EndWatching,
}

impl Booth {
    pub(super) fn open(
        account: AccountId,
        opening: Opening,
        rules: &Arc<Rules>,
        keeper: &Keeper,
        errands: &Errands,
    ) -> io::Result<Self> {
        let ((mail, inbox), unread) = (mpsc::channel(), Arc::default());
        let (venue, rules) = (opening.venue, rules.clone());
        let room = Room {
            account,
            venue,
            keeper: keeper.clone(),
            errands: errands.clone(),
            inbox,
            unread: Arc::clone(&unread),
            visitors: Vec::new(),
        };
        let thread = thread::Builder::new().name("booth".to_owned());
        let thread = thread.spawn(move || room.host(rules, opening.game))?;
        Ok(Self { venue, next: None, mail, unread, thread })
    }

    pub(super) fn seat(&self, visitor: Visitor, watching: Option<String>) {
        self.send(Mail::Seat(Box::new(visitor), watching));
    }

    pub(super) fn tell(&self, link: LinkId, tiding: &Tiding) {
        if self.unread.load(Ordering::Relaxed) < MOST_TIDINGS {
            self.unread.fetch_add(1, Ordering::Relaxed);
            self.send(Mail::Tell(link, tiding.clone()));
        }
    }

    /// If that is the player, the run is saved and the booth closes.
    pub(super) fn dismiss(&self, link: LinkId, reason: &str) {
        self.send(Mail::Dismiss(link, reason.to_owned()));
    }

    pub(super) fn end_watching(&self) {
        self.send(Mail::EndWatching);
    }

    pub(super) fn wait(self) {
        drop(self.mail);
        drop(self.thread.join());
    }

    fn send(&self, mail: Mail) {
        // The thread reads for as long as this end lasts.
        let _ = self.mail.send(mail);
    }
}

struct Room {
    account: AccountId,
    venue: Venue,
    keeper: Keeper,
    errands: Errands,
    inbox: Receiver<Mail>,
    unread: Arc<AtomicUsize>,
    /// The player, and then any watchers.
    visitors: Vec<Visitor>,
}

struct Game {
    run: HostedRun,
    recorder: Recorder,
    last_words: LastWords,
    unsaved_since: Option<Instant>,
    /// Actions since the last input.
    streak: usize,
    ending: Option<Ending>,
    is_paused: bool,
}

struct Ending {
    points: u64,
    is_stored: Arc<AtomicBool>,
    /// For if the player leaves before it can be shown. `None` once it has been.
    news: Option<String>,
}

impl Game {
    /// `None` while it would show an end that a crash could still undo.
    fn subject(&self) -> Option<Subject<'_>> {
        match self.ending {
            Some(Ending { news: Some(_), .. }) => None,
            _ => Some(Subject::Game(self.run.view())),
        }
    }
}

impl Room {
    fn host(mut self, rules: Arc<Rules>, game: Option<NewGame>) {
        let Ok(Mail::Seat(player, _)) = self.inbox.recv() else { return };
        self.visitors.push(*player);
        // After a panic the last save stands, since the game in hand may be broken.
        let outcome =
            contain("a turn-based run", || self.load(rules, game).and_then(|run| self.play(run)));
        let trouble = outcome.unwrap_or_else(|| Err(anyhow!(FAULT))).err();
        self.end_watching();
        let (account, venue) = (self.account, self.venue);
        let mut player = self.visitors.remove(0);
        player.keep_settings(&self.keeper);
        self.errands.send(move |hall| {
            let is_present = hall.guest_on(player.link).is_some();
            hall.take_back(player);
            if let (Some(error), true) = (trouble, is_present) {
                hall.report_game_failure(account, venue, &error);
            }
            hall.booth_closed(account);
        });
        for mail in &self.inbox {
            if let Mail::Seat(latecomer, _) = mail {
                self.errands.send(|hall| hall.take_back(*latecomer));
            }
        }
    }

    fn load(&self, rules: Arc<Rules>, game: Option<NewGame>) -> Result<HostedRun> {
        let (account, venue) = (self.account, self.venue);
        if let Some(stored) = self.keeper.ask(move |shelf| shelf.game(account, venue))? {
            let run = contain("loading a run", || HostedRun::resume(stored.contents, rules))
                .unwrap_or_else(|| Err(FileError::Damaged("it does not fit the rules".to_owned())))
                .map_err(Unloadable)?;
            return Ok(HostedRun { started: stored.started, unranked: stored.unranked, ..run });
        }
        let NewGame { mut build, mut seed } = game.context("you have no unfinished game there")?;
        let started = seconds_now();
        // Whoever knows the seed can explore the dungeon at home first.
        let unranked = venue == Venue::Private && seed.is_some();
        if venue == Venue::Daily {
            build.options = Default::default();
            // Otherwise commands that worked for one account would work for any other.
            build.options.luck = Some(secret_seed()?.number());
            seed = Some(self.keeper.ask(move |shelf| {
                ensure!(
                    !shelf.has_spent_daily(account, day_of(started))?,
                    "you have had today's try"
                );
                shelf.daily_seed(day_of(started))
            })?);
        }
        build.options.secret_seed = !unranked;
        let (world, player) = World::solo(rules, seed.map_or_else(secret_seed, Ok)?, &build)?;
        let run = HostedRun { world, player, started, unranked };
        // A game begins only once it is on the disk, or a crash would give another daily try.
        let stored = Stored::of_run(&run)?;
        self.keeper.ask(move |shelf| shelf.keep_game(account, venue, &stored))?;
        Ok(run)
    }

    fn save(&self, game: &mut Game) -> Result<()> {
        let stored = Stored::of_run(&game.run).context("the game was not saved")?;
        self.hand_over(game, RunState::Unfinished(stored));
        Ok(())
    }

    fn hand_over(&self, game: &mut Game, state: RunState) {
        let recording = game.recorder.bytes(&game.run.world).to_vec();
        game.recorder.clear_bytes();
        game.unsaved_since = None;
        let write = RunWrite { account: self.account, venue: self.venue, recording, state };
        self.keeper.write(Write::Run(Box::new(write)));
    }

    fn play(&mut self, run: HostedRun) -> Result<()> {
        let (account, venue) = (self.account, self.venue);
        let recorder = if self.keeper.ask(move |shelf| shelf.has_recording(account, venue))? {
            Recorder::appending(run.player)
        } else {
            Recorder::from_game_in_progress(&run.world, run.player)
        };
        let (last_words, unsaved_since, streak, ending, is_paused) = Default::default();
        let mut game = Game { run, recorder, last_words, unsaved_since, streak, ending, is_paused };
        self.visitors[0].enter(game.run.view());
        if game.run.view().is_busy() {
            // Nobody expects to be walking already when a game opens.
            self.act(&mut game, Command::Stop);
        }
        loop {
            self.follow_storage(&mut game);
            if !self.take_inputs(&mut game) {
                break;
            }
            self.visitors.iter_mut().for_each(|visitor| visitor.keep_settings(&self.keeper));
            self.draw(&game);
            if game.unsaved_since.is_some_and(|since| since.elapsed() >= SAVE_AFTER)
                && let Err(error) = self.save(&mut game)
            {
                game.unsaved_since = Some(Instant::now());
                let notice = Said::Notice(format!("{error:#}"));
                self.visitors[0].receive(Tiding::Said(Arc::new(notice)));
            }
            if !self.read_mail(&game) {
                break;
            }
        }
        if let Some(Ending { news: Some(news), .. }) = game.ending.take() {
            self.keeper.write(Write::News(account, news));
        }
        game.unsaved_since.map_or(Ok(()), |_| self.save(&mut game))
    }

    /// Pauses while the database takes no writes, and shows an end once it is on the disk.
    fn follow_storage(&mut self, game: &mut Game) {
        game.is_paused = self.keeper.is_stalled();
        if game.is_paused && self.visitors[0].is_bot() {
            // It gets its reply now, and no second one when the pause ends.
            game.streak = MOST_ACTIONS_IN_A_REPLY;
        }
        for visitor in &mut self.visitors {
            visitor.set_pause(game.is_paused.then_some(Pause::CannotSave));
        }
        if let Some(ending) = &mut game.ending
            && ending.is_stored.load(Ordering::Acquire)
        {
            ending.news = None;
            self.visitors[0].conclude(ending.points);
        }
    }

    /// Waits until there is something to do. False once the player has gone.
    fn read_mail(&mut self, game: &Game) -> bool {
        let animation = self.visitors.iter().filter_map(Visitor::next_tick).min();
        let owes_a_screen =
            |visitor: &Visitor| visitor.staleness() != Staleness::Fresh || visitor.has_input();
        let wait = if game.subject().is_none() && !game.is_paused {
            WAIT_FOR_DISK
        } else if self.visitors[0].has_input() && !self.goes_on(game) {
            Duration::ZERO
        } else if self.goes_on(game) || self.visitors.iter().any(owes_a_screen) {
            animation.unwrap_or(BURST)
        } else {
            animation.unwrap_or(SAVE_AFTER / 6)
        };
        let mut next = match self.inbox.recv_timeout(wait) {
            Ok(mail) => Some(mail),
            Err(RecvTimeoutError::Timeout) => {
                self.visitors.iter_mut().for_each(Visitor::animate);
                None
            }
            Err(RecvTimeoutError::Disconnected) => return false,
        };
        while let Some(mail) = next {
            let find = |link| self.visitors.iter().position(|visitor| visitor.link == link);
            match mail {
                Mail::Seat(mut watcher, name) => {
                    watcher.watch(game.run.view(), &name.unwrap_or_default());
                    self.visitors.push(*watcher);
                }
                Mail::Tell(link, tiding) => {
                    self.unread.fetch_sub(1, Ordering::Relaxed);
                    if let Some(index) = find(link) {
                        self.visitors[index].receive(tiding);
                    }
                }
                Mail::Dismiss(link, reason) => match find(link) {
                    Some(0) => {
                        self.visitors[0].shut(&reason);
                        return false;
                    }
                    Some(index) => {
                        let watcher = self.visitors.remove(index);
                        watcher.shut(&reason);
                        self.errands.send(|hall| hall.take_back(watcher));
                    }
                    None => {}
                },
                Mail::EndWatching => self.end_watching(),
            }
            next = self.inbox.try_recv().ok();
        }
        true
    }

    fn end_watching(&mut self) {
        for watcher in self.visitors.drain(1..) {
            self.errands.send(|hall| {
                let account = watcher.account;
                hall.take_back(watcher);
                hall.notify(account, OFF_SHOW);
            });
        }
    }

    fn goes_on(&self, game: &Game) -> bool {
        game.run.view().is_busy() && !game.is_paused && game.streak < MOST_ACTIONS_IN_A_REPLY
    }

    /// False once the player has left.
    fn take_inputs(&mut self, game: &mut Game) -> bool {
        for index in (0..self.visitors.len()).rev() {
            let is_owed_a_reply = self.visitors[index].is_bot() && self.goes_on(game);
            let visitor = &mut self.visitors[index];
            let account = visitor.account;
            let request = match game.subject() {
                _ if is_owed_a_reply => None,
                Some(subject) => visitor.take_input(subject),
                None => visitor.take_input_without_view(),
            };
            match request {
                Some(Request::Command(command)) if index == 0 => {
                    game.streak = 0;
                    self.act(game, command);
                    return true;
                }
                Some(Request::Online(call)) => {
                    self.errands.send(move |hall| hall.grant(account, call))
                }
                Some(leaving @ (Request::Menu | Request::Quit)) => {
                    if matches!(leaving, Request::Quit) {
                        visitor.shut("Goodbye.");
                    }
                    if index == 0 {
                        return false;
                    }
                    let watcher = self.visitors.remove(index);
                    self.errands.send(|hall| hall.take_back(watcher));
                }
                _ => {}
            }
        }
        if self.goes_on(game) && self.visitors[0].next_tick().is_none() {
            self.act(game, Command::Continue);
        }
        true
    }

    fn act(&mut self, game: &mut Game, mut command: Command) {
        let start = Instant::now();
        loop {
            // Screens and bots check each command, and tell of any refusal themselves.
            if game.run.world.act(game.run.player, &command).is_err() {
                game.streak = MOST_ACTIONS_IN_A_REPLY;
                break;
            }
            game.streak += 1;
            game.recorder.record(&game.run.world, &command);
            game.unsaved_since.get_or_insert(start);
            game.last_words.note(game.run.view());
            self.visitors.iter_mut().for_each(|visitor| visitor.observe(game.run.view()));
            if !self.goes_on(game)
                || self.visitors[0].next_tick().is_some()
                || start.elapsed() > BURST
            {
                break;
            }
            command = Command::Continue;
        }
        if game.ending.is_none() {
            self.file(game);
        }
    }

    /// If the game is over. That is shown only once it has reached the disk.
    fn file(&self, game: &mut Game) {
        let (account, venue) = (self.account, self.venue);
        let HostedRun { started, unranked, .. } = game.run;
        let misses_the_board = match venue {
            // With one try a day, nobody can fill its board with throwaway characters.
            Venue::Daily => day_of(started) != day_of(seconds_now()),
            _ => is_throwaway(game.run.view()),
        };
        let obituary =
            game.last_words.obituary(game.run.view(), started, unranked || misses_the_board);
        let Some(obituary) = obituary else { return };
        let (points, news) = (obituary.score.points, Some(news_of_ending(&obituary.score)));
        let filing = Filing { account, venue, started, obituary, unseen: false };
        let is_stored = Arc::default();
        self.hand_over(game, RunState::Ended(Box::new(filing), Arc::clone(&is_stored)));
        game.ending = Some(Ending { points, is_stored, news });
    }

    fn draw(&mut self, game: &Game) {
        let goes_on = self.goes_on(game);
        for visitor in &mut self.visitors {
            let is_due = visitor.staleness() != Staleness::Fresh && !(visitor.is_bot() && goes_on);
            if is_due && visitor.is_ready() {
                match game.subject() {
                    Some(subject) => visitor.draw(subject),
                    None if game.is_paused => visitor.draw_pause_only(),
                    None => continue,
                }
                visitor.hand_over();
            }
        }
    }
}
