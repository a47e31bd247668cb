//! Saves outlive changes to content, and say what they miss.

use std::fs;
use std::sync::Arc;

use tickdelve_rules::{Pack, Rules};
use tickdelve_sim::{Build, World};
use tickdelve_store::{LocalGame, Verification, read_save, write_save};

use crate::playing::*;

const NEWCOMER: &str = "[species.newcomer]\nextends = 'human'\nname = 'newcomer'\n";

/// One more entry at the head of each table, which moves every other along.
fn entries_that_sort_first(rules: &Rules) -> String {
    let kinds = "ability background branch class harm item layout meter monster property skill \
                 slot species status terrain zone";
    let entry = |kind| {
        format!("[{kind}.aaa]\nextends = '{}'\n", rules.keys_of(kind).unwrap().last().unwrap())
    };
    kinds.split(' ').map(entry).collect()
}

/// What a player would notice, in terms that do not depend on the order of entries.
fn impression(world: &World) -> String {
    let view = world.view(world.players().next().unwrap());
    let rules = view.rules();
    let pack: Vec<_> = view.inventory().map(|held| held.item.name()).collect();
    let props: Vec<_> =
        view.props().iter().map(|(prop, amount)| (rules.key(prop), amount)).collect();
    let creatures: Vec<_> = view.creatures().map(|seen| (seen.name(), seen.hp())).collect();
    let tiles: Vec<_> = view.map().bounds().iter().map(|pos| view.tile(pos)).collect();
    format!("{} {pack:?} {props:?} {creatures:?} {tiles:?}", rules.key(view.species()))
}

#[test]
fn a_save_loads_after_entries_are_added_and_reordered() {
    let (home, before) = (Home::new(), sturdy());
    let after = overlaid(&format!("{STURDY}{}", entries_that_sort_first(&before)));
    assert_ne!(before.tuning.start.species, after.tuning.start.species);
    let (mut world, player) = solo(&before, 1);
    advance(&mut world, player, 1500);
    write_save(&home.path("a.save"), &world, player).unwrap();

    let (mut loaded, player) = read_save(&home.path("a.save"), after).unwrap();
    assert_eq!(impression(&loaded), impression(&world));
    advance(&mut loaded, player, 1500);
    assert!(loaded.view(player).totals().kills > world.view(player).totals().kills);
}

fn newcomers_game(home: &Home) -> Arc<Rules> {
    home.write("packs/folk/folk.toml", NEWCOMER);
    let rules = with_packs(&[Pack::open(&home.path("packs/folk"))]);
    let build = Build { species: rules.find("newcomer").unwrap(), ..Build::standard(&rules) };
    LocalGame::start(&home.dir, rules.clone(), 1.into(), &build).unwrap();
    rules
}

#[test]
fn a_game_finds_its_own_packs_again() {
    let home = Home::new();
    let rules = newcomers_game(&home);
    assert_eq!(home.resume(&base()).world().rules().fingerprint(), rules.fingerprint());
}

#[test]
fn a_missing_pack_is_named_and_can_be_given_from_its_new_place() {
    let home = Home::new();
    newcomers_game(&home);
    let save = home.read(SAVE);
    fs::rename(home.path("packs"), home.path("moved")).unwrap();
    assert!(error_of(home.try_resume(&base())).contains("folk, which is missing"));
    assert_eq!(home.read(SAVE), save);
    assert!(home.try_resume(&with_packs(&[Pack::open(&home.path("moved/folk"))])).is_ok());
}

#[test]
fn a_missing_id_or_a_broken_pack_is_named_and_the_file_left_alone() {
    let home = Home::new();
    newcomers_game(&home);
    let save = home.read(SAVE);
    for (text, words) in [("", "species `newcomer`"), ("[species.newcomer]\nnmae = 1", "nmae")] {
        home.write("packs/folk/folk.toml", text);
        let error = error_of(home.try_resume(&base()));
        assert!(error.contains(words), "{error}");
    }
    assert_eq!(home.read(SAVE), save);
}

#[test]
fn a_game_that_cannot_be_loaded_can_be_set_aside_whole() {
    let home = Home::new();
    newcomers_game(&home);
    let save = home.read(SAVE);
    let kept = home.dir.set_aside().unwrap();
    assert_eq!(fs::read(kept.join("current.save")).unwrap(), save);
    assert!(home.try_start(&base()).is_ok());
}

#[test]
fn a_game_that_changed_rules_midway_has_a_recording_that_only_plays() {
    let (home, before, after) = (Home::new(), sturdy(), overlaid(&format!("{STURDY}ac = 1")));
    home.leave_a_game(&before, 50);
    let mut game = home.resume(&after);
    play(&mut game, 50);
    let recording = game.recording().unwrap();
    assert_eq!(recording.scene_count(), 101);
    for rules in [before, after] {
        assert!(matches!(recording.verify(rules), Verification::Unverifiable(_)));
    }
}
