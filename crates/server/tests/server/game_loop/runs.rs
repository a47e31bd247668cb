//! Private runs, the daily dungeon, and moving saves.

use serde_json::{Value, json};
use tickdelve_server::SECOND;
use tickdelve_server::link::Message;
use tickdelve_store::{DataDir, LocalGame, ScoreOrder};
use tokio::sync::oneshot;

use super::harness::{BotClient, RULES, TestGameLoop};

fn enter(server: &mut TestGameLoop, agent: &mut BotClient, game: &str) -> Value {
    server.ask(agent, json!({ "do": "enter", "game": game }))
}

fn give_up(server: &mut TestGameLoop, agent: &mut BotClient) -> Value {
    assert_eq!(server.ask(agent, json!({ "do": "abandon" }))["over"], true);
    server.ask(agent, json!({ "do": "leave" }))
}

fn answer<T>(server: &mut TestGameLoop, mut answer: oneshot::Receiver<T>) -> T {
    assert!(server.until(|_| !answer.is_empty()));
    answer.try_recv().unwrap()
}

fn export(server: &mut TestGameLoop, name: &str) -> Result<Vec<u8>, String> {
    let (reply, answered) = oneshot::channel();
    server.send(Message::ExportSave { account: server.account(name), reply });
    answer(server, answered)
}

fn import(server: &mut TestGameLoop, name: &str, save: &[u8]) -> Result<(), String> {
    let (reply, answered) = oneshot::channel();
    server.send(Message::ImportSave { account: server.account(name), save: save.to_vec(), reply });
    answer(server, answered)
}

#[test]
fn a_private_run_waits_for_its_player_and_outlasts_the_server() {
    let mut server = TestGameLoop::new();
    let mut ann = server.agent("ann");
    assert_eq!(enter(&mut server, &mut ann, "private")["view"]["seed"], "secret");
    let waited = server.ask(&mut ann, json!({ "do": "wait" }));
    server.frames(10 * SECOND);
    assert_eq!(server.ask(&mut ann, json!({ "do": "look" }))["aut"], waited["aut"]);

    let elsewhere = server.agent("ann");
    assert_eq!(elsewhere.heard[0]["view"], waited["view"]);
    server.close();
    server.reopen();
    let mut ann = server.agent("ann");
    assert_eq!(enter(&mut server, &mut ann, "private")["view"], waited["view"]);
    assert_eq!(server.count("games WHERE venue = 'private' AND NOT unranked"), 1);
    give_up(&mut server, &mut ann);
    assert_eq!(server.count("scores WHERE venue = 'private'"), 1);
}

#[test]
fn a_private_run_is_saved_while_it_is_open() {
    let mut server = TestGameLoop::new();
    let mut ann = server.agent("ann");
    enter(&mut server, &mut ann, "private");
    let save = |server: &TestGameLoop| -> Vec<u8> {
        server.sql().query_row("SELECT contents FROM games", [], |row| row.get(0)).unwrap()
    };
    let first = save(&server);
    server.ask(&mut ann, json!({ "do": "wait" }));
    assert!(server.until(|server| save(server) != first));
}

#[test]
fn a_run_on_a_chosen_seed_is_not_ranked_and_explores_to_a_stop_in_one_reply() {
    let mut server = TestGameLoop::new();
    let mut ann = server.agent("ann");
    let first = server.ask(&mut ann, json!({ "do": "enter", "game": "private", "seed": "7" }));
    assert_eq!(first["view"]["seed"], "7");
    let explored = server.ask(&mut ann, json!({ "do": "explore", "force": true }));
    assert!(explored["actions"].as_u64() > Some(0) && explored["view"]["busy"] == false);
    assert_eq!(ann.heard.len(), 3);
    give_up(&mut server, &mut ann);
    assert_eq!(server.count("scores WHERE unranked"), 1);
}

