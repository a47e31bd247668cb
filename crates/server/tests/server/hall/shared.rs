//! The shared world: dropping out, taking over, faults, and what reaches the disk when.

use serde_json::json;
use tickdelve_server::hall::SECOND;
use tickdelve_server::link::Message;
use tickdelve_sim::Command;

use super::bench::{Bench, ESC, Person, floor};

fn in_the_dungeon(bench: &mut Bench, name: &'static str, level: u8) -> Person {
    bench.script().births.insert(name, floor(level));
    bench.player(name)
}

fn actions(bench: &mut Bench, name: &str) -> u64 {
    bench.with_world(name, |world, player| world.view(player).tally().actions)
}

#[test]
fn a_dropped_player_stays_twenty_seconds_fighting_back_but_leaves_the_town_at_once() {
    let mut bench = Bench::new();
    let (ann, bob) = (in_the_dungeon(&mut bench, "ann", 0), bench.player("bob"));
    let kills =
        |bench: &mut Bench| bench.with_world("ann", |world, ann| world.view(ann).tally().kills);
    let before = kills(&mut bench);
    bench.with_world("ann", |world, ann| (0..3).for_each(|_| world.send_foe(ann)));
    [ann, bob].into_iter().for_each(|person| bench.send(Message::Gone(person.link)));
    bench.frames(1);
    assert_eq!(bench.script().players, 1);
    bench.frames(20 * SECOND - 1);
    assert_eq!(bench.script().players, 1);
    bench.frames(1);
    assert_eq!(bench.script().players, 0);

    let mut ann = bench.person("ann");
    bench.sees(&mut ann, "level 1, depth 1");
    bench.press(&mut ann, "w");
    assert!(kills(&mut bench) > before);
}

#[test]
fn going_to_the_lobby_is_no_quicker_a_way_out_of_the_dungeon() {
    let mut bench = Bench::new();
    let mut ann = in_the_dungeon(&mut bench, "ann", 0);
    bench.press(&mut ann, "S");
    bench.sees(&mut ann, "Private run");
    assert_eq!(bench.script().players, 1);
}

#[test]
fn logging_in_again_takes_over_at_once() {
    let mut bench = Bench::new();
    let mut first = in_the_dungeon(&mut bench, "ann", 0);
    let mut second = bench.person("ann");
    assert!(second.screen.contains("HP "), "{}", second.screen);
    assert!(bench.until(|_| first.look().closed.is_some()));
    assert_eq!(first.closed.unwrap(), "You have logged in somewhere else.");

    bench.send(Message::Gone(first.link));
    bench.frames(21 * SECOND);
    let before = actions(&mut bench, "ann");
    bench.press(&mut second, ".");
    bench.frames(SECOND);
    assert!(actions(&mut bench, "ann") > before);
    assert_eq!(bench.script().players, 1);
}

#[test]
fn a_key_replaces_what_the_player_is_doing() {
    let mut bench = Bench::new();
    let mut ann = bench.player("ann");
    let state = |bench: &mut Bench| {
        bench.with_world("ann", |world, ann| (world.view(ann).pos(), world.view(ann).is_busy()))
    };
    let set_off = |bench: &mut Bench| {
        bench.with_world("ann", |world, ann| {
            let to = world.view(ann).pos().offset(-20, 1);
            world.submit(ann, Command::Travel { to });
        });
        bench.frames(10);
    };
    set_off(&mut bench);
    let (before, is_busy) = state(&mut bench);
    assert!(is_busy);
    bench.press(&mut ann, "k");
    bench.frames(SECOND);
    let (after, is_busy) = state(&mut bench);
    assert!(after.y < before.y && !is_busy, "{before:?} to {after:?}");

    set_off(&mut bench);
    bench.press(&mut ann, "i");
    assert!(ann.screen.contains("Esc back") && state(&mut bench).1, "{}", ann.screen);
    bench.press(&mut ann, &ESC.repeat(2));
    assert!(!state(&mut bench).1);
}

#[test]
fn a_client_that_never_reads_delays_nobody_and_then_gets_only_the_latest() {
    let mut bench = Bench::new();
    let (mut stalled, mut ann) = (bench.player("stalled"), bench.player("ann"));
    let mut deaf = bench.agent("deaf");
    bench.ask(&mut deaf, json!({ "do": "enter", "game": "shared" }));
    for _ in 0..20 {
        bench.press(&mut ann, "kj");
        bench.frames(20);
    }
    bench.press(&mut ann, "tstill here\r");
    assert!(actions(&mut bench, "ann") >= 20);
    let before = deaf.heard.len();
    assert_eq!(deaf.listen().heard.len(), before + 1);
    bench.sees(&mut stalled, "<ann> still here");
}

#[test]
fn a_panic_on_a_floor_takes_down_only_that_floor() {
    let mut bench = Bench::new();
    let mut ann = in_the_dungeon(&mut bench, "ann", 0);
    let mut bob = in_the_dungeon(&mut bench, "bob", 1);
    bench.script().broken_floor = Some(floor(0));
    bench.sees(&mut ann, "a fault of its own");
    assert_eq!(bench.script().players, 1);
    bench.press(&mut bob, ".");
    assert!(bench.until(|_| !bob.look().screen.contains("Actions 0 ")));
    bench.press(&mut ann, &format!("{ESC}w"));
    bench.sees(&mut ann, "Depth 1");
}

