//! Damaged, foreign and oversized files are refused, and nothing is lost over them.

use std::fs;

use ciborium::Value;
use tickdelve_store::{LocalGame, Recording, StoreError, Verification, read_save};

use crate::forgery::{Parts, field};
use crate::playing::*;

#[test]
fn a_damaged_save_is_kept_and_its_backup_offered() {
    let (home, rules) = (Home::new(), sturdy());
    let backed_up = home.leave_a_game(&rules, 30);
    let mut game = home.resume(&rules);
    play(&mut game, 1);
    game.save().unwrap();
    drop(game);
    let torn = &home.read(SAVE)[..900];
    home.write(SAVE, torn);

    assert!(matches!(home.try_resume(&rules), Err(StoreError::BackupOffered { .. })));
    assert!(matches!(home.try_start(&rules), Err(StoreError::Unfinished(_))));
    assert_eq!(home.read(SAVE), torn);

    let mut game = LocalGame::resume_backup(&home.dir, rules.clone()).unwrap();
    assert_eq!(game.world().hash(), backed_up);
    assert_eq!(home.read("set-aside/1-current.save"), torn);
    assert!(matches!(
        game.recording().unwrap().verify(rules.clone()),
        Verification::Verified { .. }
    ));
    drop(game);
    assert_eq!(home.resume(&rules).world().hash(), backed_up);
}

#[test]
fn a_damaged_backup_is_not_offered() {
    let (home, rules) = (Home::new(), sturdy());
    home.leave_a_game(&rules, 1);
    home.write(SAVE, "");
    home.write(BACKUP, "");
    assert!(error_of(home.try_resume(&rules)).ends_with("is not a Tickdelve save"));
}

#[test]
fn a_damaged_recording_is_kept_and_does_not_cost_the_game() {
    let (home, rules) = (Home::new(), sturdy());
    let hash = home.leave_a_game(&rules, 30);
    home.write(RECORDING, "scribbles");
    let mut game = home.resume(&rules);
    assert_eq!(game.world().hash(), hash);
    assert_eq!(home.read("set-aside/1-current.recording"), b"scribbles");
    play(&mut game, 5);
    let recording = game.recording().unwrap();
    assert_eq!(recording.scene_count(), 6);
    assert!(
        matches!(recording.verify(rules), Verification::Unverifiable(why) if why.contains("start"))
    );
}

#[test]
fn no_cut_or_flipped_bit_changes_a_game_unnoticed() {
    let (home, rules) = (Home::new(), sturdy());
    let hash = home.leave_a_game(&rules, 30);
    let sound = home.read(SAVE);
    for at in (0..sound.len()).step_by(7) {
        assert!(read_save(&home.write("cut", &sound[..at]), rules.clone()).is_err());
        let mut flipped = sound.clone();
        flipped[at] ^= 1 << (at % 8);
        // A few bytes of a gzip header say nothing.
        let loaded = read_save(&home.write("flipped", flipped), rules.clone());
        assert!(loaded.map_or(true, |(world, _)| world.hash() == hash), "byte {at}");
    }
}

#[test]
fn files_from_a_newer_version_are_refused_and_left_alone() {
    let (home, rules) = (Home::new(), sturdy());
    home.leave_a_game(&rules, 1);
    home.write(SAVE, "tickdelve save 99\nwho knows");
    let recording = home.write("a.recording", "tickdelve recording 99\nwho knows");
    for error in [
        error_of(home.try_resume(&rules)),
        error_of(home.dir.unfinished()),
        error_of(Recording::open(&recording)),
    ] {
        assert!(error.contains("newer Tickdelve (format 99") && !error.contains("backup"));
    }
    assert!(home.try_start(&rules).is_err());
    assert_eq!(home.read(SAVE), b"tickdelve save 99\nwho knows");
}

#[test]
fn size_and_nesting_are_limited_after_decompression() {
    let (home, rules) = (Home::new(), sturdy());
    home.leave_a_game(&rules, 1);
    let (save, recording) = (Parts::of(&home.read(SAVE)), Parts::of(&home.read(RECORDING)));
    let unknown_field = [0xa1, 0x61, b'x'];
    let nested = [&unknown_field[..], &[0x81; 100_000], &[0]].concat();
    let endless_list = [&unknown_field[..], &[0x9b], &[0x7f; 8]].concat();
    for (block, words) in [
        (vec![0; 17 << 20], "limit is 16 MB"),
        (nested, "deeper than 64"),
        (endless_list, "damaged"),
    ] {
        let save = home.write("a.save", save.replaced(1, block.clone()));
        let recording = home.write("a.recording", recording.replaced(1, block));
        assert!(error_of(read_save(&save, rules.clone())).contains(words), "{words}");
        assert!(error_of(Recording::open(&recording)).contains(words), "{words}");
    }
    fs::File::create(home.path("huge")).unwrap().set_len(1 << 32).unwrap();
    assert!(error_of(read_save(&home.path("huge"), rules)).contains("limit is 16 MB"));
    assert!(error_of(Recording::open(&home.path("huge"))).contains("limit is 128 MB"));
}

#[test]
fn an_index_in_the_guise_of_a_reference_is_refused() {
    let (home, rules) = (Home::new(), sturdy());
    home.leave_a_game(&rules, 1);
    let parts = Parts::of(&home.read(SAVE));
    for tag in ["@item", "item"] {
        let forged = parts.edited(1, |state| {
            let looks = field(field(state, "plan"), "appearances").as_map_mut().unwrap();
            looks[0].0 = Value::Map(vec![(tag.into(), 9999.into())]);
        });
        assert!(
            error_of(read_save(&home.write("a.save", forged), rules.clone())).contains("damaged")
        );
    }
}
