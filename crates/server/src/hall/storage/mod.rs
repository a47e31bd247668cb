//! The keeper: the one thread on which the hall uses the database. It does things in the order in
//! which they were asked for, so whoever reads a game finds it as it was last handed over.

mod games;
mod profiles;
mod reels;
mod scores;
mod world;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, anyhow};
use rusqlite::Connection;
use tickdelve_rules::Rules;

use super::{Errands, FAULT, contain};
use crate::Database;
pub(super) use games::{Stored, secret_seed, summary};
pub(super) use profiles::Profile;
pub(super) use scores::{Filing, LastWords};
pub(super) use world::Commit;

const RETRY_AFTER: Duration = Duration::from_secs(1);
/// With more commits than this unread, those that can wait are not made.
const MOST_UNREAD: usize = 16;
const DAY: u64 = 24 * 60 * 60;

/// The hall's tables.
pub(super) struct Shelf {
    db: Connection,
    rules: Arc<Rules>,
}

impl Shelf {
    pub(super) fn open(database: &Database, rules: Arc<Rules>) -> Result<Self> {
        Ok(Self { db: database.connect()?, rules })
    }

    fn atomically<T>(&self, change: impl FnOnce() -> Result<T>) -> Result<T> {
        let behaviour = rusqlite::TransactionBehavior::Immediate;
        let transaction = rusqlite::Transaction::new_unchecked(&self.db, behaviour)?;
        let outcome = change()?;
        Ok(transaction.commit().map(|()| outcome)?)
    }
}

type Task = Box<dyn FnOnce(Result<&mut Shelf>) + Send>;

enum Job {
    Commit(Box<Commit>),
    Task(Task),
}

/// The thread ends with the last of these.
#[derive(Clone)]
pub(super) struct Keeper {
    jobs: Sender<Job>,
    unread: Arc<AtomicUsize>,
}

impl Keeper {
    pub(super) fn start(shelf: Shelf, errands: Errands) -> Result<Self> {
        let ((jobs, inbox), unread) = (mpsc::channel(), Arc::default());
        let desk = Desk { shelf, errands, unread: Arc::clone(&unread), pending: None };
        let thread = thread::Builder::new().name("keeper".to_owned());
        let work = move || {
            crate::give_way_to_frames();
            desk.work(&inbox)
        };
        thread.spawn(work).context("cannot start the keeper's thread")?;
        Ok(Self { jobs, unread })
    }

    pub(super) fn is_behind(&self) -> bool {
        self.unread.load(Ordering::Relaxed) > MOST_UNREAD
    }

    /// It is tried until it succeeds. The hall is then told of each of its filings.
    pub(super) fn commit(&self, commit: Commit) {
        self.unread.fetch_add(1, Ordering::Relaxed);
        let _ = self.jobs.send(Job::Commit(Box::new(commit)));
    }

    /// Both run on the keeper's thread, and `work` only once every earlier commit has succeeded.
    pub(super) fn run<T>(
        &self,
        work: impl FnOnce(&mut Shelf) -> Result<T> + Send + 'static,
        then: impl FnOnce(Result<T>) + Send + 'static,
    ) {
        let _ = self.jobs.send(Job::Task(Box::new(|shelf| {
            let outcome = contain("the keeper", || shelf.and_then(work));
            then(outcome.unwrap_or_else(|| Err(anyhow!(FAULT))));
        })));
    }

    /// For a change that nobody waits for.
    pub(super) fn note(&self, work: impl FnOnce(&mut Shelf) -> Result<()> + Send + 'static) {
        self.run(work, |outcome| {
            if let Err(error) = outcome {
                tracing::error!(error = format!("{error:#}"), "a change was not stored");
            }
        });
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
}

struct Desk {
    shelf: Shelf,
    errands: Errands,
    unread: Arc<AtomicUsize>,
    /// All the commits that have yet to succeed, as one.
    pending: Option<Commit>,
}

impl Desk {
    fn work(mut self, inbox: &Receiver<Job>) {
        loop {
            let first = match inbox.recv_timeout(RETRY_AFTER) {
                Err(RecvTimeoutError::Disconnected) => return,
                job => job.ok(),
            };
            let waiting: Vec<_> = first.into_iter().chain(inbox.try_iter()).collect();
            for job in waiting {
                match job {
                    Job::Commit(later) => {
                        self.unread.fetch_sub(1, Ordering::Relaxed);
                        let earlier = self.pending.take();
                        self.pending = Some(later.on_top_of(earlier));
                    }
                    Job::Task(task) => task(self.flush().map(|()| &mut self.shelf)),
                }
            }
            if let Err(error) = self.flush() {
                tracing::error!(error = format!("{error:#}"), "the shared world was not saved");
                thread::sleep(RETRY_AFTER);
            }
        }
    }

    fn flush(&mut self) -> Result<()> {
        let Some(commit) = &self.pending else { return Ok(()) };
        let outcome = contain("the keeper", || self.shelf.commit(commit)).context(FAULT)?;
        outcome.context("the server cannot save")?;
        for Filing { account, .. } in self.pending.take().into_iter().flat_map(|done| done.filings)
        {
            self.errands.send(move |hall| hall.filed(account));
        }
        Ok(())
    }
}

pub(super) fn seconds_now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs())
}

pub(super) fn day_of(second: u64) -> u64 {
    second / DAY
}
