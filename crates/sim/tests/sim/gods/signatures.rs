//! What sets each god apart.

use std::collections::BTreeSet;

use tickdelve_rules::schema::Effect;
use tickdelve_rules::{Aut, prop};
use tickdelve_sim::{Awareness, Build, Command, Event, Refusal, Risk, World};
use tickdelve_worldgen::Dir;

use super::{RULES, ability, devotee, layman, room, rules_under, worshipper};
use crate::{ROOM, Scenario, assert_near};

/// A second room, out of sight of the first but within earshot.
const NEXT_DOOR: &str = "
    ########
    #@A....#
    ######.#
    #..B...#
    ########";

fn tally(events: &[Event], test: impl Fn(&Event) -> bool) -> usize {
    events.iter().filter(|event| test(event)).count()
}

#[test]
fn slowness_lengthens_a_step_to_20_aut_and_so_doubles_the_healing_in_one() {
    let step = |piety| worshipper("slowness", piety).act(Command::step(Dir::E)).0;
    assert_eq!([15, 75, 120, 160, 200].map(step), [11, 15, 17, 20, 20]);
    let healed = |build: Build| {
        let mut scenario = room(&build);
        scenario.arena.grant(scenario.player, prop::MAX_HP, 200);
        scenario.set_hp(1);
        for dir in [Dir::E, Dir::W].repeat(20) {
            scenario.act(Command::step(dir));
        }
        f64::from(scenario.view().hp() - 1)
    };
    let godless = Build { level: 10, ..layman("human", "fighter") };
    assert_near(healed(devotee("human", "slowness", 200)), 2.0 * healed(godless), 2.0);
}

#[test]
fn slowness_raises_stats_harms_only_the_faster_and_forbids_haste() {
    let (novice, mut saint) = (worshipper("slowness", 1), worshipper("slowness", 150));
    for stat in [prop::STR, prop::INT, prop::DEX] {
        assert_eq!(saint.view().props().get(stat), novice.view().props().get(stat) + 15);
    }
    let (swift, slow) = (saint.hunter("swift-post", 'A'), saint.hunter("slow-post", 'B'));
    saint.act(ability("slowness-arrears", None));
    assert!(saint.wounds_of(swift) > 50 && saint.wounds_of(slow) == 0);
    let quaff = Command::use_item(saint.give("potion-of-haste"));
    assert!(matches!(saint.refused(quaff.clone()), Refusal::Confirm(Risk::Sin { .. })));
    let before = saint.piety();
    saint.act(quaff.forced());
    assert_eq!(saint.piety(), before - 25);
}

#[test]
fn rage_sends_the_living_berserk_and_gives_the_spectre_a_cold_fury() {
    for (species, status) in [("troll", "berserk"), ("silent-spectre", "cold-fury")] {
        let mut scenario = room(&layman(species, "berserker"));
        let damage = |scenario: &Scenario| scenario.view().props().get(prop::MELEE_PERCENT);
        let before = damage(&scenario);
        scenario.act(ability("rage-see-red", None));
        assert!(scenario.is_under(status) && damage(&scenario) > before, "{species}");
    }
}

#[test]
fn spectre_scorned_halves_the_healing_of_rage_for_the_spectre_alone() {
    let healed = |species, variants: &[&str]| {
        let mut scenario =
            Scenario::under(rules_under(variants), ROOM, &devotee(species, "rage", 60));
        scenario.arena.grant(scenario.player, prop::REGEN, -100);
        scenario.arena.grant(scenario.player, prop::MAX_HP, 100);
        scenario.set_hp(1);
        scenario.act(ability("rage-thick-blood", None));
        scenario.idle(40);
        scenario.view().hp() - 1
    };
    let (whole, scorned) =
        (healed("silent-spectre", &[]), healed("silent-spectre", &["spectre-scorned"]));
    assert!(scorned > 0 && scorned * 2 <= whole, "{scorned} of {whole}");
    assert_eq!(healed("human", &["spectre-scorned"]), healed("human", &[]));
}

