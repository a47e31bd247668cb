//! Blueprints: finding, reading and applying them, and what each makes of a Construct.

use std::collections::BTreeSet;

use tickdelve_rules::schema::{Blueprint, ItemRequirement};
use tickdelve_rules::{Energy, Id, Rules};
use tickdelve_sim::{AttackKind, Build, Command, Event, PerceivedActor, Refusal, Risk};
use tickdelve_worldgen::{Dir, DungeonPlan, Item, Place, generate};

use crate::forecast::assert_hurts_within_the_forecast;
use crate::{ROOM, RULES, Scenario, ability, build, id, item, rules_with};

const BRANDS: [&str; 7] = ["flame", "frost", "shock", "venom", "vitriol", "draining", "radiance"];

pub(crate) fn apply(key: &str) -> Command {
    Command::Apply { blueprint: key.into(), force: true }
}

/// One item that serves as a material. Each `number` has another brand.
pub(crate) fn sample(rules: &Rules, material: &ItemRequirement, number: usize) -> String {
    if material.artifact {
        return rules
            .key(
                rules
                    .artifacts
                    .iter()
                    .find(|(_, artifact)| {
                        material.accepts_kind(artifact.base, &rules[artifact.base])
                    })
                    .unwrap()
                    .0,
            )
            .into();
    }
    let base = rules
        .key(rules.items.iter().find(|&(id, kind)| material.accepts_kind(id, kind)).unwrap().0);
    let brand = material.group.map(|_| format!("+{}", BRANDS[number])).unwrap_or_default();
    let plus = Some(material.plus)
        .filter(|&plus| plus > 0)
        .map(|plus| format!("+enchanted={plus}"))
        .unwrap_or_default();
    format!("{base}{brand}{plus}")
}

fn supplied(mut scenario: Scenario, key: &str) -> Scenario {
    let rules = scenario.arena.world.rules().clone();
    let blueprint = &rules[rules.find::<Blueprint>(key).unwrap()];
    scenario.give(&format!("{key}-blueprint"));
    for material in &blueprint.materials {
        for number in 0..material.count.into() {
            scenario.give(&sample(&rules, material, number));
        }
    }
    scenario.arena.give(
        scenario.player,
        Item::plain(&rules, rules.find("gold").unwrap(), blueprint.gold),
        true,
    );
    scenario
}

fn construct() -> Scenario {
    Scenario::with(ROOM, &Build { level: 12, ..build("construct") })
}

fn rebuilt(key: &str) -> Scenario {
    let mut scenario = supplied(construct(), key);
    let blueprint = &RULES[id::<Blueprint>(key)];
    for &terrain in &blueprint.within {
        scenario.arena.set_terrain(scenario.at('@'), terrain);
    }
    for &terrain in &blueprint.beside {
        scenario.arena.set_terrain(scenario.at('@') + Dir::N, terrain);
    }
    scenario.act(apply(key));
    scenario
}

