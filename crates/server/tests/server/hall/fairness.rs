//! Ranked and shared play cannot be cheated or spoiled.

use serde_json::{Value, json};
use tickdelve_server::hall::SECOND;
use tickdelve_server::link::Message;
use tickdelve_sim::Command;

use super::bench::{Agent, Bench, ESC, floor};

const MIDNIGHT: &str = "UPDATE daily_seeds SET day = day - 1; UPDATE scores SET day = day - 1;
                        UPDATE games SET started = started - 86400";

fn enter(bench: &mut Bench, agent: &mut Agent, game: &str) -> Value {
    bench.ask(agent, json!({ "do": "enter", "game": game }))
}

fn look(bench: &mut Bench, agent: &mut Agent) -> Value {
    bench.frames(2);
    bench.ask(agent, json!({ "do": "look" }))
}

fn give_up(bench: &mut Bench, agent: &mut Agent) {
    bench.ask(agent, json!({ "do": "abandon" }));
    assert!(bench.until(|_| agent.listen().heard.last().unwrap()["over"] == true));
    bench.ask(agent, json!({ "do": "leave" }));
}

#[test]
fn the_same_commands_play_out_differently_for_two_accounts_in_one_daily_dungeon() {
    let mut bench = Bench::new();
    let [ann, bob] = ["ann", "bob"].map(|name| {
        let mut agent = bench.agent(name);
        let terrain = enter(&mut bench, &mut agent, "daily")["view"]["terrain"].take();
        let states = ["explore", "fight", "fight", "fight"].repeat(12).into_iter().map(|word| {
            let line = bench.ask(&mut agent, json!({ "do": word, "force": true }));
            json!([line["aut"], line["view"]["hp"], line["view"]["monsters"]])
        });
        (terrain, Vec::from_iter(states))
    });
    assert_eq!(ann.0, bob.0);
    assert_ne!(ann.1, bob.1);
}

#[test]
fn a_throwaway_character_is_not_ranked_and_one_that_gained_a_level_is() {
    let mut bench = Bench::new();
    let mut ann = bench.agent("ann");
    for game in ["shared", "private"] {
        enter(&mut bench, &mut ann, game);
        give_up(&mut bench, &mut ann);
    }
    assert_eq!((bench.count("scores"), bench.count("scores WHERE NOT unranked")), (2, 0));
    bench.script().level = Some(2);
    enter(&mut bench, &mut ann, "shared");
    give_up(&mut bench, &mut ann);
    assert_eq!(bench.count("scores WHERE NOT unranked"), 1);
}

#[test]
fn slowing_the_clock_does_not_shorten_a_leavers_stay() {
    let mut bench = Bench::new();
    bench.script().births.insert("ann", floor(0));
    let ann = bench.player("ann");
    let (before, frames_per_turn) = bench.with_world("ann", |world, ann| {
        world.submit(ann, Command::Slow);
        (world.view(ann).tally().aut, world.view(ann).frames_per_turn())
    });
    bench.send(Message::Gone(ann.link));
    bench.frames(40 * SECOND);
    assert_eq!(bench.script().players, 0);
    let mut ann = bench.agent("ann");
    enter(&mut bench, &mut ann, "shared");
    let after = bench.with_world("ann", |world, ann| world.view(ann).tally().aut);
    assert!(after - before >= 20 * SECOND * 10 / u64::from(frames_per_turn), "{before} to {after}");
}

#[test]
fn every_watcher_is_announced_however_much_they_have_talked_or_watched() {
    let mut bench = Bench::new();
    let (mut ann, mut bob) = (bench.agent("ann"), bench.person("bob"));
    enter(&mut bench, &mut ann, "shared");
    bench.ask(&mut ann, json!({ "do": "allow-watching", "on": true }));
    bench.frames(SECOND);
    bench.press(&mut bob, &"thi\r".repeat(7));
    let mut watched = 0;
    for _ in 0..14 {
        bench.press(&mut bob, "#\r");
        watched += usize::from(bob.screen.contains("Watching ann"));
        bench.press(&mut bob, ESC);
    }
    look(&mut bench, &mut ann);
    assert!(watched >= 10);
    assert_eq!(ann.texts("notice"), vec!["bob is watching."; watched]);
}

