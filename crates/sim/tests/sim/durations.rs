use tickdelve_rules::{Aut, prop};
use tickdelve_sim::{Awareness, Build, Command, Event, PerceivedActor, StopReason};
use tickdelve_worldgen::Dir;

use crate::{ROOM, RULES, Scenario, assert_near, build, id, item, mean};

/// Before a post, with no skill but the one given.
fn wielding(weapon: &str, skill: &str, level: u8) -> Scenario {
    let skills = vec![(id("fighting"), 0), (id(skill), level)];
    let mut scenario =
        Scenario::with(ROOM, &Build { gear: vec![item(weapon)], skills, ..build("human") });
    scenario.hunter("post", 'A');
    scenario
}

fn swing() -> Command {
    Command::step(Dir::E)
}

fn strikes(scenario: &Scenario) -> usize {
    scenario.count(|event| {
        matches!(
            event,
            Event::Hit { who: PerceivedActor::You, .. }
                | Event::Missed { who: PerceivedActor::You, .. }
        )
    })
}

#[test]
fn a_step_takes_10_aut_and_a_nagas_14() {
    assert_eq!(Scenario::new(ROOM).act(Command::step(Dir::NW)), Aut(10));
    assert_eq!(Scenario::with(ROOM, &build("naga")).act(Command::step(Dir::NW)), Aut(14));
}

#[test]
fn shallow_water_takes_half_as_long_again() {
    assert_eq!(Scenario::new("#### #@~# ####").act(Command::step(Dir::E)), Aut(15));
}

#[test]
fn waiting_reading_quaffing_evoking_and_abilities_take_10_even_for_a_naga() {
    let mut scenario = Scenario::with(ROOM, &build("naga"));
    scenario.hunter("post", 'B');
    assert_eq!(scenario.act(Command::Wait), Aut(10));
    for key in ["scroll-of-mapping", "potion-of-might", "wand-of-flame"] {
        let letter = scenario.give(key);
        assert_eq!(scenario.act(Command::use_item(letter)), Aut(10), "{key}");
    }
    assert_eq!(
        scenario.act(Command::Ability {
            id: "spit-poison".into(),
            target: None,
            on: None,
            force: false
        }),
        Aut(10)
    );
}

#[test]
fn jewellery_takes_5_either_way() {
    let mut scenario = Scenario::new(ROOM);
    for key in ["ring+protection", "amulet+clarity"] {
        let item = scenario.give(key);
        assert_eq!(scenario.finish(Command::Equip { item, replace: None }), [5]);
        assert_eq!(scenario.finish(Command::Unequip { item }), [5]);
    }
}

fn body_armour(scenario: &Scenario) -> Option<char> {
    scenario.view().inventory().find(|held| held.slot == Some(id("body"))).map(|held| held.letter)
}

#[test]
fn body_armour_takes_five_separate_actions_of_10_either_way() {
    let mut scenario = Scenario::new(ROOM);
    let item = body_armour(&scenario).unwrap();
    assert_eq!(scenario.finish(Command::Unequip { item }), [10; 5]);
    assert_eq!(body_armour(&scenario), None);
    assert_eq!(scenario.finish(Command::Equip { item, replace: None }), [10; 5]);
    assert_eq!((body_armour(&scenario), scenario.view().totals().actions), (Some(item), 10));

    let robe = scenario.give("robe");
    assert_eq!(scenario.finish(Command::Equip { item: robe, replace: None }), [10; 10]);
    assert_eq!(body_armour(&scenario), Some(robe));
}

#[test]
fn an_attack_interrupts_a_change_of_armour_and_leaves_it_on() {
    let mut scenario = Scenario::new(ROOM);
    scenario.hunter("follower", 'B');
    let item = body_armour(&scenario).unwrap();
    assert!(scenario.finish(Command::Unequip { item }).len() < 5);
    assert_eq!(
        scenario
            .count(|event| matches!(event, Event::Stopped { why: StopReason::ChangeInterrupted })),
        1
    );
    assert_eq!(body_armour(&scenario), Some(item));
}

#[test]
fn swinging_bread_takes_15_at_any_skill() {
    assert_eq!(wielding("bread", "unarmed", 0).act(swing()), Aut(15));
    assert_eq!(wielding("bread", "unarmed", 27).act(swing()), Aut(15));
}

#[test]
fn the_club_goes_from_13_down_by_1_for_2_skill_levels_to_6_at_14() {
    for (skill, aut) in [(0, 13), (2, 12), (4, 11), (12, 7), (14, 6), (16, 6), (27, 6)] {
        assert_eq!(wielding("club", "maces", skill).act(swing()), Aut(aut), "skill {skill}");
    }
}

#[test]
fn an_odd_skill_level_takes_off_half_an_aut_on_average() {
    let scenario = wielding("club", "maces", 13);
    let sample = |seed| scenario.trial(seed).act(swing()).0;
    assert!((0..50).all(|seed| [6, 7].contains(&sample(seed))));
    assert_near(mean(|seed| sample(seed).into()), 6.5, 0.04);
}

#[test]
fn the_club_has_accuracy_3_and_damage_5() {
    let mut scenario = wielding("club", "maces", 0);
    let strength = scenario.view().props().get(prop::STR);
    scenario.arena.grant(scenario.player, prop::STR, 10 - strength);
    let profile = scenario.view().combat_stats();
    assert_eq!(profile.strike.unwrap().accuracy - profile.props.get(prop::ACCURACY), 3);

    let hits = (0..200).flat_map(|_| {
        scenario.act(swing());
        scenario.view().events().to_vec()
    });
    let hardest = hits
        .filter_map(|event| if let Event::Hit { damage, .. } = event { Some(damage) } else { None })
        .max();
    assert_eq!(hardest, Some(5));
}

