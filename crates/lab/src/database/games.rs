//! The table of `runs`.

use rusqlite::{Connection, Result, Row, params};
use tickdelve_rules::Depth;
use tickdelve_rules::grammar::printable;
use tickdelve_worldgen::Seed;

use crate::runs::{Run, Runs};

pub(super) fn store(sql: &Connection, runs: &Runs) -> Result<()> {
    sql.execute_batch(
        "CREATE TABLE games (number INTEGER PRIMARY KEY, seed TEXT NOT NULL, \
         species TEXT NOT NULL, background TEXT NOT NULL, won INTEGER NOT NULL, \
         stuck INTEGER NOT NULL, depth INTEGER NOT NULL, actions INTEGER NOT NULL, \
         aut INTEGER NOT NULL, killer TEXT, level INTEGER NOT NULL, speed INTEGER NOT NULL, \
         blows INTEGER NOT NULL)",
    )?;
    let mut insert =
        sql.prepare("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
    for run in &runs.results {
        insert.execute(params![
            run.number,
            run.seed.to_string(),
            run.species,
            run.background,
            run.won,
            run.stuck,
            run.depth.0,
            run.actions,
            run.aut,
            run.killer,
            run.level,
            run.speed,
            run.blows
        ])?;
    }
    Ok(())
}

pub(super) fn fetch(sql: &Connection) -> Result<Runs> {
    let run = |row: &Row<'_>| {
        let id = |column| row.get::<_, String>(column).map(|id| printable(&id));
        Ok(Run {
            number: row.get("number")?,
            seed: Seed::new(&id("seed")?),
            species: id("species")?,
            background: id("background")?,
            won: row.get("won")?,
            stuck: row.get("stuck")?,
            depth: Depth(row.get("depth")?),
            actions: row.get("actions")?,
            aut: row.get("aut")?,
            killer: row.get::<_, Option<String>>("killer")?.as_deref().map(printable),
            level: row.get("level")?,
            speed: row.get("speed")?,
            blows: row.get("blows")?,
        })
    };
    Ok(Runs::new(sql.prepare("SELECT * FROM games")?.query_map([], run)?.collect::<Result<_>>()?))
}
