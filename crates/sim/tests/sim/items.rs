use std::collections::BTreeSet;

use tickdelve_rules::effect::Impact;
use tickdelve_rules::schema::{Effect, GearDamage};
use tickdelve_rules::{Aut, Rng, prop};
use tickdelve_sim::{Build, Command, DamageSource, Event, Outcome, Refusal, Risk};
use tickdelve_worldgen::{DungeonPlan, Item};

use crate::{ROOM, RULES, Scenario, build, id, item};

fn name(scenario: &Scenario, letter: char) -> String {
    scenario.view().held(letter).unwrap().item.name()
}

#[test]
fn appearances_differ_between_kinds_and_between_games() {
    let looks = |seed: u64| {
        let plan = DungeonPlan::new(&RULES, seed.into());
        RULES
            .items
            .ids()
            .filter_map(|kind| plan.appearance(kind).map(str::to_owned))
            .collect::<Vec<_>>()
    };
    assert_eq!(looks(1).iter().collect::<BTreeSet<_>>().len(), looks(1).len());
    assert_ne!(looks(1), looks(2));
}

#[test]
fn using_an_item_identifies_its_kind() {
    let mut scenario = Scenario::new(ROOM);
    let potion = scenario
        .arena
        .give(scenario.player, Item { count: 2, ..item("potion-of-haste") }, false)
        .unwrap();
    assert!(
        !name(&scenario, potion).contains("haste")
            && scenario.view().held(potion).unwrap().item.kind.is_none()
    );
    scenario.act(Command::use_item(potion));
    assert_eq!(name(&scenario, potion), "a potion of haste");
    assert_eq!(scenario.view().props().get(prop::SPEED), 5);
}

#[test]
fn an_unknown_scroll_that_needs_an_item_takes_one_reading() {
    let mut start = Scenario::new(ROOM);
    let scroll = start.arena.give(start.player, item("scroll-of-identify"), false).unwrap();
    let wand = start.arena.give(start.player, item("wand-of-frost"), false).unwrap();
    let on_wand = Command::Use { item: scroll, target: None, on: Some(wand), force: false };
    let is_done = |scenario: &Scenario| {
        name(scenario, wand).contains("frost") && scenario.view().held(scroll).is_none()
    };

    let mut asked = start.clone();
    assert_eq!(asked.act(Command::use_item(scroll)), Aut::TURN);
    let mut later = asked.clone();
    assert_eq!(asked.act(on_wand.clone()), Aut::ZERO);
    assert_eq!(asked.count(|event| matches!(event, Event::Used { .. })), 0);
    assert!(is_done(&asked));

    later.act(Command::Wait);
    assert_eq!(later.act(on_wand.clone()), Aut::TURN);
    assert!(is_done(&later));

    assert_eq!(start.act(on_wand), Aut::TURN);
    assert!(is_done(&start));
}

#[test]
fn a_scroll_that_needs_an_item_is_kept_until_one_is_chosen() {
    let mut scenario = Scenario::new(ROOM);
    let scroll = scenario.arena.give(scenario.player, item("scroll-of-identify"), false).unwrap();
    scenario.act(Command::use_item(scroll));
    assert_eq!(scenario.attempt(Command::use_item(scroll)), Err(Refusal::NothingToWorkOn));
    let wand = scenario.arena.give(scenario.player, item("wand-of-frost"), false).unwrap();
    assert_eq!(scenario.attempt(Command::use_item(scroll)), Err(Refusal::NeedsItem(vec![wand])));
    scenario.act(Command::Use { item: scroll, target: None, on: Some(wand), force: false });
    assert!(
        name(&scenario, wand).starts_with("a wand of frost")
            && scenario.view().held(scroll).is_none()
    );
}

#[test]
fn a_wand_spends_charges_and_asks_before_catching_its_user() {
    let mut scenario = Scenario::new(ROOM);
    scenario.toughen();
    scenario.hunter("post", 'A');
    let wand = scenario
        .arena
        .give(scenario.player, Item { charges: 1, ..item("wand-of-fireballs") }, true)
        .unwrap();
    assert_eq!(scenario.attempt(Command::use_item(wand)), Err(Refusal::Confirm(Risk::OwnBlast)));
    scenario.act(Command::use_item(wand).forced());
    assert_eq!(scenario.count(|event| matches!(event, Event::Hurt { .. })), 2);
    assert_eq!(scenario.attempt(Command::use_item(wand)), Err(Refusal::Spent));
}

