//! The Construct's body. Its Charge and its blueprints have files of their own.

use tickdelve_rules::schema::Effect;
use tickdelve_rules::{Aut, Formula};
use tickdelve_sim::{Build, Command, Event, PerceivedActor, Refusal, Side};
use tickdelve_worldgen::Dir;

use crate::{ROOM, RULES, Scenario, absorb, assert_aptitudes, build, id};

fn construct(level: u8) -> Scenario {
    Scenario::with(ROOM, &Build { level, ..build("construct") })
}

#[test]
fn its_aptitudes_are_fixed_and_nobody_evokes_better() {
    assert_aptitudes(construct(1).view(),
    "fighting 1 short-blades 0 long-blades 0 axes 0 maces 0 polearms 0 staves 1 unarmed 1 slings 0
     bows 0 crossbows 1 throwing 0 armour 2 dodging -1 stealth -1 shields 0 stabbing 0 spellcasting 1
     conjurations 2 hexes -2 charms 0 summonings 0 necromancy -4 translocations 1 transmutations 0
     fire 2 ice 2 air 2 earth 2 poison -2 invocations -2 evocations 4 traps 3");
    assert!(RULES.species.iter().all(|(_, species)| species.aptitude(id("evocations")) <= Some(4)));
}

#[test]
fn it_is_strong_clever_clumsy_and_armoured_and_grows_in_strength_or_intelligence_and_will() {
    let (young, old, human) = (construct(1), construct(27), Scenario::new(ROOM));
    for stat in ["str", "int", "ac"] {
        assert!(young.prop(stat) > human.prop(stat), "{stat}");
    }
    assert!(young.prop("dex") < human.prop("dex"));
    assert_eq!(old.prop("str") + old.prop("int") - young.prop("str") - young.prop("int"), 9);
    assert_eq!(old.prop("dex"), young.prop("dex"));
    assert!((1..27).all(|level| construct(level + 1).prop("will") > construct(level).prop("will")));
}

#[test]
fn it_needs_half_as_much_experience_again_as_a_human() {
    assert_eq!(
        (
            crate::peoples::kills_for_level_6("construct"),
            crate::peoples::kills_for_level_6("human")
        ),
        (600, 400)
    );
}

#[test]
fn it_resists_as_the_undead_do_but_for_cold_and_holy_light_is_ordinary() {
    let (construct, mummy) = (construct(1), Scenario::with(ROOM, &build("mummy")));
    let harms = ["poison", "negative", "torment", "cold", "holy"];
    assert_eq!(harms.map(|harm| mummy.takes(harm)), [0, 0, 0, 50, 150]);
    assert_eq!(harms.map(|harm| construct.takes(harm)), [0, 0, 0, 100, 100]);
}

#[test]
fn lightning_shatter_iron_shot_and_the_orb_hurt_it_more() {
    assert_eq!(["lightning", "shattering"].map(|harm| construct(1).takes(harm)), [150, 150]);
    for name in ["Shatter", "Iron Shot", "Orb of Destruction"] {
        let (spell, entry) = RULES
            .spells
            .iter()
            .find(|(_, spell)| spell.aka.iter().any(|aka| aka == name))
            .expect(name);
        let skills =
            entry.schools.iter().chain([&id("spellcasting")]).map(|&school| (school, 27)).collect();
        let mut caster = Scenario::with(
            ROOM,
            &Build { level: 27, skills, ..Build::new(id("human"), id("wizard")) },
        );
        caster.give(
            RULES.key(RULES.items.iter().find(|(_, book)| book.spells.contains(&spell)).unwrap().0),
        );
        caster.act(Command::Memorise { spell: RULES.key(spell).into() });
        caster.hunter("post", 'B');
        let shatters = |seed| {
            let mut trial = caster.trial(seed);
            let casting =
                Command::Cast { spell: RULES.key(spell).into(), target: None, force: true };
            [casting, Command::Wait, Command::Wait, Command::Wait].into_iter().any(|command| {
trial.act(command);
trial.count(|event| matches!(event, Event::Hurt { who: PerceivedActor::Monster { side: Side::Dungeon, .. }, harm, .. } if *harm == Some(id("shattering")))) > 0
})
        };
        assert!((0..10).any(shatters), "{name}");
    }
}

#[test]
fn it_does_not_eat_quaff_or_hunger_and_asking_costs_no_time() {
    let mut scenario = construct(1);
    for thing in ["bread", "potion-of-healing"] {
        let letter = scenario.give(thing);
        assert!(matches!(scenario.attempt(Command::use_item(letter)), Err(Refusal::Prevented(_))));
    }
    assert_eq!(scenario.view().totals().aut, 0);
    assert_eq!(Vec::from_iter(scenario.view().meters().map(|meter| meter.0)), [id("charge")]);
}

#[test]
fn it_does_not_breathe_and_so_walks_under_deep_water() {
    let drowned = |species: &str| {
        let mut scenario = Scenario::with("##### #@w.# #####", &build(species));
        scenario.act(Command::Move { dir: Dir::E, force: true });
        scenario.view().hp() < scenario.view().max_hp()
    };
    assert_eq!(["human", "construct"].map(drowned), [true, false]);
}

#[test]
fn fire_and_cold_destroy_the_scrolls_and_potions_of_others_but_not_its_own() {
    let losses = |species: &str, harm: &str, thing: &str| {
        let mut scenario =
            Scenario::with(ROOM, &Build { level: 10, ..Build::new(id(species), id("gladiator")) });
        let letter = scenario.give(thing);
        let cloud = id(if harm == "fire" { "flames" } else { "freezing-vapour" });
        scenario.suffer(&[Effect::Cloud {
            id: cloud,
            turns: Formula::number(9),
            chance: 100,
            friendly: false,
        }]);
        let lost = |&seed: &u64| {
            let mut trial = scenario.trial(seed);
            trial.act(Command::Wait.forced());
            trial.view().held(letter).is_none()
        };
        (0..100).filter(lost).count()
    };
    for (harm, thing) in [("fire", "scroll-of-mapping"), ("cold", "potion-of-might")] {
        assert!(losses("human", harm, thing) > 10);
        assert_eq!(losses("construct", harm, thing), 0);
    }
    assert_eq!(losses("human", "fire", "potion-of-might"), 0);
}

#[test]
fn rust_lowers_maximum_health_exactly_as_rot_does_and_time_does_not_mend_it() {
    let loss = |species: &str, status: &str| {
        let mut scenario = Scenario::with(ROOM, &build(species));
        let whole = scenario.view().max_hp();
        for _ in 0..5 {
            scenario.afflict(status, 1);
        }
        scenario.arena.pass(Aut::turns(500));
        assert_eq!(scenario.attempt(Command::Rest), Err(Refusal::Rested));
        whole - scenario.view().max_hp()
    };
    assert_eq!((loss("construct", "rust"), loss("human", "rot")), (5, 5));
}

#[test]
fn mutation_becomes_rust() {
    for effect in ["mutation", "good-mutation", "malmutation"] {
        let (mut construct, mut human) = (construct(1), Scenario::new(ROOM));
        for scenario in [&mut construct, &mut human] {
            scenario.suffer_named(effect);
        }
        assert_eq!(
            Vec::from_iter(construct.view().lasting().map(|status| status.id)),
            [id("rust")]
        );
        assert!(human.view().lasting().count() == 1 && human.doses("rust") == 0);
    }
}

#[test]
fn a_long_stay_in_water_may_rust_it_and_a_short_one_never_does() {
    let rusted = |turns: usize| {
        let pool = Scenario::with("##### #@~.# #####", &build("construct"));
        let rusts = |&seed: &u64| {
            let mut trial = pool.trial(seed);
            trial.act(Command::step(Dir::E));
            for _ in 0..turns {
                trial.act(Command::Wait);
            }
            trial.doses("rust") > 0
        };
        (0..50).filter(rusts).count()
    };
    assert_eq!(rusted(6), 0);
    assert!(rusted(30) > 30);
}

#[test]
fn a_heavy_elemental_hit_may_rust_it_and_no_other_does() {
    let rusted = |amount: i32, harm: Option<&str>| {
        let scenario = construct(20);
        let rusts = |&seed: &u64| {
            let mut trial = scenario.trial(seed);
            trial.suffer(&[Effect::Damage { amount: Formula::number(amount), harm: harm.map(id) }]);
            trial.doses("rust") > 0
        };
        (0..100).filter(rusts).count()
    };
    assert!((8..35).contains(&rusted(70, Some("fire"))));
    assert_eq!((rusted(12, Some("fire")), rusted(70, None)), (0, 0));
}

#[test]
fn absorbed_potions_that_heal_may_remove_rust_and_stat_drain_and_restore_abilities_is_likeliest() {
    let mended = |potion: &str| {
        let mut scenario = construct(1);
        scenario.afflict("rust", 1);
        scenario.afflict("sapped", 100);
        let letter = scenario.give(potion);
        let mends = |&seed: &u64| {
            let mut trial = scenario.trial(seed);
            trial.finish(absorb(letter));
            trial.doses("rust") + trial.doses("sapped") == 0
        };
        (0..200).filter(mends).count()
    };
    let [healing, curing, restoring, might] =
        ["potion-of-healing", "potion-of-curing", "potion-of-restore-abilities", "potion-of-might"]
            .map(mended);
    assert!(
        healing > 0
            && curing > 0
            && restoring > healing.max(curing)
            && restoring < 200
            && might == 0
    );
}

#[test]
fn it_may_worship_any_god() {
    assert_eq!(RULES.gods.count(), 14);
    for (god, entry) in RULES.gods.iter() {
        let mut scenario = construct(1);
        scenario.arena.set_terrain(scenario.at('@'), entry.altar);
        scenario.act(Command::Pray { force: false });
        assert_eq!(scenario.view().faith().map(|faith| faith.god), Some(god));
    }
}
