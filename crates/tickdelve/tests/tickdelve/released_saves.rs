//! Saves from deep in the games of a released version open whole, and play on.
//!
//! Beside each save is what that version said was in it. Both stay as they are.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};
use tickdelve_bot::{Bot, BotKind};
use tickdelve_rules::load;
use tickdelve_store::read_save;

use crate::agent::talk;
use crate::sandbox::Sandbox;

fn samples() -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/saves-v1");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let saves: Vec<PathBuf> = paths.filter(|path| path.extension().unwrap() == "save").collect();
    assert_eq!(saves.len(), 7);
    saves
}

/// What a game holds that no change to the balance of content may alter.
fn facts(reply: &Value) -> Value {
    let view = &reply["view"];
    let pick = |list: &Value, keys: &[&str]| -> Value {
        let entries = list.as_array().unwrap().iter();
        entries.map(|entry| keys.iter().map(|&key| entry[key].clone()).collect::<Value>()).collect()
    };
    let skills = view["skills"].as_object().unwrap().iter();
    let trained = skills.filter(|(_, skill)| skill["level"] != 0);
    let mut facts = json!({
        "actions": reply["actions"],
        "aut": reply["aut"],
        "inventory": pick(&view["inventory"], &["letter", "kind", "count", "slot", "affixes", "artifact"]),
        "melded": pick(&view["melded"], &["kind", "affixes"]),
        "spells": pick(&view["spells"], &["id"]),
        "statuses": pick(&view["statuses"], &["id", "aut"]),
        "lasting": pick(&view["lasting"], &["id", "power"]),
        "monsters": pick(&view["monsters"], &["kind", "pos", "companion"]),
        "items": pick(&view["items"], &["pos", "kind", "count"]),
        "visited": pick(&view["visited"], &["branch", "depth"]),
        "skills": trained.map(|(id, skill)| (id.clone(), skill["level"].clone())).collect::<Value>(),
    });
    let whole = [
        "seed",
        "species",
        "background",
        "level",
        "gold",
        "kills",
        "god",
        "piety",
        "built",
        "branch",
        "depth",
        "pos",
    ];
    for key in whole {
        facts[key] = view[key].clone();
    }
    facts
}

#[test]
fn each_holds_what_it_held_when_it_was_saved() {
    for path in samples() {
        let sandbox = Sandbox::new();
        fs::copy(&path, sandbox.path("game.save")).unwrap();
        let then: Value =
            serde_json::from_slice(&fs::read(path.with_extension("json")).unwrap()).unwrap();
        let now = talk(&sandbox, "--load game.save", "");
        assert_eq!(facts(&now[0]), facts(&then), "{}", path.display());
    }
}

#[test]
fn each_plays_on() {
    let rules = Arc::new(load(&[]).into_result().unwrap());
    for path in samples() {
        let (mut world, player) = read_save(&path, rules.clone()).unwrap();
        let (mut bot, before) = (Bot::new(BotKind::Careful, 1), world.view(player).totals());
        for _ in 0..500 {
            if world.view(player).outcome().is_none() {
                world.act(player, &bot.decide(world.view(player))).unwrap();
                assert_eq!(world.broken_invariant(player), None, "{}", path.display());
            }
        }
        assert!(world.view(player).totals().actions > before.actions, "{}", path.display());
    }
}