#[test]
fn the_daily_dungeon_is_one_try_at_a_seed_that_is_secret_until_the_day_ends() {
    let mut server = TestGameLoop::new();
    let (mut ann, mut bob) = (server.agent("ann"), server.agent("bob"));
    let (first, second) =
        (enter(&mut server, &mut ann, "daily"), enter(&mut server, &mut bob, "daily"));
    assert_eq!(first["view"]["terrain"], second["view"]["terrain"]);
    assert_eq!(give_up(&mut server, &mut ann)["lobby"]["daily_is_spent"], true);
    assert_eq!(enter(&mut server, &mut ann, "daily")["error"], "you have had today's try");
    server.ask(&mut bob, json!({ "do": "leave" }));

    let mut cyd = server.person("cyd");
    server.press(&mut cyd, "hd\r");
    server.sees(&mut cyd, "for those who have had their try");
    let seed: String =
        server.sql().query_row("SELECT seed FROM daily_seeds", [], |row| row.get(0)).unwrap();
    assert!(ann.heard.iter().chain(&bob.heard).all(|line| !line.to_string().contains(&seed)));
    assert_eq!(server.count(&format!("scores WHERE instr(score || morgue, '{seed}')")), 0);

    let midnight = "UPDATE daily_seeds SET day = day - 1; UPDATE scores SET day = day - 1;
                    UPDATE games SET started = started - 86400";
    server.sql().execute_batch(midnight).unwrap();
    enter(&mut server, &mut bob, "daily");
    let lobby = &give_up(&mut server, &mut bob)["lobby"];
    assert_eq!(
        (&lobby["yesterdays_seed"], &lobby["daily_is_spent"]),
        (&json!(seed), &json!(false))
    );
    assert_eq!((server.count("scores WHERE unranked"), server.count("scores")), (1, 2));
    let again = server.ask(&mut bob, json!({ "do": "enter", "game": "private", "seed": seed }));
    assert_eq!(again["view"]["terrain"], first["view"]["terrain"]);
}

#[test]
fn a_run_moves_to_a_local_game_and_back_and_is_ranked_in_neither() {
    let mut server = TestGameLoop::new();
    let mut ann = server.agent("ann");
    assert_eq!(export(&mut server, "ann").unwrap_err(), "you have no private run");
    enter(&mut server, &mut ann, "private");
    assert!(export(&mut server, "ann").unwrap_err().contains("lobby first"));
    server.ask(&mut ann, json!({ "do": "leave" }));
    let save = export(&mut server, "ann").unwrap();
    assert_eq!(server.count("games WHERE unranked"), 1);

    let folder = tempfile::tempdir().unwrap();
    let (home, file) = (DataDir::at(folder.path()), folder.path().join("run.save"));
    std::fs::write(&file, save).unwrap();
    let mut game = LocalGame::import(&home, RULES.clone(), &file).unwrap();
    for _ in 0..3 {
        game.act(&tickdelve_sim::Command::Wait).unwrap();
    }
    game.save().unwrap();
    drop(game);
    LocalGame::export(&home, RULES.clone(), &file).unwrap();
    let mut game = LocalGame::resume(&home, RULES.clone()).unwrap();
    game.act(&tickdelve_sim::Command::Abandon).unwrap();
    assert!(game.finish().unwrap().morgue.contains("(unranked)"));
    assert!(home.scores().unwrap().ranked(ScoreOrder::Points, None).is_empty());

    import(&mut server, "ann", &std::fs::read(&file).unwrap()).unwrap();
    assert_eq!(enter(&mut server, &mut ann, "private")["actions"], 3);
    give_up(&mut server, &mut ann);
    assert_eq!((server.count("scores WHERE unranked"), server.count("scores")), (1, 1));
}

#[test]
fn an_import_is_refused_if_it_is_damaged_of_other_packs_or_would_replace_a_ranked_run() {
    let mut server = TestGameLoop::new();
    let mut agents = ["ann", "bob"].map(|name| server.agent(name));
    for agent in &mut agents {
        enter(&mut server, agent, "private");
        server.ask(agent, json!({ "do": "leave" }));
    }
    let save = export(&mut server, "bob").unwrap();
    let base = std::sync::Arc::new(tickdelve_rules::load(&[]).into_result().unwrap());
    let build = tickdelve_sim::Build::standard(&base);
    let (world, player) = tickdelve_sim::World::solo(base, 1.into(), &build).unwrap();
    let other = tickdelve_store::HostedRun { world, player, started: 0, unranked: false }
        .to_save()
        .unwrap();
    for (bytes, words) in [
        (&b"hello"[..], "is not a Tickdelve save"),
        (&save[..save.len() / 2], "is damaged"),
        (&other, "other content packs"),
        (&save, "you have a ranked private run"),
    ] {
        let refusal = import(&mut server, "ann", bytes).unwrap_err();
        assert!(refusal.contains(words), "{refusal}");
    }
    assert_eq!(server.count("games WHERE NOT unranked"), 1);
}

