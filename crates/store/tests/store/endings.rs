//! Morgue files and scores.

use std::fs;
use std::sync::Arc;

use tickdelve_rules::Rules;
use tickdelve_sim::{Build, Command, Outcome, ScoreOutcome};
use tickdelve_store::{LocalGame, Recording, ScoreOrder, StoreError, StoredEnding, Verification};
use tickdelve_worldgen::Seed;

use crate::playing::*;

/// One floor, with the prize on it.
fn short_descent() -> Arc<Rules> {
    let branch = "[branch.descent]\ndepths = [1]\nfinale.guardian = 'kobold'\nexit = 'exit-gate'\nunset = ['finale.lair']\n";
    overlaid(&format!("{STURDY}{branch}"))
}

fn win_after_waiting(home: &Home, rules: &Arc<Rules>, waits: usize) -> StoredEnding {
    let mut game = home.start(rules);
    let mut bot = bot();
    // It dawdles only at the way out, so that the games differ in nothing else.
    for _ in 0..20_000 {
        let command = bot.decide(game.view());
        let mut trial = game.world().clone();
        trial.act(game.player(), &command).unwrap();
        if trial.view(game.player()).outcome().is_some() {
            for _ in 0..waits {
                game.act(&Command::Wait).unwrap();
            }
            break;
        }
        game.act(&command).unwrap();
    }
    play(&mut game, 100);
    assert_eq!(game.view().outcome(), Some(Outcome::Won));
    game.finish().unwrap()
}

fn abandon(home: &Home, rules: &Arc<Rules>) -> LocalGame {
    let mut game = home.start(rules);
    game.act(&Command::Abandon).unwrap();
    game
}

#[test]
fn a_death_leaves_a_morgue_file_a_score_and_a_recording_but_no_save() {
    let doomed = "[meter.hunger]\nstart = 0\n[tuning.character.props]\nmax-hp = 3";
    let (home, rules) = (Home::new(), overlaid(doomed));
    let mut game = home.start(&rules);
    assert!(matches!(game.finish(), Err(StoreError::NotOver)));
    while game.act(&Command::Wait).is_ok() {}
    let StoredEnding { score, morgue, morgue_file, recording_file } = game.finish().unwrap();
    game.save().unwrap();

    assert_eq!((score.outcome, score.killer.is_some()), (ScoreOutcome::Died, true));
    assert_eq!(home.dir.scores().unwrap().ranked(ScoreOrder::Points, None), [&score]);
    assert_eq!((home.dir.unfinished().unwrap(), home.files_in("game")), (None, Vec::new()));
    let verdict = Recording::open(&recording_file).unwrap().verify(rules);
    assert!(matches!(verdict, Verification::Verified { outcome: Some(Outcome::Died(_)), .. }));
    assert_eq!(fs::read_to_string(morgue_file).unwrap(), morgue);
    let words: String = morgue.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in [
        "Human fighter, level 1: killed by",
        &format!("Actions {0} Time {0}.0 turns ({0}0 aut)", score.actions),
        "Stats Health",
        "Skills",
        "Pack a - ",
        "Timeline",
        "Last messages",
        "You die.",
    ] {
        assert!(words.contains(part), "{part}\n{morgue}");
    }
}

#[test]
fn a_win_in_fewer_actions_scores_more_and_wins_can_be_ranked_by_aut() {
    let (home, rules) = (Home::new(), short_descent());
    let slow = win_after_waiting(&home, &rules, 30).score;
    let quick = win_after_waiting(&home, &rules, 0).score;
    let lost = abandon(&home, &rules).finish().unwrap().score;
    assert!(quick.actions < slow.actions && quick.points > slow.points);

    let file = format!("scores/{}.json", slow.game);
    let text = String::from_utf8(home.read(&file)).unwrap();
    home.write(&file, text.replace(&format!("\"aut\": {}", slow.aut), "\"aut\": 1"));
    let scores = home.dir.scores().unwrap();
    let order = |by| scores.ranked(by, None).iter().map(|score| &score.game).collect::<Vec<_>>();
    assert_eq!(order(ScoreOrder::Points), [&quick.game, &slow.game, &lost.game]);
    assert_eq!(order(ScoreOrder::Actions), [&quick.game, &slow.game]);
    assert_eq!(order(ScoreOrder::Aut), [&slow.game, &quick.game]);
}

#[test]
fn a_finish_that_is_cut_short_is_made_good_and_counted_once() {
    let rules = base();
    for obstacle in ["morgue", "recordings", "scores"] {
        let home = Home::new();
        let mut game = abandon(&home, &rules);
        home.write(obstacle, "in the way");
        assert!(game.finish().is_err());
        drop(game);
        assert!(home.dir.unfinished().unwrap().unwrap().over);

        fs::remove_file(home.path(obstacle)).unwrap();
        home.start(&rules);
        let counts = ["morgue", "recordings", "scores"].map(|folder| home.files_in(folder).len());
        assert_eq!(counts, [1; 3]);
    }
}

#[test]
fn a_game_whose_save_outlived_its_finish_is_not_scored_twice() {
    let (home, rules) = (Home::new(), base());
    let mut game = abandon(&home, &rules);
    let save = home.read(SAVE);
    let recording = home.read(RECORDING);
    game.finish().unwrap();
    drop(game);
    home.write(SAVE, save);
    home.write(RECORDING, recording);
    home.resume(&rules).finish().unwrap();
    assert_eq!(home.files_in("scores").len(), 1);
}

#[test]
fn a_damaged_or_newer_score_is_left_out_and_named() {
    let home = Home::new();
    abandon(&home, &base()).finish().unwrap();
    home.write("scores/newer.json", r#"{"format": 99}"#);
    home.write("scores/torn.json", r#"{"format": 1, "poi"#);
    let scores = home.dir.scores().unwrap();
    let [newer, torn] = &scores.unreadable[..] else { panic!("{:?}", scores.unreadable) };
    assert!(newer.to_string().contains("newer Tickdelve") && torn.to_string().contains("damaged"));
    assert_eq!(scores.ranked(ScoreOrder::Points, None).len(), 1);
}

#[test]
fn the_morgue_file_names_the_god_and_the_lasting_changes() {
    let rotting = "[[species.human.triggers]]\non = 'turn'\neffects = [{ status = { id = 'rot', power = 2 } }]";
    let (home, rules) = (Home::new(), overlaid(rotting));
    let (god, name) = rules.gods.iter().map(|(id, god)| (Some(id), &god.name)).next().unwrap();
    let build = Build { god, ..Build::standard(&rules) };
    let mut game = LocalGame::start(&home.dir, rules.clone(), Seed::from(1), &build).unwrap();
    game.act(&Command::Wait).unwrap();
    game.act(&Command::Abandon).unwrap();
    let words = game.finish().unwrap().morgue.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.contains(&format!("God {name}, rank 0, piety ")), "{words}");
    assert!(words.contains("Lasting changes Rotting 2 doses"), "{words}");
}
