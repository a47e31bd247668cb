//! Charge: its tiers, what drains it, and absorbing.

use tickdelve_rules::Aut;
use tickdelve_sim::{Awareness, Build, Command, Event, PerceivedActor, Refusal, Risk};
use tickdelve_worldgen::{Item, ItemAffix};

use crate::{ROOM, RULES, Scenario, ability, absorb, assert_near, build, id, item, mean};

const TIERS: [&str; 8] = [
    "discharged",
    "almost-empty",
    "very-low",
    "low",
    "charged",
    "high",
    "very-high",
    "overflowing",
];

fn in_tier(tier: &str, background: &str, level: u8) -> Build {
    let tiers = vec![(id("charge"), TIERS.iter().position(|&name| name == tier).unwrap())];
    Build { level, tiers, ..Build::new(id("construct"), id(background)) }
}

fn at(tier: &str) -> Scenario {
    let scenario = Scenario::with(ROOM, &in_tier(tier, "wizard", 10));
    assert_eq!(scenario.meter().1, tier);
    scenario
}

/// It has room for anything, and time takes nothing from it.
fn hungry() -> Scenario {
    let mut scenario = Scenario::with(ROOM, &in_tier("almost-empty", "gladiator", 27));
    scenario.arena.grant(scenario.player, id("appetite"), -100);
    scenario
}

/// The Charge that an item gives, the time of each action, and the names of what is left in the pack.
fn absorbed(thing: Item) -> (i32, Vec<u32>, Vec<String>) {
    let mut scenario = hungry();
    let (before, kit) = (scenario.meter().0, scenario.view().inventory().count());
    let letter = scenario.arena.give(scenario.player, thing, true).unwrap();
    let shown = scenario.view().absorption(&scenario.view().held(letter).unwrap().item).unwrap();
    let times = scenario.finish(absorb(letter).forced());
    let gained = scenario.meter().0 - before;
    assert_eq!((shown.points, shown.actions.into(), shown.uncertain), (gained, times.len(), false));
    (gained, times, scenario.view().inventory().skip(kit).map(|held| held.item.name()).collect())
}

fn charged(key: &str, charges: u16, capacity: u16) -> Item {
    Item { charges, capacity, ..item(key) }
}

fn cast(spell: &str) -> Command {
    Command::Cast { spell: spell.into(), target: None, force: true }
}

#[test]
fn maximum_mana_is_a_fifth_of_normal_for_each_step_of_the_tier() {
    let normal = at("charged").view().max_mana();
    assert_eq!(
        TIERS.map(|tier| at(tier).view().max_mana()),
        [0, 2, 3, 4, 5, 6, 7, 8].map(|n| normal * n / 5)
    );
    assert_eq!(
        TIERS.map(|tier| at(tier).view().meters().next().unwrap().2.quiet),
        TIERS.map(|tier| tier == "charged")
    );
}

#[test]
fn the_range_starts_at_14000_and_1_a_turn_and_both_grow_with_level() {
    let figures = |level: u8| {
        let mut scenario = Scenario::with(ROOM, &Build { level, ..build("construct") });
        scenario.set_meter(1_000_000);
        let full = scenario.meter().0;
        scenario.set_meter(full / 2);
        for _ in 0..10 {
            scenario.act(Command::Wait);
        }
        (full, (full / 2 - scenario.meter().0) / 10)
    };
    assert_eq!(figures(1), (14_000, 1));
    assert!(figures(27).0 > 24_000 && figures(27).1 == 5);
}

#[test]
fn gaining_levels_keeps_its_tier() {
    let rules = crate::rules_with("monster.post = { level = 20, hp = 1 }");
    for tier in TIERS {
        let mut scenario = Scenario::under(rules.clone(), ROOM, &in_tier(tier, "fighter", 1));
        scenario.spawn("post", 'A', Awareness::Asleep);
        for _ in 0..20 {
            if scenario.view().foes().next().is_some() {
                scenario.act(Command::Fight { force: true });
            }
        }
        assert!(scenario.view().level() > 3);
        assert_eq!(scenario.meter().1, tier);
    }
}

