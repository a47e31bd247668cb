//! Crashes, full disks and second processes. The other process is this test binary, run again.

use std::process::{Command, Output};
use std::{env, fs};

use tickdelve_store::{DataDir, LocalGame, StoreError, Verification};

use crate::playing::*;

const DIR_VARIABLE: &str = "TICKDELVE_TEST_CHILD";

/// Runs the calling test again in another process, where `acts_as_child` takes over.
fn run_child(home: &Home, launch: impl FnOnce(&std::path::Path) -> Command) -> Output {
    let mut command = launch(&env::current_exe().unwrap());
    command.args([std::thread::current().name().unwrap(), "--exact", "--nocapture"]);
    command.env(DIR_VARIABLE, home.dir.root()).output().unwrap()
}

/// In a child: resumes the game, plays past an autosave, and prints how that went.
fn acts_as_child() -> bool {
    let Some(root) = env::var_os(DIR_VARIABLE) else { return false };
    match LocalGame::resume(&DataDir::at(root.as_ref()), sturdy()) {
        Ok(mut game) => {
            play(&mut game, 310);
            let failure = game.take_save_failure().map(|failure| failure.to_string());
            println!("played on; {failure:?}");
        }
        Err(error) => println!("{error}"),
    }
    true
}

fn assert_recording_matches(game: &mut LocalGame) {
    play(game, 20);
    let verdict = game.recording().unwrap().verify(sturdy());
    assert!(matches!(verdict, Verification::Verified { hash, .. } if hash == game.world().hash()));
}

#[test]
fn two_processes_cannot_open_one_game() {
    if acts_as_child() {
        return;
    }
    let (home, rules) = (Home::new(), sturdy());
    let game = home.start(&rules);
    let said = || String::from_utf8(run_child(&home, |test| Command::new(test)).stdout).unwrap();
    assert!(said().contains("another Tickdelve is playing"));
    assert!(matches!(home.try_start(&rules), Err(StoreError::InUse(_))));
    assert!(matches!(home.dir.set_aside(), Err(StoreError::InUse(_))));
    drop(game);
    assert!(said().contains("played on; None"));
}

/// A write that takes a file past `blocks` of 512 bytes kills the process, or fails if `survives`.
#[cfg(unix)]
fn run_child_with_room(home: &Home, blocks: u32, survives: bool) -> Output {
    let trap = if survives { "trap '' XFSZ" } else { "ulimit -c 0" };
    run_child(home, |test| {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{trap}; ulimit -f {blocks}; exec \"$@\""), "sh"]).arg(test);
        shell
    })
}

#[cfg(unix)]
#[test]
fn a_process_killed_while_writing_leaves_a_game_that_loads() {
    if acts_as_child() {
        return;
    }
    let rules = sturdy();
    for blocks in [0, 1, 2, 4] {
        let home = Home::new();
        let hash = home.leave_a_game(&rules, 10);
        assert_eq!(run_child_with_room(&home, blocks, false).status.code(), None);
        assert_eq!(home.files_in("game").len(), 4, "one file is half written");

        let mut game = home.resume(&rules);
        assert_eq!((game.world().hash(), home.files_in("game").len()), (hash, 3));
        assert_recording_matches(&mut game);
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_reported_and_costs_neither_the_game_nor_the_last_save() {
    if acts_as_child() {
        return;
    }
    let (home, rules) = (Home::new(), sturdy());
    let hash = home.leave_a_game(&rules, 10);
    let said = String::from_utf8(run_child_with_room(&home, 1, true).stdout).unwrap();
    assert!(said.contains("played on; Some(\"cannot write"), "{said}");
    assert_eq!(home.files_in("game").len(), 3);
    assert_eq!(home.resume(&rules).world().hash(), hash);
}

#[test]
fn saving_recovers_when_the_disk_does() {
    let (home, rules) = (Home::new(), sturdy());
    let mut game = home.start(&rules);
    fs::remove_dir_all(home.path("game")).unwrap();
    home.write("game", "in the way");
    play(&mut game, 310);
    assert!(game.take_save_failure().is_some() && game.take_save_failure().is_none());

    fs::remove_file(home.path("game")).unwrap();
    game.save().unwrap();
    drop(game);
    assert_recording_matches(&mut home.resume(&rules));
}

#[test]
fn a_recording_that_got_ahead_of_its_save_is_cut_back_to_it() {
    let (home, rules) = (Home::new(), sturdy());
    let hash = home.leave_a_game(&rules, 100);
    let older_save = home.read(SAVE);
    play(&mut home.resume(&rules), 400);
    home.write(SAVE, older_save);

    let mut game = home.resume(&rules);
    assert_eq!((game.world().hash(), game.recording().unwrap().scene_count()), (hash, 101));
    assert_recording_matches(&mut game);
}
