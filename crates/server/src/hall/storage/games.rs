//! Unfinished games, and the daily seeds.

use anyhow::{Result, anyhow, bail};
use ring::rand::{SystemRandom, generate};
use rusqlite::{OptionalExtension, params};
use tickdelve_rules::grammar::capitalised;
use tickdelve_sim::View;
use tickdelve_store::HostedRun;
use tickdelve_ui::{Lodgings, Venue};
use tickdelve_worldgen::Seed;

use super::unsaved::CANNOT_SAVE;
use super::{DAY, RunState, Shelf, day_of, seconds_now};
use crate::database::set_aside;
use crate::hall::AccountId;

/// An unfinished game.
pub(in crate::hall) struct Stored<T> {
    pub(in crate::hall) summary: String,
    pub(in crate::hall) started: u64,
    pub(in crate::hall) unranked: bool,
    pub(in crate::hall) contents: T,
}

impl<T> Stored<T> {
    pub(super) fn holding<U>(&self, contents: U) -> Stored<U> {
        let Self { started, unranked, .. } = *self;
        Stored { summary: self.summary.clone(), started, unranked, contents }
    }
}

impl Stored<Vec<u8>> {
    pub(in crate::hall) fn of_run(run: &HostedRun) -> Result<Self> {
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
pub(in crate::hall) fn summary(view: View<'_>) -> String {
    let rules = view.rules();
    let (species, background) = (&rules[view.species()].name, &rules[view.background()].name);
    let place =
        if view.is_safe() { "in town".to_owned() } else { format!("depth {}", view.depth()) };
    format!("{} {background}, level {}, {place}", capitalised(species), view.level())
}

/// Too large to find by trying seeds until the first floor matches.
pub(in crate::hall) fn secret_seed() -> Result<Seed> {
    let bytes =
        generate(&SystemRandom::new()).map_err(|_| anyhow!("the system gives no randomness"))?;
    Ok(u64::from_le_bytes(bytes.expose()).into())
}

impl Shelf {
    pub(in crate::hall) fn game(
        &self,
        account: AccountId,
        venue: Venue,
    ) -> Result<Option<Stored<Vec<u8>>>> {
        match self.unsaved.latest_of_run(account, venue) {
            Some(RunState::Unfinished(run)) => return Ok(Some(run.holding(run.contents.clone()))),
            Some(RunState::Ended(..)) => bail!(CANNOT_SAVE),
            None => {}
        }
        let query = "SELECT summary, started, unranked, contents FROM games WHERE account = ? AND venue = ?";
        let stored = self.db.query_row(query, params![account, venue.id()], |row| {
            let (summary, started, unranked, contents) = row.try_into()?;
            Ok(Stored { summary, started, unranked, contents })
        });
        Ok(stored.optional()?)
    }

    pub(in crate::hall) fn keep_game(
        &self,
        account: AccountId,
        venue: Venue,
        game: &Stored<Vec<u8>>,
    ) -> Result<()> {
        let Stored { summary, started, unranked, contents } = game;
        let mut change = self.db.prepare_cached("REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?)")?;
        change.execute(params![account, venue.id(), summary, started, unranked, contents])?;
        Ok(())
    }

    pub(super) fn delete_game(&self, account: AccountId, venue: Venue) -> Result<()> {
        self.drop_reels(account, venue)?;
        let change = "DELETE FROM games WHERE account = ? AND venue = ?";
        Ok(self.db.execute(change, params![account, venue.id()]).map(drop)?)
    }

    pub(in crate::hall) fn set_aside(
        &self,
        account: AccountId,
        venue: Venue,
        reason: &str,
    ) -> Result<()> {
        self.unsaved.ensure_none_of(account, venue)?;
        self.atomically(|| set_aside::set_aside(&self.db, account, venue.id(), reason))
    }

    /// Those that an operator has asked for, each with its id.
    pub(super) fn games_to_restore(&self) -> Result<Vec<(i64, AccountId, Venue)>> {
        let mut query = self.db.prepare_cached(
            "SELECT id, account FROM games_set_aside WHERE restoring AND venue = ?",
        )?;
        let mut wanted = Vec::new();
        for venue in Venue::ALL {
            for game in
                query.query_map([venue.id()], |row| Ok((row.get(0)?, row.get(1)?, venue)))?
            {
                wanted.push(game?);
            }
        }
        Ok(wanted)
    }

    pub(in crate::hall) fn restore(&self, id: i64, account: AccountId, venue: Venue) -> Result<()> {
        self.unsaved.ensure_none_of(account, venue)?;
        // It may have been asked for again while the first request was on its way.
        if self.games_to_restore()?.contains(&(id, account, venue)) {
            self.atomically(|| set_aside::restore(&self.db, id))?;
        }
        Ok(())
    }

    /// Makes `run` the account's private run. The one that it had is set aside.
    pub(in crate::hall) fn upload(&self, account: AccountId, run: &Stored<Vec<u8>>) -> Result<()> {
        self.unsaved.ensure_none_of(account, Venue::Private)?;
        self.atomically(|| {
            set_aside::set_aside_for_upload(&self.db, account, Venue::Private.id())?;
            self.keep_game(account, Venue::Private, run)
        })
    }

    /// From now on, the account's private run is not ranked.
    pub(in crate::hall) fn unrank(&self, account: AccountId) -> Result<()> {
        self.unsaved.ensure_none_of(account, Venue::Private)?;
        let change = "UPDATE games SET unranked = 1 WHERE account = ? AND venue = ?";
        Ok(self.db.execute(change, params![account, Venue::Private.id()]).map(drop)?)
    }

    pub(in crate::hall) fn lodgings(&self, account: AccountId) -> Result<Lodgings> {
        let today = day_of(seconds_now());
        let mut lodgings = Lodgings {
            daily_is_spent: self.has_spent_daily(account, today)?,
            yesterdays_seed: self.seed_of(today.saturating_sub(1))?,
            ..Lodgings::default()
        };
        let mut query =
            self.db.prepare_cached("SELECT summary FROM games WHERE account = ? AND venue = ?")?;
        for (venue, summary) in Venue::ALL.into_iter().zip(&mut lodgings.unfinished) {
            *summary = match self.unsaved.summary(account, venue) {
                Some(newer) => Some(newer.to_owned()),
                None => {
                    query.query_row(params![account, venue.id()], |row| row.get(0)).optional()?
                }
            };
        }
        let query = "SELECT started FROM games WHERE account = ? AND venue = 'daily'";
        let started = self.db.query_row(query, [account], |row| row.get(0)).optional()?;
        lodgings.daily_is_late = started.is_some_and(|started| day_of(started) != today);
        Ok(lodgings)
    }

    /// Whether the account has finished that day's dungeon.
    pub(in crate::hall) fn has_played(&self, account: AccountId, day: u64) -> Result<bool> {
        let mut query = self
            .db
            .prepare_cached("SELECT 1 FROM scores WHERE account = ? AND venue = ? AND day = ?")?;
        Ok(query.exists(params![account, Venue::Daily.id(), day])?)
    }

    /// A try that was set aside counts, since its player has seen some of the dungeon.
    pub(in crate::hall) fn has_spent_daily(&self, account: AccountId, day: u64) -> Result<bool> {
        let mut query = self.db.prepare_cached(
            "SELECT 1 FROM games_set_aside WHERE account = ? AND venue = ? AND started / ? = ?",
        )?;
        Ok(self.has_played(account, day)?
            || query.exists(params![account, Venue::Daily.id(), DAY, day])?)
    }

    /// Drawn when it is first asked for.
    pub(in crate::hall) fn daily_seed(&self, day: u64) -> Result<Seed> {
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
