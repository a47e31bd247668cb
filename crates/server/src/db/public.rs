//! The finished games that anyone may see, without logging in.

use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Result, anyhow};
use rusqlite::{Connection, OptionalExtension, ToSql};
use tickdelve_sim::Score;
use tickdelve_store::Recording;

use super::Database;
use super::repository::{day_of, seconds_now};

pub(crate) const MOST_GAMES: usize = 5000;

pub(crate) struct PublicGames(Mutex<Connection>);

pub(crate) struct PublicGame {
    pub(crate) id: i64,
    pub(crate) player: String,
    pub(crate) score: Score,
}

impl PublicGames {
    pub(crate) fn open(database: &Database) -> Result<Self> {
        Ok(Self(Mutex::new(database.connect()?)))
    }

    fn db(&self) -> MutexGuard<'_, Connection> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Every read starts here. Today's daily games are left out, since they tell what its dungeon holds.
    fn games(&self, choice: &str, values: &[&dyn ToSql]) -> Result<Vec<PublicGame>> {
        let (db, today) = (self.db(), day_of(seconds_now()));
        let mut query = db.prepare(&format!(
            "SELECT scores.id, name, score FROM scores JOIN accounts ON accounts.id = scores.account
             JOIN profiles ON profiles.account = scores.account
             WHERE is_public AND NOT banned AND (venue != 'daily' OR day < {today}) AND {choice}"
        ))?;
        let rows = query.query_map(values, |row| <(i64, String, String)>::try_from(row))?;
        rows.map(|row| {
            let (id, player, json) = row?;
            Ok(PublicGame { id, player, score: serde_json::from_str(&json)? })
        })
        .collect()
    }

    /// Of the daily dungeon, yesterday's.
    pub(crate) fn best(&self, venue: &str, sprint: Option<&str>) -> Result<Vec<PublicGame>> {
        let choice = "venue = ? AND score ->> 'scenario' IS ? AND (venue != 'daily' OR day = ?) AND unranked = 0 ORDER BY points DESC, scores.id LIMIT 25";
        self.games(choice, &[&venue, &sprint, &day_of(seconds_now()).saturating_sub(1)])
    }

    /// The latest first.
    pub(crate) fn of_player(&self, name: &str) -> Result<Vec<PublicGame>> {
        self.games(&format!("name = ? ORDER BY scores.id DESC LIMIT {MOST_GAMES}"), &[&name])
    }

    /// With its morgue file, and whether it has a recording.
    pub(crate) fn game(&self, id: i64) -> Result<Option<(PublicGame, String, bool)>> {
        let Some(game) = self.games("scores.id = ?", &[&id])?.pop() else { return Ok(None) };
        let query = "SELECT morgue, EXISTS (SELECT 1 FROM reels WHERE reels.account = scores.account AND reels.score = scores.id) FROM scores WHERE id = ?";
        let found =
            self.db().query_row(query, [id], |row| <(String, bool)>::try_from(row)).optional()?;
        Ok(found.map(|(morgue, has_recording)| (game, morgue, has_recording)))
    }

    pub(crate) fn recording(&self, id: i64) -> Result<Option<Recording>> {
        let Some((.., true)) = self.game(id)? else { return Ok(None) };
        let query = "SELECT bytes FROM reels WHERE account = (SELECT account FROM scores WHERE id = ?1) AND score = ?1 ORDER BY id";
        let parts: Vec<Vec<u8>> = self
            .db()
            .prepare(query)?
            .query_map([id], |row| row.get(0))?
            .collect::<rusqlite::Result<_>>()?;
        Recording::decode(parts.concat()).map(Some).map_err(|flaw| anyhow!("that recording {flaw}"))
    }
}
