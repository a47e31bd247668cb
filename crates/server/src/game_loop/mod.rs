//! The thread that runs each frame: it reads inputs, steps the shared world and draws screens.
//!
//! It waits for nothing but its clock. It lends the player and any watchers to each turn-based
//! run. Those share a pool of threads, and the database worker has a thread of its own.

mod absence;
mod archive;
mod rate_limits;

mod chat;
mod clock;
mod connections;
mod daily;
mod drawing;
mod muting;
mod observing;
mod online_players;
mod parallel;
mod pause;

mod requests;
mod set_aside;

mod transfer;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use absence::Absences;
use anyhow::{Context, Result};
pub use clock::Running;
use drawing::DrawBudget;
use rate_limits::RateLimits;
use tickdelve_rules::Rules;
use tickdelve_sim::SharedOptions;
use tickdelve_ui::{GameKind, LobbyState, OnlinePlayer};
use tickdelve_worldgen::Seed;

use crate::db::Database;
use crate::db::repository::{self, DatabaseWorker, Repository, WorkerEvent};
use crate::fault::{FAULT, catch_panic};
use crate::frames::SECOND;
use crate::link::{AccountId, Inbox, LinkId};
use crate::session::{Client, ClientMessage, Pause};
use crate::shared_world::{FrameReport, Probe, SharedWorld};
use crate::solo::{RunPool, SoloRun};

/// How long a server that is stopping goes on trying to save.
const LONGEST_WAIT_TO_SAVE: Duration = Duration::from_secs(10);

/// Something for the frame thread to do, sent by another thread.
type Task = Box<dyn FnOnce(&mut GameLoop) + Send>;

#[derive(Clone)]
struct TaskSender(mpsc::Sender<Task>);

impl TaskSender {
    fn send(&self, task: impl FnOnce(&mut GameLoop) + Send + 'static) {
        // Once the game loop has gone, there is nobody left to tell.
        let _ = self.0.send(Box::new(task));
    }
}

pub struct Options {
    pub blow_limit: bool,
    /// For a shared world that has yet to be made. Without one, it is drawn at random.
    pub seed: Option<Seed>,
    pub probe: Box<dyn Probe>,
}

pub struct GameLoop {
    rules: Arc<Rules>,
    inbox: Inbox,
    tasks: TaskSender,
    to_do: mpsc::Receiver<Task>,
    db_worker: DatabaseWorker,
    probe: Box<dyn Probe>,
    /// The number of this frame.
    now: u64,
    /// The day that it is in, counted from 1970.
    day: u64,
    links: HashMap<LinkId, AccountId>,
    sessions: BTreeMap<AccountId, Session>,
    shared_world: SharedWorld,
    solo_runs: HashMap<AccountId, SoloRun>,
    run_pool: RunPool,
    /// Whose private run is being copied in or out.
    transfers: HashSet<AccountId>,
    absences: Absences,
    rate_limits: RateLimits,
    online_players: Arc<[OnlinePlayer]>,
    /// Those who have yet to be told of the latest list.
    owed_online_players: Vec<AccountId>,
    pause: Option<Pause>,
    /// The frame at which the shared world goes on after a pause.
    resumes_at: u64,
    /// Closed links whose clients a solo run has yet to give back, with any settings that they changed.
    handing_over: HashMap<LinkId, AccountId>,
}

/// An account that is logged in.
struct Session {
    name: String,
    link: LinkId,
    /// `None` while it is lent to a solo run.
    client: Option<Client>,
    activity: Activity,
    /// Until the database worker or a solo run answers, its inputs wait and its screen stays as it is.
    waiting: bool,
    lobby_state: LobbyState,
    allows_watching: bool,
    muted: Arc<[String]>,
    draw_budget: DrawBudget,
    /// For each of [`GameKind::ALL`], why its game failed to load on this link.
    unloadable: [Option<String>; GameKind::ALL.len()],
    /// Where the link that this one replaced was playing.
    took_over: Option<GameKind>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Activity {
    Lobby,
    Playing,
    Watching(AccountId),
    /// Its own, or one that it watches.
    InSoloRun(AccountId),
}

impl GameLoop {
    /// Goes on with the shared world in `database`, or makes one.
    pub fn open(
        rules: Arc<Rules>,
        database: &Database,
        Options { blow_limit, seed, probe }: Options,
        inbox: Inbox,
    ) -> Result<Self> {
        let repository = Repository::open(database, rules.clone())?;
        let world = repository.world(seed, SharedOptions { blow_limit });
        let world = world.context("cannot load the shared world")?;
        let (tasks, to_do) = mpsc::channel();
        let tasks = TaskSender(tasks);
        let from_worker = tasks.clone();
        let db_worker = DatabaseWorker::start(repository, move |event| {
            from_worker.send(|game_loop| game_loop.on_worker_event(event))
        })?;
        Ok(Self {
            shared_world: SharedWorld::new(world, db_worker.clone()),
            rules,
            inbox,
            tasks,
            to_do,
            db_worker,
            probe,
            now: 0,
            day: repository::day_of(repository::seconds_now()),
            links: HashMap::new(),
            sessions: BTreeMap::new(),
            solo_runs: HashMap::new(),
            run_pool: RunPool::new().context("cannot start the threads for turn-based runs")?,
            transfers: HashSet::new(),
            absences: Absences::default(),
            rate_limits: RateLimits::default(),
            online_players: Arc::default(),
            owed_online_players: Vec::new(),
            pause: None,
            resumes_at: 0,
            handing_over: HashMap::new(),
        })
    }