#[test]
fn gifts_come_with_a_rank_and_go_on_coming() {
    for (god, piety) in [("rage", 119), ("war", 119), ("lore", 74)] {
        let mut scenario = worshipper(god, piety);
        let (mut first, mut gifts) = (None, 0);
        for _ in 0..600 {
            gifts += tally(&scenario.slay("straw"), |event| matches!(event, Event::Gift { .. }));
            first = first.or(Some(scenario.piety()).filter(|_| gifts > 0));
        }
        assert_eq!(first, Some(i32::from(piety) + 1), "{god}");
        assert!((2..30).contains(&gifts), "{god}: {gifts}");
    }
}

#[test]
fn a_servant_keeps_up_with_its_caller() {
    let harm_done = |level, piety| {
        let mut scenario = room(&Build { level, ..devotee("human", "rage", piety) });
        let post = scenario.hunter("post", 'B');
        scenario.act(ability("rage-kin", None));
        let health = scenario.view().creatures().find(|ally| !ally.is_foe()).unwrap().max_hp();
        scenario.idle(20);
        (health, scenario.wounds_of(post))
    };
    let (early, late) = (harm_done(8, 110), harm_done(27, 200));
    assert!(early.1 > 0 && late.0 > 400 && late.1 > 5 * early.1, "{early:?} {late:?}");
}

#[test]
fn war_lends_five_levels_of_skill_and_quickens_attacks_but_not_steps() {
    let mut scenario = worshipper("war", 160);
    scenario.hunter("post", 'A');
    let fighting = RULES.find("fighting").unwrap();
    let attack = Command::Attack { target: scenario.at('A'), force: true };
    let (skill, usual) = (scenario.view().skill(fighting), scenario.act(attack.clone()));
    scenario.act(ability("war-double-time", None));
    assert_near(scenario.act(attack).0.into(), f64::from(usual.0) * 0.6, 1.5);
    assert_eq!(scenario.act(Command::step(Dir::W)), Aut(10));
    scenario.act(ability("war-veteran", None));
    assert_eq!(scenario.view().skill(fighting), skill + 5);
}

#[test]
fn destruction_takes_health_for_its_blasts_and_gives_it_back_for_kills() {
    let mut scenario = worshipper("destruction", 40);
    scenario.arena.grant(scenario.player, prop::REGEN, -100);
    scenario.hunter("post", 'B');
    let full = scenario.view().max_hp();
    scenario.act(ability("destruction-spit", None));
    assert_eq!((scenario.view().hp(), scenario.piety()), (full - (full + 19) / 20, 40));
    scenario.set_hp(1);
    assert!(matches!(
        scenario.refused(ability("destruction-spit", None)),
        Refusal::Costs(_, "health")
    ));
    for _ in 0..10 {
        scenario.slay("straw");
    }
    assert!(scenario.view().hp() > 30);
}

#[test]
fn the_storm_harms_only_foes_and_silence_takes_away_its_noise() {
    for (species, loud) in [("human", true), ("silent-spectre", false)] {
        let mut scenario =
            Scenario::under(RULES.clone(), NEXT_DOOR, &devotee(species, "storms", 160));
        let sleeper = scenario.spawn("post", 'B', Awareness::Asleep);
        scenario.idle(20);
        let woke = scenario.arena.facts(sleeper).unwrap().awareness != Awareness::Asleep;
        assert_eq!(woke, loud, "{species}");
        let near = scenario.hunter("post", 'A');
        let mut shocks = 0;
        for _ in 0..30 {
            scenario.act(Command::Fight { force: true });
            shocks += scenario.count(|event| matches!(event, Event::Hurt { .. }));
        }
        assert!(shocks > 0 && scenario.wounds_of(near) > 0, "{species}");
        assert_eq!(scenario.view().hp(), scenario.view().max_hp());
    }
}

