//! The Silent Spectre, and silence for everyone.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use tickdelve_rules::schema::Effect;
use tickdelve_rules::{Aut, Rules, Suitability};
use tickdelve_sim::{
    Awareness, Build, BuildError, Command, Event, PerceivedActor, Refusal, Risk, World,
};
use tickdelve_worldgen::Dir;

use crate::{ROOM, RULES, Scenario, ability, assert_aptitudes, build, id, item, rules_with};

const HALL: &str = "
    ################
    #..............#
    #@AB.C......D..#
    #..............#
    ################";

static NOISY: LazyLock<Arc<Rules>> = LazyLock::new(|| {
    rules_with(
        r#"
ability.puff = { name = "puff", verb = "puff", use = { aim = "smite", effects = [{ damage.amount = 1 }] } }
ability.hex = { extends = "puff", blocked-by = ["cannot-cast"] }
monster.puffer = { extends = "post", abilities = ["puff"] }
monster.hexer = { extends = "post", abilities = ["hex"] }
monster.crier = { extends = "post", props = { shout = 20, perception = 9000 } }
monster.gong = { extends = "post", props.sleepless = true, triggers = [{ on = "turn", effects = [{ noise = 20 }] }] }"#,
    )
});

fn spectre(level: u8) -> Scenario {
    Scenario::with(ROOM, &Build { level, ..build("silent-spectre") })
}

fn in_hall(species: &str) -> Scenario {
    Scenario::under(
        NOISY.clone(),
        HALL,
        &Build {
            level: 3,
            ..Build::new(NOISY.find(species).unwrap(), NOISY.find("fighter").unwrap())
        },
    )
}

fn equip(item: char) -> Command {
    Command::Equip { item, replace: None }
}

