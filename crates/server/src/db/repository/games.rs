//! Unfinished games, and the daily seeds.

use anyhow::{Result, anyhow, bail};
use ring::rand::{SystemRandom, generate};
use rusqlite::{OptionalExtension, params};
use tickdelve_rules::grammar::capitalised;
use tickdelve_sim::View;
use tickdelve_store::HostedRun;
use tickdelve_ui::{GameKind, LobbyState};
use tickdelve_worldgen::Seed;

use super::unsaved::CANNOT_SAVE;
use super::{DAY, Repository, RunState, day_of, seconds_now};
use crate::db::set_aside;
use crate::link::AccountId;

/// An unfinished game.
pub(crate) struct Stored<T> {
    pub(crate) summary: String,
    pub(crate) started: u64,
    pub(crate) unranked: bool,
    pub(crate) contents: T,
}

impl<T> Stored<T> {
    pub(super) fn holding<U>(&self, contents: U) -> Stored<U> {
        let Self { started, unranked, .. } = *self;
        Stored { summary: self.summary.clone(), started, unranked, contents }
    }
}

impl Stored<Vec<u8>> {
    pub(crate) fn of_run(run: &HostedRun) -> Result<Self> {
        let contents = run.to_save().map_err(|flaw| anyhow!("the save {flaw}"))?;
        Ok(Self {
            summary: summary(run.view()),
            started: run.started,
            unranked: run.unranked,
            contents,
        })
    }
}

/// `Human fighter, level 3, depth 2`.
pub(crate) fn summary(view: View<'_>) -> String {
    let rules = view.rules();
    let (species, background) = (&rules[view.species()].name, &rules[view.background()].name);
    let place =
        if view.is_safe() { "in town".to_owned() } else { format!("depth {}", view.depth()) };
    format!("{} {background}, level {}, {place}", capitalised(species), view.level())
}

/// Too large to find by trying seeds until the first floor matches.
pub(crate) fn secret_seed() -> Result<Seed> {
    let bytes =
        generate(&SystemRandom::new()).map_err(|_| anyhow!("the system gives no randomness"))?;
    Ok(u64::from_le_bytes(bytes.expose()).into())
}

impl Repository {
    pub(crate) fn game(
        &self,
        account: AccountId,
        game_kind: GameKind,
    ) -> Result<Option<Stored<Vec<u8>>>> {
        match self.unsaved.latest_of_run(account, game_kind) {
            Some(RunState::Unfinished(run)) => return Ok(Some(run.holding(run.contents.clone()))),
            Some(RunState::Ended(..)) => bail!(CANNOT_SAVE),
            None => {}
        }
        let query = "SELECT summary, started, unranked, contents FROM games WHERE account = ? AND venue = ?";
        let stored = self.db.query_row(query, params![account, game_kind.id()], |row| {
            let (summary, started, unranked, contents) = row.try_into()?;
            Ok(Stored { summary, started, unranked, contents })
        });
        Ok(stored.optional()?)
    }

    pub(crate) fn store_game(
        &self,
        account: AccountId,
        game_kind: GameKind,
        game: &Stored<Vec<u8>>,
    ) -> Result<()> {
        let Stored { summary, started, unranked, contents } = game;
        let mut change = self.db.prepare_cached("REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?)")?;
        change.execute(params![account, game_kind.id(), summary, started, unranked, contents])?;
        Ok(())
    }

    pub(super) fn delete_game(&self, account: AccountId, game_kind: GameKind) -> Result<()> {
        self.delete_recording(account, game_kind)?;
        let change = "DELETE FROM games WHERE account = ? AND venue = ?";
        Ok(self.db.execute(change, params![account, game_kind.id()]).map(drop)?)
    }

    pub(crate) fn set_aside(
        &self,
        account: AccountId,
        game_kind: GameKind,
        reason: &str,
    ) -> Result<()> {
        self.unsaved.ensure_none_of(account, game_kind)?;
        self.atomically(|| set_aside::set_aside(&self.db, account, game_kind.id(), reason))
    }