    /// Runs one frame, at once. [`GameLoop::spawn`] calls this by the clock.
    pub fn frame(&mut self) {
        let start = Instant::now();
        self.now += 1;
        while let Ok(task) = self.to_do.try_recv() {
            catch_panic("a task", || task(self));
        }
        catch_panic("messages from the network", || self.read_inbox());
        catch_panic("pausing", || self.update_pause());
        self.take_inputs();
        if self.pause.is_none() {
            catch_panic("the shared world", || self.advance());
        }
        self.observe();
        if self.pause.is_none() {
            catch_panic("saving the shared world", || {
                self.shared_world.save_and_remove_leavers(self.now)
            });
        }
        catch_panic("following the day", || self.follow_the_day());
        if self.now.is_multiple_of(SECOND) {
            self.absences.forget_old(self.now);
            self.rate_limits.forget_the_full(self.now);
        }
        catch_panic("the list of players", || self.share_online_players());
        let (screens, longest_wait) = self.draw(start);
        self.probe.frame(&FrameReport {
            work: start.elapsed(),
            online: self.sessions.len(),
            players: self.shared_world.population(),
            floors: self.shared_world.live_floors(),
            runs: self.solo_runs.len(),
            screens,
            longest_wait,
        });
    }

    /// Saves everything, and closes every link.
    pub fn close(mut self) -> Result<()> {
        let accounts: Vec<_> = self.sessions.keys().copied().collect();
        for account in accounts {
            self.disconnect(account, "The server is shutting down.");
        }
        self.shared_world.save_all();
        for solo_run in self.solo_runs.into_values() {
            solo_run.wait(&self.run_pool);
        }
        let saved = self.db_worker.finish(LONGEST_WAIT_TO_SAVE);
        saved.context(
            "the last seconds of play were not saved, and each game is as it was before them",
        )
    }

    fn advance(&mut self) {
        for account in self.shared_world.tick(self.now, &*self.probe) {
            if self
                .sessions
                .get(&account)
                .is_some_and(|session| session.activity == Activity::Playing)
            {
                let error = format!("{FAULT} Your character is as it was a moment before.");
                self.send_to_lobby(account, Some(error));
            }
        }
        for (account, refusal) in self.shared_world.take_refusals() {
            let playing = self
                .sessions
                .get_mut(&account)
                .filter(|session| session.activity == Activity::Playing);
            if let Some(client) = playing.and_then(|session| session.client.as_mut()) {
                client.refused(refusal);
            }
        }
    }

    fn on_worker_event(&mut self, event: WorkerEvent) {
        match event {
            WorkerEvent::EndingStored(account) => {
                self.shared_world.ending_stored(account);
                self.refresh_idle_lobby(account);
            }
            WorkerEvent::RestoreRequested { id, account, game_kind } => {
                self.restore_if_free(id, account, game_kind)
            }
        }
    }

    fn for_each_session(&mut self, work: fn(&mut Self, AccountId)) {
        let accounts: Vec<_> = self.sessions.keys().copied().collect();
        for account in accounts {
            self.for_session(account, |game_loop| work(game_loop, account));
        }
    }

    /// A panic in `work` costs only this session's connection.
    fn for_session(&mut self, account: AccountId, work: impl FnOnce(&mut Self)) {
        if catch_panic("a session", || work(self)).is_none() {
            self.disconnect(account, FAULT);
        }
    }

    fn client(&mut self, account: AccountId) -> Option<&mut Client> {
        self.sessions.get_mut(&account)?.client.as_mut()
    }

    fn tell(&mut self, account: AccountId, message: ClientMessage) {
        match self.sessions.get_mut(&account) {
            Some(Session { client: Some(client), .. }) => client.receive(message),
            Some(Session { activity: Activity::InSoloRun(owner), link, .. }) => {
                if let Some(solo_run) = self.solo_runs.get(owner) {
                    solo_run.tell(*link, &message);
                }
            }
            _ => {}
        }
    }

    /// Has the database worker answer a `query`, for which the session waits. If by then the session has gone,
    /// or has logged in anew, the answer is dropped.
    fn look_up<T: Send + 'static>(
        &mut self,
        account: AccountId,
        query: impl FnOnce(&mut Repository) -> Result<T> + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        self.try_look_up(account, query, move |game_loop, answer| match answer {
            Ok(answer) => then(game_loop, answer),
            Err(error) => game_loop.report(account, format!("{error:#}")),
        });
    }

    /// As [`Self::look_up`], for a caller that deals with a failure itself.
    fn try_look_up<T: Send + 'static>(
        &mut self,
        account: AccountId,
        query: impl FnOnce(&mut Repository) -> Result<T> + Send + 'static,
        then: impl FnOnce(&mut Self, Result<T>) + Send + 'static,
    ) {
        let Some(session) = self.sessions.get_mut(&account) else { return };
        session.waiting = true;
        let (link, tasks) = (session.link, self.tasks.clone());
        self.db_worker.run(query, move |answer| {
            tasks.send(move |game_loop| {
                let Some(session) = game_loop.session_on(link) else { return };
                session.waiting = false;
                game_loop.for_session(account, |game_loop| then(game_loop, answer));
            });
        });
    }

    fn session_on(&mut self, link: LinkId) -> Option<&mut Session> {
        self.sessions.get_mut(self.links.get(&link)?)
    }

    fn report(&mut self, account: AccountId, error: String) {
        if let Some(client) = self.client(account) {
            client.report(error);
        }
    }
}