#[test]
fn its_aptitudes_are_fixed_and_a_dash_cannot_be_trained() {
    assert_aptitudes(spectre(1).view(),
    "fighting -2 short-blades -1 long-blades -2 axes -2 maces -2 polearms -2 staves -1 unarmed - slings -1
     bows -2 crossbows -2 throwing -1 armour -1 dodging 2 stealth 4 shields -1 stabbing 0 spellcasting -
     conjurations - hexes - charms - summonings - necromancy - translocations - transmutations -
     fire - ice - air - earth - poison - invocations -3 evocations 1 traps 0");
    assert_eq!(
        spectre(1).attempt(Command::Train { skill: "fire".into(), on: true, target: None }),
        Err(Refusal::Untrainable)
    );
}

#[test]
fn its_stats_growth_health_mana_and_experience_are_fixed() {
    let human = |level| Scenario::with(ROOM, &Build { level, ..build("human") });
    assert_eq!(
        ["str", "int", "dex"].map(|stat| spectre(1).prop(stat) - human(1).prop(stat) + 8),
        [9, 2, 13]
    );
    let grown = |level| {
        ["str", "dex"]
            .map(|stat| spectre(level).prop(stat) - spectre(1).prop(stat))
            .iter()
            .sum::<i32>()
    };
    assert_eq!([4, 5, 9, 10, 27].map(grown), [0, 1, 1, 2, 5]);
    assert_eq!(spectre(27).prop("int"), spectre(1).prop("int"));
    let health = |species: &str| {
        Scenario::with(
            ROOM,
            &Build { level: 20, skills: vec![(id("fighting"), 5)], ..build(species) },
        )
        .view()
        .max_hp()
    };
    assert_eq!(health("silent-spectre"), health("human") * 9 / 10);
    assert_eq!(spectre(21).view().max_mana(), human(21).view().max_mana() + 7);
    assert_eq!(RULES[spectre(1).view().species()].experience, 168);
    assert!((670..=672).contains(&crate::peoples::kills_for_level_6("silent-spectre")));
}

#[test]
fn its_aura_reaches_1_and_a_third_of_its_level_moves_with_it_and_is_drawn_on_the_map() {
    assert_eq!(
        [1, 2, 3, 5, 6, 27].map(|level| spectre(level).view().silence_radius()),
        [1, 1, 2, 2, 3, 10]
    );
    let mut scenario = in_hall("silent-spectre");
    let (edge, beyond) = (scenario.at('B'), scenario.at('B') + Dir::E);
    let drawn = |scenario: &Scenario, pos| scenario.view().tile(pos).unwrap().ascii != '.';
    assert!(drawn(&scenario, edge) && !drawn(&scenario, beyond));
    scenario.act(Command::step(Dir::E));
    assert!(drawn(&scenario, beyond));
}

#[test]
fn inside_it_no_monster_casts_though_breath_still_works() {
    let uses = |species: &str, monster: &str, mark: char| {
        let mut scenario = in_hall(species);
        scenario.hunter(monster, mark);
        let worst = scenario.view().forecast(&Command::Wait).unwrap().worst;
        scenario.act(Command::Wait);
        let used = scenario.count(|event| matches!(event, Event::Ability { .. })) > 0;
        assert_eq!(used, worst > 0);
        used
    };
    assert!(uses("human", "hexer", 'B') && !uses("silent-spectre", "hexer", 'B'));
    assert!(uses("silent-spectre", "hexer", 'C') && uses("silent-spectre", "puffer", 'B'));
}

#[test]
fn inside_it_no_other_character_casts_reads_or_prays_aloud() {
    let mut scenario = Scenario::with(
        HALL,
        &Build {
            god: Some(id("war")),
            piety: Some(200),
            level: 10,
            ..Build::new(id("human"), id("wizard"))
        },
    );
    scenario.hunter("post", 'C');
    let (scroll, power) =
        (scenario.give("scroll-of-mapping"), scenario.view().abilities().next().unwrap().0);
    let commands = [
        Command::Cast { spell: "mote".into(), target: None, force: true },
        Command::use_item(scroll),
        ability(RULES.key(power)),
    ];
    assert!(commands.iter().all(|command| scenario.view().check(command).is_ok()));
    let ghost = scenario.arena.add_player(&build("silent-spectre"), scenario.at('A')).unwrap();
    for command in &commands {
        assert_eq!(
            scenario.view().check(command),
            Err(Refusal::Prevented("while you are silenced".into()))
        );
    }
    scenario.arena.world.act(ghost, &Command::step(Dir::E)).unwrap();
    assert!(commands.iter().all(|command| scenario.view().check(command).is_ok()));
}

#[test]
fn inside_it_nobody_shouts_but_outside_they_do_and_draw_others() {
    let drawn = |mark: char| {
        let mut scenario = in_hall("silent-spectre");
        scenario.spawn("crier", mark, Awareness::Wandering);
        let sleeper = scenario.spawn("post", 'D', Awareness::Asleep);
        scenario.act(Command::Wait);
        assert_eq!(scenario.count(|event| matches!(event, Event::Noticed { .. })), 1);
        scenario.arena.facts(sleeper).unwrap().awareness != Awareness::Asleep
    };
    assert_eq!(['B', 'C'].map(drawn), [false, true]);
}

#[test]
fn inside_it_nothing_makes_a_noise_and_the_spectre_hears_nothing() {
    let woken = |species: &str| {
        let mut scenario = in_hall(species);
        scenario.hunter("gong", 'A');
        let sleeper = scenario.spawn("post", 'D', Awareness::Asleep);
        scenario.act(Command::step(Dir::E));
        scenario.arena.facts(sleeper).unwrap().awareness != Awareness::Asleep
    };
    let hears = |species: &str| {
        let mut scenario = in_hall(species);
        scenario.hunter("gong", 'D');
        scenario.act(Command::Wait);
        scenario.count(|event| matches!(event, Event::Heard { .. })) > 0
    };
    assert_eq!(
        ["human", "silent-spectre"].map(|species| (woken(species), hears(species))),
        [(true, true), (false, false)]
    );
}

#[test]
fn silence_costs_50_stealth_and_each_level_of_skill_gives_12() {
    let stealth = |species: &str, skill: u8| {
        let scenario = Scenario::with(
            ROOM,
            &Build {
                skills: vec![(id("stealth"), skill)],
                ..Build::new(id(species), id("assassin"))
            },
        );
        scenario.prop("stealth") - 3 * scenario.prop("dex") + 2 * scenario.prop("encumbrance")
    };
    assert_eq!(
        [stealth("human", 10), stealth("silent-spectre", 10), stealth("silent-spectre", 11)],
        [150, 70, 82]
    );
}

#[test]
fn it_learns_no_spells_and_reads_nothing_but_potions_and_wands_work() {
    let mut scenario = spectre(5);
    scenario.hunter("post", 'B');
    let [_, scroll, potion, wand] =
        ["primer", "scroll-of-mapping", "potion-of-might", "wand-of-flame"]
            .map(|thing| scenario.give(thing));
    for command in [Command::Memorise { spell: "mote".into() }, Command::use_item(scroll)] {
        assert_eq!(
            scenario.attempt(command),
            Err(Refusal::Prevented("while you are silenced".into()))
        );
    }
    scenario.act(Command::use_item(potion));
    scenario.act(Command::use_item(wand));
    assert!(
        scenario.doses("might") == 1
            && scenario.count(|event| matches!(event, Event::Hurt { .. })) > 0
    );
}

#[test]
fn four_gods_refuse_it_each_saying_why_and_the_rest_hear_it_through_its_silence() {
    let (mut refusers, mut reasons) = (Vec::new(), BTreeSet::new());
    for (god, entry) in RULES.gods.iter() {
        let mut scenario = spectre(10);
        scenario.arena.set_terrain(scenario.at('@'), entry.altar);
        let devout =
            Build { god: Some(god), piety: Some(200), level: 10, ..build("silent-spectre") };
        if let Err(Refusal::TurnedAway(reason)) = scenario.attempt(Command::Pray { force: false }) {
            assert_eq!(
                World::solo(RULES.clone(), 1.into(), &devout).err(),
                Some(BuildError::God(reason.clone()))
            );
            assert_eq!(scenario.view().totals().aut, 0);
            refusers.push(RULES.key(god));
            reasons.insert(reason.split_once(':').unwrap().1.to_owned());
            continue;
        }
        assert!(scenario.view().faith().is_some());
        let scenario = Scenario::with(ROOM, &devout);
        let view = scenario.view();
        assert!(view.abilities().all(|(power, _)| view.can_invoke(power)
            != Err(Refusal::Prevented("while you are silenced".into()))));
    }
    assert_eq!(
        (refusers, reasons.len()),
        (vec!["battle-magic", "curses", "lore", "necromancy"], 4)
    );
}

#[test]
fn it_uses_its_gods_abilities_soundlessly() {
    let mut scenario = Scenario::with(
        ROOM,
        &Build { god: Some(id("war")), piety: Some(200), level: 10, ..build("silent-spectre") },
    );
    let power =
        scenario.view().abilities().find(|ability| scenario.view().is_divine(ability.0)).unwrap().0;
    scenario.act(ability(RULES.key(power)));
    assert!(scenario.view().faith().unwrap().piety < 200 && scenario.view().statuses().count() > 0);
}

#[test]
fn it_evades_4_and_an_eighth_of_its_level_better_shrugs_off_sticky_flame_and_resists_acid() {
    let solid = rules_with("species.silent-spectre.unset = ['props.ev']");
    for level in [1, 7, 8, 27] {
        let plain =
            Scenario::under(solid.clone(), ROOM, &Build { level, ..build("silent-spectre") });
        assert_eq!(spectre(level).prop("ev") - plain.prop("ev"), 4 + i32::from(level) / 8);
    }
    let mut scenario = spectre(1);
    scenario.afflict("burning", 5);
    assert_eq!((scenario.doses("burning"), scenario.takes("acid")), (0, 50));
}

#[test]
fn it_is_undead() {
    let mut scenario = spectre(1);
    assert_eq!(
        ["poison", "cold", "negative", "torment", "holy"].map(|harm| scenario.takes(harm)),
        [0, 50, 0, 0, 150]
    );
    let fury = scenario.give("potion-of-fury");
    scenario.act(Command::use_item(fury));
    assert_eq!((scenario.doses("berserk"), scenario.view().meters().count()), (0, 0));
    let (_, dispel) = RULES
        .spells
        .iter()
        .find(|(_, spell)| spell.aka.iter().any(|aka| aka == "Dispel Undead"))
        .unwrap();
    let hurt = |mut scenario: Scenario| {
        scenario.suffer(&dispel.usage.effects);
        scenario.view().hp() < scenario.view().max_hp()
    };
    assert!(hurt(scenario) && !hurt(Scenario::new(ROOM)));
}

#[test]
fn stasis_does_nothing_to_it_and_cursed_items_never_stick() {
    let freedom = |species: &str| {
        let mut scenario = Scenario::with(ROOM, &build(species));
        let [amulet, ring, potion] = ["amulet-of-stasis", "ring+clinging", "potion-of-haste"]
            .map(|thing| scenario.give(thing));
        for command in [equip(amulet), equip(ring), Command::use_item(potion)] {
            scenario.act(command.forced());
        }
        scenario.afflict("stasis", 10);
        scenario.suffer(&[Effect::Blink]);
        (
            scenario.doses("haste") == 1,
            scenario.view().pos() != scenario.at('@'),
            scenario.attempt(Command::Unequip { item: ring }).is_ok(),
        )
    };
    assert_eq!(
        ["human", "silent-spectre"].map(freedom),
        [(false, false, false), (true, true, true)]
    );
}

#[test]
fn it_always_flies_with_no_other_bonus_and_takes_no_more_from_airstrike() {
    let mut scenario = Scenario::with("####### #@w&~.# #######", &build("silent-spectre"));
    assert_eq!([0; 4].map(|_| scenario.act(Command::step(Dir::E))), [Aut(10); 4]);
    assert_eq!(scenario.view().hp(), scenario.view().max_hp());
    let mut flyer = Scenario::new(ROOM);
    flyer.afflict("flight", 10);
    assert_eq!(
        [scenario.takes("wind"), flyer.takes("wind"), Scenario::new(ROOM).takes("wind")],
        [100, 150, 100]
    );
}

#[test]
fn it_cannot_mutate_or_rot_and_malmutation_drains_a_stat_or_a_skill_or_polymorphs_it() {
    let (scenario, mut fates) = (spectre(5), BTreeSet::new());
    for seed in 0..60 {
        let mut trial = scenario.trial(seed);
        for effect in ["mutation", "good-mutation", "rot"] {
            trial.suffer_named(effect);
        }
        assert_eq!(trial.view().statuses().count(), 0);
        trial.suffer_named("malmutation");
        assert_eq!(trial.view().lasting().count(), 0);
        let tag = trial.view().statuses().next().map(|status| RULES.key(RULES[status.id].tags[0]));
        assert_eq!(
            trial.count(|event| matches!(event, Event::SkillDrained { .. })),
            usize::from(tag.is_none())
        );
        fates.insert(tag);
    }
    assert_eq!(fates, BTreeSet::from([None, Some("form"), Some("stat-drain")]));
}

#[test]
fn it_wears_no_boots_and_its_bare_hands_do_nothing_slowly_after_asking() {
    let mut scenario = spectre(1);
    let boots = scenario.give("boots");
    assert_eq!(scenario.attempt(equip(boots)), Err(Refusal::Unfit));
    scenario.arena.grant(scenario.player, id("damage"), 5);
    scenario.act(Command::Unequip { item: scenario.view().wielded().unwrap().letter });
    let post = scenario.hunter("post", 'A');
    for command in [
        Command::step(Dir::E),
        Command::Run { dir: Dir::E },
        Command::Fight { force: false },
        Command::Attack { target: scenario.at('A'), force: false },
    ] {
        assert_eq!(scenario.attempt(command.clone()), Err(Refusal::Confirm(Risk::Harmless)));
        let slowest = RULES
            .items
            .iter()
            .filter_map(|(_, kind)| Some(kind.weapon.as_ref()?.delay))
            .max()
            .unwrap();
        assert_eq!(scenario.act(command.forced()), Aut(slowest.into()));
        assert_eq!(
            scenario.count(|event| matches!(
                event,
                Event::Hit { who: PerceivedActor::You, damage: 1.., .. }
            )),
            0
        );
    }
    assert_eq!(scenario.arena.facts(post).unwrap().hp, 30_000);
}

#[test]
fn three_backgrounds_are_recommended_six_allowed_and_no_other() {
    let those = |wanted: Suitability| {
        Vec::from_iter(
            RULES
                .backgrounds
                .ids()
                .filter(|&background| RULES.suitability(id("silent-spectre"), background) == wanted)
                .map(|background| RULES.key(background)),
        )
    };
    assert_eq!(those(Suitability::Recommended), ["abyssal-knight", "assassin", "gladiator"]);
    assert_eq!(
        those(Suitability::Allowed),
        ["artificer", "berserker", "chaos-knight", "fighter", "hunter", "wanderer"]
    );
    let wizard =
        World::solo(RULES.clone(), 1.into(), &Build::new(id("silent-spectre"), id("wizard")));
    assert!(wizard.err().unwrap().to_string().contains("can neither read nor cast"));
    for background in ["gladiator", "artificer"] {
        assert!(
            RULES[id::<tickdelve_rules::schema::Background>(background)]
                .recommended
                .contains(&id("silent-spectre"))
        );
    }
}

#[test]
fn as_a_wanderer_it_never_starts_with_a_book_or_a_scroll() {
    let literate = |species: &str| {
        let reads = |&seed: &u64| {
            let (world, player) =
                World::solo(RULES.clone(), seed.into(), &Build::new(id(species), id("wanderer")))
                    .unwrap();
            world
                .view(player)
                .inventory()
                .any(|held| ["book", "scroll"].contains(&RULES.key(held.item.class)))
        };
        (0..100).filter(reads).count()
    };
    assert!(literate("human") > 30);
    assert_eq!(literate("silent-spectre"), 0);
}

#[test]
fn scrolls_books_and_amulets_of_stasis_are_greyed_out_and_left_lying() {
    for (thing, useless) in [
        ("scroll-of-mapping", true),
        ("primer", true),
        ("amulet-of-stasis", true),
        ("potion-of-might", false),
        ("amulet", false),
    ] {
        let fate = |species: &str| {
            let mut scenario = Scenario::with(ROOM, &build(species));
            scenario.arena.add_item(scenario.at('A'), item(thing));
            let grey =
                scenario.view().is_useless(&scenario.view().pile(scenario.at('A')).next().unwrap());
            scenario.act(Command::step(Dir::E));
            (grey, scenario.view().pile(scenario.at('A')).count() == 1)
        };
        assert_eq!(fate("silent-spectre"), (useless, useless), "{thing}");
        assert_eq!(fate("human"), (false, thing == "primer"), "{thing}");
    }
}

#[test]
fn others_can_gain_flight_and_intangibility_by_mutation() {
    let gained = |prop: &str| {
        (0..200).any(|seed| {
            let mut human = Scenario::new(ROOM).trial(seed);
            human.suffer_named("mutation");
            human.prop(prop) > 0
        })
    };
    assert!(gained("flight") && gained("intangible"));
}