#[test]
fn a_panic_in_a_session_takes_down_only_that_session() {
    let mut bench = Bench::new();
    let (mut ann, mut bob) = (bench.player("ann"), bench.player("bob"));
    bench
        .script()
        .acts
        .insert("ann".to_owned(), Box::new(|_, _| panic!("the test breaks this session")));
    assert!(bench.until(|_| ann.look().closed.is_some()));
    bench.press(&mut bob, "i");
    assert!(bob.closed.is_none());
    let mut ann = bench.person("ann");
    bench.sees(&mut ann, "level 1, in town");
}

#[test]
fn an_end_is_shown_only_once_it_is_on_the_disk() {
    let mut bench = Bench::new();
    let mut ann = bench.player("ann");
    assert!(bench.until(|bench| bench.count("games") == 1));
    let lock = bench.sql();
    lock.execute_batch("BEGIN IMMEDIATE").unwrap();
    bench.with_world("ann", |world, ann| world.submit(ann, Command::Abandon));
    for _ in 0..2 * SECOND {
        bench.frames(1);
        assert!(!ann.look().screen.contains("how it ended") && !ann.screen.contains("given up"));
    }
    drop(lock);
    bench.sees(&mut ann, "You have given up");
    assert_eq!((bench.count("games"), bench.count("scores")), (0, 1));
    bench.frames(5 * SECOND);
    bench.close();
    assert_eq!((bench.count("games"), bench.count("scores")), (0, 1));
}

#[test]
fn one_who_died_while_away_is_told() {
    let mut bench = Bench::new();
    let ann = in_the_dungeon(&mut bench, "ann", 0);
    bench.with_world("ann", |world, ann| world.submit(ann, Command::Abandon));
    bench.send(Message::Gone(ann.link));
    assert!(bench.until(|bench| bench.script().players == 0));
    let mut ann = bench.person("ann");
    bench.sees(&mut ann, "While you were away, your game ended: gave up at depth 1.");
}

#[test]
fn every_live_floor_is_handed_over_for_saving_within_three_seconds() {
    const NAMES: [&str; 7] = ["aa", "bb", "cc", "dd", "ee", "ff", "gg"];
    let mut bench = Bench::new();
    let _people: Vec<_> =
        (0..).zip(NAMES).map(|(level, name)| in_the_dungeon(&mut bench, name, level)).collect();
    let records = |bench: &Bench| -> Vec<Vec<u8>> {
        let sql = bench.sql();
        let mut query = sql.prepare("SELECT contents FROM games ORDER BY account").unwrap();
        query.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
    };
    assert!(bench.until(|bench| bench.count("games") == 7));
    let before = records(&bench);
    bench.frames(3 * SECOND);
    let start = std::time::Instant::now();
    while records(&bench).iter().zip(&before).any(|(now, before)| now == before) {
        assert!(start.elapsed().as_secs() < 60, "a character was never saved");
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
}

#[test]
fn closing_saves_everything_and_what_was_dropped_is_still_there() {
    let mut bench = Bench::new();
    let mut ann = bench.agent("ann");
    let first = bench.ask(&mut ann, json!({ "do": "enter", "game": "shared" }));
    let pack = first["view"]["inventory"].as_array().unwrap();
    let loose = pack.iter().find(|item| item["slot"].is_null()).unwrap();
    bench.ask(&mut ann, json!({ "do": "drop", "item": loose["letter"] }));
    bench.frames(SECOND);
    let last = bench.ask(&mut ann, json!({ "do": "look" }));
    bench.close();
    assert!(ann.listen().closed.is_some() || ann.listen().closed.is_some());

    bench.reopen();
    let mut ann = bench.agent("ann");
    let again = bench.ask(&mut ann, json!({ "do": "enter", "game": "shared" }));
    assert_eq!(again["view"]["inventory"].as_array().unwrap().len(), pack.len() - 1);
    for key in ["inventory", "items", "pos"] {
        assert_eq!(again["view"][key], last["view"][key]);
    }
}

#[test]
fn a_character_that_cannot_be_read_is_left_alone_until_its_player_sets_it_aside() {
    let mut bench = Bench::new();
    bench.player("ann");
    bench.close();
    let newer = b"tickdelve record 99\n".as_slice();
    bench.sql().execute("UPDATE games SET contents = ?", [newer]).unwrap();
    bench.reopen();
    let mut ann = bench.person("ann");
    bench.press(&mut ann, "w");
    bench.sees(&mut ann, "comes from a newer");
    assert_eq!((bench.count("games"), bench.count("games_set_aside")), (1, 0));
    bench.press(&mut ann, "Ywp");
    bench.sees(&mut ann, "HP ");
    assert_eq!(bench.count("games_set_aside"), 1);
}