#[test]
fn only_crossbows_and_the_heaviest_maul_stop_at_10_and_no_weapon_is_slower() {
    let mut quickest = u32::MAX;
    for (kind, entry) in RULES.items.iter().filter(|(_, entry)| entry.slot.is_some()) {
        let Some(skill) = entry.weapon.as_ref().and_then(|weapon| weapon.skill) else { continue };
        let (key, skill) = (RULES.key(kind), RULES.key(skill));
        let aut = wielding(key, skill, 27).act(swing()).0;
        assert_eq!(aut >= 10, skill == "crossbows" || key == "foundry-maul", "{key} takes {aut}");
        assert!(aut <= 10, "{key} takes {aut}");
        quickest = quickest.min(aut);
    }
    assert_eq!(quickest, 3);
    assert_eq!(wielding("razor-lash", "maces", 27).act(swing()), Aut(5));
    assert_eq!(wielding("reapers-axe", "axes", 27).act(swing()), Aut(7));
}

#[test]
fn a_round_holds_its_blows_or_shots_up_to_20_and_takes_no_longer() {
    for (weapon, skill, extra) in
        [("club", "maces", prop::BLOWS), ("shortbow", "bows", prop::SHOTS)]
    {
        for (bonus, expected) in [(0, 1), (3, 4), (19, 20), (50, 20)] {
            let mut scenario = wielding(weapon, skill, 0);
            scenario.arena.grant(scenario.player, extra, bonus);
            assert_eq!((scenario.act(swing()), strikes(&scenario)), (Aut(13), expected));
            assert_eq!(scenario.view().totals().actions, 1);
        }
    }
}

#[test]
fn berserk_adds_one_blow_and_a_warriors_training_adds_more() {
    let mut scenario = wielding("club", "maces", 0);
    scenario.afflict("berserk", 10);
    scenario.act(swing());
    assert_eq!(strikes(&scenario), 2);

    let mut master = wielding("club", "fighting", 27);
    master.act(swing());
    assert_eq!(strikes(&master), 4);
}

/// The health regained in each action, on average, by a character who is far from whole.
fn healing_per_action(mut scenario: Scenario, command: impl Fn(&Scenario) -> Command) -> f64 {
    scenario.toughen();
    scenario.set_hp(1);
    for _ in 0..40 {
        scenario.act(if scenario.view().is_busy() {
            Command::Continue
        } else {
            command(&scenario)
        });
    }
    f64::from(scenario.view().hp() - 1) / 40.0
}

#[test]
fn slow_actions_heal_more_per_action_but_changing_armour_does_not() {
    let waiting = healing_per_action(Scenario::new(ROOM), |_| Command::Wait);
    let ratio = |scenario, command: fn(&Scenario) -> Command| {
        healing_per_action(scenario, command) / waiting
    };
    assert_near(ratio(wielding("bread", "fighting", 3), |_| swing()), 1.5, 0.01);
    assert_near(
        ratio(wielding("foundry-maul", "fighting", 3), |scenario| Command::Attack {
            target: scenario.at('A'),
            force: false,
        }),
        2.2,
        0.01,
    );
    let wade = |scenario: &Scenario| {
        Command::step(if scenario.view().pos().x == 2 { Dir::E } else { Dir::W })
    };
    let mut pool = Scenario::new("##### #@~~# #####");
    pool.act(Command::step(Dir::E));
    assert_near(ratio(pool, wade), 1.5, 0.01);
    let change = |scenario: &Scenario| {
        body_armour(scenario)
            .map_or(Command::Equip { item: 'b', replace: None }, |item| Command::Unequip { item })
    };
    assert_near(ratio(Scenario::new(ROOM), change), 1.0, 0.01);
}

#[test]
fn statuses_meters_and_mana_advance_by_aut() {
    let after = |mut scenario: Scenario, command: Command, actions: usize| {
        scenario.afflict("might", 50);
        scenario.arena.grant(scenario.player, prop::MAX_MP, 200);
        for _ in 0..actions {
            scenario.act(command.clone());
        }
        let view = scenario.view();
        (view.statuses().next().unwrap().left, view.meters().next().unwrap().1, view.mana())
    };
    let swung = after(wielding("bread", "unarmed", 0), swing(), 20);
    assert_eq!(swung, after(Scenario::new(ROOM), Command::Wait, 30));
    assert_eq!(swung.0, Aut(200));
    assert!(
        swung.1 < RULES[id::<tickdelve_rules::schema::Meter>("hunger")].start.into() && swung.2 > 1
    );
}

#[test]
fn a_refusal_or_a_free_command_costs_no_time_and_no_luck() {
    let mut scenario = Scenario::new("##### #@.A# #####");
    scenario.spawn("kobold", 'A', Awareness::Wandering);
    let before = scenario.arena.world.hash();
    for command in [
        Command::step(Dir::N),
        Command::use_item('Z'),
        Command::Descend,
        Command::Explore { force: false },
    ] {
        assert!(scenario.attempt(command).is_err());
    }
    scenario.act(Command::Stop);
    scenario.view().forecast(&Command::Fight { force: false }).unwrap();
    assert_eq!(scenario.arena.world.hash(), before);
}
