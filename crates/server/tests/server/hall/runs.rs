//! Private runs, the daily dungeon, and moving saves.

use serde_json::{Value, json};
use tickdelve_server::hall::SECOND;
use tickdelve_server::link::Message;
use tickdelve_store::{DataDir, LocalGame, ScoreOrder};
use tokio::sync::oneshot;

use super::bench::{Agent, Bench, RULES};

fn enter(bench: &mut Bench, agent: &mut Agent, game: &str) -> Value {
    bench.ask(agent, json!({ "do": "enter", "game": game }))
}

fn give_up(bench: &mut Bench, agent: &mut Agent) -> Value {
    assert_eq!(bench.ask(agent, json!({ "do": "abandon" }))["over"], true);
    bench.ask(agent, json!({ "do": "leave" }))
}

fn answer<T>(bench: &mut Bench, mut answer: oneshot::Receiver<T>) -> T {
    assert!(bench.until(|_| !answer.is_empty()));
    answer.try_recv().unwrap()
}

fn export(bench: &mut Bench, name: &str) -> Result<Vec<u8>, String> {
    let (reply, answered) = oneshot::channel();
    bench.send(Message::ExportSave { account: bench.account(name), reply });
    answer(bench, answered)
}

fn import(bench: &mut Bench, name: &str, save: &[u8]) -> Result<(), String> {
    let (reply, answered) = oneshot::channel();
    bench.send(Message::ImportSave { account: bench.account(name), save: save.to_vec(), reply });
    answer(bench, answered)
}

#[test]
fn a_private_run_waits_for_its_player_and_outlasts_the_server() {
    let mut bench = Bench::new();
    let mut ann = bench.agent("ann");
    assert_eq!(enter(&mut bench, &mut ann, "private")["view"]["seed"], "secret");
    let waited = bench.ask(&mut ann, json!({ "do": "wait" }));
    bench.frames(10 * SECOND);
    assert_eq!(bench.ask(&mut ann, json!({ "do": "look" }))["aut"], waited["aut"]);

    let elsewhere = bench.agent("ann");
    assert_eq!(elsewhere.heard[0]["view"], waited["view"]);
    bench.close();
    bench.reopen();
    let mut ann = bench.agent("ann");
    assert_eq!(enter(&mut bench, &mut ann, "private")["view"], waited["view"]);
    assert_eq!(bench.count("games WHERE venue = 'private' AND NOT unranked"), 1);
    give_up(&mut bench, &mut ann);
    assert_eq!(bench.count("scores WHERE venue = 'private'"), 1);
}

#[test]
fn a_private_run_is_saved_while_it_is_open() {
    let mut bench = Bench::new();
    let mut ann = bench.agent("ann");
    enter(&mut bench, &mut ann, "private");
    let save = |bench: &Bench| -> Vec<u8> {
        bench.sql().query_row("SELECT contents FROM games", [], |row| row.get(0)).unwrap()
    };
    let first = save(&bench);
    bench.ask(&mut ann, json!({ "do": "wait" }));
    assert!(bench.until(|bench| save(bench) != first));
}

#[test]
fn a_run_on_a_chosen_seed_is_not_ranked_and_explores_to_a_stop_in_one_reply() {
    let mut bench = Bench::new();
    let mut ann = bench.agent("ann");
    let first = bench.ask(&mut ann, json!({ "do": "enter", "game": "private", "seed": "7" }));
    assert_eq!(first["view"]["seed"], "7");
    let explored = bench.ask(&mut ann, json!({ "do": "explore", "force": true }));
    assert!(explored["actions"].as_u64() > Some(0) && explored["view"]["busy"] == false);
    assert_eq!(ann.heard.len(), 3);
    give_up(&mut bench, &mut ann);
    assert_eq!(bench.count("scores WHERE unranked"), 1);
}

#[test]
fn the_daily_dungeon_is_one_try_at_a_seed_that_is_secret_until_the_day_ends() {
    let mut bench = Bench::new();
    let (mut ann, mut bob) = (bench.agent("ann"), bench.agent("bob"));
    let (first, second) =
        (enter(&mut bench, &mut ann, "daily"), enter(&mut bench, &mut bob, "daily"));
    assert_eq!(first["view"]["terrain"], second["view"]["terrain"]);
    assert_eq!(give_up(&mut bench, &mut ann)["lobby"]["daily_is_spent"], true);
    assert_eq!(enter(&mut bench, &mut ann, "daily")["error"], "you have had today's try");
    bench.ask(&mut bob, json!({ "do": "leave" }));

    let mut cyd = bench.person("cyd");
    bench.press(&mut cyd, "hd\r");
    bench.sees(&mut cyd, "for those who have had their try");
    let seed: String =
        bench.sql().query_row("SELECT seed FROM daily_seeds", [], |row| row.get(0)).unwrap();
    assert!(ann.heard.iter().chain(&bob.heard).all(|line| !line.to_string().contains(&seed)));
    assert_eq!(bench.count(&format!("scores WHERE instr(score || morgue, '{seed}')")), 0);

    let midnight = "UPDATE daily_seeds SET day = day - 1; UPDATE scores SET day = day - 1;
                    UPDATE games SET started = started - 86400";
    bench.sql().execute_batch(midnight).unwrap();
    enter(&mut bench, &mut bob, "daily");
    let lobby = &give_up(&mut bench, &mut bob)["lobby"];
    assert_eq!(
        (&lobby["yesterdays_seed"], &lobby["daily_is_spent"]),
        (&json!(seed), &json!(false))
    );
    assert_eq!((bench.count("scores WHERE unranked"), bench.count("scores")), (1, 2));
    let again = bench.ask(&mut bob, json!({ "do": "enter", "game": "private", "seed": seed }));
    assert_eq!(again["view"]["terrain"], first["view"]["terrain"]);
}

