//! The task that plays a turn-based run, draws its screens and saves it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use tickdelve_rules::Rules;
use tickdelve_sim::{Command, World};
use tickdelve_store::{FileError, HostedRun, Recorder};
use tickdelve_ui::{ChatMessage, GameKind, NewGame, Request, Subject};
use tokio::sync::mpsc::UnboundedReceiver;

use crate::db::repository::{
    DatabaseWorker, FinishedGame, RecentEvents, RunState, RunWrite, Stored, Unloadable, Write,
    day_of, is_throwaway, news_of_ending, seconds_now, secret_seed,
};
use crate::fault::{FAULT, catch_panic, catch_panic_in};
use crate::link::AccountId;
use crate::session::{Client, ClientMessage, Pause, Staleness};
use crate::solo::{RunMessage, SoloEvent};

const SAVE_AFTER: Duration = Duration::from_secs(2);
/// Exploring and resting run this long between two drawings, and then leave the core for as long.
const BURST: Duration = Duration::from_millis(10);
/// Between two looks at whether an end has been stored.
const WAIT_FOR_DISK: Duration = Duration::from_millis(2);
/// A pack can leave a character helpless for good. A bot gets its reply all the same.
const MOST_ACTIONS_IN_A_REPLY: usize = 20_000;

pub(super) struct Runner {
    pub(super) account: AccountId,
    pub(super) game_kind: GameKind,
    pub(super) db_worker: DatabaseWorker,
    pub(super) notify: Box<dyn Fn(SoloEvent) + Send>,
    pub(super) inbox: UnboundedReceiver<RunMessage>,
    pub(super) unread: Arc<AtomicUsize>,
    /// The player, and then any watchers.
    pub(super) clients: Vec<Client>,
}

struct RunningGame {
    run: HostedRun,
    recorder: Recorder,
    recent_events: RecentEvents,
    unsaved_since: Option<Instant>,
    /// Actions since the last input.
    streak: usize,
    ending: Option<PendingEnding>,
    is_paused: bool,
}

struct PendingEnding {
    score: tickdelve_sim::Score,
    is_stored: Arc<AtomicBool>,
    /// For if the player leaves before it can be shown. `None` once it has been.
    news: Option<String>,
}

impl RunningGame {
    /// `None` while it would show an end that a crash could still undo.
    fn subject(&self) -> Option<Subject<'_>> {
        match self.ending {
            Some(PendingEnding { news: Some(_), .. }) => None,
            _ => Some(Subject::Game(self.run.view())),
        }
    }
}

impl Runner {
    pub(super) async fn host(mut self, rules: Arc<Rules>, game: Option<NewGame>) {
        let Some(RunMessage::AddClient(player, _)) = self.inbox.recv().await else { return };
        self.clients.push(*player);
        // After a panic the last save stands, since the game in hand may be broken.
        let outcome = catch_panic_in("a turn-based run", async {
            let run = self.load(rules, game).await?;
            self.play(run).await
        })
        .await;
        let error = outcome.unwrap_or_else(|| Err(anyhow!(FAULT))).err();
        self.end_watching();
        let mut player = self.clients.remove(0);
        player.store_settings(&self.db_worker);
        (self.notify)(SoloEvent::Closed { player, game_kind: self.game_kind, error });
        while let Some(message) = self.inbox.recv().await {
            match message {
                RunMessage::AddClient(latecomer, _) => (self.notify)(SoloEvent::Left(*latecomer)),
                RunMessage::Tell(link, message) => {
                    (self.notify)(SoloEvent::Undelivered(link, message))
                }
                RunMessage::Disconnect(..) | RunMessage::EndWatching => {}
            }
        }
    }

    async fn load(&mut self, rules: Arc<Rules>, game: Option<NewGame>) -> Result<HostedRun> {
        let (account, game_kind) = (self.account, self.game_kind);
        if let Some(stored) =
            self.db_worker.query(move |repository| repository.game(account, game_kind)).await?
        {
            let run = catch_panic("loading a run", || HostedRun::resume(stored.contents, rules))
                .unwrap_or_else(|| Err(FileError::Damaged("it does not fit the rules".to_owned())))
                .map_err(Unloadable)?;
            return Ok(HostedRun { started: stored.started, unranked: stored.unranked, ..run });
        }
        let NewGame { mut build, mut seed } = game.context("you have no unfinished game there")?;
        let started = seconds_now();
        // Whoever knows the seed can explore the dungeon at home first.
        let unranked = game_kind != GameKind::Daily && seed.is_some();
        ensure!(
            build.options.scenario.is_some() == (game_kind == GameKind::Sprint),
            "a sprint is started from the list of sprints"
        );
        if game_kind == GameKind::Daily {
            build.options = Default::default();
            // Otherwise commands that worked for one account would work for any other.
            build.options.luck = Some(secret_seed()?.number());
            seed = Some(
                self.db_worker
                    .query(move |repository| {
                        ensure!(
                            !repository.has_spent_daily(account, day_of(started))?,
                            "you have had today's try"
                        );
                        repository.daily_seed(day_of(started))
                    })
                    .await?,
            );
        }
        build.options.secret_seed = !unranked;
        let (world, player) = World::solo(rules, seed.map_or_else(secret_seed, Ok)?, &build)?;
        let run = HostedRun { world, player, started, unranked };
        // A game begins only once it is on the disk, or a crash would give another daily try.
        let stored = Stored::of_run(&run)?;
        self.db_worker
            .query(move |repository| repository.store_game(account, game_kind, &stored))
            .await?;
        Ok(run)
    }

