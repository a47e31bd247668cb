//! An experiment's result as an SQLite file, which says what it is a result of.

mod file;
mod games;
mod merge;
mod sides;
mod sums;

use std::path::{Path, PathBuf};

pub use file::is_database;
use rusqlite::{Connection, params};
pub use sides::MOST_SIDES;
use tickdelve_bot::BotKind;
use tickdelve_rules::Rules;

use crate::runs::{Runs, bot_flag};
use crate::sides::{Question, SideResults};
use crate::stats::Sums;
use crate::{Lab, Shard};

pub struct Database {
    pub(crate) origin: Origin,
    pub(crate) shard: Shard,
    /// False if it was stopped early.
    pub(crate) complete: bool,
    pub results: Results,
    /// An older database has none.
    pub provenance: Option<Provenance>,
}

pub enum Results {
    Stats(Sums),
    Runs(Runs),
    Sides(SideResults),
}

/// All that decides a result.
pub(crate) struct Origin {
    pub(crate) game: String,
    pub(crate) rules: String,
    pub(crate) seed: String,
    pub(crate) flags: String,
}

#[derive(Debug, thiserror::Error)]
pub enum DatabaseError {
    #[error("{}: {why}", path.display())]
    File { path: PathBuf, why: String },
    #[error("{0}")]
    Parts(String),
}

impl DatabaseError {
    fn at(path: &Path, why: impl ToString) -> Self {
        Self::File { path: path.to_owned(), why: why.to_string() }
    }
}

/// What a result is of, for a person to read.
#[derive(Clone, Debug)]
pub struct Provenance {
    /// A command line that gives the whole result again.
    pub command: String,
    /// The packs with their versions, or nothing.
    pub packs: String,
}

const GAME: &str = env!("CARGO_PKG_VERSION");

fn fingerprint(rules: &Rules) -> String {
    format!("{:016x}", rules.fingerprint())
}

impl Results {
    pub(crate) fn experiment(&self) -> &'static str {
        match self {
            Self::Stats(_) => "stats",
            Self::Runs(_) => "runs",
            Self::Sides(SideResults { question: Question::Compare { .. }, .. }) => "compare",
            Self::Sides(_) => "sweep",
        }
    }
}

impl Database {
    pub fn new(
        lab: &Lab,
        provenance: Provenance,
        flags: String,
        shard: Shard,
        complete: bool,
        results: Results,
    ) -> Self {
        let (rules, seed) = (fingerprint(&lab.rules), lab.seed.to_string());
        Self {
            origin: Origin { game: GAME.to_owned(), rules, seed, flags },
            shard,
            complete,
            results,
            provenance: Some(provenance),
        }
    }

    /// Who played, if these are games.
    pub fn bot(&self) -> Option<BotKind> {
        let bots = [
            BotKind::Wander,
            BotKind::Reckless,
            BotKind::Careful,
            BotKind::Expert,
            BotKind::Speedrun,
        ];
        bots.into_iter().find(|&bot| self.origin.flags.starts_with(&bot_flag(bot)))
    }

    pub fn was_made_under(&self, rules: &Rules) -> bool {
        self.origin.rules == fingerprint(rules)
    }

    fn store(&self, sql: &Connection) -> rusqlite::Result<()> {
        sql.execute_batch(
            "CREATE TABLE run (experiment TEXT NOT NULL, game TEXT NOT NULL, rules TEXT NOT NULL, \
             seed TEXT NOT NULL, flags TEXT NOT NULL, shard INTEGER NOT NULL, \
             shards INTEGER NOT NULL, complete INTEGER NOT NULL)",
        )?;
        let (Origin { game, rules, seed, flags }, Shard { index, of }) = (&self.origin, self.shard);
        sql.execute(
            "INSERT INTO run VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            params![self.results.experiment(), game, rules, seed, flags, index, of, self.complete],
        )?;
        if let Some(Provenance { command, packs }) = &self.provenance {
            sql.execute_batch(
                "CREATE TABLE provenance (command TEXT NOT NULL, packs TEXT NOT NULL)",
            )?;
            sql.execute("INSERT INTO provenance VALUES (?, ?)", params![command, packs])?;
        }
        match &self.results {
            Results::Stats(sums) => sums::store(sql, sums),
            Results::Runs(runs) => games::store(sql, "", runs),
            Results::Sides(results) => sides::store(sql, results),
        }
    }

    fn fetch(sql: &Connection) -> rusqlite::Result<Self> {
        sql.query_row("SELECT * FROM run", [], |row| {
            let wrong = |column: &str| rusqlite::Error::InvalidColumnName(column.to_owned());
            Ok(Self {
                origin: Origin {
                    game: row.get("game")?,
                    rules: row.get("rules")?,
                    seed: row.get("seed")?,
                    flags: row.get("flags")?,
                },
                shard: Shard::new(row.get("shard")?, row.get("shards")?)
                    .ok_or_else(|| wrong("shard"))?,
                complete: row.get("complete")?,
                provenance: sql
                    .table_exists(None, "provenance")?
                    .then(|| {
                        sql.query_row("SELECT * FROM provenance", [], |row| {
                            Ok(Provenance {
                                command: row.get("command")?,
                                packs: row.get("packs")?,
                            })
                        })
                    })
                    .transpose()?,
                results: match &*row.get::<_, String>("experiment")? {
                    "stats" => Results::Stats(sums::fetch(sql)?),
                    "runs" => Results::Runs(games::fetch(sql, "")?),
                    "compare" => Results::Sides(sides::fetch(sql, false)?),
                    "sweep" => Results::Sides(sides::fetch(sql, true)?),
                    _ => return Err(wrong("experiment")),
                },
            })
        })
    }
}