#[test]
fn a_run_is_recorded_across_restarts_and_its_player_can_seek_through_it() {
    let mut server = TestGameLoop::new();
    for _ in 0..2 {
        let mut ann = server.agent("ann");
        enter(&mut server, &mut ann, "private");
        for _ in 0..3 {
            drop(server.ask(&mut ann, json!({ "do": "wait" })));
        }
        server.close();
        server.reopen();
    }
    let mut ann = server.agent("ann");
    enter(&mut server, &mut ann, "private");
    give_up(&mut server, &mut ann);
    assert_eq!(server.count("reels WHERE score IS NULL"), 0);

    let mut ann = server.person("ann");
    let steps = [
        ("h", "High scores: "),
        ("m", "replay"),
        ("r", "Space pause"),
        ("9", "Actions 6"),
        ("0l", "Actions 1"),
        ("q", "High scores: "),
    ];
    for (keys, words) in steps {
        server.press(&mut ann, keys);
        server.sees(&mut ann, words);
    }
}

#[test]
fn an_upload_keeps_the_run_that_it_replaces_and_asking_about_a_run_changes_nothing() {
    let mut server = TestGameLoop::new();
    let mut ann = server.agent("ann");
    enter(&mut server, &mut ann, "private");
    server.ask(&mut ann, json!({ "do": "leave" }));
    let (reply, answered) = oneshot::channel();
    server.send(Message::DescribeSave { account: server.account("ann"), reply });
    let run = answer(&mut server, answered).unwrap().unwrap();
    assert!(run.summary.ends_with("level 1, depth 1") && !run.unranked);
    assert_eq!(server.count("games WHERE unranked"), 0);

    let early = export(&mut server, "ann").unwrap();
    enter(&mut server, &mut ann, "private");
    server.ask(&mut ann, json!({ "do": "wait" }));
    server.ask(&mut ann, json!({ "do": "leave" }));
    import(&mut server, "ann", &early).unwrap();
    let query = "SELECT contents FROM games_set_aside WHERE reason = 'replaced by an upload'";
    let kept = server.sql().query_row(query, [], |row| row.get(0)).unwrap();
    let kept = tickdelve_store::HostedRun::resume(kept, RULES.clone()).unwrap();
    assert_eq!(kept.view().totals().actions, 1);

    for _ in 0..20 {
        server.frames(10 * SECOND);
        import(&mut server, "ann", &early).unwrap();
    }
    assert_eq!(server.count("games_set_aside"), 20);
    assert_eq!(server.count("games_set_aside WHERE id = 1") + server.count("reels"), 0);
}

#[test]
fn a_run_that_cannot_be_exported_stays_ranked() {
    let mut server = TestGameLoop::new();
    let mut ann = server.agent("ann");
    enter(&mut server, &mut ann, "private");
    server.ask(&mut ann, json!({ "do": "leave" }));
    server.sql().execute("UPDATE games SET contents = substr(contents, 1, 99)", []).unwrap();
    assert!(export(&mut server, "ann").unwrap_err().contains("is damaged"));
    assert_eq!(server.count("games WHERE NOT unranked"), 1);
}

#[test]
fn no_key_is_lost_on_the_way_from_a_private_run_to_the_lobby() {
    let mut server = TestGameLoop::new();
    let mut ann = server.person("ann");
    server.sees(&mut ann, "Private run");
    server.press(&mut ann, "pp");
    for _ in 0..10 {
        server.sees(&mut ann, "Actions 0");
        server.type_ahead(&mut ann, "S~~~~~~~~");
        server.sees(&mut ann, "Private run");
        server.press(&mut ann, "p");
    }
}