#[test]
fn spells_and_the_effort_of_abilities_drain_it() {
    let rules = crate::rules_with(
        "ability.heave = { name = 'heave', verb = 'heave', cost.effort = 250, use.effects = [{ heal = 1 }] }\nspecies.construct.abilities.heave = 1",
    );
    let mut scenario = Scenario::under(rules, ROOM, &in_tier("charged", "wizard", 9));
    scenario.hunter("post", 'B');
    scenario.act(Command::Memorise { spell: "needle-ray".into() });
    let cost = |command: Command| {
        let (mut doing, mut waiting) = (scenario.clone(), scenario.clone());
        doing.act(command);
        waiting.act(Command::Wait);
        waiting.meter().0 - doing.meter().0
    };
    assert!(cost(cast("needle-ray")) > 0);
    assert_eq!(cost(ability("heave")), 250);
}

#[test]
fn running_out_never_kills() {
    let mut scenario = at("discharged");
    for _ in 0..2000 {
        scenario.act(Command::Wait);
    }
    assert_eq!((scenario.meter().0, scenario.view().hp()), (0, scenario.view().max_hp()));
}

#[test]
fn each_higher_tier_casts_better_and_is_clumsier_and_louder() {
    let figures = TIERS.map(|tier| {
        let skills = vec![(id("conjurations"), 9), (id("stealth"), 10)];
        let scenario = Scenario::with(ROOM, &Build { skills, ..in_tier(tier, "wizard", 10) });
        let mastery = scenario.view().casting_stats(id("forge-blast"));
        (
            scenario.view().casting_stats(id("unmaking")).power,
            -mastery.failure,
            -scenario.prop("dex"),
            -scenario.prop("stealth"),
            scenario.prop("spell-success"),
        )
    });
    for pair in figures[1..].windows(2) {
        assert!(
            pair[0].0 < pair[1].0 && pair[0].1 <= pair[1].1 && pair[0].4 < pair[1].4,
            "{figures:?}"
        );
    }
    assert!(figures[1].1 < figures[7].1);
    assert!(
        figures.windows(2).all(|pair| pair[0].2 < pair[1].2 && pair[0].3 < pair[1].3),
        "{figures:?}"
    );
}

#[test]
fn regeneration_is_normal_from_charged_up_less_below_and_none_when_discharged() {
    let healed = TIERS.map(|tier| {
        let mut scenario = at(tier);
        scenario.set_hp(1);
        let regen = scenario.view().combat_stats().regen;
        for _ in 0..20 {
            scenario.act(Command::Wait);
        }
        (regen, scenario.view().hp() - 1)
    });
    assert_eq!(healed[0], (0, 0));
    assert!(healed[..5].is_sorted_by(|low, high| low.1 < high.1), "{healed:?}");
    let mut human =
        Scenario::with(ROOM, &Build { level: 10, ..Build::new(id("human"), id("wizard")) });
    let sturdier = at("charged").view().max_hp() - human.view().max_hp();
    human.arena.grant(human.player, tickdelve_rules::prop::MAX_HP, sturdier);
    assert!(healed[4..].iter().all(|tier| tier.0 == human.view().combat_stats().regen));
    let mut empty = at("discharged");
    empty.set_hp(1);
    assert_eq!(
        empty.attempt(Command::Rest),
        Err(Refusal::CannotHeal("while you are discharged".into()))
    );
}

#[test]
fn overflowing_it_has_no_stealth_is_easier_to_hit_and_miscasts_on_itself_or_a_monster_nearby() {
    let mut scenario = Scenario::with(
        ROOM,
        &Build { skills: vec![(id("stealth"), 27)], ..in_tier("overflowing", "wizard", 10) },
    );
    assert_eq!(scenario.prop("stealth"), 0);
    assert!(scenario.prop("ev") < at("very-high").prop("ev"));
    scenario.hunter("post", 'B');
    let (mut own, mut other) = (0, 0);
    for seed in 0..2500 {
        let mut trial = scenario.trial(seed);
        trial.act(Command::Wait);
        let touched = |you: bool| {
            trial.count(|event| matches!(event, Event::Hurt { who, .. } | Event::Status { who, .. } if (*who == PerceivedActor::You) == you)).min(1)
        };
        (own, other) = (own + touched(true), other + touched(false));
    }
    assert!((3..30).contains(&own) && (3..30).contains(&other), "{own} and {other}");
}

