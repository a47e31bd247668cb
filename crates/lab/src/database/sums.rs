//! The tables of `stats`.

use rusqlite::types::Value;
use rusqlite::{Connection, Result, params_from_iter};

use crate::stats::sums::{Counts, Key};
use crate::stats::table::{Shape, Subject, Table};
use crate::stats::{EVERY_DEPTH, Sums};

/// The name and type of each column that tells rows apart.
fn key_columns(shape: &Shape) -> Vec<(&'static str, &'static str)> {
    let subject = match shape.subject {
        Subject::Nothing => None,
        Subject::Number(name) => Some((name, "INTEGER")),
        Subject::Content(name) => Some((name, "TEXT")),
    };
    [("depth", "INTEGER")].into_iter().chain(subject).collect()
}

pub(super) fn store(sql: &Connection, sums: &Sums) -> Result<()> {
    for table in Table::ALL {
        let shape @ Shape { name, counts, .. } = table.shape();
        let keys = key_columns(&shape);
        let columns: Vec<String> = (keys.iter().copied())
            .chain(counts.iter().map(|&count| (count, "INTEGER")))
            .map(|(column, kind)| format!("{column} {kind} NOT NULL"))
            .collect();
        let primary: Vec<&str> = keys.iter().map(|key| key.0).collect();
        sql.execute_batch(&format!(
            "CREATE TABLE {name} ({}, PRIMARY KEY ({})) WITHOUT ROWID",
            columns.join(", "),
            primary.join(", ")
        ))?;
        let blanks = vec!["?"; columns.len()].join(", ");
        let mut insert = sql.prepare(&format!("INSERT INTO {name} VALUES ({blanks})"))?;
        for (depth, key, row) in sums.rows(table, EVERY_DEPTH) {
            let key = match key {
                Key::Nothing => None,
                Key::Number(number) => Some(Value::from(*number)),
                Key::Content(id) => Some(Value::from(id.clone())),
            };
            let row = row.map(|count| Value::from(i64::try_from(count).unwrap_or(i64::MAX)));
            let values = [Value::from(depth)].into_iter().chain(key).chain(row);
            insert.execute(params_from_iter(values.take(columns.len())))?;
        }
    }
    Ok(())
}

pub(super) fn fetch(sql: &Connection) -> Result<Sums> {
    let mut sums = Sums::default();
    for table in Table::ALL {
        let shape = table.shape();
        let mut select = sql.prepare(&format!("SELECT * FROM {}", shape.name))?;
        let mut rows = select.query([])?;
        while let Some(row) = rows.next()? {
            let key = match shape.subject {
                Subject::Nothing => Key::Nothing,
                Subject::Number(column) => Key::Number(row.get(column)?),
                Subject::Content(column) => Key::Content(row.get(column)?),
            };
            let mut counts = Counts::default();
            for (count, &column) in counts.iter_mut().zip(shape.counts) {
                *count = row.get(column)?;
            }
            sums.add(table, row.get("depth")?, key, counts);
        }
    }
    Ok(sums)
}
