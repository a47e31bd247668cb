//! Resting takes the slowest harmless action at hand.

use crate::*;

/// The length of the first action of a rest.
fn rest(mut scenario: Scenario) -> u32 {
    scenario.set_hp(1);
    scenario.act(Command::Rest).0
}

#[test]
fn it_swings_bread_or_steps_slowly_if_that_takes_longer_than_waiting() {
    let mut baker = Scenario::new(ROOM);
    let bread =
        baker.view().inventory().find(|held| held.item.kind == Some(id("bread"))).unwrap().letter;
    baker.finish(Command::Equip { item: bread, replace: None });
    let devout = Scenario::with(
        ROOM,
        &Build { god: Some(id("slowness")), piety: Some(200), ..build("human") },
    );
    assert_eq!([rest(baker), rest(devout)], [15, 20]);
}

#[test]
fn speed_never_makes_it_take_less_than_a_turn() {
    let mut quick = Scenario::new(ROOM);
    quick.arena.grant(quick.player, prop::SPEED, 16);
    assert_eq!(rest(quick), 10);
}

#[test]
fn the_god_of_slowness_shows_the_way_down_each_new_floor() {
    let mut scenario = Scenario::with(
        "####  #@>#  ####",
        &Build { god: Some(id("slowness")), piety: Some(60), ..build("human") },
    );
    scenario.finish(Command::Descend);
    assert_eq!(
        scenario
            .view()
            .stairs()
            .iter()
            .filter(|stair| stair.way == tickdelve_worldgen::StairKind::Down)
            .count(),
        2
    );
    assert!(scenario.view().time_of(&Command::Descend).is_ok());
}
