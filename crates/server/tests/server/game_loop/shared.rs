//! The shared world: dropping out, taking over, faults, and what reaches the disk when.

use serde_json::json;
use tickdelve_server::SECOND;
use tickdelve_server::link::Message;
use tickdelve_sim::Command;

use super::harness::{ESC, ScreenClient, TestGameLoop, floor};

fn in_the_dungeon(server: &mut TestGameLoop, name: &'static str, level: u8) -> ScreenClient {
    server.script().start_places.insert(name, floor(level));
    server.player(name)
}

fn actions(server: &mut TestGameLoop, name: &str) -> u64 {
    server.with_world(name, |world, player| world.view(player).totals().actions)
}

#[test]
fn a_dropped_player_stays_twenty_seconds_fighting_back_but_leaves_the_town_at_once() {
    let mut server = TestGameLoop::new();
    let (ann, bob) = (in_the_dungeon(&mut server, "ann", 0), server.player("bob"));
    let kills = |server: &mut TestGameLoop| {
        server.with_world("ann", |world, ann| world.view(ann).totals().kills)
    };
    let before = kills(&mut server);
    server.with_world("ann", |world, ann| (0..3).for_each(|_| world.send_foe(ann)));
    for person in [ann, bob] {
        server.send(Message::Gone(person.link));
    }
    server.frames(1);
    assert_eq!(server.script().players, 1);
    server.frames(20 * SECOND - 1);
    assert_eq!(server.script().players, 1);
    server.frames(1);
    assert_eq!(server.script().players, 0);

    let mut ann = server.person("ann");
    server.sees(&mut ann, "level 1, depth 1");
    server.press(&mut ann, "w");
    assert!(kills(&mut server) > before);
}

#[test]
fn going_to_the_lobby_is_no_quicker_a_way_out_of_the_dungeon() {
    let mut server = TestGameLoop::new();
    let mut ann = in_the_dungeon(&mut server, "ann", 0);
    server.press(&mut ann, "S");
    server.sees(&mut ann, "Private run");
    assert_eq!(server.script().players, 1);
}

#[test]
fn logging_in_again_takes_over_at_once() {
    let mut server = TestGameLoop::new();
    let mut first = in_the_dungeon(&mut server, "ann", 0);
    let mut second = server.person("ann");
    assert!(second.screen.contains("HP "), "{}", second.screen);
    assert!(server.until(|_| first.look().closed.is_some()));
    assert_eq!(first.closed.unwrap(), "You have logged in somewhere else.");

    server.send(Message::Gone(first.link));
    server.frames(21 * SECOND);
    let before = actions(&mut server, "ann");
    server.press(&mut second, ".");
    server.frames(SECOND);
    assert!(actions(&mut server, "ann") > before);
    assert_eq!(server.script().players, 1);
}

#[test]
fn a_key_replaces_what_the_player_is_doing() {
    let mut server = TestGameLoop::new();
    let mut ann = server.player("ann");
    let state = |server: &mut TestGameLoop| {
        server.with_world("ann", |world, ann| (world.view(ann).pos(), world.view(ann).is_busy()))
    };
    let set_off = |server: &mut TestGameLoop| {
        server.with_world("ann", |world, ann| {
            let to = world.view(ann).pos().offset(-20, 1);
            world.submit(ann, Command::Travel { to });
        });
        server.frames(10);
    };
    set_off(&mut server);
    let (before, is_busy) = state(&mut server);
    assert!(is_busy);
    server.press(&mut ann, "k");
    server.frames(SECOND);
    let (after, is_busy) = state(&mut server);
    assert!(after.y < before.y && !is_busy, "{before:?} to {after:?}");

    set_off(&mut server);
    server.press(&mut ann, "i");
    assert!(ann.screen.contains("Esc back") && state(&mut server).1, "{}", ann.screen);
    server.press(&mut ann, &ESC.repeat(2));
    assert!(!state(&mut server).1);
}

#[test]
fn a_client_that_never_reads_delays_nobody_and_then_gets_only_the_latest() {
    let mut server = TestGameLoop::new();
    let (mut stalled, mut ann) = (server.player("stalled"), server.player("ann"));
    let mut deaf = server.agent("deaf");
    server.ask(&mut deaf, json!({ "do": "enter", "game": "shared" }));
    for _ in 0..20 {
        server.press(&mut ann, "kj");
        server.frames(20);
    }
    server.press(&mut ann, "tstill here\r");
    assert!(actions(&mut server, "ann") >= 20);
    let before = deaf.heard.len();
    assert_eq!(deaf.listen().heard.len(), before + 1);
    server.sees(&mut stalled, "<ann> still here");
}

