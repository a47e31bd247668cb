//! A database that refuses writes or reads, and then works again.

use rusqlite::Connection;
use serde_json::{Value, json};
use tickdelve_server::hall::SECOND;
use tickdelve_server::link::Message;

use super::bench::{Agent, Bench, ESC, floor, rules_with};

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

fn enter(bench: &mut Bench, agent: &mut Agent, game: &str) -> Value {
    bench.ask(agent, json!({ "do": "enter", "game": game, "species": "human" }))
}

#[track_caller]
fn look_until(bench: &mut Bench, agent: &mut Agent, is_it: impl Fn(&Value) -> bool) -> Value {
    for _ in 0..3000 {
        let reply = bench.ask(agent, json!({ "do": "look" }));
        if is_it(&reply) {
            return reply;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("it never came: {:?}", agent.heard.last());
}

fn was_told(agent: &Agent) -> bool {
    agent.texts("notice").iter().any(|notice| notice.contains(PAUSED))
}

fn was_shown_an_end(agent: &Agent) -> bool {
    let events = agent.heard.iter().flat_map(|line| line["events"].as_array().unwrap());
    agent.heard.iter().any(|line| line["over"] == true)
        || events.into_iter().any(|event| event["type"] == "died" || event["type"] == "ended")
}

#[test]
fn refused_writes_in_each_kind_of_game_lose_nothing_undo_no_death_and_are_told_to_everyone() {
    let mut bench = Bench::under(rules_with(&[MORTAL]), &[]);
    bench.script().births.extend([("dead-shared", floor(0)), ("witness", floor(0))]);
    let mut bots = |prefix: &str| {
        GAMES.map(|game| {
            let mut agent = bench.agent(&format!("{prefix}-{game}"));
            assert!(enter(&mut bench, &mut agent, game)["error"].is_null());
            agent
        })
    };
    let (mut dead, mut alive) = (bots("dead"), bots("alive"));
    let mut witness = bench.agent("witness");
    enter(&mut bench, &mut witness, "shared");
    let mut people =
        [("ann", "wp"), ("bob", "pp"), ("cyd", "dp"), ("dot", "")].map(|(name, keys)| {
            let mut person = bench.person(name);
            bench.press(&mut person, keys);
            person
        });
    assert!(bench.until(|bench| bench.count("games") == 10));

    // First the writes hang, behind a lock. Later they fail.
    let sql = bench.sql();
    sql.execute_batch("BEGIN IMMEDIATE").unwrap();
    for agent in &mut alive {
        bench.tell(agent, json!({ "do": "wait" }));
    }
    for agent in &mut dead {
        bench.tell(agent, json!({ "do": "ability", "id": "last-breath", "force": true }));
    }
    for person in &mut people {
        bench.sees(person, PAUSED);
    }
    refuse_writes(&sql);
    sql.execute_batch("COMMIT").unwrap();

    let reached = alive.each_mut().map(|agent| {
        let before = look_until(&mut bench, agent, |reply| reply["paused"] == true);
        let refused = bench.ask(agent, json!({ "do": "wait" }));
        assert!(refused["error"].as_str().unwrap().contains(PAUSED), "{refused}");
        bench.frames(10 * SECOND);
        assert_eq!(bench.ask(agent, json!({ "do": "look" }))["aut"], before["aut"]);
        assert!(was_told(agent) && before["actions"] == 1, "{before}");
        before["view"].clone()
    });
    for agent in dead.iter_mut().chain([&mut witness]) {
        look_until(&mut bench, agent, |reply| reply["paused"] == true);
        assert!(was_told(agent) && !was_shown_an_end(agent));
    }
    for (game, index) in GAMES.into_iter().zip(0..) {
        let lobby = bench.ask(&mut alive[index], json!({ "do": "leave" }));
        assert!(lobby["lobby"]["unfinished"][game].is_string(), "{lobby}");
        assert_eq!(enter(&mut bench, &mut alive[index], game)["view"], reached[index]);
    }
    // Leaving is no way back to the character as the disk still has it.
    bench.ask(&mut dead[2], json!({ "do": "leave" }));
    let again = enter(&mut bench, &mut dead[2], "daily");
    assert!(again["view"].is_null() && again["error"].as_str().unwrap().contains("cannot save"));
    assert!(!was_shown_an_end(&dead[2]));
    bench.press(&mut people[1], "...");
    assert_eq!(bench.count("scores"), 0);

    allow_writes(&sql);
    for (agent, game) in dead[..2].iter_mut().zip(GAMES) {
        look_until(&mut bench, agent, |reply| reply["view"]["outcome"] == "died");
        assert_eq!(bench.count(&format!("scores WHERE venue = '{game}'")), 1);
    }
    look_until(&mut bench, &mut dead[2], |reply| reply["lobby"]["daily_is_spent"] == true);
    assert!(dead[2].texts("notice").iter().any(|news| news.contains("your game ended")));
    for person in &mut people {
        assert!(
            bench.until(|_| person.look().log.iter().any(|line| line.contains("play goes on")))
        );
    }
    bench.press(&mut people[1], ".");
    bench.sees(&mut people[1], "Actions 1 ");

    // As after a crash: what was held in memory has to be on the disk by now.
    bench.reopen();
    assert_eq!(bench.count("scores WHERE score ->> 'outcome' = 'died'"), 3);
    assert_eq!(bench.count("scores WHERE venue = 'daily' AND NOT unranked"), 1);
    for (game, reached) in GAMES.into_iter().zip(reached) {
        let mut agent = bench.agent(&format!("alive-{game}"));
        let reply = enter(&mut bench, &mut agent, game);
        assert_eq!((&reply["actions"], &reply["view"]["pos"]), (&json!(1), &reached["pos"]));
        let agent = bench.agent(&format!("dead-{game}"));
        assert!(agent.heard[0]["lobby"]["unfinished"][game].is_null());
    }
}

#[test]
fn a_screen_is_told_of_the_pause_in_place_of_an_end_that_is_not_stored() {
    for start in ["pp", "dp"] {
        let mut bench = Bench::new();
        let mut ann = bench.person("ann");
        bench.press(&mut ann, start);
        let sql = bench.sql();
        sql.execute_batch("BEGIN IMMEDIATE").unwrap();
        bench.press(&mut ann, "QY");
        assert!(ann.screen.contains(PAUSED) && !ann.screen.contains("HP "), "{}", ann.screen);
        assert!(ann.log.iter().any(|line| line.contains(PAUSED)));
        assert!(!ann.log.iter().any(|line| line.contains("give")), "{:?}", ann.log);
        drop(sql);
        bench.sees(&mut ann, "You have given up");
        assert_eq!((bench.count("games"), bench.count("scores")), (0, 1));
    }
}

#[test]
fn a_run_that_cannot_be_stored_does_not_begin() {
    let mut bench = Bench::new();
    let (mut ann, sql) = (bench.agent("ann"), bench.sql());
    refuse_writes(&sql);
    for game in ["private", "daily"] {
        let reply = enter(&mut bench, &mut ann, game);
        assert!(reply["error"].as_str().unwrap().contains("cannot save"), "{reply}");
        assert_eq!(reply["lobby"]["daily_is_spent"], false);
    }
    allow_writes(&sql);
    assert!(enter(&mut bench, &mut ann, "daily")["view"].is_object());
}

#[test]
fn settings_wait_in_memory_and_the_next_login_gets_them() {
    let mut bench = Bench::new();
    let (mut ann, sql) = (bench.person("ann"), bench.sql());
    refuse_writes(&sql);
    bench.press(&mut ann, &format!("obb{ESC}"));
    bench.sees(&mut ann, PAUSED);
    assert!(bench.person("ann").screen.is_ascii());
    allow_writes(&sql);
    bench.close();
    bench.reopen();
    assert!(bench.person("ann").screen.is_ascii());
}

#[test]
fn a_failed_read_never_passes_for_an_empty_account() {
    for table in ["games", "profiles"] {
        let mut bench = Bench::new();
        bench.account("ann");
        bench.sql().execute_batch(&format!("ALTER TABLE {table} RENAME TO lost")).unwrap();
        let mut ann = bench.connect_agent("ann");
        assert!(bench.until(|_| ann.listen().closed.is_some()));
        assert!(ann.closed.unwrap().contains("cannot read your games") && ann.heard.is_empty());
    }
}

#[test]
fn stopping_waits_for_the_disk_and_fails_if_it_never_comes_back() {
    for comes_back in [true, false] {
        let mut bench = Bench::new();
        let (mut ann, sql) = (bench.agent("ann"), bench.sql());
        enter(&mut bench, &mut ann, "private");
        bench.ask(&mut ann, json!({ "do": "wait" }));
        refuse_writes(&sql);
        bench.ask(&mut ann, json!({ "do": "leave" }));
        look_until(&mut bench, &mut ann, |reply| reply["paused"] == true);
        bench.send(Message::Gone(ann.link));
        if comes_back {
            allow_writes(&sql);
            bench.close();
            bench.reopen();
            let mut ann = bench.agent("ann");
            assert_eq!(enter(&mut bench, &mut ann, "private")["actions"], 1);
        } else {
            let error = format!("{:#}", bench.try_close().unwrap_err());
            assert!(error.contains("not saved") && error.contains("the disk is full"), "{error}");
        }
    }
}
