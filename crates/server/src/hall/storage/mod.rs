//! The keeper: the one thread on which the hall uses the database. Whoever reads a game finds it
//! as it was last handed over, whether or not that has reached the disk.

mod games;
mod mutes;
mod profiles;
mod reels;
mod scores;
mod unsaved;
mod world;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, anyhow};
use rusqlite::Connection;
use tickdelve_rules::Rules;

use super::{Errands, FAULT, contain};
use crate::Database;
use crate::database::Health;
pub(super) use games::{Stored, secret_seed, summary};
pub(super) use profiles::Profile;
pub(super) use scores::{Filing, LastWords, is_throwaway, news_of_ending};
use unsaved::Unsaved;
pub(super) use unsaved::{RunState, RunWrite, Write};
pub(super) use world::Commit;

const RETRY_AFTER: Duration = Duration::from_secs(1);
/// Short, since no read is answered meanwhile. A write that gives up is tried again.
const LONGEST_WAIT_FOR_LOCK: Duration = Duration::from_secs(2);
/// With more of the world's commits than this unread, those that can wait are not made.
const MOST_UNREAD: usize = 16;
const DAY: u64 = 24 * 60 * 60;

/// The hall's tables.
pub(super) struct Shelf {
    db: Connection,
    rules: Arc<Rules>,
    unsaved: Unsaved,
    health: Arc<Health>,
}

impl Shelf {
    pub(super) fn open(database: &Database, rules: Arc<Rules>) -> Result<Self> {
        let db = database.connect()?;
        db.busy_timeout(LONGEST_WAIT_FOR_LOCK)?;
        Ok(Self { db, rules, unsaved: Unsaved::default(), health: database.health() })
    }

    /// Writes about as much as a save, since a full disk may still have room for less.
    fn test_writing(&self) -> Result<()> {
        let test = "INSERT INTO write_test VALUES (zeroblob(65536)); DELETE FROM write_test";
        Ok(self.db.execute_batch(test)?)
    }

    fn atomically<T>(&self, change: impl FnOnce() -> Result<T>) -> Result<T> {
        let behaviour = rusqlite::TransactionBehavior::Immediate;
        let transaction = rusqlite::Transaction::new_unchecked(&self.db, behaviour)?;
        let outcome = change()?;
        Ok(transaction.commit().map(|()| outcome)?)
    }
}

type Task = Box<dyn FnOnce(&mut Shelf) + Send>;

enum Job {
    Write(Write),
    Task(Task),
}

/// The thread ends with the last of these.
#[derive(Clone)]
pub(super) struct Keeper {
    jobs: Sender<Job>,
    unread: Arc<AtomicUsize>,
    health: Arc<Health>,
}

impl Keeper {
    pub(super) fn start(shelf: Shelf, errands: Errands) -> Result<Self> {
        let ((jobs, inbox), unread) = (mpsc::channel(), Arc::default());
        let (health, next_round) = (shelf.health.clone(), Instant::now() + RETRY_AFTER);
        let desk = Desk { shelf, errands, unread: Arc::clone(&unread), next_round };
        let thread = thread::Builder::new().name("keeper".to_owned());
        let work = move || {
            crate::give_way_to_frames();
            desk.work(&inbox)
        };
        thread.spawn(work).context("cannot start the keeper's thread")?;
        Ok(Self { jobs, unread, health })
    }

    pub(super) fn is_behind(&self) -> bool {
        self.unread.load(Ordering::Relaxed) > MOST_UNREAD
    }

    /// Play has to wait.
    pub(super) fn is_stalled(&self) -> bool {
        self.health.is_stalled()
    }

    /// It is tried until it succeeds.
    pub(super) fn write(&self, write: Write) {
        if matches!(write, Write::World(_)) {
            self.unread.fetch_add(1, Ordering::Relaxed);
        }
        let _ = self.jobs.send(Job::Write(write));
        self.health.write_queued();
    }