#[test]
fn a_run_moves_to_a_local_game_and_back_and_is_ranked_in_neither() {
    let mut bench = Bench::new();
    let mut ann = bench.agent("ann");
    assert_eq!(export(&mut bench, "ann").unwrap_err(), "you have no private run");
    enter(&mut bench, &mut ann, "private");
    assert!(export(&mut bench, "ann").unwrap_err().contains("lobby first"));
    bench.ask(&mut ann, json!({ "do": "leave" }));
    let save = export(&mut bench, "ann").unwrap();
    assert_eq!(bench.count("games WHERE unranked"), 1);

    let folder = tempfile::tempdir().unwrap();
    let (home, file) = (DataDir::at(folder.path()), folder.path().join("run.save"));
    std::fs::write(&file, save).unwrap();
    let mut game = LocalGame::import(&home, RULES.clone(), &file).unwrap();
    (0..3).for_each(|_| game.act(&tickdelve_sim::Command::Wait).unwrap());
    game.save().unwrap();
    drop(game);
    LocalGame::export(&home, RULES.clone(), &file).unwrap();
    let mut game = LocalGame::resume(&home, RULES.clone()).unwrap();
    game.act(&tickdelve_sim::Command::Abandon).unwrap();
    assert!(game.finish().unwrap().morgue.contains("(unranked)"));
    assert!(home.scores().unwrap().ranked(ScoreOrder::Points).is_empty());

    import(&mut bench, "ann", &std::fs::read(&file).unwrap()).unwrap();
    assert_eq!(enter(&mut bench, &mut ann, "private")["actions"], 3);
    give_up(&mut bench, &mut ann);
    assert_eq!((bench.count("scores WHERE unranked"), bench.count("scores")), (1, 1));
}

#[test]
fn an_import_is_refused_if_it_is_damaged_of_other_packs_or_would_replace_a_ranked_run() {
    let mut bench = Bench::new();
    let mut agents = ["ann", "bob"].map(|name| bench.agent(name));
    for agent in &mut agents {
        enter(&mut bench, agent, "private");
        bench.ask(agent, json!({ "do": "leave" }));
    }
    let save = export(&mut bench, "bob").unwrap();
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
        let refusal = import(&mut bench, "ann", bytes).unwrap_err();
        assert!(refusal.contains(words), "{refusal}");
    }
    assert_eq!(bench.count("games WHERE NOT unranked"), 1);
}

#[test]
fn a_run_is_recorded_across_restarts_and_its_player_can_seek_through_it() {
    let mut bench = Bench::new();
    for _ in 0..2 {
        let mut ann = bench.agent("ann");
        enter(&mut bench, &mut ann, "private");
        (0..3).for_each(|_| drop(bench.ask(&mut ann, json!({ "do": "wait" }))));
        bench.close();
        bench.reopen();
    }
    let mut ann = bench.agent("ann");
    enter(&mut bench, &mut ann, "private");
    give_up(&mut bench, &mut ann);
    assert_eq!(bench.count("reels WHERE score IS NULL"), 0);

    let mut ann = bench.person("ann");
    let steps = [
        ("h", "High scores: "),
        ("m", "replay"),
        ("r", "Space pause"),
        ("9", "Actions 6"),
        ("0l", "Actions 1"),
        ("q", "High scores: "),
    ];
    for (keys, words) in steps {
        bench.press(&mut ann, keys);
        bench.sees(&mut ann, words);
    }
}

#[test]
fn an_upload_keeps_the_run_that_it_replaces_and_asking_about_a_run_changes_nothing() {
    let mut bench = Bench::new();
    let mut ann = bench.agent("ann");
    enter(&mut bench, &mut ann, "private");
    bench.ask(&mut ann, json!({ "do": "leave" }));
    let (reply, answered) = oneshot::channel();
    bench.send(Message::DescribeSave { account: bench.account("ann"), reply });
    let run = answer(&mut bench, answered).unwrap().unwrap();
    assert!(run.summary.ends_with("level 1, depth 1") && !run.unranked);
    assert_eq!(bench.count("games WHERE unranked"), 0);

    let early = export(&mut bench, "ann").unwrap();
    enter(&mut bench, &mut ann, "private");
    bench.ask(&mut ann, json!({ "do": "wait" }));
    bench.ask(&mut ann, json!({ "do": "leave" }));
    import(&mut bench, "ann", &early).unwrap();
    let query = "SELECT contents FROM games_set_aside WHERE reason = 'replaced by an upload'";
    let kept = bench.sql().query_row(query, [], |row| row.get(0)).unwrap();
    let kept = tickdelve_store::HostedRun::resume(kept, RULES.clone()).unwrap();
    assert_eq!(kept.view().tally().actions, 1);

    for _ in 0..20 {
        bench.frames(10 * SECOND);
        import(&mut bench, "ann", &early).unwrap();
    }
    assert_eq!(bench.count("games_set_aside"), 20);
    assert_eq!(bench.count("games_set_aside WHERE id = 1") + bench.count("reels"), 0);
}

#[test]
fn a_run_that_cannot_be_exported_stays_ranked() {
    let mut bench = Bench::new();
    let mut ann = bench.agent("ann");
    enter(&mut bench, &mut ann, "private");
    bench.ask(&mut ann, json!({ "do": "leave" }));
    bench.sql().execute("UPDATE games SET contents = substr(contents, 1, 99)", []).unwrap();
    assert!(export(&mut bench, "ann").unwrap_err().contains("is damaged"));
    assert_eq!(bench.count("games WHERE NOT unranked"), 1);
}
