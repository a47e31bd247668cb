//! The town, in a solo game: its stairs, shops, temple, dummies and recall.

use tickdelve_rules::Depth;
use tickdelve_sim::{Awareness, Command, Event, Refusal, World};
use tickdelve_worldgen::{Dir, Pos};

use crate::{ROOM, RULES, Scenario, build, id, rules_with};

/// A rich and sturdy character on the first floor of a real world.
fn delver(seed: u64) -> Scenario {
    let rules = rules_with(
        "species.human.append.kit = [{ item = 'gold', count = 600 }]\nzone.undercroft = { monsters = 0, lairs = 0, vaults = 0, encounters = 0 }",
    );
    let mut scenario = Scenario::under(rules.clone(), ROOM, &build("human"));
    (scenario.arena.world, scenario.player) =
        World::solo(rules, seed.into(), &build("human")).unwrap();
    scenario
}

fn door(scenario: &Scenario, shop: &str) -> Pos {
    *scenario
        .view()
        .landmarks()
        .iter()
        .find(|&&pos| scenario.view().terrain_at(pos) == Some(id(shop)))
        .unwrap()
}

#[test]
fn it_is_one_stair_up_from_where_a_run_begins_and_holds_shops_a_temple_and_dummies() {
    let mut scenario = delver(1);
    let start = scenario.view().pos();
    assert_eq!((scenario.finish(Command::Ascend).len(), scenario.view().depth()), (1, Depth(0)));
    let altars = scenario
        .view()
        .landmarks()
        .iter()
        .filter(|&&pos| scenario.view().altar_at(pos).is_some())
        .count();
    assert_eq!((altars, scenario.view().landmarks().len()), (5, 10));
    for to in scenario.view().landmarks().to_vec() {
        scenario.finish(Command::Travel { to });
        assert_eq!(scenario.view().pos(), to);
    }
    scenario.finish(Command::Travel { to: Pos::new(39, 13) });
    assert!(scenario.view().foes().count() >= 4 && scenario.view().threat().is_none());
    scenario.finish(Command::GoTo { depth: Depth(1), branch: None, to: None });
    assert_eq!((scenario.view().depth(), scenario.view().pos()), (Depth(1), start));
}

#[test]
fn a_shop_names_its_wares_takes_gold_and_never_restocks() {
    let mut scenario = delver(1);
    scenario.finish(Command::Ascend);
    assert_eq!(scenario.attempt(Command::Buy { index: 0 }), Err(Refusal::NoShop));
    let to = door(&scenario, "apothecary");
    scenario.finish(Command::Travel { to });
    let healing = scenario
        .view()
        .shop_items()
        .find(|ware| ware.item.kind == Some(id("potion-of-curing")))
        .unwrap();
    let (index, price, stock) =
        (healing.index, healing.price, scenario.view().shop_items().count());
    assert!(!scenario.view().knows(id("potion-of-curing")));
    scenario.act(Command::Buy { index });
    assert!(scenario.view().knows(id("potion-of-curing")) && scenario.view().gold() == 600 - price);
    for command in [Command::Descend, Command::Ascend, Command::Travel { to }] {
        scenario.finish(command);
    }
    assert_eq!(
        (scenario.attempt(Command::Buy { index }), scenario.view().shop_items().count()),
        (Err(Refusal::NotForSale), stock - 1)
    );
    let refusal = loop {
        let index = scenario.view().shop_items().last().unwrap().index;
        if let Err(refusal) = scenario.attempt(Command::Buy { index }) {
            break refusal;
        }
    };
    assert!(matches!(refusal, Refusal::Costs(_, "gold")));
}

#[test]
fn the_bookshop_always_has_books_and_sometimes_a_blueprint() {
    let mut blueprints = 0;
    for seed in 0..20 {
        let mut scenario = delver(seed);
        scenario.finish(Command::Ascend);
        scenario.finish(Command::Travel { to: door(&scenario, "bookshop") });
        assert!(scenario.view().shop_items().any(|ware| ware.item.class == id("book")));
        blueprints +=
            scenario.view().shop_items().filter(|ware| ware.item.class == id("blueprint")).count();
    }
    assert!((1..15).contains(&blueprints));
}

#[test]
fn recall_goes_there_and_back_after_a_while() {
    let mut scenario = delver(1);
    scenario.finish(Command::Explore { force: true });
    let (left, stone) = (scenario.view().pos(), scenario.give("homing-stone"));
    for depth in [0, 1] {
        scenario.act(Command::use_item(stone));
        assert!(scenario.finish(Command::Rest).len() > 10);
        assert_eq!(scenario.view().depth(), Depth(depth));
    }
    assert_eq!((scenario.view().pos(), scenario.view().held(stone).is_none()), (left, true));
}

#[test]
fn nothing_follows_into_the_town() {
    let mut scenario = Scenario::new("##### #@<A# #####");
    scenario.act(Command::step(Dir::E));
    scenario.hunter("follower", 'A');
    scenario.act(Command::Ascend);
    assert!(scenario.view().is_safe() && scenario.view().foes().all(|foe| !foe.is_hunting()));
}

#[test]
fn a_dummy_reports_damage_per_round_and_per_second_and_gives_nothing() {
    let mut scenario = Scenario::new(ROOM);
    let dummy = scenario.spawn("target-dummy", 'A', Awareness::Wandering);
    let mut dealt = 0;
    for _ in 0..5 {
        scenario.act(Command::step(Dir::E));
        dealt += scenario
            .view()
            .events()
            .iter()
            .map(|event| if let Event::Hit { damage, .. } = event { *damage as u32 } else { 0 })
            .sum::<u32>();
    }
    let seconds = 5.0 * f64::from(scenario.view().combat_stats().attack.mean().0) / 1000.0 * 0.7;
    assert_eq!(scenario.count(|event| matches!(*event, Event::DummyReport { per_round, per_second, blows: 1, lost: None } if per_round == dealt / 5 && per_second == (f64::from(dealt) / seconds) as u64)), 1);
    assert_eq!(
        (
            scenario.arena.facts(dummy).unwrap().hp,
            RULES[id::<tickdelve_rules::schema::MonsterKind>("target-dummy")].experience
        ),
        (1000, 0)
    );
}
