//! The bot transport's protocol, and what it keeps back.

use serde_json::{Value, json};
use tickdelve_server::SECOND;
use tickdelve_server::link::Message;
use tickdelve_sim::SIGHT_RADIUS;
use tickdelve_worldgen::{DungeonOptions, DungeonPlan, Pos, Seed, generate};

use super::harness::{RULES, SEED, TestGameLoop, floor};

#[test]
fn every_line_is_answered_and_a_bad_one_changes_nothing() {
    let mut server = TestGameLoop::new();
    let mut ann = server.agent("ann");
    assert_eq!(
        ann.heard[0]["lobby"]["unfinished"],
        json!({ "shared": null, "private": null, "daily": null, "sprint": null })
    );
    let mut refused = |server: &mut TestGameLoop, line: &str, words: &str| {
        let reply = server.ask(&mut ann, line);
        assert!(
            reply["error"].as_str().unwrap_or("none").contains(words),
            "{line}: {}",
            reply["error"]
        );
    };
    refused(&mut server, "{", "not JSON");
    refused(&mut server, r#"{"do": "wait"}"#, "you are in the lobby");
    refused(&mut server, r#"{"do": "enter", "game": "arena"}"#, "shared, private or daily");
    refused(&mut server, r#"{"do": "enter", "game": "shared", "species": "humna"}"#, "human");
    refused(&mut server, r#"{"do": "enter", "game": "shared", "level": 50}"#, "unknown field");
    refused(&mut server, r#"{"do": "enter", "game": "daily", "seed": "1"}"#, "only a private run");
    refused(&mut server, r#"{"do": "enter", "game": "shared"}"#, "none");
    refused(&mut server, r#"{"do": "save", "path": "stolen.save"}"#, "keeps its games by itself");
    refused(&mut server, r#"{"do": "drop", "item": "Z"}"#, "Z");
    let reply = server.ask(&mut ann, json!({ "do": "forecast", "command": { "do": "wait" } }));
    assert_eq!((&reply["forecast"]["aut"], &reply["actions"]), (&json!(10.0), &json!(0)));
}

#[test]
fn a_bot_that_runs_far_ahead_of_its_answers_is_dropped() {
    let mut server = TestGameLoop::new();
    let mut ann = server.agent("ann");
    for _ in 0..100 {
        server.send(Message::Line(ann.link, "{}".to_owned()));
    }
    assert!(server.until(|_| ann.listen().closed.is_some()));
}

#[test]
fn views_are_pushed_when_they_change_and_not_otherwise() {
    let mut server = TestGameLoop::new();
    let (mut ann, mut bob) = (server.agent("ann"), server.player("bob"));
    let first = server.ask(&mut ann, json!({ "do": "enter", "game": "shared" }));
    for _ in 0..2 {
        server.frames(SECOND);
        ann.listen();
    }
    let before = ann.heard.len();
    server.frames(5 * SECOND);
    assert_eq!(ann.listen().heard.len(), before);
    server.press(&mut bob, "l");
    assert!(server.until(|_| ann.listen().heard.len() > before));
    let place_of_bob = |line: &Value| {
        let creatures = line["view"]["monsters"].as_array().unwrap();
        creatures.iter().find(|creature| creature["player"] == "bob").unwrap()["pos"].clone()
    };
    assert_ne!(place_of_bob(ann.heard.last().unwrap()), place_of_bob(&first));
}

#[test]
fn a_client_gets_nothing_that_its_player_cannot_know() {
    let mut server = TestGameLoop::new();
    server.script().start_places.extend([("ann", floor(8)), ("bob", floor(8)), ("cyd", floor(3))]);
    let (mut ann, _cyd) = (server.agent("ann"), server.player("cyd"));
    let first = server.ask(&mut ann, json!({ "do": "enter", "game": "shared" }));
    let mut bob = server.player("bob");

    let plan = DungeonPlan::with_options(
        &RULES,
        Seed::new(SEED),
        DungeonOptions { shared: true, ..DungeonOptions::default() },
    );
    let truth = generate(&RULES, &plan, floor(8), 0);
    assert_eq!(first["view"]["pos"], json!(truth.entry));
    let is_near = |pos: Pos| pos.distance(truth.entry) <= SIGHT_RADIUS + 4;
    let near: Vec<_> = truth
        .monsters
        .iter()
        .filter(|monster| is_near(monster.pos))
        .map(|monster| monster.kind)
        .collect();
    let hidden: Vec<_> =
        truth.monsters.iter().filter(|monster| !near.contains(&monster.kind)).collect();
    assert!(!hidden.is_empty());
    for monster in hidden {
        assert!(!first.to_string().contains(&json!(RULES.key(monster.kind)).to_string()));
        assert!(!bob.screen.contains(&RULES[monster.kind].name), "{}", bob.screen);
    }
    let known = |pos: Pos| {
        first["view"]["terrain"][pos.y as usize].as_str().unwrap().as_bytes()[pos.x as usize]
            != b' '
    };
    assert!(
        known(truth.entry)
            && truth.monsters.iter().all(|monster| is_near(monster.pos) || !known(monster.pos))
    );

    for _ in 0..20 {
        for command in ["explore", "fight"] {
            server.ask(&mut ann, json!({ "do": command, "force": true }));
        }
        server.frames(SECOND);
    }
    let mut foes_seen = 0;
    for line in &ann.heard[1..] {
        let (view, text) = (&line["view"], line.to_string());
        assert!(line.get("hash").is_none() && !text.contains(SEED) && !text.contains("cyd"));
        for monster in view["monsters"].as_array().unwrap() {
            assert!(view["in_sight"].as_array().unwrap().contains(&monster["pos"]), "{monster}");
            foes_seen += usize::from(monster["foe"] == true);
        }
    }
    assert!(foes_seen > 0);
    server.press(&mut bob, "QY");
    server.sees(&mut bob, "secret");
    assert_eq!(server.count(&format!("scores WHERE instr(score || morgue, '{SEED}')")), 0);
}
