//! A turn-based run, on a thread of its own, so that however long it takes it delays nobody else.

mod runner;

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use tickdelve_rules::Rules;
use tickdelve_ui::{GameKind, NewGame, ServerRequest};

use crate::db::repository::DatabaseWorker;
use crate::link::AccountId;
use crate::link::LinkId;
use crate::session::{Client, ClientMessage};
use runner::Runner;

/// Beyond this many unread, a solo run's inputs and chat are dropped.
const MOST_UNREAD: usize = 512;

pub(crate) struct RunRequest {
    pub(crate) game_kind: GameKind,
    /// For if there is no unfinished one.
    pub(crate) game: Option<NewGame>,
}

/// What a run's thread tells the game loop.
pub(crate) enum SoloEvent {
    Request(AccountId, ServerRequest),
    /// A client other than the player goes back to the game loop.
    Left(Client),
    /// The same, for a watcher who did not choose to leave.
    WatchingEnded(Client),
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
    messages: Sender<RunMessage>,
    unread: Arc<AtomicUsize>,
    thread: JoinHandle<()>,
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
        account: AccountId,
        run_request: RunRequest,
        rules: &Arc<Rules>,
        db_worker: &DatabaseWorker,
        notify: impl Fn(SoloEvent) + Send + 'static,
    ) -> io::Result<Self> {
        let ((messages, inbox), unread) = (mpsc::channel(), Arc::default());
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
        let thread = thread::Builder::new().name("solo-run".to_owned());
        let thread = thread.spawn(move || runner.host(rules, run_request.game))?;
        Ok(Self { game_kind, next: None, messages, unread, thread })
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

    pub(crate) fn wait(self) {
        drop(self.messages);
        drop(self.thread.join());
    }

    fn send(&self, messages: RunMessage) {
        // The thread reads for as long as this end lasts.
        let _ = self.messages.send(messages);
    }
}
