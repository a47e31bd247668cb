use std::collections::BTreeSet;

use tickdelve_rules::Rules;
use tickdelve_sim::{Command, World};
use tickdelve_worldgen::{DungeonPlan, GeneratedFloor, Place, Seed, generate};
use xxhash_rust::xxh3::xxh3_64;

use crate::{RULES, build, rules_with};

fn places(rules: &Rules) -> Vec<Place> {
    std::iter::successors(Some(Place::start(rules)), |place| place.below(rules)).collect()
}

fn hash(floor: &GeneratedFloor) -> u64 {
    let mut bytes = Vec::new();
    ciborium::into_writer(floor, &mut bytes).unwrap();
    xxh3_64(&bytes)
}

fn assert_sound(rules: &Rules, seed: u64, place: Place) {
    let floor = generate(rules, &DungeonPlan::new(rules, seed.into()), place, 0);
    let at = format!("seed {seed}, depth {}", place.depth(rules));
    assert_eq!(floor.find_defect(rules), None, "{at}");
}

#[test]
fn every_cell_of_every_floor_reaches_the_stairs_on_foot() {
    let places = places(&RULES);
    for seed in 0..4500 {
        assert_sound(&RULES, seed, places[seed as usize % places.len()]);
    }
}

#[test]
fn so_it_does_in_every_layout_however_flooded() {
    for layout in RULES.layouts.ids() {
        let rules = rules_with(&format!(
            "[branch.descent]\nzones = {{ undercroft = 2, trial = 1 }}\n[zone.trial]\nextends = \"any\"\nname = \"trial\"\n\
             description = \"\"\nwall-colour = \"#ffffff\"\nground-colour = \"#ffffff\"\nlayouts.{} = 1\n\
             pools = [{{ terrain = \"lava\", shore = \"rubble\", count = 9, size = 5 }}, {{ terrain = \"crystal\", count = 9, size = 2 }}]",
            RULES.key(layout)
        ));
        for seed in 0..300 {
            assert_sound(&rules, seed, Place::start(&rules));
        }
    }
}

#[test]
fn the_last_floor_holds_the_guardian_the_prize_and_the_way_out() {
    let last = *places(&RULES).last().unwrap();
    let finale = RULES[last.branch].finale.as_ref().unwrap();
    assert_eq!(last.depth(&RULES).0, 100);
    for seed in 0..200 {
        let floor = generate(&RULES, &DungeonPlan::new(&RULES, seed.into()), last, 0);
        let guardian =
            floor.monsters.iter().find(|monster| monster.kind == finale.guardian).unwrap();
        assert!(
            guardian
                .carried
                .iter()
                .chain(floor.items.iter().map(|(_, item)| item))
                .any(|item| item.kind == finale.prize)
        );
        assert!(floor.stairs.iter().any(|stair| stair.branch == RULES.find("unwinding").ok()));
    }
}

#[test]
fn one_seed_gives_the_same_floors_in_any_order_and_another_gives_others() {
    let hashes = |seed: &str, places: &[Place]| {
        let plan = DungeonPlan::new(&RULES, Seed::new(seed));
        places
            .iter()
            .map(|&place| (place, hash(&generate(&RULES, &plan, place, 0))))
            .collect::<BTreeSet<_>>()
    };
    let mut places = places(&RULES);
    let downward = hashes("any text", &places);
    places.reverse();
    assert_eq!(hashes("any text", &places), downward);
    assert!(hashes("other text", &places).is_disjoint(&downward));
}

/// What a character who cannot be stopped finds on the first floors, having wasted some time first.
fn sights(species: &str, dawdling: usize) -> Vec<String> {
    let rules = rules_with(
        "[zone.undercroft]\nmonsters = 0\nlairs = 0\nvaults = 0\nencounters = 0\n[tuning.character.props]\ncarry = -20000\nspeed = 500",
    );
    let (mut world, player) = World::solo(rules, 7.into(), &build(species)).unwrap();
    for _ in 0..dawdling {
        world.act(player, &Command::Wait).unwrap();
    }
    let mut sights = Vec::new();
    for _ in 0..3 {
        for command in [Command::Explore { force: true }, Command::Descend] {
            let view = world.view(player);
            if command == Command::Descend {
                let gear = view.piles().flat_map(|pos| view.pile(pos).map(move |item| (pos, item)));
                sights.extend(gear.map(|(pos, item)| {
                    format!("{pos:?} {:?} {} {}", item.class, item.count, item.weight())
                }));
                sights.extend(
                    view.walkable().iter().map(|pos| format!("{pos:?} {:?}", view.terrain_at(pos))),
                );
            }
            let depth = view.depth();
            while world.view(player).depth() == depth && world.act(player, &command).is_ok() {}
        }
    }
    sights
}

#[test]
fn every_species_finds_the_same_floors_and_loot() {
    let human = sights("human", 0);
    assert!(human.len() > 1000);
    assert_eq!(sights("troll", 37), human);
    assert_eq!(sights("naga", 5), human);
}

#[test]
fn a_second_game_in_one_process_matches_the_first() {
    let play = || {
        let (mut world, player) = World::solo(RULES.clone(), 3.into(), &build("minotaur")).unwrap();
        for _ in 0..600 {
            let choices = [
                Command::Fight { force: true },
                Command::Explore { force: true },
                Command::Descend,
            ];
            choices.iter().any(|command| world.act(player, command).is_ok());
        }
        (world.hash(), world.view(player).totals().kills)
    };
    let first = play();
    assert!(first.1 > 0);
    assert_eq!(play(), first);
}