#[test]
fn a_panic_on_a_floor_takes_down_only_that_floor() {
    let mut server = TestGameLoop::new();
    let mut ann = in_the_dungeon(&mut server, "ann", 0);
    let mut bob = in_the_dungeon(&mut server, "bob", 1);
    server.script().broken_floor = Some(floor(0));
    server.sees(&mut ann, "a fault of its own");
    assert_eq!(server.script().players, 1);
    server.press(&mut bob, ".");
    assert!(server.until(|_| !bob.look().screen.contains("Actions 0 ")));
    server.press(&mut ann, &format!("{ESC}w"));
    server.sees(&mut ann, "Depth 1");
}

#[test]
fn a_panic_in_a_session_takes_down_only_that_session() {
    let mut server = TestGameLoop::new();
    let (mut ann, mut bob) = (server.player("ann"), server.player("bob"));
    server
        .script()
        .acts
        .insert("ann".to_owned(), Box::new(|_, _| panic!("the test breaks this session")));
    assert!(server.until(|_| ann.look().closed.is_some()));
    server.press(&mut bob, "i");
    assert!(bob.closed.is_none());
    let mut ann = server.person("ann");
    server.sees(&mut ann, "level 1, in town");
}

#[test]
fn an_end_is_shown_only_once_it_is_on_the_disk() {
    let mut server = TestGameLoop::new();
    let mut ann = server.player("ann");
    assert!(server.until(|server| server.count("games") == 1));
    let lock = server.sql();
    lock.execute_batch("BEGIN IMMEDIATE").unwrap();
    server.with_world("ann", |world, ann| world.submit(ann, Command::Abandon));
    for _ in 0..2 * SECOND {
        server.frames(1);
        assert!(!ann.look().screen.contains("how it ended") && !ann.screen.contains("given up"));
    }
    drop(lock);
    server.sees(&mut ann, "You have given up");
    assert_eq!((server.count("games"), server.count("scores")), (0, 1));
    server.frames(5 * SECOND);
    server.close();
    assert_eq!((server.count("games"), server.count("scores")), (0, 1));
}

#[test]
fn one_who_died_while_away_is_told() {
    let mut server = TestGameLoop::new();
    let ann = in_the_dungeon(&mut server, "ann", 0);
    server.with_world("ann", |world, ann| world.submit(ann, Command::Abandon));
    server.send(Message::Gone(ann.link));
    assert!(server.until(|server| server.script().players == 0));
    let mut ann = server.person("ann");
    server.sees(&mut ann, "While you were away, your game ended: gave up at depth 1.");
}

#[test]
fn every_live_floor_is_handed_over_for_saving_within_three_seconds() {
    const NAMES: [&str; 7] = ["aa", "bb", "cc", "dd", "ee", "ff", "gg"];
    let mut server = TestGameLoop::new();
    let _people: Vec<_> =
        (0..).zip(NAMES).map(|(level, name)| in_the_dungeon(&mut server, name, level)).collect();
    let records = |server: &TestGameLoop| -> Vec<Vec<u8>> {
        let sql = server.sql();
        let mut query = sql.prepare("SELECT contents FROM games ORDER BY account").unwrap();
        query.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
    };
    assert!(server.until(|server| server.count("games") == 7));
    let before = records(&server);
    server.frames(3 * SECOND);
    let start = std::time::Instant::now();
    while records(&server).iter().zip(&before).any(|(now, before)| now == before) {
        assert!(start.elapsed().as_secs() < 60, "a character was never saved");
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
}

#[test]
fn closing_saves_everything_and_what_was_dropped_is_still_there() {
    let mut server = TestGameLoop::new();
    let mut ann = server.agent("ann");
    let first = server.ask(&mut ann, json!({ "do": "enter", "game": "shared" }));
    let pack = first["view"]["inventory"].as_array().unwrap();
    let loose = pack.iter().find(|item| item["slot"].is_null()).unwrap();
    server.ask(&mut ann, json!({ "do": "drop", "item": loose["letter"] }));
    server.frames(SECOND);
    let last = server.ask(&mut ann, json!({ "do": "look" }));
    server.close();
    assert!(ann.listen().closed.is_some() || ann.listen().closed.is_some());

    server.reopen();
    let mut ann = server.agent("ann");
    let again = server.ask(&mut ann, json!({ "do": "enter", "game": "shared" }));
    assert_eq!(again["view"]["inventory"].as_array().unwrap().len(), pack.len() - 1);
    for key in ["inventory", "items", "pos"] {
        assert_eq!(again["view"][key], last["view"][key]);
    }
}

#[test]
fn a_character_that_cannot_be_read_is_left_alone_until_its_player_sets_it_aside() {
    let mut server = TestGameLoop::new();
    server.player("ann");
    server.close();
    let newer = b"tickdelve record 99\n".as_slice();
    server.sql().execute("UPDATE games SET contents = ?", [newer]).unwrap();
    server.reopen();
    let mut ann = server.person("ann");
    server.press(&mut ann, "w");
    server.sees(&mut ann, "comes from a newer");
    assert_eq!((server.count("games"), server.count("games_set_aside")), (1, 0));
    server.press(&mut ann, "Ywp");
    server.sees(&mut ann, "HP ");
    assert_eq!(server.count("games_set_aside"), 1);
}
