//! The tables that hold games. Whoever reads a game finds it as it was last handed over, whether or
//! not that has reached the disk.

mod games;
mod mutes;
mod profiles;
mod recordings;
mod scores;
mod unloadable;
mod unsaved;
mod worker;
mod world;

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use anyhow::Result;
pub(crate) use games::{Stored, secret_seed, summary};
pub(crate) use profiles::Profile;
use rusqlite::Connection;
pub(crate) use scores::{FinishedGame, RecentEvents, is_throwaway, news_of_ending};
use tickdelve_rules::Rules;
pub(crate) use unloadable::Unloadable;
use unsaved::Unsaved;
pub(crate) use unsaved::{RunState, RunWrite, Write};
pub(crate) use worker::{DatabaseWorker, WorkerEvent};
pub(crate) use world::Commit;

use crate::db::{Database, Health};

/// Short, since no read is answered meanwhile. A write that gives up is tried again.
const LONGEST_WAIT_FOR_LOCK: Duration = Duration::from_secs(2);

const DAY: u64 = 24 * 60 * 60;

/// The game loop's tables.
pub(crate) struct Repository {
    db: Connection,
    rules: Arc<Rules>,
    unsaved: Unsaved,
    health: Arc<Health>,
}

impl Repository {
    pub(crate) fn open(database: &Database, rules: Arc<Rules>) -> Result<Self> {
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

pub(crate) fn seconds_now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs())
}

pub(crate) fn day_of(second: u64) -> u64 {
    second / DAY
}
