//! A database that refuses writes or reads, and then works again.

use rusqlite::Connection;
use serde_json::{Value, json};
use tickdelve_server::SECOND;
use tickdelve_server::link::Message;

use super::harness::{BotClient, ESC, TestGameLoop, floor, rules_with};

const GAMES: [&str; 3] = ["shared", "private", "daily"];
const PAUSED: &str = "The server cannot save just now";
const MORTAL: &str = r#"
[species.human]
abilities.last-breath = 1

[ability.last-breath]
name = "last breath"
verb = "breathe out"
use.effects = [{ damage.amount = 30000 }]
"#;
const TABLES: [&str; 7] =
    ["world", "floors", "games", "scores", "reels", "profiles", "daily_seeds"];

/// SQLite then fails each write at once, as it does on a full disk.
fn refuse_writes(sql: &Connection) {
    for table in TABLES {
        for change in ["INSERT", "UPDATE", "DELETE"] {
            let refuse = "BEGIN SELECT RAISE(ABORT, 'the disk is full'); END";
            let trigger = format!("CREATE TRIGGER {table}_{change} BEFORE {change} ON {table}");
            sql.execute_batch(&format!("{trigger} {refuse}")).unwrap();
        }
    }
}

fn allow_writes(sql: &Connection) {
    for table in TABLES {
        for change in ["INSERT", "UPDATE", "DELETE"] {
            sql.execute_batch(&format!("DROP TRIGGER {table}_{change}")).unwrap();
        }
    }
}

fn enter(server: &mut TestGameLoop, agent: &mut BotClient, game: &str) -> Value {
    server.ask(agent, json!({ "do": "enter", "game": game, "species": "human" }))
}