    fn save(&self, game: &mut RunningGame) -> Result<()> {
        let stored = Stored::of_run(&game.run).context("the game was not saved")?;
        self.hand_over(game, RunState::Unfinished(stored));
        Ok(())
    }

    fn hand_over(&self, game: &mut RunningGame, state: RunState) {
        let recording = game.recorder.bytes(&game.run.world).to_vec();
        game.recorder.clear_bytes();
        game.unsaved_since = None;
        let write = RunWrite { account: self.account, game_kind: self.game_kind, recording, state };
        self.db_worker.write(Write::Run(Box::new(write)));
    }

    async fn play(&mut self, run: HostedRun) -> Result<()> {
        let (account, game_kind) = (self.account, self.game_kind);
        let recorder = if self
            .db_worker
            .query(move |repository| repository.has_recording(account, game_kind))
            .await?
        {
            Recorder::appending(run.player)
        } else {
            Recorder::from_game_in_progress(&run.world, run.player)
        };
        let (recent_events, unsaved_since, streak, ending, is_paused) = Default::default();
        let mut game =
            RunningGame { run, recorder, recent_events, unsaved_since, streak, ending, is_paused };
        self.clients[0].enter(game.run.view());
        if game.run.view().is_busy() {
            // Nobody expects to be walking already when a game opens.
            self.act(&mut game, Command::Stop);
        }
        loop {
            self.follow_storage(&mut game);
            if !self.take_inputs(&mut game) {
                break;
            }
            for client in &mut self.clients {
                client.store_settings(&self.db_worker);
            }
            self.draw(&game);
            if game.unsaved_since.is_some_and(|since| since.elapsed() >= SAVE_AFTER)
                && let Err(error) = self.save(&mut game)
            {
                game.unsaved_since = Some(Instant::now());
                let notice = ChatMessage::Notice(format!("{error:#}"));
                self.clients[0].receive(ClientMessage::Chat(Arc::new(notice)));
            }
            let wait = self.longest_wait(&game);
            if !self.read_messages(&mut game, wait).await {
                break;
            }
        }
        if let Some(PendingEnding { news: Some(news), .. }) = game.ending.take() {
            self.db_worker.write(Write::News(account, news));
        }
        game.unsaved_since.map_or(Ok(()), |_| self.save(&mut game))
    }

    /// Pauses while the database takes no writes, and shows an end once it is on the disk.
    fn follow_storage(&mut self, game: &mut RunningGame) {
        game.is_paused = self.db_worker.is_stalled();
        if game.is_paused && self.clients[0].is_bot() {
            // It gets its reply now, and no second one when the pause ends.
            game.streak = MOST_ACTIONS_IN_A_REPLY;
        }
        for client in &mut self.clients {
            client.set_pause(game.is_paused.then_some(Pause::CannotSave));
        }
        if let Some(ending) = &mut game.ending
            && ending.is_stored.load(Ordering::Acquire)
        {
            ending.news = None;
            self.clients[0].show_ending(game.run.world.rules(), &ending.score);
        }
    }

    /// How soon there is something to do, if no message comes.
    fn longest_wait(&self, game: &RunningGame) -> Duration {
        let animation = self.clients.iter().filter_map(Client::next_tick).min();
        let owes_a_screen =
            |client: &Client| client.staleness() != Staleness::Fresh || client.has_input();
        if game.subject().is_none() && !game.is_paused {
            WAIT_FOR_DISK
        } else if self.clients[0].has_input() && !self.goes_on(game) {
            Duration::ZERO
        } else if self.goes_on(game) || self.clients.iter().any(owes_a_screen) {
            animation.unwrap_or(BURST)
        } else {
            animation.unwrap_or(SAVE_AFTER / 6)
        }
    }