    /// Both run on the keeper's thread. `work` is tried once, so its caller has to pass on a failure.
    pub(super) fn run<T>(
        &self,
        work: impl FnOnce(&mut Shelf) -> Result<T> + Send + 'static,
        then: impl FnOnce(Result<T>) + Send + 'static,
    ) {
        let _ = self.jobs.send(Job::Task(Box::new(|shelf| then(attempt(shelf, work)))));
    }

    /// Waits for the answer, so it is not for the frame thread.
    pub(super) fn ask<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Shelf) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (reply, answer) = mpsc::channel();
        self.run(work, move |outcome| drop(reply.send(outcome)));
        answer.recv().context(FAULT)?
    }

    /// Returns when all that was handed over is on the disk, or else fails once `patience` is up.
    pub(super) fn finish(&self, patience: Duration) -> Result<()> {
        let start = Instant::now();
        while !self.ask(|shelf| Ok(shelf.unsaved.is_empty()))? {
            if start.elapsed() > patience {
                return self.ask(|shelf| shelf.store_unsaved(|_| ()));
            }
            thread::sleep(RETRY_AFTER / 10);
        }
        Ok(())
    }
}

/// Counts a failure of the database itself, as against a refusal or a game that cannot be loaded.
fn attempt<T>(shelf: &mut Shelf, work: impl FnOnce(&mut Shelf) -> Result<T>) -> Result<T> {
    match contain("the keeper", || work(shelf)).context(FAULT)? {
        Err(error) if error.is::<rusqlite::Error>() => {
            tracing::error!(%error, "the database cannot be used");
            shelf.health.request_failed();
            Err(DatabaseFailure(error.to_string()).into())
        }
        outcome => outcome,
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the server cannot save or load just now ({0})")]
struct DatabaseFailure(String);

struct Desk {
    shelf: Shelf,
    errands: Errands,
    unread: Arc<AtomicUsize>,
    /// When to try again what failed, and to look for an operator's requests.
    next_round: Instant,
}

impl Desk {
    fn work(mut self, inbox: &Receiver<Job>) {
        loop {
            let wait = self.next_round.saturating_duration_since(Instant::now());
            let first = match inbox.recv_timeout(wait) {
                Err(RecvTimeoutError::Disconnected) => return,
                job => job.ok(),
            };
            self.shelf.health.writes_taken();
            let mut tasks = Vec::new();
            for job in first.into_iter().chain(inbox.try_iter()) {
                match job {
                    Job::Write(write) => {
                        if matches!(write, Write::World(_)) {
                            self.unread.fetch_sub(1, Ordering::Relaxed);
                        }
                        self.shelf.unsaved.add(write);
                    }
                    Job::Task(task) => tasks.push(task),
                }
            }
            let is_round = Instant::now() >= self.next_round;
            if is_round || !self.shelf.health.is_refused() {
                self.store_unsaved();
            }
            if is_round {
                self.make_round();
                self.next_round = Instant::now() + RETRY_AFTER;
            }
            for task in tasks {
                task(&mut self.shelf);
            }
        }
    }

    fn store_unsaved(&mut self) {
        let on_filed = |account| self.errands.send(move |hall| hall.filed(account));
        let stored = contain("the keeper", || self.shelf.store_unsaved(on_filed));
        match stored.unwrap_or_else(|| Err(anyhow!(FAULT))) {
            Ok(()) => self.shelf.health.writes_stored(),
            Err(error) => {
                tracing::error!(error = format!("{error:#}"), "cannot save, and will try again");
                self.shelf.health.writes_refused();
            }
        }
    }

    fn make_round(&mut self) {
        let health = self.shelf.health.clone();
        if health.is_refused() {
            return;
        }
        if health.is_suspect() && attempt(&mut self.shelf, |shelf| shelf.test_writing()).is_ok() {
            health.test_passed();
        }
        let wanted = attempt(&mut self.shelf, |shelf| shelf.games_to_restore());
        for (id, account, venue) in wanted.unwrap_or_default() {
            self.errands.send(move |hall| hall.restore_if_free(id, account, venue));
        }
    }
}

pub(super) fn seconds_now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs())
}

pub(super) fn day_of(second: u64) -> u64 {
    second / DAY
}
