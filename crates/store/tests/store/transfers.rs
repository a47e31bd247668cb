//! Exports, imports and recordings cost no other game, whether or not they succeed.

use std::fs;

use tickdelve_sim::Command;
use tickdelve_store::{LocalGame, Recorder, read_save, write_save};

use crate::playing::*;

#[test]
fn an_import_keeps_and_names_the_game_that_it_replaces() {
    let (home, rules) = (Home::new(), sturdy());
    let file = home.path("run.save");
    let early = home.leave_a_game(&rules, 5);
    LocalGame::export(&home.dir, rules.clone(), &file).unwrap();
    let mut game = home.resume(&rules);
    play(&mut game, 20);
    game.save().unwrap();
    let (later, actions) = (game.world().hash(), game.view().totals().actions);
    drop(game);

    let game = LocalGame::import(&home.dir, rules.clone(), &file).unwrap();
    let replaced = game.replaced().unwrap();
    assert_eq!((game.world().hash(), replaced.summary.actions), (early, actions));
    assert_eq!(read_save(&replaced.file, rules).unwrap().0.hash(), later);
}

#[test]
fn an_export_keeps_a_copy_of_a_file_that_holds_another_game_or_a_later_state() {
    let (home, rules) = (Home::new(), sturdy());
    let file = home.path("run.save");
    home.leave_a_game(&rules, 5);
    let export = || LocalGame::export(&home.dir, rules.clone(), &file).unwrap();
    assert!(export().is_none() && export().is_none());

    let (mut later, player) = read_save(&file, rules.clone()).unwrap();
    later.act(player, &Command::Wait).unwrap();
    for (world, player) in [(later, player), solo(&rules, 999)] {
        write_save(&file, &world, player).unwrap();
        let before = fs::read(&file).unwrap();
        assert!(fs::read(export().unwrap().file).unwrap() == before);
    }
}

#[test]
fn an_export_that_fails_leaves_no_copy_and_the_game_ranked() {
    let (home, rules) = (Home::new(), sturdy());
    home.leave_a_game(&rules, 5);
    assert!(LocalGame::export(&home.dir, rules.clone(), &home.path("no/such/folder")).is_err());

    fs::remove_file(home.path(BACKUP)).unwrap();
    fs::create_dir(home.path(BACKUP)).unwrap();
    assert!(LocalGame::export(&home.dir, rules.clone(), &home.path("run.save")).is_err());
    assert!(!home.path("run.save").exists());

    fs::remove_dir(home.path(BACKUP)).unwrap();
    let mut game = home.resume(&rules);
    game.act(&Command::Abandon).unwrap();
    assert!(!game.finish().unwrap().score.unranked);
}

#[test]
fn a_recording_replaces_no_file_of_another_kind() {
    let (home, rules) = (Home::new(), sturdy());
    home.leave_a_game(&rules, 5);
    let (save, (world, player)) = (home.read(SAVE), solo(&rules, 2));
    let error =
        error_of(Recorder::from_game_in_progress(&world, player).write(&world, &home.path(SAVE)));
    assert!(error.contains("is not a Tickdelve recording") && home.read(SAVE) == save, "{error}");
}
