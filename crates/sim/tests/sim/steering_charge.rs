//! What a Construct chooses to do with its Charge, and where a blueprint sends it.

use tickdelve_worldgen::{Dir, DungeonPlan, generate};

use crate::*;

fn construct(points: i32) -> Scenario {
    let mut scenario = Scenario::with(ROOM, &build("construct"));
    scenario.arena.grant(scenario.player, id("appetite"), -100);
    scenario.set_meter(points);
    scenario
}

#[test]
fn overclocking_buys_two_turns_of_blows_for_charge_and_is_refused_without_it() {
    let mut scenario = construct(5000);
    scenario.hunter("post", 'A');
    let usual = scenario.view().combat_stats().attack.base.0 / 100;
    assert_eq!((scenario.act(ability("overclock")), scenario.meter().0), (Aut(1), 4650));
    let two_swings = scenario.act(Command::step(Dir::E)).0 + scenario.act(Command::step(Dir::E)).0;
    assert!(two_swings <= 2 * usual - 18, "{two_swings} against {usual} each");
    let mut empty = construct(349);
    assert_eq!(
        empty.attempt(ability("overclock")),
        Err(Refusal::NeedsPoints(350, "Charge".into()))
    );
    assert_eq!(empty.view().totals().aut, 0);
}

#[test]
fn venting_spends_a_fifth_and_hurts_more_the_fuller_it_is() {
    let vented = |points| {
        let mut scenario = construct(points);
        let post = scenario.hunter("post", 'A');
        scenario.act(ability("vent"));
        (scenario.meter().0, 30_000 - scenario.arena.facts(post).unwrap().hp)
    };
    let (low, high) = (vented(1000), vented(10_000));
    assert_eq!((low.0, high.0), (800, 8000));
    assert!(low.1 <= 7 && high.1 >= 26, "{low:?} {high:?}");
}

#[test]
fn repair_heals_a_body_that_time_does_not() {
    let mut scenario = construct(700);
    scenario.set_hp(1);
    scenario.act(ability("self-repair"));
    assert_eq!(scenario.meter(), (130, "discharged"));
    for _ in 0..8 {
        scenario.act(Command::Wait);
    }
    assert!(scenario.view().hp() * 10 > scenario.view().max_hp() * 7);
}

#[test]
fn lamps_discs_books_hides_and_jewellery_are_all_food() {
    let book = RULES.items.iter().find(|(_, kind)| !kind.spells.is_empty()).unwrap().0;
    for (key, points) in [
        ("lamp-of-fire", 3000),
        ("disc-of-storms", 3000),
        (RULES.key(book), 1500),
        ("fire-dragon-hide", 6000),
        ("amulet-of-stasis", 1500),
    ] {
        let mut scenario = construct(0);
        let letter = scenario.give(key);
        scenario.finish(absorb(letter));
        assert_eq!(
            (scenario.meter().0, scenario.view().held(letter).is_none()),
            (points, true),
            "{key}"
        );
    }
}

#[test]
fn absorbing_the_useless_spares_materials_unknown_things_and_what_is_in_use() {
    let mut scenario = construct(0);
    let blueprint =
        RULES.items.iter().find(|(_, kind)| kind.blueprint == Some(id("sawblade"))).unwrap().0;
    let worn = scenario.give("cloak+enchanted=1");
    scenario.finish(Command::Equip { item: worn, replace: None });
    let unknown = scenario.arena.give(scenario.player, item("potion-of-might"), false).unwrap();
    let kept = [
        worn,
        unknown,
        scenario.give(RULES.key(blueprint)),
        scenario.give("dagger+venom"),
        scenario.give("wand-of-flame"),
    ];
    let names =
        |scenario: &Scenario| kept.map(|letter| scenario.view().held(letter).unwrap().item.name());
    let (before, potion) = (names(&scenario), scenario.give("potion-of-haste"));
    scenario.arena.add_item(scenario.at('@'), item("potion-of-haste"));
    let useless = Command::AbsorbUseless { force: false };
    assert!(matches!(scenario.attempt(useless.clone()), Err(Refusal::Confirm(_))));
    scenario.finish(useless.clone().forced());
    assert_eq!((scenario.meter().0, names(&scenario)), (2000, before));
    assert!(scenario.view().held(potion).is_none() && scenario.view().piles().next().is_none());
    assert_eq!(scenario.attempt(useless), Err(Refusal::NothingUseless("Charge".into())));
}

#[test]
fn the_first_blueprint_and_its_materials_lie_by_depth_32_and_no_gold_is_laid_out() {
    for seed in 0..60_u64 {
        let plan = DungeonPlan::new(&RULES, seed.into());
        let first = &RULES[plan.blueprints()[0].0];
        let count: usize = first.materials.iter().map(|material| usize::from(material.count)).sum();
        assert!(
            plan.plantings()[..=count]
                .iter()
                .all(|planting| (1..=32).contains(&planting.place.depth(&RULES).0)),
            "seed {seed}"
        );
        assert!(
            plan.plantings().iter().all(|planting| !RULES[RULES[planting.item.kind].class].money)
        );
    }
}

#[test]
fn the_page_tells_where_a_material_lies_and_the_gold_hide_is_on_a_gold_dragon() {
    let plan = (0_u64..)
        .map(|seed| DungeonPlan::new(&RULES, seed.into()))
        .find(|plan| plan.blueprints().iter().any(|held| held.0 == id("gold-plating")))
        .unwrap();
    let (world, player) =
        World::solo(RULES.clone(), plan.seed.clone(), &build("construct")).unwrap();
    let plating = &RULES[id::<tickdelve_rules::schema::Blueprint>("gold-plating")];
    let [hide] = world.view(player).whereabouts(&plating.materials[0])[..] else {
        panic!("there is one")
    };
    assert_eq!((hide.carrier, hide.pos), (Some(id("gold-dragon")), None));
    let floor = generate(&RULES, &plan, hide.place, 0);
    assert!(floor.monsters.iter().any(|monster| Some(monster.kind) == hide.carrier
        && monster.carried.iter().any(|item| item.kind == id("gold-dragon-hide"))));
}
