//! Forms and mutations.

use tickdelve_rules::prop;
use tickdelve_sim::{Command, Event, PerceivedActor};

use crate::magic::{cast, cast_at, sage};
use crate::{ROOM, RULES, Scenario, id};

const GEAR: [&str; 6] = ["mace", "chain-mail", "helmet", "cloak", "gloves", "boots"];

fn dormant(scenario: &Scenario) -> Vec<&'static str> {
    let sleeps = |key: &&str| {
        scenario.view().inventory().any(|held| held.dormant && held.item.kind == Some(id(key)))
    };
    GEAR.into_iter().filter(sleeps).collect()
}

#[test]
fn gear_that_a_form_has_no_place_for_sleeps_until_the_form_ends() {
    let all_but_the_cloak = ["mace", "chain-mail", "helmet", "gloves", "boots"];
    let forms: [(&str, Option<&str>, &[&str]); 10] = [
        ("spider-form", Some("eight-legs"), &GEAR),
        ("mist-form", Some("thin-air"), &GEAR),
        ("blade-form", Some("shear-hands"), &["mace", "gloves"]),
        ("statue-form", Some("monument"), &["chain-mail", "boots"]),
        ("dragon-form", Some("wyrmskin"), &GEAR),
        ("lich-form", Some("early-grave"), &[]),
        ("pig-form", None, &all_but_the_cloak),
        ("toad-form", None, &GEAR),
        ("stump-form", None, &all_but_the_cloak),
        ("goose-form", None, &all_but_the_cloak),
    ];
    for (form, spell, expected) in forms {
        let mut scenario = sage(ROOM, spell.as_slice(), &GEAR);
        let armour = scenario.view().props().get(prop::AC);
        match spell {
            Some(spell) => drop(scenario.act(cast(spell))),
            None => scenario.afflict(form, 10),
        }
        assert!(scenario.is(form) && dormant(&scenario) == expected, "{form}");
        assert!(scenario.wait_for(100, |scenario| !scenario.is(form)));
        assert_eq!((dormant(&scenario), scenario.view().props().get(prop::AC)), (vec![], armour));
    }
}

#[test]
fn a_form_fights_with_its_own_body_and_replaces_the_last() {
    let mut scenario = sage(ROOM, &["monument", "shear-hands"], &GEAR);
    scenario.hunter("post", 'A');
    scenario.act(cast("monument"));
    scenario.act(cast("shear-hands"));
    assert!(!scenario.is("statue-form"));
    let shears = tickdelve_sim::AttackKind::Weapon(id("shears"));
    assert!((0..5).any(|_| {
        scenario.act(Command::Fight { force: true });
        scenario.count(|event| matches!(*event, Event::Hit { with, .. } if with == shears)) > 0
    }));
}

#[test]
fn the_forecast_counts_the_armour_that_a_form_takes_away() {
    let mut scenario = sage(ROOM, &["eight-legs"], &["plate-armour+enchanted=15"]);
    scenario.hunter("midnight-knight", 'A');
    let worst = |command| scenario.view().forecast(&command).unwrap().worst;
    let (dressed, stripped) = (worst(Command::Wait), worst(cast("eight-legs")));
    assert!(stripped > dressed);
    for seed in 0..300 {
        let mut trial = scenario.trial(seed);
        trial.act(cast("eight-legs"));
        assert!(scenario.view().hp() - trial.view().hp() <= stripped);
    }
}

#[test]
fn polymorph_makes_a_monster_into_another_of_like_level() {
    let mut scenario = sage(ROOM, &["second-draft"], &[]);
    let ogre = scenario.hunter("ogre", 'A');
    let became = (0..5).find_map(|_| {
        scenario.act(cast_at("second-draft", scenario.arena.facts(ogre).unwrap().pos));
        scenario.view().events().iter().find_map(|event| match *event {
            Event::Became { who: PerceivedActor::Monster { .. }, kind } => Some(kind),
            _ => None,
        })
    });
    assert!(became.is_some_and(|kind| kind != id("ogre") && RULES[kind].level.abs_diff(6) <= 2));
}

#[test]
fn potions_bring_every_mutation_and_take_them_all_away() {
    let all =
        RULES.statuses.iter().filter(|(_, status)| status.tags.contains(&id("mutation"))).count();
    assert!(all >= 24);
    let mut scenario = sage(ROOM, &[], &[]);
    scenario.arena.grant(scenario.player, id("stasis"), 1);
    for (potion, wanted) in [("potion-of-mutation", all), ("potion-of-cure-mutation", 0)] {
        let reached = (0..60).any(|_| {
            let potion = scenario.give(potion);
            scenario.act(Command::use_item(potion));
            scenario.view().lasting().count() == wanted
        });
        assert!(reached, "{potion}");
    }
}

#[test]
fn a_mutation_pushes_off_the_gear_that_it_leaves_no_room_for() {
    for (mutation, lost) in [("hoofed", "boots"), ("antlered", "helmet"), ("quilled", "cloak")] {
        let mut scenario = sage(ROOM, &[], &GEAR);
        let worn = |scenario: &Scenario| {
            scenario
                .view()
                .inventory()
                .any(|held| held.slot.is_some() && held.item.kind == Some(id(lost)))
        };
        assert!(worn(&scenario));
        scenario.afflict(mutation, 1);
        assert!(!worn(&scenario) && !scenario.wait_for(20, |scenario| !scenario.is(mutation)));
    }
}
