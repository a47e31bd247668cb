use std::fs;

use rusqlite::Connection;
use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn shards_and_threads_change_no_byte_of_the_database_or_the_report() {
    let lab = Sandbox::new();
    let read = |name: &str| {
        ["db", "html"].map(|end| fs::read(lab.path(&format!("{name}.{end}"))).unwrap())
    };
    let stats = "lab stats --floors 450 --seed kelp";
    let whole = lab.json(&format!("{stats} --threads 1 --db one.db --report one.html"));
    lab.json(&format!("{stats} --threads 3 --db three.db --report three.html"));
    assert!(read("one") == read("three"));

    let floors =
        |part| lab.json(&format!("{stats} --shard {part}/3 --db {part}.db"))["floors"].clone();
    assert_eq!(json!([1, 2, 0].map(floors)), json!([200, 150, 100]));
    assert_eq!(lab.json("lab merge 2.db 0.db 1.db --db joined.db --report joined.html"), whole);
    assert!(read("one") == read("joined"));
}

#[test]
fn each_shard_takes_its_part_of_the_descents() {
    let lab = Sandbox::new();
    for part in 1..=2 {
        lab.json(&format!("lab stats --floors 800 --shard {part}/2 --db part.db"));
        let database = rusqlite::Connection::open(lab.path("part.db")).unwrap();
        let descents: u64 =
            database.query_row("SELECT sum(count) FROM descents", [], |row| row.get(0)).unwrap();
        assert!((1..4).contains(&descents), "shard {part} has {descents} of the 4");
    }
}

#[test]
fn games_merge_too_even_when_a_shard_has_none() {
    let lab = Sandbox::new();
    for (games, shards) in [(5, 2), (1, 2)] {
        let runs = format!("lab runs --bot reckless --recommended --games {games}");
        let whole = lab.json(&format!("{runs} --db whole.db"));
        for part in 1..=shards {
            lab.json(&format!("{runs} --shard {part}/{shards} --db {part}.db"));
        }
        assert_eq!(lab.json("lab merge 2.db 1.db --db joined.db"), whole);
        assert!(
            fs::read(lab.path("whole.db")).unwrap() == fs::read(lab.path("joined.db")).unwrap()
        );
    }
    lab.json("lab merge 1.db 2.db --report runs.html");
    assert!(fs::read_to_string(lab.path("runs.html")).unwrap().contains("How the bot fares"));
    lab.json("lab runs --bot reckless --games 1 --level 2 --shard 2/2 --db 2.db");
    lab.refuses("lab merge 1.db 2.db", 1, "differ in their flags");
}

#[test]
fn the_table_names_each_stuck_game_and_no_other() {
    let lab = Sandbox::new();
    lab.json("lab runs --bot reckless --species naga --games 3 --seed kelp --db runs.db");
    let jam = "UPDATE games SET stuck = 1, actions = 6000 WHERE number = 2";
    Connection::open(lab.path("runs.db")).unwrap().execute_batch(jam).unwrap();
    let table = lab.run("lab merge runs.db").stdout;
    let named: Vec<&str> = table.lines().filter(|line| line.contains("stuck:")).collect();
    assert_eq!(named, ["  stuck: seed kelp-2, naga fighter, after 6000 actions"]);
}

#[test]
fn parts_that_are_not_one_whole_run_are_refused() {
    let lab = Sandbox::new();
    lab.pack("slow", "[tuning.time]\nstairs = 20");
    lab.json("lab stats --floors 4 --depths 1-2 --shard 1/2 --db first.db");
    for (other, why) in [
        ("stats --floors 4 --depths 1-2 --shard 1/2", "overlap: both are shard 1/2"),
        ("stats --floors 4 --depths 1-2 --shard 2/3", "number of shards"),
        ("stats --floors 6 --depths 1-2 --shard 2/2", "--floors 6"),
        ("stats --floors 4 --depths 2-3 --shard 2/2", "--depths 2-3"),
        ("stats --floors 4 --depths 1-2 --shard 2/2 --seed 2", "their seed"),
        ("stats --floors 4 --depths 1-2 --shard 2/2 --pack slow", "their rules"),
        ("runs --games 1 --shard 2/2", "their experiment"),
    ] {
        lab.json(&format!("lab {other} --db other.db"));
        lab.refuses("lab merge first.db other.db --db joined.db", 1, why);
    }
    lab.refuses("lab merge first.db --db joined.db", 1, "missing 1 of the 2 shards: 2/2");
    lab.refuses("lab merge first.db absent.db --db joined.db", 1, "absent.db");
    assert!(!lab.path("joined.db").exists());
    for shard in ["3/2", "0/0", "2", "-1/2"] {
        lab.refuses(&format!("lab stats --shard={shard}"), 2, "write I/N");
    }
}

#[test]
fn a_damaged_part_is_named_and_wild_counts_break_nothing() {
    let lab = Sandbox::new();
    lab.json("lab stats --floors 100 --db sound.db");
    let sound = fs::read(lab.path("sound.db")).unwrap();
    let edit = |sql: &str| {
        fs::write(lab.path("part.db"), &sound).unwrap();
        Connection::open(lab.path("part.db")).unwrap().execute_batch(sql).unwrap();
    };
    for sql in [
        "DROP TABLE gold",
        "DELETE FROM run",
        "UPDATE run SET shards = 0",
        "UPDATE items SET count = -1",
        "DROP TABLE gold; CREATE VIEW gold AS SELECT 1 AS depth, 1 AS coins, 1 AS squares",
    ] {
        edit(sql);
        lab.refuses("lab merge part.db", 1, "part.db: it is damaged");
    }
    fs::write(lab.path("part.db"), &sound[..sound.len() / 2]).unwrap();
    lab.refuses("lab merge part.db", 1, "part.db");

    let most = i64::MAX;
    edit(&format!(
        "UPDATE affixes SET count = {most}; UPDATE gear_power SET count = {most};
         UPDATE floors SET floors = {most}; UPDATE duels SET fights = 0, wins = {most};
         UPDATE gear_affixes SET count = 1, magical = {most}; UPDATE gold SET coins = {most}"
    ));
    assert_eq!(lab.json("lab merge part.db --report wild.html")["floors"], u64::MAX);
}

#[test]
fn databases_of_version_1_still_merge_but_other_rules_do_not_judge_them() {
    let lab = Sandbox::new();
    lab.pack("slow", "[tuning.time]\nstairs = 20");
    fs::write(lab.path("stats.db"), include_bytes!("../samples/stats-v1.db")).unwrap();
    fs::write(lab.path("runs.db"), include_bytes!("../samples/runs-v1.db")).unwrap();
    assert_eq!(
        lab.json("lab merge stats.db --db new.db"),
        json!({ "floors": 2, "cells": 6688, "monsters": 42, "items": 32 })
    );
    assert_eq!(lab.json("lab merge runs.db")["actions"], 1858);
    assert!(!lab.run("lab merge stats.db --pack slow").stdout.contains("target"));
    lab.refuses("lab merge stats.db --pack slow --report old.html", 1, "other rules");
}