#[test]
fn lore_shelters_a_caster_from_miscasts() {
    let miscast_damage = |piety| {
        let background = layman("human", "wizard").background;
        let mut scenario = room(&Build { background, ..devotee("human", "lore", piety) });
        scenario.arena.grant(scenario.player, prop::SPELL_SUCCESS, -50);
        scenario.hunter("post", 'B');
        let hurt = (0..50).map(|seed| {
            let mut trial = scenario.trial(seed);
            trial.act(Command::Cast { spell: "mote".into(), target: None, force: true });
            trial.view().max_hp() - trial.view().hp()
        });
        hurt.sum::<i32>()
    };
    let (novice, master) = (miscast_damage(1), miscast_damage(200));
    assert!(master * 3 < novice, "{master} against {novice}");
}

#[test]
fn battle_magic_gives_mana_for_kills_and_ever_greater_spells() {
    let mut scenario = worshipper("battle-magic", 15);
    scenario.arena.grant(scenario.player, prop::MANA_REGEN, -100);
    scenario.arena.grant(scenario.player, prop::MAX_MP, 50);
    let before = scenario.view().mana();
    scenario.slay("straw");
    assert!(scenario.view().mana() > before);
    let mut levels = Vec::new();
    for _ in 0..300 {
        for event in scenario.slay("straw") {
            if let Event::Revealed { spell } = event {
                assert!(scenario.view().unlearned_spells().contains(&spell));
                levels.push(RULES[spell].level);
            }
        }
    }
    assert!(levels.len() >= 8 && levels.is_sorted_by(|low, high| low < high), "{levels:?}");
    assert_eq!(levels.last(), Some(&9));
}

#[test]
fn necromancy_raises_only_the_living_and_shelters_from_its_own_torment() {
    let scenario = worshipper("necromancy", 200);
    let risen = |victim| {
        let rises = |&seed: &u64| {
            tally(&scenario.trial(seed).slay(victim), |event| {
                matches!(event, Event::Summoned { .. })
            }) > 0
        };
        (0..300).filter(rises).count() as f64
    };
    assert_near(risen("straw"), 100.0, 25.0);
    assert_near(risen("dead-straw"), 0.0, 0.0);
    let mut keener = scenario.clone();
    let post = keener.hunter("post", 'B');
    keener.act(ability("necromancy-keening", None));
    assert_eq!(keener.wounds_of(post), 15_000);
    assert!(keener.view().hp() * 8 > keener.view().max_hp() * 7);
}

#[test]
fn bound_gear_gives_skill_and_senses_foes_through_walls_until_it_is_loosed() {
    let mut scenario = Scenario::under(RULES.clone(), NEXT_DOOR, &devotee("human", "curses", 180));
    scenario.spawn("post", 'B', Awareness::Asleep);
    let fighting = RULES.find("fighting").unwrap();
    let gains =
        |scenario: &Scenario| (scenario.view().skill(fighting), scenario.view().sensed().count());
    let (skill, sensed) = gains(&scenario);
    assert_eq!(sensed, 0);
    let worn: Vec<char> = scenario
        .view()
        .inventory()
        .filter(|held| held.slot.is_some())
        .map(|held| held.letter)
        .collect();
    for &letter in &worn {
        scenario.act(ability("curses-bind", Some(letter)));
    }
    assert_eq!((worn.len(), gains(&scenario)), (3, (skill + 2, 1)));
    scenario.refused(Command::Unequip { item: worn[0] });
    scenario.act(ability("curses-loose", None));
    assert_eq!(gains(&scenario), (skill, 0));
    scenario.act(Command::Unequip { item: worn[0] });
}

#[test]
fn cutting_a_deck_offers_two_cards_of_which_one_is_played() {
    let mut scenario = worshipper("cards", 40);
    let deck = scenario.give("deck-of-escape");
    let left = |scenario: &Scenario| scenario.view().held(deck).unwrap().item.charges.unwrap();
    let hand = |scenario: &Scenario| -> Vec<_> {
        let view = scenario.view();
        view.abilities().map(|(id, _)| id).filter(|&id| view.is_card(id)).collect()
    };
    let before = left(&scenario);
    scenario.act(ability("cards-cut", Some(deck)));
    let cards = hand(&scenario);
    assert_eq!((cards.len(), left(&scenario)), (2, before - 1));
    scenario.act(ability(RULES.key(cards[1]), None));
    assert_eq!(hand(&scenario), []);
}

