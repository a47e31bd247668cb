//! Clouds, as spells lay them.

use tickdelve_sim::{Command, Refusal, Risk};
use tickdelve_worldgen::Dir;

use crate::magic::{cast, cast_at, sage};
use crate::{ROOM, Scenario};

fn clouded(scenario: &Scenario) -> usize {
    scenario.at('@').within(8).filter(|&pos| scenario.view().cloud_at(pos).is_some()).count()
}

#[test]
fn a_cloud_hurts_each_turn_until_it_thins_away() {
    for spell in ["hedge-of-flame", "white-breath", "creeping-green", "charnel-air"] {
        let mut scenario = sage(ROOM, &[spell], &[]);
        scenario.hunter("post", 'B');
        scenario.act(cast(spell));
        for _ in 0..3 {
            scenario.act(Command::Wait);
            assert!(scenario.dealt() > 0, "{spell}");
        }
        assert!(scenario.wait_for(20, |scenario| clouded(scenario) == 0), "{spell}");
    }
}

#[test]
fn gas_spreads_and_frost_does_not() {
    let grows = |spell| {
        let mut scenario = sage(ROOM, &[spell], &[]);
        scenario.act(cast_at(spell, scenario.at('B')));
        scenario.wait_for(10, |scenario| clouded(scenario) > 9)
    };
    assert!(grows("creeping-green") && !grows("white-breath"));
}

#[test]
fn fog_hides_what_is_behind_it_while_it_lasts() {
    let mut scenario = sage(ROOM, &["sea-fret"], &[]);
    scenario.hunter("post", 'B');
    let seen = |scenario: &Scenario| scenario.view().foes().count() == 1;
    assert!(seen(&scenario));
    scenario.act(cast("sea-fret"));
    assert!(!seen(&scenario) && scenario.wait_for(12, seen));
}

#[test]
fn a_step_into_a_cloud_is_asked_about_only_if_it_would_hurt() {
    let mut scenario = sage(ROOM, &["creeping-green"], &[]);
    let beyond = scenario.at('A') + Dir::E;
    let laid = (0..20).map(|seed| scenario.trial(seed)).find_map(|mut trial| {
        trial.act(cast_at("creeping-green", beyond));
        trial.view().cloud_at(trial.at('@')).is_none().then_some(trial)
    });
    scenario = laid.unwrap();
    let asked = Err(Refusal::Confirm(Risk::Cloud("poison gas".into())));
    assert_eq!(scenario.attempt(Command::step(Dir::E)), asked);

    let mut gilled = scenario.clone();
    gilled.afflict("gilled", 1);
    gilled.act(Command::step(Dir::E));
    scenario.act(Command::Move { dir: Dir::E, force: true });
    assert!(scenario.suffered("poison") && !gilled.suffered("poison"));
}

#[test]
fn a_friendly_cloud_spares_its_maker() {
    let mut scenario = sage(ROOM, &["pyre"], &[]);
    scenario.act(cast("pyre"));
    scenario.act(Command::step(Dir::E));
    assert!(
        scenario.view().cloud_at(scenario.view().pos()).is_some() && !scenario.suffered("fire")
    );
}