#[test]
fn discharged_it_cannot_cast_and_is_a_better_and_quieter_fighter() {
    let (mut empty, full) = (at("discharged"), at("charged"));
    empty.hunter("post", 'B');
    assert_eq!(
        empty.attempt(cast("mote")),
        Err(Refusal::Prevented("while you are discharged".into()))
    );
    let [low, normal] =
        [&empty, &full].map(|scenario| scenario.view().combat_stats().strike.unwrap());
    assert!(low.accuracy > normal.accuracy && low.damage > normal.damage);
    let dexterity = empty.prop("dex") - full.prop("dex");
    assert!(dexterity > 0);
    assert_eq!(empty.prop("stealth") - full.prop("stealth") - 3 * dexterity, 50);
}

/// Over many trials of one use: how many charges went into Charge each time that any did.
fn siphoned(scenario: &Scenario, command: &Command, worth: i32) -> Vec<u16> {
    let taken = |seed| {
        let mut trial = scenario.trial(seed);
        trial.arena.grant(trial.player, id("appetite"), -100);
        let (before, held) = (
            trial.meter().0,
            trial.view().inventory().filter_map(|held| held.item.charges).sum::<u16>(),
        );
        trial.act(command.clone());
        let charges = trial.view().events().iter().find_map(|event| {
            if let Event::Siphoned { charges, .. } = event { Some(*charges) } else { None }
        })?;
        let left: u16 = trial.view().inventory().filter_map(|held| held.item.charges).sum();
        assert_eq!(trial.meter().0 - before, worth * i32::from(charges));
        assert!(held == left || held - left == charges);
        assert_eq!(
            trial.count(|event| matches!(event, Event::Flash { .. } | Event::Dealt { .. })),
            0
        );
        Some(charges)
    };
    (0..100).filter_map(taken).collect()
}

fn evoking(tier: &str, device: Item, worth: i32) -> Vec<u16> {
    let mut scenario = at(tier);
    scenario.hunter("post", 'B');
    let letter = scenario.arena.give(scenario.player, device, true).unwrap();
    siphoned(&scenario, &Command::use_item(letter).forced(), worth)
}

#[test]
fn discharged_it_may_drain_a_random_number_of_charges_from_what_it_evokes() {
    let mut wand = evoking("discharged", charged("wand-of-flame", 6, 0), 500);
    assert!((10..50).contains(&wand.len()));
    wand.sort_unstable();
    wand.dedup();
    assert!(wand.len() > 3 && wand.iter().all(|charges| (1..=6).contains(charges)));
    for device in ["rod-of-striking", "lamp-of-fire"] {
        assert!(!evoking("discharged", item(device), 500).is_empty());
    }
    assert!(evoking("almost-empty", charged("wand-of-flame", 6, 0), 500).is_empty());
}

#[test]
fn below_charged_it_may_eat_a_card_and_from_almost_empty_down_always_does_sometimes_several() {
    let eaten = TIERS.map(|tier| evoking(tier, charged("deck-of-war", 6, 0), 300));
    assert!(
        eaten[..2]
            .iter()
            .all(|cards| cards.len() == 100 && cards.contains(&1) && cards.contains(&3))
    );
    assert!(eaten[2..4].iter().all(|cards| (5..95).contains(&cards.len())));
    assert!(eaten[4..].iter().all(Vec::is_empty));
}

#[test]
fn it_eats_the_cards_that_a_god_draws_for_it_too() {
    let faithful = |tier: &str| {
        Scenario::with(
            ROOM,
            &Build { god: Some(id("cards")), piety: Some(200), ..in_tier(tier, "gladiator", 10) },
        )
    };
    let draws: Vec<_> = faithful("low")
        .view()
        .abilities()
        .map(|ability| ability.0)
        .filter(|&ability| RULES[ability].counts_as == Some(id("deck")))
        .collect();
    assert!(draws.len() >= 2);
    for draw in draws {
        let eaten = ["almost-empty", "charged"].map(|tier| {
            let mut scenario = faithful(tier);
            scenario.hunter("post", 'B');
            let on = scenario.arena.give(scenario.player, charged("deck-of-war", 6, 0), true);
            siphoned(
                &scenario,
                &Command::Ability { id: RULES.key(draw).into(), target: None, on, force: true },
                300,
            )
            .len()
        });
        assert_eq!(eaten, [100, 0], "{}", RULES[draw].name);
    }
}