    /// False once the player has gone.
    async fn read_messages(&mut self, game: &mut RunningGame, wait: Duration) -> bool {
        // A run whose messages never stop must still let the others have the thread.
        tokio::task::yield_now().await;
        let received = match wait {
            Duration::ZERO if self.inbox.is_empty() => None,
            _ => tokio::time::timeout(wait, self.inbox.recv()).await.ok(),
        };
        let mut next = match received {
            Some(Some(messages)) => Some(messages),
            None => {
                for client in &mut self.clients {
                    client.animate();
                }
                None
            }
            Some(None) => return false,
        };
        while let Some(messages) = next {
            let find = |link| self.clients.iter().position(|client| client.link == link);
            match messages {
                RunMessage::AddClient(mut watcher, name) => {
                    watcher.watch(game.run.view(), &name.unwrap_or_default());
                    self.clients.push(*watcher);
                }
                RunMessage::Tell(link, message) => {
                    self.unread.fetch_sub(1, Ordering::Relaxed);
                    match find(link) {
                        Some(index) => self.clients[index].receive(message),
                        None => (self.notify)(SoloEvent::Undelivered(link, message)),
                    }
                }
                RunMessage::Disconnect(link, reason) => match find(link) {
                    Some(0) => {
                        self.clients[0].shut(&reason);
                        return false;
                    }
                    Some(index) => {
                        let watcher = self.clients.remove(index);
                        watcher.shut(&reason);
                        (self.notify)(SoloEvent::Left(watcher));
                    }
                    None => {}
                },
                RunMessage::EndWatching => self.end_watching(),
            }
            next = self.inbox.try_recv().ok();
        }
        true
    }

    fn end_watching(&mut self) {
        for watcher in self.clients.drain(1..) {
            (self.notify)(SoloEvent::WatchingEnded(watcher));
        }
    }

    fn goes_on(&self, game: &RunningGame) -> bool {
        game.run.view().is_busy() && !game.is_paused && game.streak < MOST_ACTIONS_IN_A_REPLY
    }

    /// False once the player has left.
    fn take_inputs(&mut self, game: &mut RunningGame) -> bool {
        for index in (0..self.clients.len()).rev() {
            let is_owed_a_reply = self.clients[index].is_bot() && self.goes_on(game);
            let client = &mut self.clients[index];
            let account = client.account;
            let request = match game.subject() {
                _ if is_owed_a_reply => None,
                Some(subject) => client.take_input(subject),
                None => client.take_input_without_view(),
            };
            match request {
                Some(Request::Command(command)) if index == 0 => {
                    game.streak = 0;
                    self.act(game, command);
                    return true;
                }
                Some(Request::Online(server_request)) => {
                    (self.notify)(SoloEvent::Request(account, server_request));
                }
                Some(leaving @ (Request::Menu | Request::Quit)) => {
                    if matches!(leaving, Request::Quit) {
                        client.shut("Goodbye.");
                    }
                    if index == 0 {
                        return false;
                    }
                    let watcher = self.clients.remove(index);
                    (self.notify)(SoloEvent::Left(watcher));
                }
                _ => {}
            }
        }
        if self.goes_on(game) && self.clients[0].next_tick().is_none() {
            self.act(game, Command::Continue);
        }
        true
    }

    fn act(&mut self, game: &mut RunningGame, mut command: Command) {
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
            game.recent_events.note(game.run.view());
            for client in &mut self.clients {
                client.observe(game.run.view());
            }
            if !self.goes_on(game)
                || self.clients[0].next_tick().is_some()
                || start.elapsed() > BURST
            {
                break;
            }
            command = Command::Continue;
        }
        if game.ending.is_none() {
            self.store_ending(game);
        }
    }

    /// If the game is over. That is shown only once it has reached the disk.
    fn store_ending(&self, game: &mut RunningGame) {
        let (account, game_kind) = (self.account, self.game_kind);
        let HostedRun { started, unranked, .. } = game.run;
        let misses_the_board = match game_kind {
            // With one try a day, nobody can fill its board with throwaway characters.
            GameKind::Daily => day_of(started) != day_of(seconds_now()),
            _ => is_throwaway(game.run.view()),
        };
        let final_report =
            game.recent_events.final_report(game.run.view(), started, unranked || misses_the_board);
        let Some(final_report) = final_report else { return };
        let (score, news) = (final_report.score.clone(), Some(news_of_ending(&final_report.score)));
        let finished = FinishedGame { account, game_kind, started, final_report, unseen: false };
        let is_stored = Arc::default();
        self.hand_over(game, RunState::Ended(Box::new(finished), Arc::clone(&is_stored)));
        game.ending = Some(PendingEnding { score, is_stored, news });
    }

    fn draw(&mut self, game: &RunningGame) {
        let goes_on = self.goes_on(game);
        for client in &mut self.clients {
            let is_due = client.staleness() != Staleness::Fresh && !(client.is_bot() && goes_on);
            if is_due && client.is_ready() {
                match game.subject() {
                    Some(subject) => client.draw(subject),
                    None if game.is_paused => client.draw_pause_only(),
                    None => continue,
                }
                client.hand_over();
            }
        }
    }
}