    /// Those that an operator has asked for, each with its id.
    pub(super) fn games_to_restore(&self) -> Result<Vec<(i64, AccountId, GameKind)>> {
        let mut query = self.db.prepare_cached(
            "SELECT id, account FROM games_set_aside WHERE restoring AND venue = ?",
        )?;
        let mut wanted = Vec::new();
        for game_kind in GameKind::ALL {
            for game in query
                .query_map([game_kind.id()], |row| Ok((row.get(0)?, row.get(1)?, game_kind)))?
            {
                wanted.push(game?);
            }
        }
        Ok(wanted)
    }

    pub(crate) fn restore(&self, id: i64, account: AccountId, game_kind: GameKind) -> Result<()> {
        self.unsaved.ensure_none_of(account, game_kind)?;
        // It may have been asked for again while the first request was on its way.
        if self.games_to_restore()?.contains(&(id, account, game_kind)) {
            self.atomically(|| set_aside::restore(&self.db, id))?;
        }
        Ok(())
    }

    /// Makes `run` the account's private run. The one that it had is set aside.
    pub(crate) fn upload(&self, account: AccountId, run: &Stored<Vec<u8>>) -> Result<()> {
        self.unsaved.ensure_none_of(account, GameKind::Private)?;
        self.atomically(|| {
            set_aside::set_aside_for_upload(&self.db, account, GameKind::Private.id())?;
            self.store_game(account, GameKind::Private, run)
        })
    }

    /// From now on, the account's private run is not ranked.
    pub(crate) fn unrank(&self, account: AccountId) -> Result<()> {
        self.unsaved.ensure_none_of(account, GameKind::Private)?;
        let change = "UPDATE games SET unranked = 1 WHERE account = ? AND venue = ?";
        Ok(self.db.execute(change, params![account, GameKind::Private.id()]).map(drop)?)
    }

    pub(crate) fn lobby_state(&self, account: AccountId) -> Result<LobbyState> {
        let today = day_of(seconds_now());
        let mut lobby_state = LobbyState {
            daily_is_spent: self.has_spent_daily(account, today)?,
            yesterdays_seed: self.seed_of(today.saturating_sub(1))?,
            ..LobbyState::default()
        };
        let mut query =
            self.db.prepare_cached("SELECT summary FROM games WHERE account = ? AND venue = ?")?;
        for (game_kind, summary) in GameKind::ALL.into_iter().zip(&mut lobby_state.unfinished) {
            *summary = match self.unsaved.summary(account, game_kind) {
                Some(newer) => Some(newer.to_owned()),
                None => query
                    .query_row(params![account, game_kind.id()], |row| row.get(0))
                    .optional()?,
            };
        }
        let query = "SELECT started FROM games WHERE account = ? AND venue = 'daily'";
        let started = self.db.query_row(query, [account], |row| row.get(0)).optional()?;
        lobby_state.daily_is_late = started.is_some_and(|started| day_of(started) != today);
        Ok(lobby_state)
    }

    /// Whether the account has finished that day's dungeon.
    pub(crate) fn has_played(&self, account: AccountId, day: u64) -> Result<bool> {
        let mut query = self
            .db
            .prepare_cached("SELECT 1 FROM scores WHERE account = ? AND venue = ? AND day = ?")?;
        Ok(query.exists(params![account, GameKind::Daily.id(), day])?)
    }

    /// A try that was set aside counts, since its player has seen some of the dungeon.
    pub(crate) fn has_spent_daily(&self, account: AccountId, day: u64) -> Result<bool> {
        let mut query = self.db.prepare_cached(
            "SELECT 1 FROM games_set_aside WHERE account = ? AND venue = ? AND started / ? = ?",
        )?;
        Ok(self.has_played(account, day)?
            || query.exists(params![account, GameKind::Daily.id(), DAY, day])?)
    }

    /// Drawn when it is first asked for.
    pub(crate) fn daily_seed(&self, day: u64) -> Result<Seed> {
        if let Some(seed) = self.seed_of(day)? {
            return Ok(seed);
        }
        let seed = secret_seed()?;
        self.db.execute("INSERT INTO daily_seeds VALUES (?, ?)", params![day, seed.to_string()])?;
        Ok(seed)
    }

    fn seed_of(&self, day: u64) -> Result<Option<Seed>> {
        let mut query = self.db.prepare_cached("SELECT seed FROM daily_seeds WHERE day = ?")?;
        Ok(query
            .query_row([day], |row| row.get(0))
            .optional()?
            .map(|seed: String| Seed::new(&seed)))
    }
}