#[track_caller]
fn look_until(
    server: &mut TestGameLoop,
    agent: &mut BotClient,
    is_it: impl Fn(&Value) -> bool,
) -> Value {
    for _ in 0..3000 {
        let reply = server.ask(agent, json!({ "do": "look" }));
        if is_it(&reply) {
            return reply;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("it never came: {:?}", agent.heard.last());
}

fn was_told(agent: &BotClient) -> bool {
    agent.texts("notice").iter().any(|notice| notice.contains(PAUSED))
}

fn was_shown_an_end(agent: &BotClient) -> bool {
    let events = agent.heard.iter().flat_map(|line| line["events"].as_array().unwrap());
    agent.heard.iter().any(|line| line["over"] == true)
        || events.into_iter().any(|event| event["type"] == "died" || event["type"] == "ended")
}

#[test]
fn refused_writes_in_each_kind_of_game_lose_nothing_undo_no_death_and_are_told_to_everyone() {
    let mut server = TestGameLoop::under(rules_with(&[MORTAL]), &[]);
    server.script().start_places.extend([("dead-shared", floor(0)), ("witness", floor(0))]);
    let mut bots = |prefix: &str| {
        GAMES.map(|game| {
            let mut agent = server.agent(&format!("{prefix}-{game}"));
            assert!(enter(&mut server, &mut agent, game)["error"].is_null());
            agent
        })
    };
    let (mut dead, mut alive) = (bots("dead"), bots("alive"));
    let mut witness = server.agent("witness");
    enter(&mut server, &mut witness, "shared");
    let mut people =
        [("ann", "wp"), ("bob", "pp"), ("cyd", "dp"), ("dot", "")].map(|(name, keys)| {
            let mut person = server.person(name);
            server.press(&mut person, keys);
            person
        });
    assert!(server.until(|server| server.count("games") == 10));

    // First the writes hang, behind a lock. Later they fail.
    let sql = server.sql();
    sql.execute_batch("BEGIN IMMEDIATE").unwrap();
    for agent in &mut alive {
        server.tell(agent, json!({ "do": "wait" }));
    }
    for agent in &mut dead {
        server.tell(agent, json!({ "do": "ability", "id": "last-breath", "force": true }));
    }
    for person in &mut people {
        server.sees(person, PAUSED);
    }
    refuse_writes(&sql);
    sql.execute_batch("COMMIT").unwrap();

    let reached = alive.each_mut().map(|agent| {
        let before = look_until(&mut server, agent, |reply| reply["paused"] == true);
        let refused = server.ask(agent, json!({ "do": "wait" }));
        assert!(refused["error"].as_str().unwrap().contains(PAUSED), "{refused}");
        server.frames(10 * SECOND);
        assert_eq!(server.ask(agent, json!({ "do": "look" }))["aut"], before["aut"]);
        assert!(was_told(agent) && before["actions"] == 1, "{before}");
        before["view"].clone()
    });
    for agent in dead.iter_mut().chain([&mut witness]) {
        look_until(&mut server, agent, |reply| reply["paused"] == true);
        assert!(was_told(agent) && !was_shown_an_end(agent));
    }
    for (game, index) in GAMES.into_iter().zip(0..) {
        let lobby = server.ask(&mut alive[index], json!({ "do": "leave" }));
        assert!(lobby["lobby"]["unfinished"][game].is_string(), "{lobby}");
        assert_eq!(enter(&mut server, &mut alive[index], game)["view"], reached[index]);
    }
    // Leaving is no way back to the character as the disk still has it.
    server.ask(&mut dead[2], json!({ "do": "leave" }));
    let again = enter(&mut server, &mut dead[2], "daily");
    assert!(again["view"].is_null() && again["error"].as_str().unwrap().contains("cannot save"));
    assert!(!was_shown_an_end(&dead[2]));
    server.press(&mut people[1], "...");
    assert_eq!(server.count("scores"), 0);

    allow_writes(&sql);
    for (agent, game) in dead[..2].iter_mut().zip(GAMES) {
        look_until(&mut server, agent, |reply| reply["view"]["outcome"] == "died");
        assert_eq!(server.count(&format!("scores WHERE venue = '{game}'")), 1);
    }
    look_until(&mut server, &mut dead[2], |reply| reply["lobby"]["daily_is_spent"] == true);
    assert!(dead[2].texts("notice").iter().any(|news| news.contains("your game ended")));
    for person in &mut people {
        assert!(
            server.until(|_| person.look().log.iter().any(|line| line.contains("play goes on")))
        );
    }
    server.press(&mut people[1], ".");
    server.sees(&mut people[1], "Actions 1 ");

    // As after a crash: what was held in memory has to be on the disk by now.
    server.reopen();
    assert_eq!(server.count("scores WHERE score ->> 'outcome' = 'died'"), 3);
    assert_eq!(server.count("scores WHERE venue = 'daily' AND NOT unranked"), 1);
    for (game, reached) in GAMES.into_iter().zip(reached) {
        let mut agent = server.agent(&format!("alive-{game}"));
        let reply = enter(&mut server, &mut agent, game);
        assert_eq!((&reply["actions"], &reply["view"]["pos"]), (&json!(1), &reached["pos"]));
        let agent = server.agent(&format!("dead-{game}"));
        assert!(agent.heard[0]["lobby"]["unfinished"][game].is_null());
    }
}

#[test]
fn a_screen_is_told_of_the_pause_in_place_of_an_end_that_is_not_stored() {
    for start in ["pp", "dp"] {
        let mut server = TestGameLoop::new();
        let mut ann = server.person("ann");
        server.press(&mut ann, start);
        let sql = server.sql();
        sql.execute_batch("BEGIN IMMEDIATE").unwrap();
        server.press(&mut ann, "QY");
        assert!(ann.screen.contains(PAUSED) && !ann.screen.contains("HP "), "{}", ann.screen);
        assert!(ann.log.iter().any(|line| line.contains(PAUSED)));
        assert!(!ann.log.iter().any(|line| line.contains("give")), "{:?}", ann.log);
        drop(sql);
        server.sees(&mut ann, "You have given up");
        assert_eq!((server.count("games"), server.count("scores")), (0, 1));
    }
}

#[test]
fn a_run_that_cannot_be_stored_does_not_begin() {
    let mut server = TestGameLoop::new();
    let (mut ann, sql) = (server.agent("ann"), server.sql());
    refuse_writes(&sql);
    for game in ["private", "daily"] {
        let reply = enter(&mut server, &mut ann, game);
        assert!(reply["error"].as_str().unwrap().contains("cannot save"), "{reply}");
        assert_eq!(reply["lobby"]["daily_is_spent"], false);
    }
    allow_writes(&sql);
    assert!(enter(&mut server, &mut ann, "daily")["view"].is_object());
}

#[test]
fn settings_wait_in_memory_and_the_next_login_gets_them() {
    let mut server = TestGameLoop::new();
    let (mut ann, sql) = (server.person("ann"), server.sql());
    refuse_writes(&sql);
    server.press(&mut ann, &format!("obb{ESC}"));
    server.sees(&mut ann, PAUSED);
    assert!(server.person("ann").screen.is_ascii());
    allow_writes(&sql);
    server.close();
    server.reopen();
    assert!(server.person("ann").screen.is_ascii());
}

#[test]
fn a_failed_read_never_passes_for_an_empty_account() {
    for table in ["games", "profiles"] {
        let mut server = TestGameLoop::new();
        server.account("ann");
        server.sql().execute_batch(&format!("ALTER TABLE {table} RENAME TO lost")).unwrap();
        let mut ann = server.connect_agent("ann");
        assert!(server.until(|_| ann.listen().closed.is_some()));
        assert!(ann.closed.unwrap().contains("cannot read your games") && ann.heard.is_empty());
    }
}

#[test]
fn stopping_waits_for_the_disk_and_fails_if_it_never_comes_back() {
    for comes_back in [true, false] {
        let mut server = TestGameLoop::new();
        let (mut ann, sql) = (server.agent("ann"), server.sql());
        enter(&mut server, &mut ann, "private");
        server.ask(&mut ann, json!({ "do": "wait" }));
        refuse_writes(&sql);
        server.ask(&mut ann, json!({ "do": "leave" }));
        look_until(&mut server, &mut ann, |reply| reply["paused"] == true);
        server.send(Message::Gone(ann.link));
        if comes_back {
            allow_writes(&sql);
            server.close();
            server.reopen();
            let mut ann = server.agent("ann");
            assert_eq!(enter(&mut server, &mut ann, "private")["actions"], 1);
        } else {
            let error = format!("{:#}", server.try_close().unwrap_err());
            assert!(error.contains("not saved") && error.contains("the disk is full"), "{error}");
        }
    }
}