#[test]
fn an_empty_construct_eats_the_cards_of_its_god() {
    for (id, needs_deck) in [
        ("cards-cut", true),
        ("cards-stack", true),
        ("cards-house-card", false),
        ("cards-sleeve", false),
    ] {
        let mut scenario = room(&devotee("construct", "cards", 200));
        let deck = scenario.give("deck-of-escape");
        let post = scenario.hunter("post", 'B');
        scenario.arena.set_meter(scenario.player, RULES.find("charge").unwrap(), 0);
        scenario.act(ability(id, needs_deck.then_some(deck)));
        assert_eq!(scenario.count(|event| matches!(event, Event::Siphoned { .. })), 1, "{id}");
        assert_eq!(scenario.count(|event| matches!(event, Event::Dealt { .. })), 0, "{id}");
        assert_eq!(scenario.wounds_of(post), 0, "{id}");
    }
}

#[test]
fn slimes_befriend_a_worshipper_of_slime_who_must_not_kill_them() {
    let mut scenario = worshipper("slime", 20);
    scenario.slay("slimy-straw");
    assert_eq!(scenario.piety(), 17);
    scenario.hunter("amber-jelly", 'B');
    scenario.idle(3);
    assert_eq!((scenario.view().creatures().count(), scenario.view().foes().count()), (1, 0));
}

#[test]
fn slime_keeps_changing_even_a_body_that_cannot_mutate() {
    for (species, mutates) in [("human", true), ("silent-spectre", false)] {
        let mut scenario = room(&devotee(species, "slime", 60));
        let tagged = |scenario: &Scenario, tag: &str| -> Vec<&str> {
            let (tag, own) =
                (RULES.find(tag).unwrap(), scenario.view().lasting().map(|status| status.id));
            own.filter(|&id| RULES[id].tags.contains(&tag)).map(|id| RULES.key(id)).collect()
        };
        let (mut shapes, mut mutated) = (BTreeSet::new(), false);
        for _ in 0..500 {
            scenario.slay("straw");
            let shape = tagged(&scenario, "slime-shape");
            assert_eq!(shape.len(), 1);
            shapes.extend(shape);
            mutated |= !tagged(&scenario, "mutation").is_empty();
        }
        assert!(shapes.len() >= 3 && mutated == mutates, "{species}: {shapes:?}");
    }
}

#[test]
fn the_mood_of_chaos_swings_by_itself_and_decides_its_whims() {
    let mut idler = room(&devotee("mummy", "chaos", 100));
    let moods: Vec<i32> = (0..100)
        .map(|_| {
            idler.idle(200);
            assert_eq!(idler.view().hp(), idler.view().max_hp());
            idler.piety()
        })
        .collect();
    assert!(
        moods.iter().any(|&mood| mood < 70) && moods.iter().any(|&mood| mood > 130),
        "{moods:?}"
    );

    let whims = |piety, effect: &str| {
        let scenario = worshipper("chaos", piety);
        let [Effect::Draw(sort)] = scenario.view().resolve(RULES.find(effect).unwrap()) else {
            panic!("{effect} is not a draw")
        };
        let drawn = |event: &Event| matches!(event, Event::Ability { ability, .. } if sort.contains(ability));
        (0..600).map(|seed| tally(&scenario.trial(seed).slay("straw"), drawn)).sum::<usize>()
    };
    assert!(whims(180, "kind-whim") > 3 * whims(180, "cruel-whim"));
    assert!(whims(10, "cruel-whim") > 2 * whims(10, "kind-whim"));
}

#[test]
fn exile_banishes_a_foe_and_goes_to_the_nether_and_back() {
    let mut scenario = worshipper("exile", 160);
    let post = scenario.hunter("post", 'B');
    while scenario.arena.facts(post).is_some() {
        scenario.act(ability("exile-evict", None));
    }
    let whereabouts = |scenario: &Scenario| (scenario.view().place(), scenario.view().pos());
    let home = whereabouts(&scenario);
    scenario.act(ability("exile-step-outside", None));
    assert_eq!(RULES.key(scenario.view().place().branch), "nether");
    scenario.act(ability("exile-homeward", None));
    assert_eq!(whereabouts(&scenario), home);
}

