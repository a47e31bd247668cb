//! Ranked and shared play cannot be cheated or spoiled.

use serde_json::{Value, json};
use tickdelve_server::SECOND;
use tickdelve_server::link::Message;
use tickdelve_sim::Command;

use super::harness::{BotClient, ESC, TestGameLoop, floor};

const MIDNIGHT: &str = "UPDATE daily_seeds SET day = day - 1; UPDATE scores SET day = day - 1;
                        UPDATE games SET started = started - 86400";

fn enter(server: &mut TestGameLoop, agent: &mut BotClient, game: &str) -> Value {
    server.ask(agent, json!({ "do": "enter", "game": game }))
}

fn look(server: &mut TestGameLoop, agent: &mut BotClient) -> Value {
    server.frames(2);
    server.ask(agent, json!({ "do": "look" }))
}

fn give_up(server: &mut TestGameLoop, agent: &mut BotClient) {
    server.ask(agent, json!({ "do": "abandon" }));
    assert!(server.until(|_| agent.listen().heard.last().unwrap()["over"] == true));
    server.ask(agent, json!({ "do": "leave" }));
}

#[test]
fn the_same_commands_play_out_differently_for_two_accounts_in_one_daily_dungeon() {
    let mut server = TestGameLoop::new();
    let [ann, bob] = ["ann", "bob"].map(|name| {
        let mut agent = server.agent(name);
        let terrain = enter(&mut server, &mut agent, "daily")["view"]["terrain"].take();
        let states = ["explore", "fight", "fight", "fight"].repeat(12).into_iter().map(|word| {
            let line = server.ask(&mut agent, json!({ "do": word, "force": true }));
            json!([line["aut"], line["view"]["hp"], line["view"]["monsters"]])
        });
        (terrain, Vec::from_iter(states))
    });
    assert_eq!(ann.0, bob.0);
    assert_ne!(ann.1, bob.1);
}

#[test]
fn a_throwaway_character_is_not_ranked_and_one_that_gained_a_level_is() {
    let mut server = TestGameLoop::new();
    let mut ann = server.agent("ann");
    for game in ["shared", "private"] {
        enter(&mut server, &mut ann, game);
        give_up(&mut server, &mut ann);
    }
    assert_eq!((server.count("scores"), server.count("scores WHERE NOT unranked")), (2, 0));
    server.script().level = Some(2);
    enter(&mut server, &mut ann, "shared");
    give_up(&mut server, &mut ann);
    assert_eq!(server.count("scores WHERE NOT unranked"), 1);
}

#[test]
fn slowing_the_clock_does_not_shorten_a_leavers_stay() {
    let mut server = TestGameLoop::new();
    server.script().start_places.insert("ann", floor(0));
    let ann = server.player("ann");
    let (before, frames_per_turn) = server.with_world("ann", |world, ann| {
        world.submit(ann, Command::Slow);
        (world.view(ann).totals().aut, world.view(ann).frames_per_turn())
    });
    server.send(Message::Gone(ann.link));
    server.frames(40 * SECOND);
    assert_eq!(server.script().players, 0);
    let mut ann = server.agent("ann");
    enter(&mut server, &mut ann, "shared");
    let after = server.with_world("ann", |world, ann| world.view(ann).totals().aut);
    assert!(after - before >= 20 * SECOND * 10 / u64::from(frames_per_turn), "{before} to {after}");
}

#[test]
fn every_watcher_is_announced_however_much_they_have_talked_or_watched() {
    let mut server = TestGameLoop::new();
    let (mut ann, mut bob) = (server.agent("ann"), server.person("bob"));
    enter(&mut server, &mut ann, "shared");
    server.ask(&mut ann, json!({ "do": "allow-watching", "on": true }));
    server.frames(SECOND);
    server.press(&mut bob, &"thi\r".repeat(7));
    let mut watched = 0;
    for _ in 0..14 {
        server.press(&mut bob, "#\r");
        watched += usize::from(bob.screen.contains("Watching ann"));
        server.press(&mut bob, ESC);
    }
    look(&mut server, &mut ann);
    assert!(watched >= 10);
    assert_eq!(ann.texts("notice"), vec!["bob is watching."; watched]);
}

