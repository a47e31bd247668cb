//! A kept file of each format and version has to go on loading.
//!
//! `TICKDELVE_WRITE_SAMPLES=1 cargo test -p tickdelve-store samples` writes those of the current
//! versions again. Once a version is released, its samples stay as they are.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Once;

use tickdelve_sim::{Build, Command, TileLayer};
use tickdelve_store::{LocalGame, Recording, ScoreOrder, read_save};

use crate::playing::*;

/// One game's files, each named for its format's version.
fn fresh_samples() -> [(String, Vec<u8>); 4] {
    let (home, rules) = (Home::new(), base());
    let build = Build { level: 15, ..Build::standard(&rules) };
    let mut game = LocalGame::start(&home.dir, rules, 1.into(), &build).unwrap();
    play(&mut game, 1200);
    game.save().unwrap();
    let save = home.read(SAVE);
    game.act(&Command::Abandon).unwrap();
    let ending = game.finish().unwrap();
    let score = home.read(&format!("scores/{}.json", ending.score.game));
    let recording = fs::read(ending.recording_file).unwrap();
    [("save", save), ("recording", recording), ("txt", ending.morgue.into()), ("json", score)].map(
        |(extension, file)| {
            let digits = file.iter().skip_while(|byte| !byte.is_ascii_digit());
            let version: String =
                digits.take_while(|byte| byte.is_ascii_digit()).map(|&b| char::from(b)).collect();
            (format!("v{version}.{extension}"), file)
        },
    )
}

fn folder() -> PathBuf {
    static WRITE: Once = Once::new();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
    if std::env::var_os("TICKDELVE_WRITE_SAMPLES").is_some() {
        let write = |(name, file)| fs::write(folder.join(name), file).unwrap();
        WRITE.call_once(|| fresh_samples().into_iter().for_each(write));
    }
    folder
}

fn kept(extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().path());
    let paths: Vec<_> = paths.filter(|path| path.extension().unwrap() == extension).collect();
    assert!(!paths.is_empty());
    paths
}

#[test]
fn each_current_version_has_a_sample() {
    for (name, _) in fresh_samples() {
        assert!(folder().join(&name).exists(), "{name}");
    }
}

#[test]
fn kept_saves_load_and_play_on() {
    for path in kept("save") {
        let (mut world, player) = read_save(&path, base()).unwrap();
        let before = world.view(player).totals().actions;
        advance(&mut world, player, 200);
        assert!(before > 1000 && world.view(player).totals().actions > before);
    }
}

#[test]
fn kept_recordings_play() {
    for path in kept("recording") {
        let mut recording = Recording::open(&path).unwrap();
        assert!(recording.scene_count() > 1000);
        for index in (0..recording.scene_count()).step_by(100) {
            let scene = recording.scene(index);
            assert_eq!(scene.tile(scene.pos).unwrap().layer, TileLayer::You);
        }
    }
}

#[test]
fn kept_scores_are_read_and_agree_with_their_morgue_files() {
    let home = Home::new();
    for (number, path) in kept("json").iter().enumerate() {
        home.write(&format!("scores/{number}.json"), fs::read(path).unwrap());
    }
    let scores = home.dir.scores().unwrap();
    assert!(scores.unreadable.is_empty(), "{:?}", scores.unreadable);
    let morgues: String =
        kept("txt").iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    assert!(
        scores
            .ranked(ScoreOrder::Points, None)
            .iter()
            .any(|score| morgues.contains(&score.started))
    );
}
