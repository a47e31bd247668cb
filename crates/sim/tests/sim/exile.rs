//! Banishment to the Nether, and the way home.

use tickdelve_rules::{Depth, prop};
use tickdelve_sim::{Arena, Command, Event, World};
use tickdelve_worldgen::Place;

use crate::magic::{cast, sage};
use crate::{ROOM, RULES, Scenario, build, id};

fn before_an_evictor(level: u8) -> Scenario {
    let mut arena =
        Arena::at(Place { level, ..Place::start(&RULES) }, RULES.clone(), 1.into(), ROOM);
    let player = arena.add_player(&build("human"), arena.mark('@')).unwrap();
    let mut scenario = Scenario { arena, player };
    scenario.toughen();
    scenario.hunter("evictor", 'B');
    scenario
}

fn is_exiled(scenario: &Scenario) -> bool {
    scenario.view().is_exiled()
}

fn banished(level: u8) -> Scenario {
    let mut scenario = before_an_evictor(level);
    assert!(scenario.wait_for(200, is_exiled));
    scenario.arena.grant(scenario.player, prop::DAMAGE, 2000);
    scenario.arena.grant(scenario.player, prop::ACCURACY, 200);
    scenario
}

fn make_for_a_rift(scenario: &mut Scenario) {
    for _ in 0..5000 {
        if !is_exiled(scenario) {
            return;
        }
        let choices = [
            Command::Continue,
            Command::Fight { force: true },
            Command::Descend,
            Command::Explore { force: true },
            Command::Wait,
        ];
        assert!(choices.into_iter().any(|command| scenario.attempt(command).is_ok()));
    }
    panic!("it found no rift");
}

#[test]
fn the_banished_land_no_deeper_than_they_were_and_a_rift_leads_back_to_the_spot() {
    for (level, depth) in [(0, 1), (8, 20), (17, 50), (28, 90)] {
        let mut scenario = banished(level);
        assert_eq!(
            (scenario.view().place().branch, scenario.view().depth()),
            (id("nether"), Depth(depth))
        );
        make_for_a_rift(&mut scenario);
        assert_eq!(scenario.view().place(), Place { level, ..Place::start(&RULES) });
        assert!(scenario.view().pos().distance(scenario.at('@')) <= 1);
    }
}

#[test]
fn the_way_home_outlasts_a_save() {
    let mut unbroken = banished(8);
    let (mut reloaded, mut bytes) = (unbroken.clone(), Vec::new());
    ciborium::into_writer(unbroken.arena.world.state(), &mut bytes).unwrap();
    let state = ciborium::from_reader(&bytes[..]).unwrap();
    reloaded.arena.world = World::restore(RULES.clone(), state).unwrap();
    make_for_a_rift(&mut unbroken);
    make_for_a_rift(&mut reloaded);
    assert_eq!(reloaded.arena.world.hash(), unbroken.arena.world.hash());
}

#[test]
fn a_strong_will_throws_off_banishment() {
    let mut scenario = before_an_evictor(8);
    scenario.arena.grant(scenario.player, prop::WILL, 40);
    assert!(
        scenario.wait_for(200, |scenario| scenario
            .count(|event| matches!(event, Event::Resisted { .. }))
            > 0)
    );
    assert!(!scenario.wait_for(200, is_exiled));
}

#[test]
fn a_banished_monster_is_gone_and_teaches_nothing() {
    let mut scenario = sage(ROOM, &["cast-out"], &[]);
    let post = scenario.hunter("post", 'A');
    assert!((0..5).any(|_| {
        scenario.act(cast("cast-out"));
        scenario.arena.facts(post).is_none()
    }));
    assert_eq!(scenario.view().totals().kills, 0);
}

#[test]
fn every_floor_of_the_nether_has_natives() {
    for place in Place::all(&RULES, id("nether")) {
        let natives = RULES.native_table(place.zone(&RULES));
        assert!(natives.draw(place.depth(&RULES), &mut tickdelve_rules::Rng::new(1)).is_some());
    }
}