#[test]
fn every_usable_item_does_something() {
    for (kind, entry) in RULES.items.iter() {
        let Some(usage) = &entry.usage else { continue };
        let species = if RULES.key(kind) == "potion-of-blood" { "vampire" } else { "human" };
        let works = |seed| {
            let mut scenario =
                Scenario::with(ROOM, &Build { level: 20, ..build(species) }).trial(seed);
            scenario.set_hp(50);
            if usage.has_impact(
                |impact| matches!(impact, Impact::Ease { tag, .. } if tag == id("mutation")),
            ) {
                scenario.afflict("frail", 1);
            }
            let me = scenario.arena.actor_of(scenario.player);
            scenario.arena.apply(me, &[Effect::Mana("-20".parse().unwrap())]);
            for status in ["sapped", "burning"] {
                let cures = |impact: Impact<'_>| matches!(impact, Impact::Cure(cured) if cured.contains(&id(status)));
                if usage.has_impact(cures) {
                    scenario.afflict(status, 50);
                }
            }
            scenario.arena.add_monster(
                id("post"),
                scenario.at('A').offset(1, 0),
                tickdelve_sim::Side::Dungeon,
                tickdelve_sim::Awareness::Hunting,
            );
            scenario.arena.give(scenario.player, item("wand-of-slowing"), false);
            let mut spoilt = Item { corrosion: 1, ..item("dagger+clinging+enchanted") };
            spoilt.apply_damage(&RULES, GearDamage::Disenchantment, &mut Rng::new(seed));
            scenario.arena.give(scenario.player, spoilt, true);
            let (item, fed) =
                (scenario.give(RULES.key(kind)), scenario.view().meters().next().unwrap().1);
            let on = if let Err(Refusal::NeedsItem(letters)) =
                scenario.view().check(&Command::use_item(item))
            {
                letters.first().copied()
            } else {
                None
            };
            assert_eq!(on.is_some(), usage.works_on_item());
            scenario.act(Command::Use { item, target: None, on, force: true });
            let idle = |event: &Event| {
                matches!(
                    event,
                    Event::Used { .. }
                        | Event::Flash { .. }
                        | Event::Fizzled
                        | Event::Resisted { .. }
                        | Event::Unaffected { .. }
                )
            };
            scenario.count(|event| !idle(event)) > 0
                || scenario.view().mana() > 5
                || scenario.view().meters().next().unwrap().1 > fed
        };
        assert!((0..10).any(works), "{}", entry.name);
    }
}

#[test]
fn irregular_nouns_have_their_own_plurals() {
    let plurals = ["gnoll pikeman", "human", "talisman of ash", "goose"]
        .map(tickdelve_rules::grammar::plural);
    assert_eq!(plurals, ["gnoll pikemen", "humans", "talismans of ash", "geese"]);
}

#[test]
fn every_name_has_its_article_and_its_plural() {
    for (kind, identified) in RULES.items.ids().flat_map(|kind| [(kind, false), (kind, true)]) {
        let mut scenario = Scenario::new(ROOM);
        scenario.arena.add_item(scenario.at('A'), Item::plain(&RULES, kind, 1));
        if identified {
            scenario.arena.give(scenario.player, Item::plain(&RULES, kind, 1), true);
        }
        let mut known = scenario.view().pile(scenario.at('A')).next().unwrap();
        let names = [0, 1, 2].map(|count| {
            known.count = count;
            known.name()
        });
        let (article, noun) = names[1].split_once(' ').unwrap();
        let vowel = noun.starts_with(['a', 'e', 'i', 'o', 'u']) || noun.starts_with("hour");
        assert!(article == "the" || (article == "an") == vowel, "{names:?}");
        assert_eq!(names[0].strip_prefix("no "), names[2].strip_prefix("2 "), "{names:?}");
        assert!(
            names[2].ends_with(noun) == noun.starts_with("bellows")
                && !names[2].contains("sss")
                && names[1].len() <= 40,
            "{names:?}"
        );
    }
}

#[test]
fn a_body_plan_decides_what_fits_and_a_two_hander_displaces_a_shield() {
    let mut naga = Scenario::with(ROOM, &build("naga"));
    let boots = naga.give("boots");
    assert_eq!(naga.attempt(Command::Equip { item: boots, replace: None }), Err(Refusal::Unfit));

    let sword = naga.give("greatsword");
    let promised =
        naga.view().stats_with(Some(&naga.view().held(sword).unwrap().item), &[]).unwrap().props;
    naga.finish(Command::Equip { item: sword, replace: None });
    assert_eq!(
        (naga.view().wielded().unwrap().letter, naga.view().props().get(prop::BLOCK)),
        (sword, 0)
    );
    assert!(promised.iter().eq(naga.view().props().iter()));

    let rings = ["ring+protection", "ring+clarity", "ring+resist-fire"].map(|key| naga.give(key));
    for &item in rings[..2].iter() {
        drop(naga.finish(Command::Equip { item, replace: None }));
    }
    assert_eq!(
        naga.attempt(Command::Equip { item: rings[2], replace: None }),
        Err(Refusal::NeedsReplace(rings[..2].into()))
    );
    assert_eq!(naga.finish(Command::Equip { item: rings[2], replace: Some(rings[1]) }), [5, 5]);
    assert_eq!(
        rings.map(|ring| naga.view().held(ring).unwrap().slot.is_some()),
        [true, false, true]
    );
}

#[test]
fn loitering_starves_and_eating_mends_it() {
    let mut scenario =
        Scenario::with(ROOM, &Build { tiers: vec![(id("hunger"), 1)], ..build("human") });
    let bread = scenario
        .view()
        .inventory()
        .find(|held| held.item.kind == Some(id("bread")))
        .unwrap()
        .letter;
    let mut fed = scenario.clone();
    fed.act(Command::use_item(bread));
    scenario.act(Command::Drop { item: bread, count: None });
    assert_eq!(fed.view().meters().next().unwrap().2.id, "fed");
    while scenario.attempt(Command::Wait).is_ok() {}
    assert_eq!(scenario.view().outcome(), Some(Outcome::Died(DamageSource::Meter(id("hunger")))));
}
