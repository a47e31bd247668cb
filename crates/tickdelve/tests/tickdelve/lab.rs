use std::collections::BTreeSet;
use std::path::Path;

use serde_json::{Value, json};
use tickdelve_rules::load;

use crate::sandbox::Sandbox;

fn share(counts: &Value, key: &str) -> f64 {
    let total: f64 =
        counts.as_object().unwrap().values().map(|count| count.as_f64().unwrap()).sum();
    counts[key].as_f64().unwrap_or(0.0) / total
}

#[test]
fn the_sheet_follows_the_character_flags() {
    let lab = Sandbox::new();
    let sheet = lab.json("lab sheet");
    let keys: Vec<&String> = sheet.as_object().unwrap().keys().collect();
    let promised = "str int dex max_hp max_mp ac ev stealth move_aut attack_aut blows silence_radius aptitudes";
    assert_eq!(keys, promised.split(' ').collect::<Vec<_>>());
    assert_eq!((&sheet["move_aut"], &sheet["blows"]), (&json!(10.0), &json!(1)));

    let naga = lab.json("lab sheet --species naga --level 9 --wield club --skill maces=13");
    assert_eq!(
        (&naga["move_aut"], &naga["attack_aut"], &naga["aptitudes"]["stealth"]),
        (&json!(14.0), &json!(6.5), &json!(5))
    );
    assert!(naga["max_hp"].as_i64() > sheet["max_hp"].as_i64());
    assert_eq!(lab.json("lab sheet --wield bread")["attack_aut"], json!(15.0));
    lab.refuses("lab sheet --species naga --wear boots", 1, "cannot equip");
    lab.refuses("lab sheet --level 28", 1, "from 1 to 27");
}

#[test]
fn the_dummy_counts_attacks_and_says_what_would_add_most() {
    let lab = Sandbox::new();
    let drill = |flags: &str| lab.json(&format!("lab dummy --delay 10 --rounds 300 {flags}"));
    let gains = |report: &Value| {
        let own = report["damage_per_second"].as_f64().unwrap();
        [0, 1].map(|n| report["comparison"][n]["damage_per_second"].as_f64().unwrap() / own)
    };
    let plain = drill("--speed 0 --blows 1");
    assert_eq!(json!([plain["frames_per_turn"], plain["attacks_per_round"]]), json!([42.0, 1.0]));
    let [speed, blow] = gains(&plain);
    assert!((1.3..1.7).contains(&speed) && (1.7..2.3).contains(&blow), "{plain}");

    for weapon in ["", "--shoot"] {
        let capped = drill(&format!("--speed 90 --blows 8 {weapon}"));
        assert_eq!(capped["attacks_per_round"], json!(5.0), "{weapon}");
        assert_eq!(capped["lost_blows"]["count"], json!(3), "{weapon}");
        assert!(gains(&capped)[1] < 1.1, "{capped}");
    }
    assert_eq!(drill("--depth 84 --speed 90 --blows 18")["attacks_per_round"], json!(14.0));
    lab.refuses("lab dummy --blows 0", 2, "--blows");
}

#[test]
fn energy_counts_gains_actions_and_costs() {
    let lab = Sandbox::new();
    let orb = lab.json("lab energy --monster orb-of-fire --aut 14 --start-energy 9 --trials 200");
    assert_eq!(
        orb,
        json!({ "gained": { "21": 200 }, "actions": { "3": 200 }, "costs": { "10": 600 } })
    );
    let cyclops = lab.json("lab energy --monster cyclops --aut 14 --trials 5000");
    assert!((share(&cyclops["gained"], "10") - 0.8).abs() < 0.03);
    assert_eq!(
        lab.json("lab energy --monster juggernaut --aut 10 --trials 9")["costs"],
        json!({ "45": 9 })
    );
    for (doing, costs) in [("swim", ["5", "6", "7"]), ("move", ["9", "10", "11"])] {
        let hydra =
            lab.json(&format!("lab energy --monster hydra --aut 10 --doing {doing} --trials 5000"));
        assert!(
            costs.iter().all(|cost| (share(&hydra["costs"], cost) - 1.0 / 3.0).abs() < 0.03),
            "{hydra}"
        );
    }
    lab.refuses("lab energy --monster hidra --aut 10", 1, "hydra");
    lab.refuses("lab energy --monster hydra --aut 10 --trials 0", 2, "--trials");
}