#[test]
fn muting_keeps_chat_and_invitations_away_across_a_restart_until_it_is_undone() {
    let mut server = TestGameLoop::new();
    let mute = |name: &str, on| json!({ "do": "mute", "name": name, "on": on });
    let reaches = |server: &mut TestGameLoop, ann: &mut BotClient, bob: &mut BotClient| {
        let heard = ann.texts("chat").len();
        server.ask(bob, json!({ "do": "say", "text": "hello" }));
        server.ask(bob, json!({ "do": "party", "with": "ann" }));
        let invitations = look(server, ann)["view"]["invitations"].take();
        [ann.texts("chat").len() > heard, invitations != json!([])]
    };
    let both = |server: &mut TestGameLoop| {
        ["ann", "bob"].map(|name| {
            let mut agent = server.agent(name);
            enter(server, &mut agent, "shared");
            agent
        })
    };
    let [mut ann, mut bob] = both(&mut server);
    assert_eq!(reaches(&mut server, &mut ann, &mut bob), [true; 2]);
    for name in ["nobody", "ann", "BOB"] {
        server.ask(&mut ann, mute(name, true));
    }
    let notices = ann.texts("notice");
    assert!(notices[0].contains("nobody has that name") && notices[1].contains("yourself"));
    assert_eq!(reaches(&mut server, &mut ann, &mut bob), [false; 2]);
    server.close();
    server.reopen();
    let [mut ann, mut bob] = both(&mut server);
    assert_eq!(ann.heard[0]["lobby"]["muted"], json!(["bob"]));
    assert_eq!(reaches(&mut server, &mut ann, &mut bob), [false; 2]);
    server.ask(&mut ann, mute("bob", false));
    assert_eq!(reaches(&mut server, &mut ann, &mut bob), [true; 2]);
}

#[test]
fn a_screen_mutes_from_the_list_of_who_is_online_whose_rows_stay_in_place() {
    let mut server = TestGameLoop::new();
    let (mut cyd, mut bob) = (server.person("cyd"), server.agent("bob"));
    server.press(&mut cyd, "pp");
    server.frames(SECOND);
    server.press(&mut cyd, "#");
    server.sees(&mut cyd, "Who is online (2)");
    let row = |screen: &str| screen.lines().position(|line| line.contains("bob    "));
    let before = row(&cyd.screen).unwrap();
    let _others = ["ann", "abe", "amy"].map(|name| server.agent(name));
    server.sees(&mut cyd, "Who is online (5)");
    assert_eq!(row(&cyd.screen), Some(before));
    server.press(&mut cyd, "m");
    server.sees(&mut cyd, "unmute");
    server.ask(&mut bob, json!({ "do": "say", "text": "hello" }));
    server.press(&mut cyd, &format!("Mann\r{ESC}tquiet\r"));
    server.sees(&mut cyd, "<cyd> quiet");
    assert!(cyd.log.iter().all(|line| !line.contains("hello")));
    assert!(server.until(|server| server.count("mutes") == 2));
}

#[test]
fn a_lobby_left_open_offers_the_new_daily_and_tells_an_old_game_from_it() {
    let mut server = TestGameLoop::new();
    let (mut ann, mut bob) = (server.agent("ann"), server.agent("bob"));
    enter(&mut server, &mut ann, "daily");
    give_up(&mut server, &mut ann);
    enter(&mut server, &mut bob, "daily");
    assert_eq!(server.ask(&mut bob, json!({ "do": "leave" }))["lobby"]["daily_is_late"], false);
    let (mut ann, mut bob) = (server.person("ann"), server.person("bob"));
    server.sees(&mut ann, "played today");

    server.sql().execute_batch(MIDNIGHT).unwrap();
    server.sees(&mut ann, "one ranked try a day");
    server.press(&mut ann, "dp");
    server.sees(&mut ann, "HP ");
    server.sees(&mut bob, "an earlier day's is unfinished");
    server.press(&mut bob, "dc");
    server.sees(&mut bob, "day is over");
}
