use std::fs;

use rusqlite::Connection;
use serde_json::json;

use crate::sandbox::Sandbox;

const MANUAL: &str = include_str!("../../../../docs/lab.md");

fn column<T: rusqlite::types::FromSql>(lab: &Sandbox, file: &str, query: &str) -> Vec<T> {
    let sql = Connection::open(lab.path(file)).unwrap();
    let mut query = sql.prepare(query).unwrap();
    query.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

#[test]
fn the_totals_are_those_of_the_database_and_do_not_depend_on_keeping_one() {
    let lab = Sandbox::new();
    let totals = lab.json("lab stats --floors 400 --db all.db");
    let sum = |what: &str| column::<u64>(&lab, "all.db", &format!("SELECT {what}"))[0];
    let stored = json!({
        "floors": 400,
        "cells": sum("sum(cells) FROM floors"),
        "monsters": sum("sum(count) FROM monsters"),
        "items": sum("sum(count) FROM items"),
    });
    assert_eq!((&totals, &lab.json("lab stats --floors 400")), (&stored, &stored));
    assert_eq!(totals["monsters"], sum("sum(monsters * floors) FROM monster_counts"));
    assert_eq!(totals["items"], sum("sum(items * floors) FROM item_counts"));
    assert_eq!(sum("sum(count) FROM gear_power"), sum("sum(count) FROM gear_affixes"));
    assert!(sum("sum(carried) FROM items") > 0 && sum("sum(coins) FROM gold") > 0);
    assert_eq!(sum("sum(count) FROM descents"), 2);
    assert_eq!(sum("sum(fights) FROM duels"), 40);
    assert_ne!(totals, lab.json("lab stats --floors 400 --seed 2"));
}

#[test]
fn floors_are_spread_evenly_over_the_depths() {
    let lab = Sandbox::new();
    let floors = |flags: &str| {
        lab.json(&format!("lab stats {flags} --db spread.db"));
        column::<String>(&lab, "spread.db", "SELECT depth || 'x' || floors FROM floors").join(" ")
    };
    assert_eq!(floors("--floors 10 --depths 41-44"), "41x2 42x3 43x2 44x3");
    assert_eq!(floors("--floors 4"), "13x1 38x1 63x1 88x1");
    assert_eq!(floors("--floors 3 --depths 7"), "7x3");
    for depths in ["0-5", "9-3", "1-101", "deep"] {
        lab.refuses(&format!("lab stats --depths {depths}"), 2, "--depths");
    }
}

#[test]
fn the_guardian_is_on_the_last_floor_of_the_game_and_on_no_other() {
    let lab = Sandbox::new();
    let guarded = |flags: &str| {
        lab.json(&format!("lab stats --floors 6 {flags} --db end.db"));
        column::<u8>(&lab, "end.db", "SELECT depth FROM monsters WHERE monster = 'orrimund'")
    };
    assert_eq!(guarded("--depths 98-100"), [100]);
    assert_eq!(guarded("--depths 97-99"), [0; 0]);
    assert_eq!(guarded("--depths 1-3"), [0; 0]);
    lab.pack("short", "[branch.descent]\ndepths = [1, 3]");
    assert_eq!(guarded("--depths 1-3 --pack short"), [3]);
}

#[test]
fn a_pack_is_counted_under_its_ids_and_its_text_never_becomes_markup() {
    let lab = Sandbox::new();
    let pack = r#"
        [affix.tidal]
        name = "<script>tide</script>"
        group = "movement"
        props = { ev = 1 }
        on.armour = { depths = [30, 40], weight = 100000 }"#;
    lab.pack("tide", pack);
    lab.json("lab stats --floors 300 --pack tide --db tide.db --report tide.html --seed <i>");
    let depths: Vec<u8> =
        column(&lab, "tide.db", "SELECT depth FROM affixes WHERE affix = 'tidal'");
    assert!(!depths.is_empty() && depths.iter().all(|&depth| depth <= 40), "{depths:?}");
    let page = fs::read_to_string(lab.path("tide.html")).unwrap();
    assert!(page.contains("&lt;script&gt;tide") && page.contains("<svg"));
    for outside in ["<script", "<i>", "src=", "href=", "url(", "NaN"] {
        assert!(!page.contains(outside), "{outside}");
    }
}

#[test]
fn a_file_that_is_not_the_labs_is_left_alone() {
    let lab = Sandbox::new();
    fs::write(lab.path("notes"), "mine").unwrap();
    Connection::open(lab.path("other.db")).unwrap().execute_batch("CREATE TABLE t (x)").unwrap();
    lab.json("lab stats --floors 1 --db later.db");
    Connection::open(lab.path("later.db")).unwrap().pragma_update(None, "user_version", 2).unwrap();
    for (flag, file, why) in [
        ("db", "notes", "not a database of the lab"),
        ("db", "other.db", "not a database of the lab"),
        ("db", "later.db", "version 2"),
        ("report", "later.db", "is a database"),
    ] {
        let before = fs::read(lab.path(file)).unwrap();
        lab.refuses(&format!("lab stats --floors 1000000000 --{flag} {file}"), 1, why);
        assert_eq!(fs::read(lab.path(file)).unwrap(), before);
    }
    lab.refuses("lab stats --floors 1000000000 --db nowhere/x.db", 1, "cannot write");
    lab.refuses("lab stats --floors 1000000000 --report .", 1, "not an ordinary file");
    lab.refuses("lab stats --floors 1000000000 --db x --report ./x", 1, "the same file");
}

#[test]
fn the_manual_has_every_table_with_its_columns() {
    let lab = Sandbox::new();
    lab.json("lab stats --floors 1 --db stats.db");
    lab.json("lab runs --bot reckless --games 1 --db runs.db");
    for file in ["stats.db", "runs.db"] {
        for table in column::<String>(&lab, file, "SELECT name FROM sqlite_schema") {
            let row = MANUAL.lines().rfind(|line| line.starts_with(&format!("| `{table}` | `")));
            let query = format!("SELECT name FROM pragma_table_info('{table}')");
            for name in column::<String>(&lab, file, &query) {
                assert!(
                    row.is_some_and(|row| row.contains(&format!("`{name}`"))),
                    "{table}.{name}"
                );
            }
        }
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_what_is_done_and_marks_it_as_partial() {
    let lab = Sandbox::new();
    let mut terminal = crate::terminal_harness::TestTerminal::new(
        &lab,
        "lab stats --floors 900000000 --db cut.db",
    );
    terminal.sees("00/900,000,000").press("\x03");
    assert_eq!(terminal.leaves(), 0);
    assert!(column::<u64>(&lab, "cut.db", "SELECT sum(floors) FROM floors")[0] >= 100);
    lab.refuses("lab merge cut.db", 1, "stopped early");
}