#[test]
fn a_plain_dagger_enchanted_to_3_and_3_stores_600() {
    let mut scenario = hungry();
    let dagger = scenario.give("dagger");
    for _ in 0..3 {
        let scroll = scenario.give("scroll-of-enchant-weapon");
        scenario.act(Command::Use { item: scroll, target: None, on: Some(dagger), force: false });
    }
    let before = scenario.meter().0;
    scenario.finish(absorb(dagger));
    assert_eq!(
        (scenario.meter().0 - before, scenario.view().held(dagger).unwrap().item.name()),
        (600, "a dagger".into())
    );
}

#[test]
fn each_magical_plus_gives_100_and_mundane_affixes_and_their_plusses_stay() {
    let (gained, _, left) = absorbed(item("dagger+sharp+enchanted=2"));
    assert_eq!((gained, left), (400, vec![absorbed_name("dagger+sharp")]));
    assert_eq!(absorbed(item("robe+enchanted=3")).0, 300);
}

fn absorbed_name(spec: &str) -> String {
    let mut scenario = hungry();
    let letter = scenario.give(spec);
    scenario.view().held(letter).unwrap().item.name()
}

#[test]
fn minuses_give_nothing_and_take_nothing() {
    let rules = crate::rules_with(
        "affix.wild = { name = 'wild', group = 'combat', accuracy = -9, on.weapon.weight = 1 }",
    );
    let mut scenario = Scenario::under(rules, ROOM, &in_tier("low", "gladiator", 27));
    let letter = scenario.give("dagger+enchanted=2+wild");
    scenario.finish(absorb(letter));
    assert_eq!(scenario.count(|event| matches!(event, Event::Absorbed { points: 2700, .. })), 1);
}

#[test]
fn other_magic_gives_2500_once_and_a_curse_gives_nothing() {
    assert_eq!(absorbed(item("dagger+flame")).0, 2500);
    let (gained, _, left) = absorbed(item("dagger+flame+slay-orc+enchanted=1"));
    assert_eq!((gained, left), (2700, vec!["a dagger".to_owned()]));
    assert_eq!(absorbed(item("dagger+clinging+enchanted=1")).0, 200);
    let mut scenario = hungry();
    let letter = scenario.give("dagger+sharp+clinging");
    assert!(matches!(scenario.attempt(absorb(letter)), Err(Refusal::NothingToAbsorb(_))));
}

#[test]
fn an_artifact_gives_its_plusses_and_2500_for_each_helpful_property_in_one_turn() {
    let rules = crate::rules_with(
        "artifact.prize = { name = 'Prize', description = 'Made to order.', base = 'dagger', found.weight = 1, affixes = { sharp = 1, enchanted = 4, flame = 1, slay-orc = 1, frailty = 1 } }",
    );
    let mut scenario = Scenario::under(rules, ROOM, &in_tier("low", "gladiator", 27));
    let letter = scenario.give("prize");
    assert!(matches!(scenario.attempt(absorb(letter)), Err(Refusal::Confirm(Risk::Absorb(_)))));
    assert_eq!(scenario.finish(absorb(letter).forced()), [10]);
    assert_eq!(scenario.count(|event| matches!(event, Event::Absorbed { points: 5800, .. })), 1);
    assert_eq!(scenario.view().held(letter).unwrap().item.name(), "a dagger");
}

#[test]
fn a_scroll_gives_1000_and_leaves_blank_paper_and_a_potion_leaves_nothing() {
    assert_eq!(
        absorbed(item("scroll-of-mapping")),
        (1000, vec![10; 3], vec!["a sheet of blank paper".into()])
    );
    assert_eq!(absorbed(item("potion-of-might")), (1000, vec![10; 3], Vec::new()));
    assert_eq!(absorbed(Item { count: 3, ..item("potion-of-might") }).2, ["2 potions of might"]);
    for barren in [
        "potion-of-water",
        "potion-of-blood",
        "potion-of-porridge",
        "potion-of-bad-dreams",
        "blank-paper",
        "bread",
    ] {
        let mut scenario = hungry();
        let letter = scenario.give(barren);
        assert!(
            matches!(scenario.attempt(absorb(letter)), Err(Refusal::NothingToAbsorb(_))),
            "{barren}"
        );
        assert!(scenario.view().is_useless(&scenario.view().held(letter).unwrap().item));
    }
}

