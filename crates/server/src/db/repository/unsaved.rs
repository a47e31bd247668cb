//! Changes that have been handed over and have yet to reach the disk. They stay here until they do,
//! and whoever reads from the database is given them in place of what it holds.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};
use tickdelve_ui::{GameKind, Settings};

use super::{Commit, FinishedGame, Repository, Stored};
use crate::link::AccountId;

pub(super) const CANNOT_SAVE: &str =
    "the server cannot save just now; your game is kept, so try again later";

pub(crate) enum Write {
    World(Box<Commit>),
    Run(Box<RunWrite>),
    Settings(AccountId, Box<Settings>),
    AllowWatching(AccountId, bool),
    /// For the account's next visit to the lobby.
    News(AccountId, String),
}

pub(crate) struct RunWrite {
    pub(crate) account: AccountId,
    pub(crate) game_kind: GameKind,
    /// What its recording has gained since the last write.
    pub(crate) recording: Vec<u8>,
    pub(crate) state: RunState,
}

pub(crate) enum RunState {
    Unfinished(Stored<Vec<u8>>),
    /// The flag is set once it is on the disk.
    Ended(Box<FinishedGame>, Arc<AtomicBool>),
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

    pub(super) fn latest_of_run(
        &self,
        account: AccountId,
        game_kind: GameKind,
    ) -> Option<&RunState> {
        let latest =
            self.runs.iter().rfind(|run| (run.account, run.game_kind) == (account, game_kind));
        latest.map(|run| &run.state)
    }

    pub(super) fn summary(&self, account: AccountId, game_kind: GameKind) -> Option<&str> {
        if game_kind == GameKind::Shared {
            return Some(&self.world.as_ref()?.characters.get(&account)?.as_ref()?.summary);
        }
        match self.latest_of_run(account, game_kind)? {
            RunState::Unfinished(stored) => Some(&stored.summary),
            RunState::Ended(..) => None,
        }
    }

    /// For a change that is made at once, and that a waiting write of the same game would undo.
    pub(super) fn ensure_none_of(&self, account: AccountId, game_kind: GameKind) -> Result<()> {
        let is_waiting = match game_kind {
            GameKind::Shared => {
                self.world.as_ref().is_some_and(|world| world.characters.contains_key(&account))
            }
            _ => self.latest_of_run(account, game_kind).is_some(),
        };
        ensure!(!is_waiting, CANNOT_SAVE);
        Ok(())
    }
}

impl Repository {
    /// Calls `on_filed` for each game of the shared world whose end has reached the disk.
    pub(super) fn store_unsaved(&mut self, on_ending_stored: impl Fn(AccountId)) -> Result<()> {
        if let Some(commit) = &self.unsaved.world {
            self.commit(commit)?;
            for finished in &commit.finished_games {
                on_ending_stored(finished.account);
            }
            self.unsaved.world = None;
        }
        if !self.unsaved.has_more_than_world() {
            return Ok(());
        }
        self.atomically(|| {
            for RunWrite { account, game_kind, recording, state } in &self.unsaved.runs {
                self.append_to_recording(*account, *game_kind, recording)?;
                match state {
                    RunState::Unfinished(stored) => {
                        self.store_game(*account, *game_kind, stored)?
                    }
                    RunState::Ended(finished, _) => self.enter_score(finished)?,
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
