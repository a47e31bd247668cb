//! The lab says who played and what it measured, and claims no more than that.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use tickdelve_lab::runs::Starts;
use tickdelve_rules::load_base;

use crate::sandbox::Sandbox;

/// Every game is over in a few actions, whoever plays it.
const BRIEF: &str = "[tuning.character]\nprops.hp-percent = -95";
const FRAIL_VAMPIRES: &str = "[species.vampire.props]\nhp-percent = -90";

#[test]
fn any_number_of_games_is_shared_evenly_and_enough_of_them_play_every_start() {
    let rules = load_base().into_result().unwrap();
    let species = rules.species.count() as u64;
    for starts in [Starts::recommended(&rules), Starts::all(&rules)] {
        for starts in [starts.clone(), starts.with_every_god(&rules)] {
            let games = |count: u64| (0..count).map(|game| starts.for_game(game).unwrap());
            for count in [species, 100, 200] {
                for id in rules.species.ids() {
                    let own = games(count).filter(|build| build.species == id).count() as u64;
                    assert!((count / species..=count.div_ceil(species)).contains(&own));
                }
            }
            let distinct = |count| {
                BTreeSet::from_iter(
                    games(count).map(|build| (build.species, build.background, build.god)),
                )
            };
            let enough = starts.games_to_play_all();
            assert_eq!(distinct(enough), distinct(3 * enough));
            assert!(distinct(enough - 1).len() < distinct(enough).len());
        }
    }
    let faithful = Starts::recommended(&rules).with_every_god(&rules);
    let gods = BTreeSet::from_iter((0..100).filter_map(|game| faithful.for_game(game)?.god));
    assert_eq!(gods.len(), rules.gods.count());
    let first = rules.species.ids().next().unwrap();
    let own = (0..faithful.games_to_play_all()).filter_map(|game| faithful.for_game(game));
    let pairs =
        own.filter(|build| build.species == first).map(|build| (build.background, build.god));
    let willing = rules.gods.ids().filter(|&god| rules.god_refusal(god, first).is_none()).count();
    assert_eq!(BTreeSet::from_iter(pairs).len(), rules[first].recommended.len() * willing.max(1));
}

#[test]
fn a_change_to_the_last_species_is_met_and_named() {
    let lab = Sandbox::new();
    lab.pack("frail", FRAIL_VAMPIRES);
    let species = lab.json("list species").as_array().unwrap().len();
    let compare =
        format!("lab compare --pack frail --recommended --all-gods --bot wander --games {species}");
    lab.pack("brief", BRIEF);
    let found = lab.json(&format!("{compare} --pack brief --baseline brief"));
    let played = found["played"].as_object().unwrap();
    assert!(played.len() == species && played.values().all(|games| games == 1), "{found}");
    assert_eq!(found["unplayed"], json!([]));

    let text =
        lab.run("lab compare --pack frail --species vampire --bot reckless --games 1").stdout;
    assert!(text.contains("Pairs played: vampire 1") && !text.contains("identical"), "{text}");

    let few = lab.run("lab runs --pack brief --recommended --bot wander --games 2 --json");
    let runs: Value = serde_json::from_str(&few.stdout).unwrap();
    assert_eq!(runs["played"].as_object().unwrap().len(), 2);
    assert!(few.stderr.contains("got no game") && few.stderr.contains("vampire"), "{}", few.stderr);
}

#[test]
fn a_pack_that_was_never_met_gets_no_verdict() {
    let lab = Sandbox::new();
    lab.pack("frail", FRAIL_VAMPIRES);
    lab.pack("brief", BRIEF);
    let compare = "lab compare --pack brief --pack frail --baseline brief --bot reckless --games 2";
    let found = lab.json(compare);
    assert_eq!(json!([found["identical"], found["played"]]), json!([true, { "human": 2 }]));
    let text = lab.run(compare).stdout;
    assert!(text.contains("never met") && !text.contains("Four times"), "{text}");
    let met = lab.json("lab compare --pack brief --bot reckless --games 1");
    assert_eq!(json!([met["identical"], met["differed"]]), json!([false, { "human": 1 }]));
}

#[test]
fn a_target_that_was_not_measured_is_not_counted_as_missed() {
    let text = Sandbox::new().run("lab stats --floors 20 --depths 1-10").stdout;
    let (summary, unmeasured) = text.lines().last().unwrap().split_once(" Not measured: ").unwrap();
    assert!(summary.ends_with(" of 2 measured targets are met."), "{summary}");
    assert_eq!(unmeasured.split(", ").count(), text.matches(": not measured").count());
}

#[test]
fn the_interval_of_a_share_of_time_ends_at_all_of_it() {
    let games = "lab runs --species construct --background wizard --games 1";
    let text = Sandbox::new().run(games).stdout;
    let figures = text.split("tier-time").skip(1).map(|row| row.lines().nth(3).unwrap());
    let highs = Vec::from_iter(figures.map(|line| line.rsplit_once(" to ").unwrap().1));
    assert_eq!(highs, ["100.0)"; 2], "{text}");
}

#[test]
fn a_death_with_no_killer_is_counted() {
    let games = "lab runs --games 4 --challenge against-the-clock --set challenge.against-the-clock.limit=20";
    let text = Sandbox::new().run(games).stdout;
    let words = Vec::from_iter(text.split_whitespace()).join(" ");
    assert!(words.contains("Deaths by killer no killer 4 100.0%"), "{text}");
    assert!(words.contains("first-floor-deaths: missed"), "{text}");
}

