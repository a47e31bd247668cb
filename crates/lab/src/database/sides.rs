//! The tables of `compare` and `sweep`: those of `runs`, once for each side.

use rusqlite::{Connection, Error, Result, Row, params};
use tickdelve_rules::grammar::printable;

use super::games;
use crate::sides::{Question, SideResults};

/// More sides than this in a file mean that it is damaged.
pub const MOST_SIDES: usize = 100;

fn prefix(number: usize) -> String {
    format!("side{number}_")
}

pub(super) fn store(sql: &Connection, results: &SideResults) -> Result<()> {
    sql.execute_batch("CREATE TABLE question (until_sure INTEGER NOT NULL, aim REAL); CREATE TABLE sides (number INTEGER PRIMARY KEY, label TEXT NOT NULL)")?;
    let (until_sure, aim) = match results.question {
        Question::Compare { until_sure } => (until_sure, None),
        Question::Sweep { aim } => (false, aim),
    };
    sql.execute("INSERT INTO question VALUES (?, ?)", params![until_sure, aim])?;
    for (number, (label, runs)) in (1..).zip(&results.sides) {
        sql.execute("INSERT INTO sides VALUES (?, ?)", params![number, label])?;
        games::store(sql, &prefix(number), runs)?;
    }
    Ok(())
}

pub(super) fn fetch(sql: &Connection, is_sweep: bool) -> Result<SideResults> {
    let question = |row: &Row<'_>| {
        Ok(if is_sweep {
            Question::Sweep { aim: row.get("aim")? }
        } else {
            Question::Compare { until_sure: row.get("until_sure")? }
        })
    };
    let side = |row: &Row<'_>| {
        Ok((
            printable(&row.get::<_, String>("label")?),
            games::fetch(sql, &prefix(row.get("number")?))?,
        ))
    };
    let sides: Vec<_> = sql
        .prepare("SELECT * FROM sides ORDER BY number")?
        .query_map([], side)?
        .take(MOST_SIDES)
        .collect::<Result<_>>()?;
    let is_sound = (is_sweep || sides.len() == 2)
        && sides.windows(2).all(|pair| pair[0].1.games == pair[1].1.games);
    if !is_sound {
        return Err(Error::QueryReturnedNoRows);
    }
    Ok(SideResults { question: sql.query_row("SELECT * FROM question", [], question)?, sides })
}
