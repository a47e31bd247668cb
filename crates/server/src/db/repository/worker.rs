//! The one thread on which the games use the database, so that no frame waits for the disk.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use tickdelve_ui::GameKind;

use super::{Repository, Write};
use crate::db::Health;
use crate::fault::{FAULT, catch_panic};
use crate::link::AccountId;

const RETRY_AFTER: Duration = Duration::from_secs(1);

/// With more of the world's commits than this unread, those that can wait are not made.
const MOST_UNREAD: usize = 16;

type Task = Box<dyn FnOnce(&mut Repository) + Send>;

enum Job {
    Write(Write),
    Task(Task),
}

/// What the worker tells the game loop without being asked.
pub(crate) enum WorkerEvent {
    /// The end of this account's game in the shared world has reached the disk.
    EndingStored(AccountId),
    /// An operator has asked for a game that was set aside to be put back.
    RestoreRequested { id: i64, account: AccountId, game_kind: GameKind },
}

/// The thread ends with the last of these.
#[derive(Clone)]
pub(crate) struct DatabaseWorker {
    jobs: Sender<Job>,
    unread: Arc<AtomicUsize>,
    health: Arc<Health>,
}

impl DatabaseWorker {
    pub(crate) fn start(
        repository: Repository,
        notify: impl Fn(WorkerEvent) + Send + 'static,
    ) -> Result<Self> {
        let ((jobs, inbox), unread) = (mpsc::channel(), Arc::default());
        let (health, next_round) = (repository.health.clone(), Instant::now() + RETRY_AFTER);
        let worker_thread = WorkerThread {
            repository,
            notify: Box::new(notify),
            unread: Arc::clone(&unread),
            next_round,
        };
        let thread = thread::Builder::new().name("database".to_owned());
        let work = move || {
            crate::frames::give_way_to_frames();
            worker_thread.work(&inbox)
        };
        thread.spawn(work).context("cannot start the database thread")?;
        Ok(Self { jobs, unread, health })
    }

    pub(crate) fn is_behind(&self) -> bool {
        self.unread.load(Ordering::Relaxed) > MOST_UNREAD
    }

    /// Play has to wait.
    pub(crate) fn is_stalled(&self) -> bool {
        self.health.is_stalled()
    }

    /// It is tried until it succeeds.
    pub(crate) fn write(&self, write: Write) {
        if matches!(write, Write::World(_)) {
            self.unread.fetch_add(1, Ordering::Relaxed);
        }
        let _ = self.jobs.send(Job::Write(write));
        self.health.write_queued();
    }

    /// Both run on the database worker's thread. `work` is tried once, so its caller has to pass on a failure.
    pub(crate) fn run<T>(
        &self,
        work: impl FnOnce(&mut Repository) -> Result<T> + Send + 'static,
        then: impl FnOnce(Result<T>) + Send + 'static,
    ) {
        let _ = self.jobs.send(Job::Task(Box::new(|repository| then(attempt(repository, work)))));
    }

    /// Waits for the answer, so it is not for the frame thread.
    pub(crate) fn ask<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Repository) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (reply, answer) = mpsc::channel();
        self.run(work, move |outcome| drop(reply.send(outcome)));
        answer.recv().context(FAULT)?
    }

    /// The same, for a task.
    pub(crate) async fn query<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Repository) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (reply, answer) = tokio::sync::oneshot::channel();
        self.run(work, move |outcome| drop(reply.send(outcome)));
        answer.await.context(FAULT)?
    }

    /// Returns when all that was handed over is on the disk, or else fails once `patience` is up.
    pub(crate) fn finish(&self, patience: Duration) -> Result<()> {
        let start = Instant::now();
        while !self.ask(|repository| Ok(repository.unsaved.is_empty()))? {
            if start.elapsed() > patience {
                return self.ask(|repository| repository.store_unsaved(|_| ()));
            }
            thread::sleep(RETRY_AFTER / 10);
        }
        Ok(())
    }
}

/// Counts a failure of the database itself, as against a refusal or a game that cannot be loaded.
fn attempt<T>(
    repository: &mut Repository,
    work: impl FnOnce(&mut Repository) -> Result<T>,
) -> Result<T> {
    match catch_panic("the database worker", || work(repository)).context(FAULT)? {
        Err(error) if error.is::<rusqlite::Error>() => {
            tracing::error!(%error, "the database cannot be used");
            repository.health.request_failed();
            Err(DatabaseFailure(error.to_string()).into())
        }
        outcome => outcome,
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the server cannot save or load just now ({0})")]
struct DatabaseFailure(String);

struct WorkerThread {
    repository: Repository,
    notify: Box<dyn Fn(WorkerEvent) + Send>,
    unread: Arc<AtomicUsize>,
    /// When to try again what failed, and to look for an operator's requests.
    next_round: Instant,
}

impl WorkerThread {
    fn work(mut self, inbox: &Receiver<Job>) {
        loop {
            let wait = self.next_round.saturating_duration_since(Instant::now());
            let first = match inbox.recv_timeout(wait) {
                Err(RecvTimeoutError::Disconnected) => return,
                job => job.ok(),
            };
            self.repository.health.writes_taken();
            let mut tasks = Vec::new();
            for job in first.into_iter().chain(inbox.try_iter()) {
                match job {
                    Job::Write(write) => {
                        if matches!(write, Write::World(_)) {
                            self.unread.fetch_sub(1, Ordering::Relaxed);
                        }
                        self.repository.unsaved.add(write);
                    }
                    Job::Task(task) => tasks.push(task),
                }
            }
            let is_round = Instant::now() >= self.next_round;
            if is_round || !self.repository.health.is_refused() {
                self.store_unsaved();
            }
            if is_round {
                self.make_round();
                self.next_round = Instant::now() + RETRY_AFTER;
            }
            for task in tasks {
                task(&mut self.repository);
            }
        }
    }

    fn store_unsaved(&mut self) {
        let on_ending_stored = |account| (self.notify)(WorkerEvent::EndingStored(account));
        let stored =
            catch_panic("the database worker", || self.repository.store_unsaved(on_ending_stored));
        match stored.unwrap_or_else(|| Err(anyhow!(FAULT))) {
            Ok(()) => self.repository.health.writes_stored(),
            Err(error) => {
                tracing::error!(error = format!("{error:#}"), "cannot save, and will try again");
                self.repository.health.writes_refused();
            }
        }
    }

    fn make_round(&mut self) {
        let health = self.repository.health.clone();
        if health.is_refused() {
            return;
        }
        if health.is_suspect()
            && attempt(&mut self.repository, |repository| repository.test_writing()).is_ok()
        {
            health.test_passed();
        }
        let wanted = attempt(&mut self.repository, |repository| repository.games_to_restore());
        for (id, account, game_kind) in wanted.unwrap_or_default() {
            (self.notify)(WorkerEvent::RestoreRequested { id, account, game_kind });
        }
    }
}