#[test]
fn a_game_holds_one_or_two_and_nine_times_in_ten_their_materials() {
    let (mut held, mut supplied, mut guarded, mut kinds) = (0, 0, 0, BTreeSet::new());
    for seed in 0..1000 {
        let plan = DungeonPlan::new(&RULES, seed.into());
        let floors = Vec::from_iter(
            Place::all(&RULES, id("descent"))
                .chain(Place::town(&RULES))
                .map(|place| generate(&RULES, &plan, place, 0)),
        );
        let mut items = Vec::from_iter(
            floors.iter().flat_map(|floor| &floor.items).map(|(_, item)| item.clone()),
        );
        let wares = floors.iter().flat_map(|floor| &floor.shops).flat_map(|stall| &stall.stock);
        items.extend(wares.filter(|ware| RULES[ware.kind].blueprint.is_some()).cloned());
        for item in items.iter_mut() {
            item.reveal();
        }
        let found: Vec<Id<Blueprint>> =
            items.iter().filter_map(|item| RULES[item.kind].blueprint).collect();
        assert!((1..=2).contains(&found.len()), "seed {seed}");
        let artifacts = Vec::from_iter(items.iter().filter_map(|item| item.artifact));
        assert_eq!(BTreeSet::from_iter(&artifacts).len(), artifacts.len(), "seed {seed}");
        let gold: u32 = items
            .iter()
            .filter(|item| item.kind == id("gold"))
            .map(|item| u32::from(item.count))
            .sum();
        for blueprint in found.iter().map(|&found| &RULES[found]) {
            let enough = |material: &ItemRequirement| {
                items.iter().filter(|item| item.meets_requirement(&RULES, material)).count()
                    >= material.count.into()
            };
            held += 1;
            supplied += usize::from(
                blueprint.materials.iter().all(enough) && gold >= blueprint.gold.into(),
            );
            let watched = |floor: &tickdelve_worldgen::GeneratedFloor| {
                floor.items.iter().any(|(pos, item)| {
                    blueprint
                        .materials
                        .iter()
                        .any(|material| item.meets_requirement(&RULES, material))
                        && floor
                            .monsters
                            .iter()
                            .any(|guard| guard.asleep && guard.pos.distance(*pos) <= 1)
                })
            };
            guarded += usize::from(floors.iter().any(watched));
        }
        kinds.extend(found);
    }
    assert!((90..97).contains(&(100 * supplied / held)), "{supplied} of {held}");
    assert!(guarded * 3 > held && (1400..1600).contains(&held), "{guarded} of {held}");
    assert!(kinds.len() >= 9 && kinds.len() == RULES.blueprints.count());
}

#[test]
fn it_is_greyed_out_for_others_who_cannot_apply_it() {
    let mut human = supplied(Scenario::new(ROOM), "sawblade");
    let unread = human.arena.give(human.player, item("rotor-blueprint"), false).unwrap();
    let view = human.view();
    assert!(
        view.inventory()
            .filter(|held| held.item.class == id("blueprint"))
            .all(|held| view.is_useless(&held.item))
    );
    assert_eq!(human.view().held(unread).unwrap().item.kind, None);
    assert_eq!(human.attempt(apply("sawblade")), Err(Refusal::NotForThisBody));
}

#[test]
fn the_first_reading_identifies_it_and_shows_what_is_missing() {
    let mut scenario = construct();
    let letter =
        scenario.arena.give(scenario.player, item("core-exhaust-blueprint"), false).unwrap();
    scenario.give("disc-of-storms");
    assert!(!scenario.view().is_useless(&scenario.view().held(letter).unwrap().item));
    assert_eq!(scenario.attempt(apply("core-exhaust")), Err(Refusal::NoBlueprint));
    scenario.act(Command::use_item(letter));
    assert_eq!(scenario.count(|event| matches!(event, Event::Studied { .. })), 1);
    assert_eq!(scenario.view().blueprints(), [id("core-exhaust")]);
    assert_eq!(scenario.view().progress(id("core-exhaust")).have, [1, 0]);
    assert_eq!(
        scenario.attempt(apply("core-exhaust")),
        Err(Refusal::Lacks("a disc of storms and 2 lamps of fire".into()))
    );
}

#[test]
fn applying_asks_first_uses_up_blueprint_and_materials_and_is_permanent() {
    let mut asked = supplied(construct(), "rotor");
    assert!(matches!(
        asked.attempt(Command::Apply { blueprint: "rotor".into(), force: false }),
        Err(Refusal::Confirm(Risk::Apply(_)))
    ));
    for (blueprint, entry) in RULES.blueprints.iter() {
        let classes = entry
            .materials
            .iter()
            .filter_map(|material| material.item)
            .map(|kind| RULES.key(RULES[kind].class));
        assert!(classes.clone().all(|class| !["food", "potion"].contains(&class)));
        let mut scenario = rebuilt(RULES.key(blueprint));
        assert_eq!(
            (scenario.view().inventory().count(), scenario.view().gold()),
            (construct().view().inventory().count(), 0),
            "{}",
            entry.name
        );
        scenario.arena.pass(tickdelve_rules::Aut::turns(3000));
        assert_eq!(
            (scenario.doses(RULES.key(blueprint)), scenario.view().blueprints()),
            (1, Vec::new())
        );
        assert_eq!(
            tickdelve_rules::describe::lookup(&RULES, RULES.key(blueprint)).unwrap()[0].kind,
            "blueprint"
        );
    }
}

