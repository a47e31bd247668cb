//! Side branches, runes, tolls, shafts and uniques, in real worlds.

use std::collections::BTreeSet;

use tickdelve_rules::Depth;
use tickdelve_sim::{Command, Refusal, Risk, World};
use tickdelve_worldgen::{DungeonPlan, Place, StairKind, generate};

use crate::{ROOM, RULES, Scenario, build, id, rules_with};

/// The first floor, emptied and explored.
fn explored(overlay: &str) -> Scenario {
    let empty = "[zone.undercroft]\nmonsters = 0\nitems = 0\nlairs = 0\nvaults = 0\n";
    let rules = rules_with(&format!("{empty}{overlay}"));
    let mut scenario = Scenario::under(rules.clone(), ROOM, &build("human"));
    (scenario.arena.world, scenario.player) =
        World::solo(rules, 2.into(), &build("human")).unwrap();
    while scenario.view().check(&Command::Explore { force: true }).is_ok() {
        scenario.finish(Command::Explore { force: true });
    }
    scenario
}

fn stand_on(scenario: &mut Scenario, way: StairKind) {
    let to = scenario.view().stairs().iter().find(|stair| stair.way == way).unwrap().pos;
    while scenario.view().pos() != to {
        scenario.finish(Command::Travel { to });
    }
}

#[test]
fn the_seal_opens_to_three_different_runes() {
    let mut scenario = explored("[branch.descent]\nseal.depth = 3");
    stand_on(&mut scenario, StairKind::Down);
    for (held, rune) in ["briar-rune", "gale-rune", "quiet-rune"].into_iter().enumerate() {
        let needed = "3 runes".to_owned();
        assert_eq!(scenario.attempt(Command::Descend), Err(Refusal::Sealed { needed, held }));
        scenario.give(rune);
    }
    scenario.finish(Command::Descend);
    assert_eq!(scenario.view().depth(), Depth(3));
}

#[test]
fn a_trove_takes_its_toll_once_and_has_a_way_back() {
    let mut scenario = explored(
        "[branch.misers-trove.entrance]\ndepths = [1, 1]\nchance = 100\ntolls = [{ item = 'potion-of-haste', count = 2 }]",
    );
    stand_on(&mut scenario, StairKind::Side);
    let (door, enter) = (scenario.view().pos(), Command::Enter { force: false });
    scenario.give("potion-of-haste");
    assert!(matches!(scenario.attempt(enter.clone()), Err(Refusal::Toll(_))));
    let potions = scenario.give("potion-of-haste");
    assert!(matches!(scenario.attempt(enter.clone()), Err(Refusal::Confirm(Risk::Toll(_)))));
    scenario.act(enter.clone().forced());
    assert_eq!(scenario.view().place().branch, id("misers-trove"));
    assert!(scenario.view().held(potions).is_none());
    scenario.finish(Command::Ascend);
    assert_eq!((scenario.view().depth(), scenario.view().pos()), (Depth(1), door));
    scenario.act(enter);
    assert_eq!(scenario.view().place().branch, id("misers-trove"));
}

#[test]
fn a_shaft_asks_and_drops_three_floors() {
    let mut scenario = explored("shafts.count = 1");
    stand_on(&mut scenario, StairKind::Shaft);
    let asked = Err(Refusal::Confirm(Risk::Shaft(Depth(8))));
    assert_eq!(scenario.attempt(Command::Enter { force: false }), asked);
    scenario.act(Command::Enter { force: true });
    assert_eq!(scenario.view().depth(), Depth(8));
}

#[test]
fn every_game_has_five_runes_within_reach_and_no_unique_twice() {
    for seed in 0..15 {
        let plan = DungeonPlan::new(&RULES, seed.into());
        let (mut uniques, mut runes, mut entered) = (BTreeSet::new(), 0, BTreeSet::new());
        let branches = RULES.branches.ids().filter(|&branch| !RULES[branch].exile);
        for place in branches.flat_map(|branch| Place::all(&RULES, branch)) {
            let floor = generate(&RULES, &plan, place, 0);
            assert_eq!(floor.find_defect(&RULES), None, "seed {seed}, {place:?}");
            let before_seal = place.depth(&RULES) < Depth(91);
            entered.extend(
                floor.stairs.iter().filter_map(|stair| stair.branch.filter(|_| before_seal)),
            );
            for monster in floor.monsters.iter().filter(|monster| RULES[monster.kind].unique) {
                assert!(uniques.insert(monster.kind), "seed {seed}: {}", RULES.key(monster.kind));
                runes += monster
                    .carried
                    .iter()
                    .filter(|item| RULES[item.kind].class == id("rune"))
                    .count();
            }
        }
        assert_eq!(runes, 5);
        let guarded = entered.iter().filter(|&&branch| RULES[branch].finale.is_some());
        assert_eq!(guarded.count(), 5);
    }
}

#[test]
fn a_guardian_is_sensed_from_anywhere_on_its_floor_and_so_is_the_prize_where_it_fell() {
    let rules = rules_with("[branch.descent]\ndepths = [1]\nfinale.guardian = 'post'");
    let mut scenario = Scenario::under(rules.clone(), ROOM, &build("human"));
    (scenario.arena.world, scenario.player) =
        World::solo(rules, 2.into(), &build("human")).unwrap();
    let [lair] = Vec::from_iter(scenario.view().sensed())[..] else { panic!() };
    assert!(!scenario.view().in_sight(lair));

    let prize = scenario.view().prize().unwrap();
    let item = tickdelve_worldgen::Item::plain(scenario.arena.world.rules(), prize, 1);
    scenario.arena.add_item(lair, item);
    scenario.act(Command::Wait);
    assert!(scenario.view().pile(lair).any(|item| item.kind == Some(prize)));
}
