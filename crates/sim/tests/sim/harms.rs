//! Each kind of harm, as a monster that is found in the dungeon deals it.

use tickdelve_rules::prop;
use tickdelve_sim::{Build, Command, Event, PerceivedActor};

use crate::{ROOM, RULES, Scenario, build, id, item};

fn facing(species: &str, monster: &str) -> Scenario {
    assert!(RULES[id::<tickdelve_rules::schema::MonsterKind>(monster)].found.is_some());
    let gear = vec![item("mace+enchanted=5")];
    let mut scenario = Scenario::with(ROOM, &Build { gear, ..build(species) });
    scenario.toughen();
    scenario.hunter(monster, 'B');
    scenario
}

fn befalls(species: &str, monster: &str, harm: impl Fn(&Scenario) -> bool) -> bool {
    let scenario = facing(species, monster);
    (0..5).any(|seed| scenario.trial(seed).wait_for(30, &harm))
}

fn has_tag(scenario: &Scenario, tag: &str) -> bool {
    let view = scenario.view();
    view.statuses().chain(view.lasting()).any(|active| RULES[active.id].tags.contains(&id(tag)))
}

#[test]
fn every_kind_of_damage_is_met() {
    for (monster, harm) in [
        ("lamplighter", "fire"),
        ("hoar-slush", "cold"),
        ("storm-dragon", "lightning"),
        ("marsh-bladder", "poison"),
        ("bile-crawler", "acid"),
        ("plague-deacon", "negative"),
        ("orc-acolyte", "holy"),
        ("flagellant", "torment"),
        ("weather-witch", "wind"),
        ("foundry-adept", "shattering"),
        ("fault-reader", "shattering"),
        ("starwright", "shattering"),
    ] {
        assert!(befalls("human", monster, |scenario| scenario.suffered(harm)), "{monster}");
    }
}

#[test]
fn every_lasting_harm_is_met() {
    for (monster, tag) in [
        ("mouldering-porter", "rot"),
        ("famine-shade", "stat-drain"),
        ("changeling-jelly", "mutation"),
        ("flesh-sculptor", "bad-mutation"),
        ("swineherd", "wretched-form"),
    ] {
        assert!(befalls("human", monster, |scenario| has_tag(scenario, tag)), "{monster}");
    }
    let sees =
        |monster, test: fn(&Event) -> bool| befalls("human", monster, |seen| seen.count(test) > 0);
    assert!(sees("lesson-lamprey", |event| matches!(event, Event::SkillDrained { .. })));
    assert!(sees("rune-moth", |event| matches!(event, Event::Wear { harmed: true, .. })));
    assert!(befalls("human", "lamplighter", |scenario| scenario.is("burning")));
    assert!(befalls("human", "kobold-smoker", |scenario| scenario.is("coughing")));
}

#[test]
fn a_species_has_its_own_harm_in_place_of_mutation() {
    for (species, instead) in [("mummy", "rot"), ("construct", "rust")] {
        assert!(befalls(species, "flesh-sculptor", |scenario| scenario.is(instead)), "{species}");
        assert!(!befalls(species, "flesh-sculptor", |scenario| has_tag(scenario, "mutation")));
    }
}

#[test]
fn rot_lowers_maximum_health_until_it_is_cured() {
    let mut scenario = facing("human", "mouldering-porter");
    let (whole, potion) = (scenario.view().max_hp(), scenario.give("potion-of-restore-abilities"));
    assert!(scenario.wait_for(60, |scenario| scenario.view().max_hp() < whole));
    let porter = scenario.view().foes().next().unwrap().id();
    scenario.arena.inflict(porter, id("paralysis"), 1000);
    assert!(!scenario.wait_for(200, |scenario| scenario.view().max_hp() == whole));
    scenario.act(Command::use_item(potion));
    assert_eq!(scenario.view().max_hp(), whole);
}

#[test]
fn torment_halves_the_living_and_spares_the_dead() {
    let mut scenario = facing("human", "flagellant");
    assert!(scenario.wait_for(60, |scenario| scenario.suffered("torment")));
    assert!((4000..=5100).contains(&scenario.view().hp()));
    assert!(!befalls("mummy", "flagellant", |scenario| scenario.suffered("torment")));
}

#[test]
fn last_rites_are_read_only_over_the_undead() {
    let read = |scenario: &Scenario| {
        let rites = id("last-rites");
        scenario.count(|event| matches!(*event, Event::Ability { ability, .. } if ability == rites))
            > 0
    };
    assert!(befalls("mummy", "exorcist", |scenario| read(scenario) && scenario.suffered("holy")));
    assert!(!befalls("human", "exorcist", read));
}

#[test]
fn iron_shot_shatter_and_the_orb_hurt_a_construct_more() {
    let usual = |species: &str, monster: &str| {
        let mut scenario = facing(species, monster);
        let armour = scenario.view().props().get(prop::AC);
        scenario.arena.grant(scenario.player, prop::AC, -armour);
        let (shattering, mut hurts) = (Some(id("shattering")), Vec::new());
        for seed in 0..100 {
            let mut trial = scenario.trial(seed);
            trial.wait_for(20, |trial| trial.suffered("shattering"));
            hurts.extend(trial.view().events().iter().filter_map(|event| match *event {
                Event::Hurt { who: PerceivedActor::You, damage, harm, .. }
                    if harm == shattering =>
                {
                    Some(damage)
                }
                _ => None,
            }));
        }
        f64::from(hurts.iter().sum::<i32>()) / hurts.len() as f64
    };
    for monster in ["foundry-adept", "fault-reader", "starwright"] {
        crate::assert_near(usual("construct", monster) / usual("human", monster), 1.5, 0.2);
    }
}