#[test]
fn the_three_classic_recipes_are_fixed() {
    let lacking = |key: &str| construct().view().progress(id(key)).missing;
    assert_eq!(
        lacking("sawblade"),
        ["an artifact weapon of Long Blades", "7 daggers with a brand"]
    );
    assert_eq!(lacking("core-exhaust"), ["2 discs of storms", "2 lamps of fire"]);
    assert_eq!(lacking("gold-plating"), ["a gold dragon hide", "5000 gold"]);
}

#[test]
fn the_sawblade_takes_the_left_arm() {
    let mut scenario = rebuilt("sawblade");
    assert!(scenario.view().inventory().all(|held| held.slot != Some(id("off-hand"))));
    for thing in ["buckler", "quarterstaff", "shortbow"] {
        let item = scenario.give(thing);
        assert_eq!(
            scenario.attempt(Command::Equip { item, replace: None }),
            Err(Refusal::Unfit),
            "{thing}"
        );
    }
}

#[test]
fn the_forecast_counts_what_each_strike_of_the_sawblade_could_set_off() {
    let attack = Command::Fight { force: true };
    let mut thorny = rebuilt("sawblade");
    thorny.toughen();
    let hog = thorny.hunter("burr-hog", 'A');
    thorny.arena.set_energy(hog, Energy(-100));
    assert_hurts_within_the_forecast(&thorny, &attack);

    let mut oily = rebuilt("sawblade");
    oily.toughen();
    oily.hunter("post", 'A');
    for mark in ['@', 'A'] {
        oily.arena.set_terrain(oily.at(mark), id("oil"));
    }
    assert_hurts_within_the_forecast(&oily, &attack);
}

#[test]
fn the_sawblade_strikes_1_to_7_times_each_with_the_brand_of_its_own_dagger() {
    let mut scenario = rebuilt("sawblade");
    scenario.hunter("post", 'A');
    let (mut counts, mut brands) = (BTreeSet::new(), BTreeSet::new());
    for seed in 0..200 {
        let mut trial = scenario.trial(seed);
        trial.act(Command::step(Dir::E));
        let saws = |event: &Event| match *event {
            Event::Hit { with: AttackKind::Weapon(kind), brand, .. } if kind == id("saw-tooth") => {
                Some(brand.unwrap())
            }
            _ => None,
        };
        let own = Vec::from_iter(trial.view().events().iter().filter_map(saws));
        assert_eq!(BTreeSet::from_iter(&own).len(), own.len());
        counts.insert(
            trial.count(|event| matches!(event, Event::Hit { .. } | Event::Missed { .. })) - 1,
        );
        brands.extend(own);
    }
    assert_eq!((counts, brands.len()), (BTreeSet::from_iter(1..=7), 7));
}

#[test]
fn discharge_drops_three_tiers_and_bursts_very_strong_clouds_around() {
    let mut scenario = rebuilt("core-exhaust");
    scenario.set_meter(1_000_000);
    let post = scenario.hunter("post", 'B');
    assert_eq!(scenario.meter().1, "overflowing");
    scenario.act(ability("discharge"));
    assert_eq!(scenario.meter().1, "charged");
    let here = scenario.at('@');
    assert!(
        here.neighbours().all(|pos| scenario.view().cloud_at(pos).is_some())
            && scenario.view().cloud_at(here).is_none()
    );
    let before = scenario.arena.facts(post).unwrap().hp;
    for _ in 0..3 {
        scenario.act(Command::Wait);
    }
    assert!(before - scenario.arena.facts(post).unwrap().hp > 60);
    scenario.act(ability("discharge"));
    assert_eq!(scenario.meter().1, "almost-empty");
    assert!(matches!(scenario.attempt(ability("discharge")), Err(Refusal::Prevented(_))));
}

