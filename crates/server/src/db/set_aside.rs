//! Games that were taken out of play, and putting them back.
//!
//! An operator's commands do not migrate, so all of this works on version 2 as well. There a game's
//! id is its `rowid`, which the migration keeps.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use rusqlite::{Connection, OptionalExtension, TransactionBehavior, params};
use serde::Serialize;

use super::migration::version;
use super::{Database, Lock};

const FIRST_VERSION_WITH_GAMES: usize = 2;
const FIRST_VERSION_WITH_REASONS: usize = 3;
const GAME: &str = "account, venue, summary, started, unranked, contents";
/// A running server looks once a second.
const LONGEST_WAIT_FOR_SERVER: Duration = Duration::from_secs(3);
const REPLACED_BY_UPLOAD: &str = "replaced by an upload";
/// For each account. Without a limit, one player could fill the disk by uploading.
const MOST_REPLACED_BY_UPLOAD: u8 = 20;

#[derive(Debug, Serialize)]
pub struct SetAsideGame {
    pub id: i64,
    /// Of its account.
    pub name: String,
    /// `shared`, `private` or `daily`.
    pub game: String,
    pub summary: String,
    /// The day, in UTC.
    pub started: String,
    pub unranked: bool,
    pub reason: String,
}

#[derive(Debug, Serialize)]
pub struct Restored {
    #[serde(flatten)]
    pub game: SetAsideGame,
    /// The running server will put it back once its player has left their game of that kind.
    pub waiting: bool,
    /// The id of the game that was set aside to make room.
    pub replaced: Option<i64>,
}

impl Database {
    /// The oldest first.
    pub fn games_set_aside(&self) -> Result<Vec<SetAsideGame>> {
        let db = self.connect()?;
        let reason = match version(&db)? {
            ..FIRST_VERSION_WITH_GAMES => return Ok(Vec::new()),
            FIRST_VERSION_WITH_GAMES => "'could not be loaded'",
            _ => "reason",
        };
        let mut query = db.prepare(&format!(
            "SELECT kept.rowid, name, venue, summary, date(started, 'unixepoch'), unranked, {reason}
             FROM games_set_aside AS kept JOIN accounts ON accounts.id = account ORDER BY kept.rowid"
        ))?;
        let games = query.query_map([], |row| {
            let (id, name, game, summary, started, unranked, reason) = row.try_into()?;
            Ok(SetAsideGame { id, name, game, summary, started, unranked, reason })
        })?;
        Ok(games.collect::<rusqlite::Result<_>>()?)
    }

    /// Makes it its account's unfinished game again. One that is in its place is set aside.
    pub fn restore_game(&self, id: i64) -> Result<Restored> {
        let before = self.games_set_aside()?;
        let newest = before.last().map_or(0, |game| game.id);
        let mut game = before.into_iter().find(|game| game.id == id).with_context(|| {
            format!("no game that was set aside has the id {id}; `admin games` lists them")
        })?;
        let mut db = self.connect()?;
        let folder = self.path.parent().context("cannot find the data folder")?;
        if let Some(_lock) = Lock::take(folder)? {
            let change = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
            restore(&change, id)?;
            change.commit()?;
        } else if !ask_server_to_restore(&db, id)? {
            return Ok(Restored { game, waiting: true, replaced: None });
        }
        let query = "SELECT unranked FROM games JOIN accounts ON accounts.id = account
                     WHERE name = ? AND venue = ?";
        let unranked =
            db.query_row(query, [&game.name, &game.game], |row| row.get(0)).optional()?;
        game.unranked = unranked.unwrap_or(game.unranked);
        let replaced = self
            .games_set_aside()?
            .into_iter()
            .find(|other| other.id > newest && other.name == game.name && other.game == game.game);
        Ok(Restored { game, waiting: false, replaced: replaced.map(|other| other.id) })
    }
}

