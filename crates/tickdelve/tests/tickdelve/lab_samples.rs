//! The databases that version 0.1.0 wrote go on opening, whatever has become of the content.
//!
//! They were made by `lab runs --all-starts --games 16 --seed samples` and by
//! `lab stats --floors 200 --depths 19-22 --seed samples`.

use std::collections::BTreeMap;
use std::fs;

use rusqlite::Connection;
use rusqlite::types::Value;
use serde_json::json;

use crate::sandbox::Sandbox;

const RUNS: &[u8] = include_bytes!("../samples/runs-v1-all-starts.db");
const STATS: &[u8] = include_bytes!("../samples/stats-v1-all-tables.db");

fn with_sample(bytes: &[u8]) -> Sandbox {
    let lab = Sandbox::new();
    fs::write(lab.path("old.db"), bytes).unwrap();
    lab
}

fn tables(lab: &Sandbox, file: &str) -> BTreeMap<String, Vec<Vec<Value>>> {
    let sql = Connection::open(lab.path(file)).unwrap();
    let rows = |table: &str| -> Vec<Vec<Value>> {
        let mut select = sql.prepare(&format!("SELECT * FROM {table}")).unwrap();
        let columns = select.column_count();
        let rows = select.query_map([], |row| (0..columns).map(|at| row.get(at)).collect());
        rows.unwrap().map(Result::unwrap).collect()
    };
    let mut names = sql.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").unwrap();
    let names = names.query_map([], |row| row.get::<_, String>(0)).unwrap().map(Result::unwrap);
    names.map(|name| (name.clone(), rows(&name))).collect()
}

#[test]
fn every_row_of_every_table_is_read_and_written_again() {
    for (bytes, count) in [(RUNS, 7), (STATS, 18)] {
        let lab = with_sample(bytes);
        lab.json("lab merge old.db --db new.db");
        assert!(fs::read(lab.path("old.db")).unwrap() == bytes);
        let (old, new) = (tables(&lab, "old.db"), tables(&lab, "new.db"));
        assert_eq!(old.len(), count);
        for (name, rows) in &old {
            assert!(!rows.is_empty() && new.get(name) == Some(rows), "{name}");
        }
    }
}

#[test]
fn the_floors_give_their_totals() {
    assert_eq!(
        with_sample(STATS).json("lab merge old.db"),
        json!({ "floors": 200, "cells": 669_944, "monsters": 4997, "items": 3565 })
    );
}

#[test]
fn the_games_give_their_totals_and_their_tables() {
    let lab = with_sample(RUNS);
    let runs = lab.json("lab merge old.db");
    let totals = ["games", "wins", "stuck", "actions", "aut"].map(|key| &runs[key]);
    assert_eq!(json!(totals), json!([16, 0, 0, 149_334, 1_476_911]));
    let (first, last) = (&runs["results"][0], &runs["results"][15]);
    assert_eq!(json!([first["god"], first["deeds"]["kills"]]), json!(["exile", 83]));
    assert_eq!(first["tiers"], json!({ "hunger": [{ "fed": 22_612, "hungry": 34 }, {}, {}] }));
    assert_eq!(last["blueprints"], json!(["core-exhaust"]));

    let table = lab.run("lab merge old.db").stdout;
    let rows = Vec::from_iter(table.lines().map(|row| Vec::from_iter(row.split_whitespace())));
    for row in ["construct 3", "naga gladiator 1", "exile 3", "barrow-wight 2"] {
        let words = Vec::from_iter(row.split(' '));
        assert!(rows.iter().any(|row| row.starts_with(&words)), "no {row} in {table}");
    }
}