#[test]
fn gold_plating_gives_10_armour_and_an_end_to_rust() {
    let mut scenario = rebuilt("gold-plating");
    scenario.suffer_named("malmutation");
    assert_eq!((scenario.prop("ac") - construct().prop("ac"), scenario.doses("rust")), (10, 0));
}

#[test]
fn gold_plating_may_reflect_a_spell_at_its_caster_but_not_a_breath() {
    let rules = rules_with(
        r#"
ability.puff = { name = "puff", verb = "puff", use = { aim = "bolt", effects = [{ damage = { amount = 5, harm = "holy" } }] } }
ability.hex = { extends = "puff", blocked-by = ["cannot-cast"] }
monster.puffer = { extends = "post", abilities = ["puff"] }
monster.hexer = { extends = "post", abilities = ["hex"] }"#,
    );
    let reflected = |monster: &str| {
        let build = Build::new(rules.find("construct").unwrap(), rules.find("fighter").unwrap());
        let mut scenario = supplied(Scenario::under(rules.clone(), ROOM, &build), "gold-plating");
        scenario.act(apply("gold-plating"));
        let caster = scenario.hunter(monster, 'B');
        let turned = |&seed: &u64| {
            let mut trial = scenario.trial(seed);
            trial.act(Command::Wait);
            let back = trial.arena.facts(caster).unwrap().hp < 30_000;
            assert_eq!(
                trial.count(|event| matches!(event, Event::Hurt { who: PerceivedActor::You, .. })),
                usize::from(!back)
            );
            back
        };
        (0..200).filter(turned).count()
    };
    assert!((30..70).contains(&reflected("hexer")));
    assert_eq!(reflected("puffer"), 0);
}

#[test]
fn one_is_made_only_beside_lava_and_one_only_in_deep_water() {
    for (key, place) in
        [("furnace-heart", "a place beside lava"), ("pressure-hull", "a place in deep water")]
    {
        assert_eq!(
            supplied(construct(), key).attempt(apply(key)),
            Err(Refusal::Lacks(place.into()))
        );
    }
    let furnace = rebuilt("furnace-heart");
    assert_eq!((furnace.takes("fire"), furnace.takes("cold")), (20, 200));
    assert_eq!(
        ["fire", "ice"].map(|school| furnace.view().aptitude(id(school))),
        [Some(6), Some(-6)]
    );
    let mut hull = rebuilt("pressure-hull");
    hull.hunter("post", 'A');
    hull.act(ability("bilge-jet"));
    assert!(hull.count(|event| matches!(event, Event::Shoved { .. })) > 0);
}

#[test]
fn the_flywheel_rewards_each_swing_from_one_end_of_charge_to_the_other_and_nothing_less() {
    let mut scenario = rebuilt("flywheel");
    let full = RULES[id::<tickdelve_rules::schema::Meter>("charge")].capacity(12);
    let speeds = [85, 50, 95, 15, 5, 50, 15, 85, 15].map(|percent| {
        scenario.set_meter(full * percent / 100);
        scenario.prop("speed")
    });
    assert_eq!(speeds, [0, 0, 0, 2, 2, 2, 2, 4, 6]);
}

#[test]
fn the_others_each_give_something_and_close_a_slot() {
    for (key, gain, lost) in [
        ("rotor", "flight", "cloak"),
        ("spell-lattice", "spell-power", "cap"),
        ("siege-treads", "str", "boots"),
        ("socket-frame", "meld-slots", "amulet"),
        ("pressure-hull", "swimming", "cap"),
    ] {
        let mut scenario = rebuilt(key);
        assert!(scenario.prop(gain) > construct().prop(gain), "{key}");
        let item = scenario.give(lost);
        assert_eq!(
            scenario.attempt(Command::Equip { item, replace: None }),
            Err(Refusal::Unfit),
            "{key}"
        );
    }
}
