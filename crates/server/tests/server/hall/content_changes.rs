//! A released server's database, with games of every kind, plays on when the content changes.

use std::sync::Arc;

use serde_json::{Value, json};
use tickdelve_rules::{Pack, Rules, load};
use tickdelve_server::hall::SECOND;

use super::bench::{Bench, ESC};
use super::samples::{ANN, BOB, FOLK, played, plays_on};

const GAMES: [&str; 3] = ["shared", "private", "daily"];

fn rules(packs: &[(&str, &str)]) -> Arc<Rules> {
    let packs: Vec<_> = packs.iter().map(|(name, text)| Pack::from_text(name, text)).collect();
    Arc::new(load(&packs).into_result().unwrap())
}

fn enter(bench: &mut Bench, name: &str, game: &str) -> Value {
    let mut agent = bench.agent(name);
    bench.ask(&mut agent, json!({ "do": "leave" }));
    bench.ask(&mut agent, json!({ "do": "enter", "game": game }))
}

fn stored_games(bench: &Bench, name: &str) -> Vec<Vec<u8>> {
    let sql = bench.sql();
    let query = "SELECT contents FROM games JOIN accounts ON id = account WHERE name = ?";
    let mut query = sql.prepare(query).unwrap();
    query.query_map([name], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

#[test]
fn every_game_goes_on_under_an_added_pack_and_under_changed_base_content() {
    // What an upgrade does: numbers change, and new entries move the index of every other.
    let mut upgrade = format!("{FOLK}\n[monster.kobold]\nspeed = 11\n");
    let base = rules(&[]);
    for kind in ["ability", "background", "branch", "item", "monster", "species", "terrain"] {
        let last = base.keys_of(kind).unwrap().last().unwrap();
        upgrade += &format!("[{kind}.aaa]\nextends = '{last}'\n");
    }
    let added = [("folk", FOLK), ("quick", "[monster.kobold]\nspeed = 11\n")];
    for packs in [&added[..], &[("folk", &upgrade)], &[("renamed", FOLK)]] {
        let mut bench = played(rules(packs));
        plays_on(&mut bench, "ann", &ANN);
        plays_on(&mut bench, "bob", &BOB);
        assert_eq!((bench.count("games_set_aside"), bench.count("floors_set_aside")), (2, 0));
    }
}

#[test]
fn without_a_pack_the_games_that_need_it_are_left_alone_and_go_on_when_it_is_back() {
    let mut bench = played(rules(&[]));
    let before = stored_games(&bench, "bob");
    plays_on(&mut bench, "ann", &ANN);
    for game in GAMES {
        let reply = enter(&mut bench, "bob", game);
        let error = reply["error"].as_str().unwrap();
        assert!(error.contains("species `newcomer`") && error.contains("kept as it is"), "{error}");
        assert!(reply["lobby"]["unfinished"][game].is_string());
    }
    // Bob had dropped the pack's potion in the town.
    assert_eq!(bench.count("floors_set_aside WHERE branch = 'town' AND reason LIKE '%cider%'"), 1);
    assert_eq!(enter(&mut bench, "cyd", "shared")["view"]["depth"], 0);
    bench.frames(3 * SECOND);
    bench.close();
    assert!(stored_games(&bench, "bob") == before);

    bench.rules = rules(&[("folk", FOLK)]);
    bench.reopen();
    plays_on(&mut bench, "bob", &BOB);
    assert_eq!(bench.count("floors_set_aside"), 1);
}

#[test]
fn the_server_starts_without_content_that_its_plan_names_and_takes_it_in_again() {
    let base = rules(&[]);
    let mut extra = String::new();
    for kind in ["artifact", "branch", "item", "monster"] {
        for (number, key) in base.keys_of(kind).unwrap().iter().enumerate().step_by(3).take(8) {
            extra += &format!("[{kind}.extra-{number}]\nextends = '{key}'\n");
        }
    }
    let mut bench = Bench::under(rules(&[("extra", &extra)]), &[]);
    enter(&mut bench, "ann", "shared");
    bench.close();
    let core = |bench: &Bench| -> Vec<u8> {
        bench.sql().query_row("SELECT record FROM world", [], |row| row.get(0)).unwrap()
    };
    let lacks_content = |bench: &Bench| {
        tickdelve_store::from_record::<tickdelve_sim::Core>(&base, &core(bench)).is_err()
    };
    assert!(lacks_content(&bench));

    let with_extra = std::mem::replace(&mut bench.rules, base.clone());
    bench.reopen();
    assert!(enter(&mut bench, "bob", "shared")["view"].is_object());
    bench.close();
    assert!(!lacks_content(&bench));

    bench.rules = with_extra;
    bench.reopen();
    bench.close();
    assert!(lacks_content(&bench), "the plan takes the pack's content in again");
}

#[test]
fn a_damaged_floor_is_kept_aside_and_made_anew() {
    let mut bench = played(rules(&[("folk", FOLK)]));
    bench.close();
    bench.sql().execute("UPDATE floors SET record = substr(record, 1, 99)", []).unwrap();
    bench.reopen();
    assert_eq!(bench.count("floors_set_aside WHERE length(record) = 99"), 2);
    assert_eq!(enter(&mut bench, "ann", "shared")["view"]["depth"], 1);
}

#[test]
fn a_game_that_cannot_load_can_be_set_aside_by_its_player_but_gives_no_second_daily_try() {
    let mut bench = played(rules(&[]));
    let mut ann = bench.agent("ann");
    let refused = bench.ask(&mut ann, json!({ "do": "set-aside", "game": "daily" }));
    assert!(refused["error"].as_str().unwrap().contains("failed to load"));

    let mut bob = bench.person("bob");
    bench.press(&mut bob, "w");
    bench.sees(&mut bob, "`newcomer`");
    bench.press(&mut bob, &format!("{ESC}wY"));
    bench.sees(&mut bob, "together, in real time");
    bench.press(&mut bob, "wp");
    bench.sees(&mut bob, "HP ");

    let mut bob = bench.agent("bob");
    bench.ask(&mut bob, json!({ "do": "leave" }));
    bench.ask(&mut bob, json!({ "do": "enter", "game": "daily" }));
    let lobby = &bench.ask(&mut bob, json!({ "do": "set-aside", "game": "daily" }))["lobby"];
    assert!(lobby["unfinished"]["daily"].is_null() && lobby["daily_is_spent"] == true);
    // Cyd's try was set aside by the released server.
    for name in ["bob", "cyd"] {
        assert_eq!(enter(&mut bench, name, "daily")["error"], "you have had today's try");
    }
    assert_eq!(bench.count("games_set_aside"), 4);
}

#[test]
fn games_that_the_released_server_set_aside_are_restored_but_never_over_an_open_one() {
    let mut bench = played(rules(&[("folk", FOLK)]));
    let ask_for = |bench: &Bench, id: i64| {
        bench.sql().execute("UPDATE games_set_aside SET restoring = 1 WHERE id = ?", [id]).unwrap();
    };
    let mut cyd = bench.agent("cyd");
    bench.ask(&mut cyd, json!({ "do": "enter", "game": "private", "species": "naga" }));
    ask_for(&bench, 1);
    ask_for(&bench, 2);
    assert!(bench.until(|bench| bench.count("games_set_aside") == 1));
    assert_eq!(bench.count("games_set_aside WHERE id = 1"), 1);
    bench.ask(&mut cyd, json!({ "do": "wait" }));
    bench.ask(&mut cyd, json!({ "do": "leave" }));
    assert!(bench.until(|bench| bench.count("games_set_aside WHERE id = 1") == 0));
    for (game, actions) in [("private", 9), ("daily", 17)] {
        let reply = enter(&mut bench, "cyd", game);
        assert_eq!(
            (&reply["view"]["species"], &reply["actions"]),
            (&json!("troll"), &json!(actions))
        );
    }

    // The naga was kept in its turn, with its recording.
    assert_eq!(bench.count("reels WHERE venue = 'set-aside 3'"), 1);
    ask_for(&bench, 3);
    assert!(bench.until(|bench| bench.count("games_set_aside WHERE id = 3") == 0));
    assert_eq!(bench.count("reels WHERE venue = 'set-aside 3'"), 0);
    let reply = enter(&mut bench, "cyd", "private");
    assert_eq!((&reply["view"]["species"], &reply["actions"]), (&json!("naga"), &json!(1)));
}
