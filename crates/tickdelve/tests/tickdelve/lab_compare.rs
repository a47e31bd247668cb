//! From `new-pack` to a verdict, and the pages of the experiments.

use std::fs;

use serde_json::Value;

use crate::sandbox::Sandbox;

/// It draws a random number each turn, and does nothing with it.
const RESHUFFLE: &str =
    "[species.human]\ntriggers = [{ on = 'turn', chance = 50, effects = [{ heal = 0 }] }]";

fn flagged(comparison: &Value) -> Vec<&Value> {
    comparison["measures"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|measure| measure["significant"] == true)
        .collect()
}

#[test]
fn the_fifth_more_health_of_a_new_pack_is_found() {
    let sandbox = Sandbox::new();
    sandbox.json("new-pack tougher");
    assert_eq!(sandbox.json("check --pack tougher")["warnings"], Value::Array(Vec::new()));
    let comparison = sandbox.json("lab compare --pack tougher --bot reckless --games 400");
    let found = flagged(&comparison);
    assert!(!found.is_empty(), "{comparison}");
    for measure in found {
        let figure = |key: &str| measure[key].as_f64().unwrap();
        let difference = figure("changed") - figure("base");
        assert!(0.0 < figure("low") && figure("low") < difference && difference < figure("high"));
    }
}

#[test]
fn a_reshuffle_is_seldom_flagged() {
    let sandbox = Sandbox::new();
    sandbox.pack("reshuffle", RESHUFFLE);
    let tries = (1..=10).map(|seed| {
        sandbox
            .json(&format!("lab compare --pack reshuffle --bot reckless --games 30 --seed {seed}"))
    });
    let tries = Vec::from_iter(tries);
    assert!(tries.iter().all(
        |comparison| comparison["measures"][3]["base"] != comparison["measures"][3]["changed"]
    ));
    assert!(tries.iter().filter(|comparison| !flagged(comparison).is_empty()).count() <= 1);
}

#[test]
fn what_cannot_be_compared_or_made_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.refuses("lab compare", 1, "give a --pack");
    sandbox.pack("elves", "[species.elf]\nextends = 'human'\nname = 'elf'");
    sandbox.refuses("lab compare --pack elves --species elf", 1, "must exist without the packs");
    let shared = sandbox.json("lab compare --pack elves --recommended --bot reckless --games 1");
    assert_eq!((&shared["games"], flagged(&shared).len()), (&1.into(), 0));
    sandbox.refuses("new-pack elves", 1, "not empty");
    assert!(fs::read_to_string(sandbox.path("elves/pack.toml")).unwrap().contains("species.elf"));
}

#[test]
fn each_report_is_one_page_with_charts_in_which_content_stays_text() {
    let sandbox = Sandbox::new();
    sandbox.pack("<b>", RESHUFFLE);
    for (experiment, words) in [
        ("runs --bot reckless --recommended --games 40", "Species against god"),
        ("compare --bot reckless --games 10", "What differs"),
        ("fight --monster goblin --trials 200", "Fights over by each round"),
        ("dummy --rounds 50", "+5 speed"),
    ] {
        sandbox.json(&format!("lab {experiment} --pack <b> --report page.html"));
        let page = fs::read_to_string(sandbox.path("page.html")).unwrap();
        assert!(page.contains(words) && page.contains("<polyline") && page.contains("whisker"));
        assert!(
            !["http", "<script", "NaN", "--pack <b>"].iter().any(|alien| page.contains(alien)),
            "{experiment}"
        );
    }
}

#[test]
fn games_are_judged_by_the_contents_targets() {
    let sandbox = Sandbox::new();
    let games = "lab runs --bot reckless --games 40";
    assert!(sandbox.run(games).stdout.contains("reckless-wins: met"));
    sandbox.pack("hopeful", "tuning.targets.games.reckless-wins = [50, 100]");
    assert!(
        sandbox.run(&format!("{games} --pack hopeful")).stdout.contains("reckless-wins: missed\n")
    );
}