/// Only the server knows whether the game that would be replaced is being played. True once done.
fn ask_server_to_restore(db: &Connection, id: i64) -> Result<bool> {
    ensure!(
        version(db)? >= FIRST_VERSION_WITH_REASONS,
        "an older server is running on this folder; stop it first"
    );
    db.execute("UPDATE games_set_aside SET restoring = 1 WHERE id = ?", [id])?;
    let mut is_waiting = db.prepare("SELECT 1 FROM games_set_aside WHERE id = ?")?;
    let start = Instant::now();
    while is_waiting.exists([id])? {
        if start.elapsed() > LONGEST_WAIT_FOR_SERVER {
            return Ok(false);
        }
        thread::sleep(Duration::from_millis(50));
    }
    Ok(true)
}

/// Moves the account's game of that kind, if it has one, out of play. Call it in a transaction.
pub(crate) fn set_aside(
    db: &Connection,
    account: i64,
    game_kind: &str,
    reason: &str,
) -> Result<()> {
    let which = "account = ?1 AND venue = ?2";
    let copy =
        format!("INSERT INTO games_set_aside ({GAME}) SELECT {GAME} FROM games WHERE {which}");
    if db.execute(&copy, params![account, game_kind])? == 0 {
        return Ok(());
    }
    let id = db.last_insert_rowid();
    if version(db)? >= FIRST_VERSION_WITH_REASONS {
        db.execute("UPDATE games_set_aside SET reason = ? WHERE id = ?", params![reason, id])?;
    }
    db.execute(&format!("DELETE FROM games WHERE {which}"), params![account, game_kind])?;
    move_recording(db, account, game_kind, &recording_of(id))
}

/// As [`set_aside`], and forgets the oldest that uploads replaced once there are too many.
pub(crate) fn set_aside_for_upload(db: &Connection, account: i64, game_kind: &str) -> Result<()> {
    set_aside(db, account, game_kind, REPLACED_BY_UPLOAD)?;
    let mut query = db.prepare(
        "SELECT id FROM games_set_aside WHERE account = ? AND reason = ? AND NOT restoring
         ORDER BY id DESC LIMIT -1 OFFSET ?",
    )?;
    let oldest = params![account, REPLACED_BY_UPLOAD, MOST_REPLACED_BY_UPLOAD];
    let oldest = query.query_map(oldest, |row| row.get(0))?;
    for id in oldest.collect::<rusqlite::Result<Vec<i64>>>()? {
        db.execute("DELETE FROM games_set_aside WHERE id = ?", [id])?;
        let recording = params![account, recording_of(id)];
        db.execute("DELETE FROM reels WHERE account = ? AND venue = ?", recording)?;
    }
    Ok(())
}

/// Call it in a transaction, while the game that it replaces is not being played.
pub(crate) fn restore(db: &Connection, id: i64) -> Result<()> {
    let query = "SELECT account, venue, started / 86400 FROM games_set_aside WHERE rowid = ?";
    let (account, game_kind, day): (i64, String, i64) =
        db.query_row(query, [id], |row| row.try_into())?;
    // Whoever has had another try at that day's dungeon has seen what it holds.
    let mut other_try = db.prepare(
        "SELECT 1 FROM scores WHERE account = ?1 AND venue = 'daily' AND day = ?2 UNION
         SELECT 1 FROM games WHERE account = ?1 AND venue = 'daily' AND started / 86400 = ?2",
    )?;
    if game_kind == "daily" && other_try.exists([account, day])? {
        db.execute("UPDATE games_set_aside SET unranked = 1 WHERE rowid = ?", [id])?;
    }
    set_aside(db, account, &game_kind, "replaced by a restored game")?;
    let copy =
        format!("INSERT INTO games ({GAME}) SELECT {GAME} FROM games_set_aside WHERE rowid = ?");
    db.execute(&copy, [id])?;
    db.execute("DELETE FROM games_set_aside WHERE rowid = ?", [id])?;
    move_recording(db, account, &recording_of(id), &game_kind)
}

fn recording_of(id: i64) -> String {
    format!("set-aside {id}")
}

fn move_recording(db: &Connection, account: i64, from: &str, to: &str) -> Result<()> {
    let change = "UPDATE reels SET venue = ? WHERE account = ? AND score IS NULL AND venue = ?";
    db.execute(change, params![to, account, from])?;
    Ok(())
}