#[test]
fn muting_keeps_chat_and_invitations_away_across_a_restart_until_it_is_undone() {
    let mut bench = Bench::new();
    let mute = |name: &str, on| json!({ "do": "mute", "name": name, "on": on });
    let reaches = |bench: &mut Bench, ann: &mut Agent, bob: &mut Agent| {
        let heard = ann.texts("chat").len();
        bench.ask(bob, json!({ "do": "say", "text": "hello" }));
        bench.ask(bob, json!({ "do": "party", "with": "ann" }));
        let invitations = look(bench, ann)["view"]["invitations"].take();
        [ann.texts("chat").len() > heard, invitations != json!([])]
    };
    let both = |bench: &mut Bench| {
        ["ann", "bob"].map(|name| {
            let mut agent = bench.agent(name);
            enter(bench, &mut agent, "shared");
            agent
        })
    };
    let [mut ann, mut bob] = both(&mut bench);
    assert_eq!(reaches(&mut bench, &mut ann, &mut bob), [true; 2]);
    for name in ["nobody", "ann", "BOB"] {
        bench.ask(&mut ann, mute(name, true));
    }
    let notices = ann.texts("notice");
    assert!(notices[0].contains("nobody has that name") && notices[1].contains("yourself"));
    assert_eq!(reaches(&mut bench, &mut ann, &mut bob), [false; 2]);
    bench.close();
    bench.reopen();
    let [mut ann, mut bob] = both(&mut bench);
    assert_eq!(ann.heard[0]["lobby"]["muted"], json!(["bob"]));
    assert_eq!(reaches(&mut bench, &mut ann, &mut bob), [false; 2]);
    bench.ask(&mut ann, mute("bob", false));
    assert_eq!(reaches(&mut bench, &mut ann, &mut bob), [true; 2]);
}

#[test]
fn a_screen_mutes_from_the_list_of_who_is_online_whose_rows_stay_in_place() {
    let mut bench = Bench::new();
    let (mut cyd, mut bob) = (bench.person("cyd"), bench.agent("bob"));
    bench.press(&mut cyd, "pp");
    bench.frames(SECOND);
    bench.press(&mut cyd, "#");
    bench.sees(&mut cyd, "Who is online (2)");
    let row = |screen: &str| screen.lines().position(|line| line.contains("bob    "));
    let before = row(&cyd.screen).unwrap();
    let _others = ["ann", "abe", "amy"].map(|name| bench.agent(name));
    bench.sees(&mut cyd, "Who is online (5)");
    assert_eq!(row(&cyd.screen), Some(before));
    bench.press(&mut cyd, "m");
    bench.sees(&mut cyd, "unmute");
    bench.ask(&mut bob, json!({ "do": "say", "text": "hello" }));
    bench.press(&mut cyd, &format!("Mann\r{ESC}tquiet\r"));
    bench.sees(&mut cyd, "<cyd> quiet");
    assert!(cyd.log.iter().all(|line| !line.contains("hello")));
    assert!(bench.until(|bench| bench.count("mutes") == 2));
}

#[test]
fn a_lobby_left_open_offers_the_new_daily_and_tells_an_old_game_from_it() {
    let mut bench = Bench::new();
    let (mut ann, mut bob) = (bench.agent("ann"), bench.agent("bob"));
    enter(&mut bench, &mut ann, "daily");
    give_up(&mut bench, &mut ann);
    enter(&mut bench, &mut bob, "daily");
    assert_eq!(bench.ask(&mut bob, json!({ "do": "leave" }))["lobby"]["daily_is_late"], false);
    let (mut ann, mut bob) = (bench.person("ann"), bench.person("bob"));
    bench.sees(&mut ann, "played today");

    bench.sql().execute_batch(MIDNIGHT).unwrap();
    bench.sees(&mut ann, "one ranked try a day");
    bench.press(&mut ann, "dp");
    bench.sees(&mut ann, "HP ");
    bench.sees(&mut bob, "an earlier day's is unfinished");
    bench.press(&mut bob, "dc");
    bench.sees(&mut bob, "day is over");
}