#[test]
fn a_wand_gives_500_a_charge_a_deck_300_a_card_and_a_rod_1000_for_each_that_it_can_hold() {
    assert_eq!(absorbed(charged("wand-of-flame", 7, 0)), (3500, vec![10; 3], Vec::new()));
    assert_eq!(absorbed(charged("deck-of-war", 5, 0)), (1500, vec![10; 3], Vec::new()));
    assert_eq!(absorbed(charged("rod-of-mending", 0, 3)), (3000, vec![10], Vec::new()));
}

#[test]
fn it_absorbs_from_underfoot_and_asks_first_for_several() {
    let mut scenario = hungry();
    let here = scenario.at('@');
    for thing in ["wand-of-frost", "club", "scroll-of-mapping"] {
        scenario
            .arena
            .add_item(here, charged(thing, if thing.starts_with('w') { 2 } else { 0 }, 0));
    }
    let (carried, before) = (scenario.give("potion-of-might"), scenario.meter().0);
    let all = Command::Absorb { items: vec![carried], floor: vec![0, 2], force: false };
    assert_eq!(
        scenario.attempt(all.clone()),
        Err(Refusal::Confirm(Risk::Absorb("3 items".into())))
    );
    assert_eq!(scenario.finish(all.forced()).len(), 9);
    assert_eq!(scenario.meter().0 - before, 3000);
    assert_eq!(
        Vec::from_iter(scenario.view().pile(here).map(|item| item.name())),
        ["a club", "a sheet of blank paper"]
    );
}

#[test]
fn what_it_is_shown_gives_nothing_away_about_the_unknown() {
    let shown = |thing: Item| {
        let mut scenario = hungry();
        let letter = scenario.arena.give(scenario.player, thing, false).unwrap();
        (
            scenario.view().absorption(&scenario.view().held(letter).unwrap().item),
            scenario.view().check(&absorb(letter)),
        )
    };
    let hiding = |affix: &str| {
        let mut dagger = item("dagger+enchanted=1");
        dagger.attach(&RULES, ItemAffix::new(id(affix), 1));
        dagger
    };
    assert_eq!(shown(item("potion-of-water")), shown(item("potion-of-haste")));
    assert_eq!(shown(hiding("flame")), shown(hiding("frailty")));
    let known = shown(hiding("flame")).0.unwrap();
    assert_eq!((known.points, known.uncertain), (200, true));
}

#[test]
fn absorbing_can_be_interrupted_and_then_nothing_is_lost() {
    let mut scenario = hungry();
    let (letter, before) = (scenario.give("potion-of-might"), scenario.meter().0);
    scenario.hunter("follower", 'A');
    assert_eq!(scenario.finish(absorb(letter)), [10]);
    assert!(scenario.view().held(letter).is_some() && scenario.meter().0 == before);
}

#[test]
fn a_cursed_item_may_make_it_unstable_which_stops_absorbing_and_lets_magic_stray() {
    let mut scenario = hungry();
    let (cursed, potion) =
        (scenario.give("dagger+flame+frailty"), scenario.give("potion-of-might"));
    let unstable = mean(|seed| {
        let mut trial = scenario.trial(seed);
        trial.finish(absorb(cursed));
        trial.doses("instability").into()
    });
    assert_near(unstable, 0.5, 0.05);
    scenario.toughen();
    scenario.afflict("instability", 300);
    assert_eq!(
        scenario.attempt(absorb(potion)),
        Err(Refusal::Prevented("while you are unstable".into()))
    );
    let mut strays = 0;
    for _ in 0..300 {
        scenario.act(Command::Wait);
        strays +=
            scenario.count(|event| matches!(event, Event::Hurt { who: PerceivedActor::You, .. }));
    }
    scenario.arena.pass(Aut::TURN);
    assert!(strays > 0 && scenario.view().check(&absorb(potion)).is_ok());
}

#[test]
fn others_cannot_absorb() {
    let mut scenario = Scenario::new(ROOM);
    let letter = scenario.give("potion-of-might");
    assert_eq!(scenario.attempt(absorb(letter)), Err(Refusal::CannotAbsorb));
}