#[test]
fn fights_go_to_the_stronger_and_equals_share_them() {
    let lab = Sandbox::new();
    let wins =
        |args: &str| lab.json(&format!("lab fight {args} --trials 2000"))["wins"].as_u64().unwrap();
    assert!(wins("--monster kobold") > 1800);
    let duel = lab.json("lab fight --monster hydra --wield dagger+sharp+slay-orc --trials 7");
    assert_eq!(duel, json!({ "trials": 7, "wins": 0, "draws": 0 }));
    assert_eq!(wins("--monster hydra"), 0);
    assert!(
        wins(
            "--monster hydra --level 27 --skill fighting=27 --wield greatsword --wear plate-armour"
        ) > 1900
    );
    assert_eq!(wins("--monster kobold --against cyclops"), 2000);
    assert!((900..1100).contains(&wins("--monster goblin --against goblin")));
    lab.refuses("lab fight --monster goblin --against kobold --level 3", 2, "--level");
    lab.refuses("lab runs --recommended --random-artifacts", 2, "--random-artifacts");
}

#[test]
fn a_pillar_sheds_the_slow_and_never_the_swift() {
    let lab = Sandbox::new();
    let chases = |args: &str| lab.json(&format!("lab pillar {args} --trials 300"));
    let gaps = |args: &str| chases(args)["gaps"].as_u64().unwrap();
    assert!(gaps("--monster cyclops --species spriggan") > 280);
    assert_eq!(chases("--monster orb-of-fire --species naga")["blows"], 300);
    assert!((30..270).contains(&gaps("--monster goblin")));
}

#[test]
fn heavy_weapons_save_actions_and_light_ones_save_time_for_each() {
    let lab = Sandbox::new();
    let ranking = lab.json("lab weapons --monster cyclops --mastery 14 --level 14 --trials 60");
    let mean = |weapon: &str, key: &str| {
        let standing =
            ranking.as_array().unwrap().iter().find(|standing| standing["weapon"] == weapon);
        standing.unwrap()[key]["value"].as_f64().unwrap()
    };
    assert!(mean("greatsword", "actions") < mean("dagger", "actions"));
    let delay = |weapon: &str| mean(weapon, "aut") / mean(weapon, "actions");
    assert!(delay("dagger") < delay("greatsword"));
    let small = lab.json("lab weapons --monster rat --species spriggan --trials 1");
    assert!(small.as_array().unwrap().len() < ranking.as_array().unwrap().len());
}

#[test]
fn results_depend_on_the_seed_and_not_on_the_threads() {
    let lab = Sandbox::new();
    for experiment in [
        "energy --monster cyclops --aut 14 --trials 999",
        "fight --monster ogre --level 5",
        "runs --bot reckless --games 9",
        "items --depth 50 --count 99",
        "pillar --monster goblin --trials 999",
        "weapons --monster ogre --trials 9",
    ] {
        let with = |flags: &str| lab.json(&format!("lab {experiment} {flags}"));
        assert_eq!(with("--threads 1"), with("--threads 3"));
        assert_ne!(with("--seed 1"), with("--seed other"));
    }
}

#[test]
fn the_wander_bot_dies_or_stops_at_5000_actions_and_the_reckless_one_dies() {
    let lab = Sandbox::new();
    for run in lab.json("lab runs --bot wander --games 20")["results"].as_array().unwrap() {
        assert!(run["killer"].is_string() != (run["actions"] == 5000), "{run}");
    }
    let reckless = lab.json("lab runs --bot reckless --games 48 --recommended");
    assert_eq!((&reckless["wins"], &reckless["stuck"]), (&json!(0), &json!(0)));
    assert!(reckless["results"].as_array().unwrap().iter().all(|run| run["killer"].is_string()));
}

#[test]
fn the_careful_bot_wins_some_games_loses_most_is_never_stuck_and_its_win_verifies() {
    let lab = Sandbox::new();
    let runs = lab.json("lab runs --bot careful --games 200 --recommended");
    assert_eq!((&runs["games"], &runs["stuck"]), (&json!(200), &json!(0)));
    assert!((10..100).contains(&runs["wins"].as_u64().unwrap()), "{} wins", runs["wins"]);

    let results = runs["results"].as_array().unwrap();
    assert!(distinct(results, "god") >= 10);
    let at_odds = |run: &&Value| {
        run["god"] == "battle-magic" && run["background"] == "fighter"
            || run["god"] == "rage" && run["background"] == "wizard"
    };
    assert_eq!(results.iter().find(at_odds), None);
    let games = results.iter().position(|run| run["won"] == true).unwrap() + 1;
    let recorded = lab.json(&format!("lab runs --games {games} --recommended --record won"));
    assert_eq!(recorded["results"].as_array().unwrap(), &results[..games]);
    let verdict = lab.run(&format!("replay won/{games}.recording --verify"));
    assert_eq!(verdict.status, Some(0), "{}", verdict.stderr);
    assert!(
        verdict.stdout.contains(&results[games - 1]["actions"].to_string()),
        "{}",
        verdict.stdout
    );
}

