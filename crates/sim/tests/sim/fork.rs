//! A fork can be played, and holds nothing that its player does not know.

use tickdelve_rules::schema::Effect;
use tickdelve_sim::{Arena, Awareness, Command, Event, Refusal};
use tickdelve_worldgen::{Dir, Item, ItemAffix, Pos};

use crate::{ROOM, RULES, Scenario, build, id, item};

/// The player cannot see into the room on the right.
const TWO_ROOMS: &str = "
    ###############
    #.......#.....#
    #..@A.C.#..B..#
    #.......#..D..#
    ###############";

fn fight(seed: u64) -> Scenario {
    let mut arena = Arena::new(RULES.clone(), seed.into(), TWO_ROOMS);
    let player = arena.add_player(&build("human"), arena.mark('@')).unwrap();
    let mut scenario = Scenario { arena, player };
    scenario.hunter("ogre", 'A');
    scenario
}

fn hash(scenario: &Scenario) -> u64 {
    scenario.view().fork(7).hash()
}

fn with_unknown_affix(kind: &str, affix: &str) -> Item {
    let mut gear = item(kind);
    gear.attach(&RULES, ItemAffix::new(id(affix), 2));
    gear
}

#[test]
fn it_is_the_same_whatever_is_hidden() {
    let changes: [fn(&mut Scenario); 6] = [
        |scenario| scenario.arena.reseed(99),
        |scenario| _ = scenario.hunter("ogre", 'B'),
        |scenario| scenario.arena.add_item(scenario.at('D'), item("longsword")),
        |scenario| scenario.arena.set_terrain(scenario.at('D'), id("lava")),
        |scenario| _ = scenario.spawn("false-chest", 'C', Awareness::Asleep),
        |scenario| *scenario = fight(2),
    ];
    for (number, change) in changes.into_iter().enumerate() {
        let mut changed = fight(1);
        change(&mut changed);
        assert_ne!(changed.arena.world.hash(), fight(1).arena.world.hash(), "{number}");
        assert_eq!(hash(&changed), hash(&fight(1)), "{number}");
    }
}

#[test]
fn it_is_the_same_whatever_an_unidentified_item_really_is() {
    let carrying = |item: Item| {
        let mut scenario = fight(1);
        scenario.arena.add_item(scenario.at('C'), item.clone());
        scenario.arena.give(scenario.player, item, false).unwrap();
        hash(&scenario)
    };
    let unknown = |class: &str| -> Vec<Item> {
        let kinds = RULES.items.ids().filter(|&kind| RULES[kind].class == id(class));
        let unknown = kinds.filter(|&kind| !fight(1).view().knows(kind));
        unknown.map(|kind| Item::plain(&RULES, kind, 1)).collect()
    };
    let swords = ["flame", "venom"].map(|affix| with_unknown_affix("longsword", affix));
    for items in [unknown("potion"), unknown("scroll"), unknown("wand"), swords.into()] {
        let hashes: Vec<u64> = items.into_iter().map(carrying).collect();
        assert!(hashes.len() > 1 && hashes.iter().all(|&hash| hash == hashes[0]), "{hashes:?}");
    }
}

#[test]
fn it_changes_with_what_is_known() {
    let changes: [fn(&mut Scenario); 4] = [
        |scenario| scenario.set_hp(3),
        |scenario| _ = scenario.hunter("rat", 'C'),
        |scenario| scenario.arena.set_terrain(scenario.at('C'), id("lava")),
        |scenario| scenario.suffer(&[Effect::MapFloor]),
    ];
    for (number, change) in changes.into_iter().enumerate() {
        let mut changed = fight(1);
        change(&mut changed);
        assert_ne!(hash(&changed), hash(&fight(1)), "{number}");
    }
}

#[test]
fn it_plays_as_the_game_does_and_leaves_the_game_alone() {
    let mut scenario = Scenario::new(ROOM);
    scenario.toughen();
    scenario.hunter("goblin", 'A');
    scenario.hunter("adder", 'B');
    let before = scenario.arena.world.hash();
    let commands =
        [Command::Wait, Command::step(Dir::W), Command::Fight { force: true }, Command::Wait];
    for seed in 0..50 {
        let (mut fork, mut real) = (scenario.view().fork(seed), scenario.trial(seed));
        for command in &commands {
            fork.act(command).unwrap();
            real.act(command.clone());
            let told = |events: &[Event]| format!("{events:?}");
            assert_eq!(told(fork.view().events()), told(real.view().events()), "{seed}");
            assert_eq!(fork.view().hp(), real.view().hp());
        }
    }
    assert_eq!(scenario.arena.world.hash(), before);
}

#[test]
fn it_ends_when_the_player_leaves_the_floor() {
    let scenario = Scenario::new("##### #@>.# #####");
    let mut fork = scenario.view().fork(1);
    fork.act(&Command::Travel { to: Pos::new(2, 1) }).unwrap();
    assert!(!fork.has_left());
    fork.act(&Command::Descend).unwrap();
    assert!(fork.has_left());
    assert_eq!(fork.act(&Command::Wait), Err(Refusal::GameOver));
}