#[test]
fn the_golem_grows_with_evocations_and_with_what_it_is_fed() {
    let mut scenario = worshipper("forge", 100);
    let health = scenario.golem().unwrap().max_hp();
    let skills = vec![(RULES.find("evocations").unwrap(), 15)];
    let adept = room(&Build { skills, ..devotee("human", "forge", 100) });
    assert!(adept.golem().unwrap().max_hp() > health * 3 / 2);

    for meal in ["longsword+enchanted=5", "ring+resist-fire", "wand-of-flame"] {
        let letter = scenario.give(meal);
        scenario.act(ability("forge-feed", Some(letter)));
        assert!(scenario.view().held(letter).is_none());
    }
    let golem = scenario.golem().unwrap();
    assert!(golem.max_hp() > health && golem.props().has(RULES.find("r-fire").unwrap()));
    assert_eq!(scenario.view().companion_growth().1, ["wand of flame"]);
}

#[test]
fn the_golem_heals_only_for_piety_and_gold_and_forged_anew_is_as_it_was() {
    let mut scenario = worshipper("forge", 110);
    scenario.find_gold();
    let meal = scenario.give("longsword+enchanted=5");
    scenario.act(ability("forge-feed", Some(meal)));
    let golem = scenario.golem().unwrap().id();
    scenario.arena.set_hp(golem, 1);
    scenario.idle(200);
    assert_eq!(scenario.golem().unwrap().hp(), 1);
    scenario.act(ability("forge-mend", None));
    let whole = scenario.golem().unwrap().max_hp();
    assert!(scenario.golem().unwrap().hp() > whole / 2);
    assert_eq!((scenario.piety(), scenario.view().gold()), (108, 485));
    scenario.arena.apply(golem, &[Effect::Perish]);
    scenario.act(ability("forge-anew", None));
    assert_eq!((scenario.piety(), scenario.view().gold()), (98, 435));
    assert_eq!(scenario.golem().unwrap().hp(), whole);
}

#[test]
fn a_foe_that_the_golem_could_push_with_an_eaten_wand_is_counted_in_the_forecast() {
    let worst = |wand: &str| {
        let mut scenario = Scenario::under(
            RULES.clone(),
            "######### #.@....A# #########",
            &devotee("human", "forge", 100),
        );
        let meal = scenario.give(wand);
        scenario.act(ability("forge-feed", Some(meal)));
        let foe = scenario.hunter("kobold", 'A');
        scenario.arena.set_energy(foe, tickdelve_rules::Energy(5));
        scenario.view().forecast(&Command::Wait).unwrap().worst
    };
    assert_eq!(worst("wand-of-flame"), 0);
    assert!(worst("wand-of-force") > 0);
}

#[test]
fn the_golem_follows_by_stairs_and_through_a_save_and_goes_with_its_god() {
    let mut scenario =
        Scenario::under(RULES.clone(), "####### #@...># #######", &devotee("human", "forge", 100));
    let meal = scenario.give("wand-of-flame");
    scenario.act(ability("forge-feed", Some(meal)));
    scenario.arena.set_hp(scenario.golem().unwrap().id(), 30);
    let above = scenario.view().place();
    scenario.finish(Command::Descend);
    assert_ne!(scenario.view().place(), above);
    let state = |scenario: &Scenario| {
        scenario.golem().map(|golem| (golem.hp(), golem.max_hp(), golem.pos()))
    };
    let before = state(&scenario).unwrap();
    assert!(before.0 <= 30);

    let mut bytes = Vec::new();
    ciborium::into_writer(scenario.arena.world.state(), &mut bytes).unwrap();
    let mut restored = scenario.clone();
    restored.arena.world =
        World::restore(RULES.clone(), ciborium::from_reader(&bytes[..]).unwrap()).unwrap();
    assert_eq!(state(&restored), Some(before));
    scenario.idle(10);
    restored.idle(10);
    assert_eq!(restored.arena.world.hash(), scenario.arena.world.hash());
    restored.act(Command::Renounce { force: true });
    assert_eq!(state(&restored), None);
}