/// The results of a run in which no game was stuck.
fn unstuck(lab: &Sandbox, flags: &str) -> Vec<Value> {
    let runs = lab.json(&format!("lab runs {flags}"));
    assert_eq!(runs["stuck"], 0, "{flags}");
    runs["results"].as_array().unwrap().clone()
}

fn distinct(results: &[Value], key: &str) -> usize {
    results.iter().filter_map(|run| run[key].as_str()).collect::<BTreeSet<_>>().len()
}

#[test]
fn the_careful_bot_plays_every_background_and_every_god() {
    let (lab, rules) = (Sandbox::new(), load(&[]).into_result().unwrap());
    let (backgrounds, gods) = (rules.backgrounds.count(), rules.gods.count());
    let starts = unstuck(&lab, &format!("--soak --all-starts --games {}", 2 * backgrounds));
    assert_eq!(distinct(&starts, "background"), backgrounds);
    assert_eq!(distinct(&unstuck(&lab, &format!("--soak --all-gods --games {gods}")), "god"), gods);
    lab.refuses("lab runs --all-gods --species golem", 1, "no god");
    lab.refuses("lab runs --all-starts --recommended", 2, "--recommended");
}

#[test]
fn the_careful_bot_plays_every_variant() {
    let lab = Sandbox::new();
    let variants = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../content/variants");
    for pack in variants.read_dir().unwrap().map(|entry| entry.unwrap()) {
        let name = pack.file_name().into_string().unwrap();
        let species = if name.starts_with("construct") { "construct" } else { "silent-spectre" };
        std::fs::create_dir(lab.path(&name)).unwrap();
        for file in pack.path().read_dir().unwrap().map(|entry| entry.unwrap()) {
            std::fs::copy(file.path(), lab.path(&name).join(file.file_name())).unwrap();
        }
        assert_eq!(
            unstuck(&lab, &format!("--games 2 --species {species} --pack ./{name}")).len(),
            2
        );
    }
}

#[test]
fn a_careful_construct_applies_blueprints_and_lives_on_both_sides_of_charged() {
    let lab = Sandbox::new();
    let results = unstuck(&lab, "--games 24 --species construct --db runs.db");
    assert!(results.iter().any(|run| run["blueprints"] != json!([])));
    assert!(results.iter().any(|run| run["deeds"]["items-absorbed"].as_u64() > Some(20)));
    let (mut low, mut all) = (0, 0);
    for run in &results {
        let thirds = run["tiers"]["charge"].as_array().unwrap();
        let times = || thirds.iter().flat_map(|third| third.as_object().unwrap());
        let aut = |(_, aut): (&String, &Value)| aut.as_u64().unwrap();
        assert_eq!(times().map(aut).sum::<u64>(), run["aut"]);
        let below = ["low", "very-low", "almost-empty", "discharged"];
        low += times().filter(|time| below.contains(&time.0.as_str())).map(aut).sum::<u64>();
        all += run["aut"].as_u64().unwrap();
    }
    assert!((10..60).contains(&(100 * low / all)), "{low} of {all}");
    assert_eq!(lab.json("lab merge runs.db")["results"].as_array().unwrap(), &results);
}

#[test]
fn no_floor_is_flawed_and_the_bots_games_stay_within_the_forecast() {
    let sandbox = Sandbox::new();
    let floors = sandbox.json("lab floors --floors 1500");
    assert_eq!((&floors["floors"], &floors["flawed"]), (&1500.into(), &0.into()));
    let audit = sandbox.json("lab forecast --games 4");
    let count = |key: &str| audit[key].as_u64().unwrap();
    assert!(count("in_combat") > 1000 && count("broken") == 0, "{audit}");
    assert!((count("uncertain") + count("unseen")) * 20 < count("in_combat"), "{audit}");
}
