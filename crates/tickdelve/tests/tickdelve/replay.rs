//! `replay --verify` and `scores`, on the files that games leave.

use std::fs;
use std::sync::Arc;

use serde_json::{Value, json};
use tickdelve_sim::{Build, Command};
use tickdelve_store::{DataDir, LocalGame};

use crate::agent::{STURDY, delving, talk};
use crate::sandbox::Sandbox;

#[test]
fn a_recording_verifies_until_its_rules_change() {
    let sandbox = Sandbox::new();
    sandbox.pack("sturdy", STURDY);
    let replies = talk(&sandbox, "--seed 5 --pack sturdy --record game.recording", delving(20));
    let last = replies.last().unwrap();
    assert_eq!(
        sandbox.json("replay game.recording --verify"),
        json!({"verdict": "verified", "actions": last["actions"], "hash": last["hash"], "outcome": null})
    );
    assert!(sandbox.run("replay game.recording --verify").stdout.starts_with("Verified"));

    sandbox.pack("sturdy", &STURDY.replace("5000", "6000"));
    sandbox.refuses("replay game.recording --verify", 1, "cannot be verified");
    assert!(sandbox.run("replay game.recording").stderr.contains("cannot be verified"));
    let ran = sandbox.run("replay game.recording --verify --json");
    let report: Value = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!((ran.status, &report["verdict"]), (Some(1), &json!("unverifiable")));
}

#[test]
fn a_file_of_another_kind_is_refused() {
    let sandbox = Sandbox::new();
    talk(&sandbox, "--record a.recording", r#"{"do": "save", "path": "a.save"}"#);
    sandbox.refuses("replay a.save --verify", 1, "a.save is not a Tickdelve recording");
    sandbox.refuses("agent --load a.recording", 1, "a.recording is not a Tickdelve save");
    sandbox.refuses("agent --record no/such/folder", 1, "cannot write");
}

#[test]
fn scores_lists_finished_games_and_warns_of_damaged_ones() {
    let sandbox = Sandbox::new();
    let rules = Arc::new(tickdelve_rules::load(&[]).into_result().unwrap());
    let (dir, build) = (DataDir::at(&sandbox.data_dir()), Build::standard(&rules));
    let mut game = LocalGame::start(&dir, rules, 6.into(), &build).unwrap();
    game.act(&Command::Abandon).unwrap();
    game.finish().unwrap();
    fs::write(sandbox.data_dir().join("scores/torn.json"), "{").unwrap();

    let scores = sandbox.json("scores");
    assert_eq!(json!([scores[0]["outcome"], scores[0]["seed"]]), json!(["abandoned", "6"]));
    assert_eq!(sandbox.json("scores --by aut"), json!([]));
    assert_eq!(sandbox.json("scores --data-dir elsewhere"), json!([]));
    let ran = sandbox.run("scores");
    assert!(ran.stdout.contains("gave up at depth 1") && ran.stderr.contains("torn.json"));
}
