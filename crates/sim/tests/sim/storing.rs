//! Coming to and leaving a shared world, storing it in parts, and floors made anew.

use tickdelve_sim::{Command, SharedOptions, World};
use tickdelve_worldgen::Place;

use crate::{RULES, build};

const SHARING: SharedOptions = SharedOptions { blow_limit: true };

fn world() -> World {
    World::shared(RULES.clone(), 1.into(), SHARING)
}

fn run(world: &mut World, frames: u32) {
    for _ in 0..frames {
        world.tick();
    }
}

#[test]
fn newcomers_start_in_the_town_and_never_see_the_seed() {
    let mut world = World::shared(RULES.clone(), 8_675_309.into(), SHARING);
    let ann = world.enter("Ann".parse().unwrap(), &build("human")).unwrap();
    assert!(world.view(ann).is_safe() && !world.view(ann).seed().to_string().contains("8675309"));
    for name in ["", "x", "seventeen-letters", "<b>", "a b", "\u{1b}[2J", "ÅÅ"] {
        assert!(name.parse::<tickdelve_sim::PlayerName>().is_err());
    }
}

#[test]
fn an_empty_floor_costs_no_frame_and_is_made_anew_after_a_while() {
    let terrain_after = |frames: u32| {
        let mut world = world();
        let ann =
            world.enter_at("Ann".parse().unwrap(), &build("human"), Place::start(&RULES)).unwrap();
        let seen = world.view(ann).seen().clone();
        let character = world.withdraw(ann);
        assert_eq!(world.begin_frame(), []);
        run(&mut world, frames);
        let ann = world.readmit(character).unwrap();
        assert!(
            !world.view(ann).rules()[world.view(ann).terrain_at(world.view(ann).pos()).unwrap()]
                .solid
        );
        world.view(ann).seen().iter().eq(seen.iter())
    };
    assert_eq!([17_000, 18_100].map(terrain_after), [true, false]);
}

#[test]
fn floors_that_someone_crossed_between_are_stored_together_and_come_back_with_each_item_once() {
    let mut world = world();
    let ann = world.enter("Ann".parse().unwrap(), &build("human")).unwrap();
    let (town, first) = (world.view(ann).place(), Place::start(&RULES));
    world.snapshot(&[town]);
    assert_eq!(world.unsaved(), []);
    let (bread, carried) =
        (world.view(ann).inventory().last().unwrap().letter, world.view(ann).inventory().count());
    for command in [Command::Drop { item: bread, count: None }, Command::Descend] {
        world.submit(ann, command);
        run(&mut world, 100);
    }
    assert_eq!(world.unsaved(), [town, first]);
    let snapshot = world.snapshot(&[town]);
    assert_eq!((snapshot.floors.len(), snapshot.characters.len()), (2, 1));

    let floors = snapshot.floors.into_iter().filter_map(|floor| floor.1).collect();
    let mut again = World::reassemble(RULES.clone(), snapshot.core, floors, SHARING).unwrap();
    let character = snapshot.characters[0].1.clone();
    assert_eq!(again.readmit(character.clone()), Ok(ann));
    assert!(again.readmit(character).is_err());
    assert_eq!(
        (again.view(ann).pos(), again.view(ann).inventory().count()),
        (world.view(ann).pos(), carried - 1)
    );
    let bob = again.enter("Bob".parse().unwrap(), &build("human")).unwrap();
    assert!(bob != ann && again.view(bob).piles().count() == 1);
}

#[test]
fn one_who_left_is_stored_with_the_floor_that_they_left_and_only_once() {
    let mut world = world();
    let ann = world.enter("Ann".parse().unwrap(), &build("human")).unwrap();
    let town = [world.view(ann).place()];
    world.withdraw(ann);
    assert_eq!([0, 1].map(|_| world.snapshot(&town).characters.len()), [1, 0]);
}

#[test]
fn a_discarded_floor_takes_only_its_own_players() {
    let mut world = world();
    let ann = world.enter("Ann".parse().unwrap(), &build("human")).unwrap();
    let bob =
        world.enter_at("Bob".parse().unwrap(), &build("human"), Place::start(&RULES)).unwrap();
    assert_eq!(world.discard_floor(Place::start(&RULES)), [bob]);
    run(&mut world, 42);
    assert_eq!((Vec::from_iter(world.players()), world.view(ann).totals().aut), (vec![ann], 10));
}

#[test]
fn a_world_that_does_not_hold_together_says_so() {
    let mut scenario = crate::Scenario::new(crate::ROOM);
    let (player, at) = (scenario.player, scenario.at('A'));
    scenario.hunter("post", 'A');
    assert_eq!(scenario.arena.world.broken_invariant(player), None);
    assert_eq!(scenario.arena.world.stale_cache(player), None);

    let mut crowded = scenario.clone();
    crowded.hunter("post", 'A');
    assert_eq!(crowded.arena.world.broken_invariant(player), Some("two creatures share a cell"));
    scenario.arena.set_terrain(at, crate::id("wall"));
    assert_eq!(scenario.arena.world.broken_invariant(player), Some("a creature is inside a wall"));
}

#[test]
fn floors_that_step_on_their_own_threads_come_to_the_same_world() {
    let play = |frame: fn(&mut World)| {
        let mut world = world();
        let places = std::iter::successors(Some(Place::start(&RULES)), |place| place.below(&RULES));
        for (name, place) in ["Ann", "Bob", "Cyd"].into_iter().zip(places) {
            world.enter_at(name.parse().unwrap(), &build("human"), place).unwrap();
        }
        for number in 0..600 {
            for player in world.players().filter(|_| number % 100 == 0) {
                let explore = Command::Explore { force: true };
                world.submit(player, if number == 0 { Command::Ascend } else { explore });
            }
            frame(&mut world);
        }
        assert!(world.players().any(|player| world.view(player).is_safe()));
        world.hash()
    };
    let on_threads = |world: &mut World| {
        let places = world.begin_frame();
        let mut messages: Vec<_> = std::thread::scope(|scope| {
            let steps = world.floor_steps(&places).into_iter();
            let threads: Vec<_> = steps.map(|step| scope.spawn(|| step.run())).collect();
            threads.into_iter().map(|thread| thread.join().unwrap()).collect()
        });
        for messages in &mut messages {
            world.complete_departures(messages);
        }
        for messages in messages {
            world.deliver(messages);
        }
    };
    assert_eq!(play(on_threads), play(|world| _ = world.tick()));
}

#[test]
fn an_invitation_reaches_someone_who_takes_the_stairs_in_the_same_frame() {
    let first = Place::start(&RULES);
    let second = first.below(&RULES).unwrap();
    for (inviters_floor, leavers_floor) in [(first, second), (second, first)] {
        let mut world = world();
        let [ann, bob] = ["Ann", "Bob"].map(|name| name.parse().unwrap());
        let inviter = world.enter_at(ann, &build("human"), inviters_floor).unwrap();
        let leaver = world.enter_at(bob, &build("human"), leavers_floor).unwrap();
        world.submit(inviter, Command::Party { with: Some(bob) });
        world.submit(leaver, Command::Ascend);
        world.tick();
        assert_ne!(world.view(leaver).place(), leavers_floor);
        assert_eq!(world.view(leaver).invitations(), [ann]);
    }
}