#[test]
fn intervals_have_a_width_and_counts_are_never_negative() {
    let lab = Sandbox::new();
    let assert_sound = |figure: &Value, key: &str| {
        let [low, value, high] = ["low", key, "high"].map(|key| figure[key].as_f64().unwrap());
        assert!(0.0 <= low && low <= value && value < high, "{figure}");
    };
    for (rounds, seed) in [(1, 1), (1, 2), (2, 1), (2, 2), (3, 3)] {
        let report = lab.json(&format!("lab dummy --rounds {rounds} --seed {seed}"));
        for figure in report["comparison"].as_array().unwrap().iter().chain([&report]) {
            assert_sound(figure, "damage_per_second");
        }
    }
    for weapon in lab.json("lab weapons --monster rat --trials 2").as_array().unwrap() {
        assert_sound(&weapon["actions"], "value");
    }
    lab.pack("brief", BRIEF);
    let table = lab.run("lab runs --pack brief --bot reckless --games 4").stdout;
    assert!(table.contains("on average") && !table.contains("(-"), "{table}");
}

#[test]
fn a_game_that_cannot_start_ends_a_run_of_any_size() {
    for experiment in ["runs", "compare --pack construct-frugal"] {
        Sandbox::new().refuses(
            &format!("lab {experiment} --games 4294967295 --level 99"),
            1,
            "from 1 to",
        );
    }
}

#[test]
fn a_recording_that_cannot_be_written_does_not_cost_the_result() {
    let lab = Sandbox::new();
    lab.pack("brief", BRIEF);
    std::fs::create_dir_all(lab.path("games/1.recording")).unwrap();
    let ran = lab.run("lab runs --pack brief --bot reckless --games 2 --record games");
    assert!(ran.status == Some(1) && ran.stdout.starts_with("2 games"), "{ran:?}");
    assert!(ran.stderr.contains("1 of the games could not be recorded"), "{ran:?}");
}

/// Each of these would run for days, so only a stop that works lets the test end.
#[cfg(unix)]
mod interrupted {
    use std::fs;

    use crate::sandbox::Sandbox;
    use crate::terminal_harness::TestTerminal;

    fn interrupt(terminal: &mut TestTerminal) -> (u32, String) {
        let status = terminal.press("\x03").leaves();
        (status, String::from_utf8_lossy(&terminal.transcript).into_owned())
    }

    #[test]
    fn every_experiment_gives_its_result_so_far() {
        let lab = Sandbox::new();
        for (experiment, words) in [
            ("runs --games 4294967295", " stuck"),
            ("compare --pack construct-frugal --games 1000000000000", "of games"),
            ("compare --vs species=troll --games 1000000000000", "of games"),
            ("compare --loot --set monster.rat.hp=9 --floors 1000000000000", "floors"),
            ("sweep --vary monster.rat.hp=5,9 --games 1000000000000", "ins"),
            ("runs --party 2 --games 4294967295", " stuck"),
            ("outliers --games 1000000", " out among "),
            ("forecast --games 1000000000000", "in combat"),
            ("stats --floors 1000000000000", " monsters, "),
            ("floors --floors 1000000000000", "different vaults"),
            ("dummy --rounds 10000000", "+5 speed"),
            ("energy --monster rat --aut 10 --trials 1000000000000", "Actions taken"),
            ("fight --monster rat --trials 1000000000000", "Losses"),
            ("pillar --monster rat --trials 1000000000000", "Neither"),
            ("weapons --monster rat --trials 1000000000000", "actions to kill"),
            ("items --depth 50 --count 1000000", "material make quality"),
        ] {
            let (status, text) =
                interrupt(TestTerminal::new(&lab, &format!("lab {experiment}")).sees(" left"));
            assert!(status == 0 && text.contains("Stopped early"), "{experiment}: {text}");
            assert!(text.contains(words), "{experiment}: {text}");
        }
        let mut load = TestTerminal::new(&lab, "lab load --players 2 --seconds 86400 --json");
        let (status, text) = interrupt(load.sees("Signing up"));
        assert!(status == 0 && text.contains("\"fps\""), "{text}");
    }

    #[test]
    fn a_file_that_fails_at_the_end_costs_neither_the_result_nor_the_other_file() {
        for (experiment, words, kept) in [
            ("runs --games 4294967295 --db gone/x --report kept", " stuck", true),
            ("stats --floors 4294967295 --db kept --report gone/x", " monsters, ", true),
            (
                "compare --pack construct-frugal --games 4294967295 --report gone/x",
                "of games",
                false,
            ),
            ("fight --monster rat --trials 4294967295 --report gone/x", "Losses", false),
            ("dummy --rounds 10000000 --report gone/x", "+5 speed", false),
        ] {
            let lab = Sandbox::new();
            fs::create_dir(lab.path("gone")).unwrap();
            let mut terminal = TestTerminal::new(&lab, &format!("lab {experiment}"));
            terminal.sees(" left");
            fs::remove_dir(lab.path("gone")).unwrap();
            let (status, text) = interrupt(&mut terminal);
            assert!(status == 1 && text.contains(words), "{experiment}: {text}");
            assert!(text.contains("cannot write"), "{experiment}: {text}");
            assert_eq!(lab.path("kept").exists(), kept, "{experiment}");
        }
    }
}
