//! Changes that have been handed over and have yet to reach the disk. They stay here until they do,
//! and whoever reads from the database is given them in place of what it holds.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};
use tickdelve_ui::{Settings, Venue};

use super::{Commit, Filing, Shelf, Stored};
use crate::hall::AccountId;

pub(super) const CANNOT_SAVE: &str =
    "the server cannot save just now; your game is kept, so try again later";

pub(in crate::hall) enum Write {
    World(Box<Commit>),
    Run(Box<RunWrite>),
    Settings(AccountId, Box<Settings>),
    AllowWatching(AccountId, bool),
    /// For the account's next visit to the lobby.
    News(AccountId, String),
}

pub(in crate::hall) struct RunWrite {
    pub(in crate::hall) account: AccountId,
    pub(in crate::hall) venue: Venue,
    /// What its recording has gained since the last write.
    pub(in crate::hall) recording: Vec<u8>,
    pub(in crate::hall) state: RunState,
}

pub(in crate::hall) enum RunState {
    Unfinished(Stored<Vec<u8>>),
    /// The flag is set once it is on the disk.
    Ended(Box<Filing>, Arc<AtomicBool>),
}

#[derive(Default)]
pub(super) struct Unsaved {
    /// All the commits, as one.
    pub(super) world: Option<Commit>,
    /// The oldest first.
    pub(super) runs: Vec<RunWrite>,
    pub(super) settings: BTreeMap<AccountId, Settings>,
    pub(super) allows_watching: BTreeMap<AccountId, bool>,
    pub(super) news: BTreeMap<AccountId, String>,
    /// What has been shown, and is to be deleted.
    pub(super) news_read: BTreeMap<AccountId, String>,
}

impl Unsaved {
    pub(super) fn add(&mut self, write: Write) {
        match write {
            Write::World(later) => self.world = Some(later.on_top_of(self.world.take())),
            Write::Run(run) => self.runs.push(*run),
            Write::Settings(account, settings) => drop(self.settings.insert(account, *settings)),
            Write::AllowWatching(account, on) => drop(self.allows_watching.insert(account, on)),
            Write::News(account, news) => drop(self.news.insert(account, news)),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.world.is_none() && !self.has_more_than_world()
    }

    fn has_more_than_world(&self) -> bool {
        !(self.runs.is_empty()
            && self.settings.is_empty()
            && self.allows_watching.is_empty()
            && self.news.is_empty()
            && self.news_read.is_empty())
    }

    pub(super) fn latest_of_run(&self, account: AccountId, venue: Venue) -> Option<&RunState> {
        let latest = self.runs.iter().rfind(|run| (run.account, run.venue) == (account, venue));
        latest.map(|run| &run.state)
    }

    pub(super) fn summary(&self, account: AccountId, venue: Venue) -> Option<&str> {
        if venue == Venue::Shared {
            return Some(&self.world.as_ref()?.travellers.get(&account)?.as_ref()?.summary);
        }
        match self.latest_of_run(account, venue)? {
            RunState::Unfinished(stored) => Some(&stored.summary),
            RunState::Ended(..) => None,
        }
    }

    /// For a change that is made at once, and that a waiting write of the same game would undo.
    pub(super) fn ensure_none_of(&self, account: AccountId, venue: Venue) -> Result<()> {
        let is_waiting = match venue {
            Venue::Shared => {
                self.world.as_ref().is_some_and(|world| world.travellers.contains_key(&account))
            }
            _ => self.latest_of_run(account, venue).is_some(),
        };
        ensure!(!is_waiting, CANNOT_SAVE);
        Ok(())
    }
}

impl Shelf {
    /// Calls `on_filed` for each game of the shared world whose end has reached the disk.
    pub(super) fn store_unsaved(&mut self, on_filed: impl Fn(AccountId)) -> Result<()> {
        if let Some(commit) = &self.unsaved.world {
            self.commit(commit)?;
            commit.filings.iter().for_each(|filing| on_filed(filing.account));
            self.unsaved.world = None;
        }
        if !self.unsaved.has_more_than_world() {
            return Ok(());
        }
        self.atomically(|| {
            for RunWrite { account, venue, recording, state } in &self.unsaved.runs {
                self.add_reel(*account, *venue, recording)?;
                match state {
                    RunState::Unfinished(stored) => self.keep_game(*account, *venue, stored)?,
                    RunState::Ended(filing, _) => self.enter_score(filing)?,
                }
            }
            self.store_unsaved_profiles()
        })?;
        for run in std::mem::take(&mut self.unsaved).runs {
            if let RunState::Ended(_, is_stored) = run.state {
                is_stored.store(true, Ordering::Release);
            }
        }
        Ok(())
    }
}
