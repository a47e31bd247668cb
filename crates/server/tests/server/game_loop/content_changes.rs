//! A released server's database, with games of every kind, plays on when the content changes.

use std::sync::Arc;

use serde_json::{Value, json};
use tickdelve_rules::{Pack, Rules, load};
use tickdelve_server::SECOND;

use super::harness::{ESC, TestGameLoop};
use super::samples::{ANN, BOB, FOLK, played, plays_on};

const GAMES: [&str; 3] = ["shared", "private", "daily"];

fn rules(packs: &[(&str, &str)]) -> Arc<Rules> {
    let packs: Vec<_> = packs.iter().map(|(name, text)| Pack::from_text(name, text)).collect();
    Arc::new(load(&packs).into_result().unwrap())
}

fn enter(server: &mut TestGameLoop, name: &str, game: &str) -> Value {
    let mut agent = server.agent(name);
    server.ask(&mut agent, json!({ "do": "leave" }));
    server.ask(&mut agent, json!({ "do": "enter", "game": game }))
}

fn stored_games(server: &TestGameLoop, name: &str) -> Vec<Vec<u8>> {
    let sql = server.sql();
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
        let mut server = played(rules(packs));
        plays_on(&mut server, "ann", &ANN);
        plays_on(&mut server, "bob", &BOB);
        assert_eq!((server.count("games_set_aside"), server.count("floors_set_aside")), (2, 0));
    }
}

#[test]
fn without_a_pack_the_games_that_need_it_are_left_alone_and_go_on_when_it_is_back() {
    let mut server = played(rules(&[]));
    let before = stored_games(&server, "bob");
    plays_on(&mut server, "ann", &ANN);
    for game in GAMES {
        let reply = enter(&mut server, "bob", game);
        let error = reply["error"].as_str().unwrap();
        assert!(error.contains("species `newcomer`") && error.contains("kept as it is"), "{error}");
        assert!(reply["lobby"]["unfinished"][game].is_string());
    }
    // Bob had dropped the pack's potion in the town.
    assert_eq!(server.count("floors_set_aside WHERE branch = 'town' AND reason LIKE '%cider%'"), 1);
    assert_eq!(enter(&mut server, "cyd", "shared")["view"]["depth"], 0);
    server.frames(3 * SECOND);
    server.close();
    assert!(stored_games(&server, "bob") == before);

    server.rules = rules(&[("folk", FOLK)]);
    server.reopen();
    plays_on(&mut server, "bob", &BOB);
    assert_eq!(server.count("floors_set_aside"), 1);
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
    let mut server = TestGameLoop::under(rules(&[("extra", &extra)]), &[]);
    enter(&mut server, "ann", "shared");
    server.close();
    let core = |server: &TestGameLoop| -> Vec<u8> {
        server.sql().query_row("SELECT record FROM world", [], |row| row.get(0)).unwrap()
    };
    let lacks_content = |server: &TestGameLoop| {
        tickdelve_store::from_record::<tickdelve_sim::WorldHeader>(&base, &core(server)).is_err()
    };
    assert!(lacks_content(&server));

    let with_extra = std::mem::replace(&mut server.rules, base.clone());
    server.reopen();
    assert!(enter(&mut server, "bob", "shared")["view"].is_object());
    server.close();
    assert!(!lacks_content(&server));

    server.rules = with_extra;
    server.reopen();
    server.close();
    assert!(lacks_content(&server), "the plan takes the pack's content in again");
}

#[test]
fn a_damaged_floor_is_kept_aside_and_made_anew() {
    let mut server = played(rules(&[("folk", FOLK)]));
    server.close();
    server.sql().execute("UPDATE floors SET record = substr(record, 1, 99)", []).unwrap();
    server.reopen();
    assert_eq!(server.count("floors_set_aside WHERE length(record) = 99"), 2);
    assert_eq!(enter(&mut server, "ann", "shared")["view"]["depth"], 1);
}

#[test]
fn a_game_that_cannot_load_can_be_set_aside_by_its_player_but_gives_no_second_daily_try() {
    let mut server = played(rules(&[]));
    let mut ann = server.agent("ann");
    let refused = server.ask(&mut ann, json!({ "do": "set-aside", "game": "daily" }));
    assert!(refused["error"].as_str().unwrap().contains("failed to load"));

    let mut bob = server.person("bob");
    server.press(&mut bob, "w");
    server.sees(&mut bob, "`newcomer`");
    server.press(&mut bob, &format!("{ESC}wY"));
    server.sees(&mut bob, "together, in real time");
    server.press(&mut bob, "wp");
    server.sees(&mut bob, "HP ");

    let mut bob = server.agent("bob");
    server.ask(&mut bob, json!({ "do": "leave" }));
    server.ask(&mut bob, json!({ "do": "enter", "game": "daily" }));
    let lobby = &server.ask(&mut bob, json!({ "do": "set-aside", "game": "daily" }))["lobby"];
    assert!(lobby["unfinished"]["daily"].is_null() && lobby["daily_is_spent"] == true);
    // Cyd's try was set aside by the released server.
    for name in ["bob", "cyd"] {
        assert_eq!(enter(&mut server, name, "daily")["error"], "you have had today's try");
    }
    assert_eq!(server.count("games_set_aside"), 4);
}

#[test]
fn games_that_the_released_server_set_aside_are_restored_but_never_over_an_open_one() {
    let mut server = played(rules(&[("folk", FOLK)]));
    let ask_for = |server: &TestGameLoop, id: i64| {
        server
            .sql()
            .execute("UPDATE games_set_aside SET restoring = 1 WHERE id = ?", [id])
            .unwrap();
    };
    let mut cyd = server.agent("cyd");
    server.ask(&mut cyd, json!({ "do": "enter", "game": "private", "species": "naga" }));
    ask_for(&server, 1);
    ask_for(&server, 2);
    assert!(server.until(|server| server.count("games_set_aside") == 1));
    assert_eq!(server.count("games_set_aside WHERE id = 1"), 1);
    server.ask(&mut cyd, json!({ "do": "wait" }));
    server.ask(&mut cyd, json!({ "do": "leave" }));
    assert!(server.until(|server| server.count("games_set_aside WHERE id = 1") == 0));
    for (game, actions) in [("private", 9), ("daily", 17)] {
        let reply = enter(&mut server, "cyd", game);
        assert_eq!(
            (&reply["view"]["species"], &reply["actions"]),
            (&json!("troll"), &json!(actions))
        );
    }

    // The naga was kept in its turn, with its recording.
    assert_eq!(server.count("reels WHERE venue = 'set-aside 3'"), 1);
    ask_for(&server, 3);
    assert!(server.until(|server| server.count("games_set_aside WHERE id = 3") == 0));
    assert_eq!(server.count("reels WHERE venue = 'set-aside 3'"), 0);
    let reply = enter(&mut server, "cyd", "private");
    assert_eq!((&reply["view"]["species"], &reply["actions"]), (&json!("naga"), &json!(1)));
}
