//! Turn-based runs. Each is a task on a pool of threads, so that none delays the shared world.

mod runner;

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use runner::Runner;
use tickdelve_rules::Rules;
use tickdelve_ui::{GameKind, NewGame, ServerRequest};
use tokio::runtime::{Builder, Runtime};
use tokio::sync::mpsc::{self, UnboundedSender};
use tokio::task::JoinHandle;

use crate::db::repository::DatabaseWorker;
use crate::link::{AccountId, LinkId};
use crate::session::{Client, ClientMessage};

/// Beyond this many unread, a solo run's inputs and chat are dropped.
const MOST_UNREAD: usize = 512;

/// Even with few cores, one slow run must leave threads for the others.
const FEWEST_THREADS: usize = 4;

/// The threads that all runs share.
pub(crate) struct RunPool(Runtime);

impl RunPool {
    pub(crate) fn new() -> io::Result<Self> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Builder::new_multi_thread()
            .worker_threads(cores.max(FEWEST_THREADS))
            .thread_name("solo-runs")
            .on_thread_start(crate::frames::give_way_to_frames)
            .enable_time()
            .build()
            .map(Self)
    }
}

pub(crate) struct RunRequest {
    pub(crate) game_kind: GameKind,
    /// For if there is no unfinished one.
    pub(crate) game: Option<NewGame>,
}

/// What a run tells the game loop.
pub(crate) enum SoloEvent {
    Request(AccountId, ServerRequest),
    /// A client other than the player goes back to the game loop.
    Left(Client),
    /// The same, for a watcher who did not choose to leave.
    WatchingEnded(Client),
    /// It was on its way to a client that has since gone back to the game loop.
    Undelivered(LinkId, ClientMessage),
    /// The run is saved, or else it has failed.
    Closed {
        player: Client,
        game_kind: GameKind,
        error: Option<anyhow::Error>,
    },
}

/// The game loop's end.
pub(crate) struct SoloRun {
    pub(crate) game_kind: GameKind,
    /// What its owner has asked for while it was still closing.
    pub(crate) next: Option<(LinkId, RunRequest)>,
    messages: UnboundedSender<RunMessage>,
    unread: Arc<AtomicUsize>,
    task: JoinHandle<()>,
}

enum RunMessage {
    /// The player comes first. Each watcher comes with the player's name.
    AddClient(Box<Client>, Option<String>),
    Tell(LinkId, ClientMessage),
    Disconnect(LinkId, String),
    EndWatching,
}

impl SoloRun {
    pub(crate) fn open(
        pool: &RunPool,
        account: AccountId,
        run_request: RunRequest,
        rules: &Arc<Rules>,
        db_worker: &DatabaseWorker,
        notify: impl Fn(SoloEvent) + Send + 'static,
    ) -> Self {
        let ((messages, inbox), unread) = (mpsc::unbounded_channel(), Arc::default());
        let (game_kind, rules) = (run_request.game_kind, rules.clone());
        let runner = Runner {
            account,
            game_kind,
            db_worker: db_worker.clone(),
            notify: Box::new(notify),
            inbox,
            unread: Arc::clone(&unread),
            clients: Vec::new(),
        };
        let task = pool.0.spawn(runner.host(rules, run_request.game));
        Self { game_kind, next: None, messages, unread, task }
    }

    pub(crate) fn add(&self, client: Client, watching: Option<String>) {
        self.send(RunMessage::AddClient(Box::new(client), watching));
    }

    pub(crate) fn tell(&self, link: LinkId, message: &ClientMessage) {
        if self.unread.load(Ordering::Relaxed) < MOST_UNREAD {
            self.unread.fetch_add(1, Ordering::Relaxed);
            self.send(RunMessage::Tell(link, message.clone()));
        }
    }

    /// If that is the player, the run is saved and the solo run closes.
    pub(crate) fn disconnect(&self, link: LinkId, reason: &str) {
        self.send(RunMessage::Disconnect(link, reason.to_owned()));
    }

    pub(crate) fn end_watching(&self) {
        self.send(RunMessage::EndWatching);
    }

    pub(crate) fn wait(self, pool: &RunPool) {
        drop(self.messages);
        drop(pool.0.block_on(self.task));
    }

    fn send(&self, messages: RunMessage) {
        // The task reads for as long as this end lasts.
        let _ = self.messages.send(messages);
    }
}
