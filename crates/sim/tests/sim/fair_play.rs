//! What one player in a shared world cannot take from, do to or learn about another.

use tickdelve_rules::schema::Effect;
use tickdelve_rules::{Formula, Rng};
use tickdelve_sim::{
    Build, Command, Event, PlayerId, PlayerName, Refusal, Risk, SharedOptions, View, World,
};
use tickdelve_worldgen::{Dir, Item, ItemAffix, Pos};

use crate::{ROOM, RULES, Scenario, build, id, item, rules_with};

const SHARING: SharedOptions = SharedOptions { blow_limit: true };

fn name(text: &str) -> PlayerName {
    text.parse().unwrap()
}

fn party(with: &str) -> Command {
    Command::Party { with: Some(name(with)) }
}

fn ann_and_bob(bob: &Build) -> (Scenario, PlayerId) {
    let mut scenario = Scenario::shared(ROOM, &build("human"));
    let bob = scenario.welcome("Bob", bob, 'A');
    (scenario, bob)
}

fn form_party(scenario: &mut Scenario, bob: PlayerId) {
    scenario.act(party("Bob"));
    scenario.arena.world.act(bob, &party("Ann")).unwrap();
}

fn run(world: &mut World, frames: u32) {
    for _ in 0..frames {
        world.tick();
    }
}

fn carried(view: View<'_>) -> u32 {
    view.inventory().map(|held| u32::from(held.item.count)).sum()
}

#[test]
fn nobody_else_can_pick_up_absorb_or_be_given_any_starting_kit() {
    for background in RULES.backgrounds.ids() {
        let mut scenario = Scenario::shared(ROOM, &Build::new(id("human"), background));
        let bob = scenario.welcome("Bob", &build("construct"), 'A');
        form_party(&mut scenario, bob);
        let spare = scenario.view().inventory().filter(|held| held.slot.is_none());
        let letters: Vec<char> = spare.map(|held| held.letter).collect();
        let before = carried(scenario.view());
        for &item in &letters {
            let give = Command::Give { item, count: None, to: name("Bob") };
            assert_eq!(scenario.attempt(give), Err(Refusal::StartingKit));
            scenario.act(Command::Drop { item, count: None });
        }
        if letters.is_empty() {
            continue;
        }
        let (here, world) = (scenario.at('@'), &mut scenario.arena.world);
        let bobs = carried(world.view(bob));
        world.act(bob, &Command::step(Dir::W)).unwrap();
        assert_eq!(world.act(bob, &Command::PickUp { index: None }), Err(Refusal::StartingKit));
        let view = world.view(bob);
        assert_eq!((carried(view), view.pile(here).count()), (bobs, letters.len()));
        assert!(view.absorbs() && view.pile(here).all(|item| view.absorption(&item).is_none()));

        scenario.act(Command::step(Dir::W));
        scenario.act(Command::PickUp { index: None });
        assert_eq!(carried(scenario.view()), before);
    }
}

#[test]
fn what_is_found_stacks_with_a_kit_and_can_still_be_passed_on() {
    let (mut scenario, bob) = ann_and_bob(&build("human"));
    form_party(&mut scenario, bob);
    let potions = |view: View<'_>| {
        let stacks =
            view.inventory().filter(|held| held.item.kind == Some(id("potion-of-healing")));
        Vec::from_iter(stacks.map(|held| held.item.count))
    };
    let kit = potions(scenario.view())[0];
    let [item, _] = [scenario.give("potion-of-healing"), scenario.give("potion-of-healing")];
    assert_eq!(potions(scenario.view()), [kit + 2]);

    let mut dropping = scenario.clone();
    dropping.act(Command::Drop { item, count: None });
    dropping.arena.world.act(bob, &Command::step(Dir::W)).unwrap();
    assert_eq!(potions(dropping.arena.world.view(bob)), [kit + 2]);

    scenario.act(Command::Give { item, count: None, to: name("Bob") });
    assert_eq!(potions(scenario.view()), [kit]);
    assert_eq!(potions(scenario.arena.world.view(bob)), [kit + 2]);
}

/// Ann, who has some gold, in the door of a shop in the town.
fn shopper() -> (World, PlayerId, PlayerId) {
    let rules = rules_with("species.human.append.kit = [{ item = 'gold', count = 600 }]");
    let mut world = World::shared(rules, 1.into(), SHARING);
    let [ann, bob] = ["Ann", "Bob"].map(|text| world.enter(name(text), &build("human")).unwrap());
    let view = world.view(ann);
    let is_door = |pos: &&Pos| view.terrain_at(**pos) == Some(id("apothecary"));
    let to = *view.landmarks().iter().find(is_door).unwrap();
    world.submit(ann, Command::Travel { to });
    run(&mut world, 600);
    assert_eq!(world.view(ann).pos(), to);
    (world, ann, bob)
}

#[test]
fn what_starting_gold_buys_is_kit_too() {
    let (mut world, ann, _) = shopper();
    world.act(ann, &Command::Buy { index: 0 }).unwrap();
    assert!(world.view(ann).inventory().all(|held| !held.item.can_be_given()));
}

#[test]
fn the_kit_of_a_finished_character_goes_with_it() {
    let (mut scenario, bob) = ann_and_bob(&build("human"));
    let (kit, found) = (scenario.view().inventory().last().unwrap().letter, scenario.give("spear"));
    for item in [kit, found] {
        scenario.act(Command::Drop { item, count: None });
    }
    scenario.act(Command::Abandon);
    let (here, world) = (scenario.at('@'), &mut scenario.arena.world);
    world.withdraw(scenario.player);
    world.act(bob, &Command::Wait).unwrap();
    assert_eq!(Vec::from_iter(world.view(bob).pile(here).map(|item| item.title())), ["a spear"]);
}

#[test]
fn litter_in_the_town_lasts_as_long_as_was_said_and_then_goes() {
    let mut world = World::shared(rules_with("tuning.shared.vacancy = 120"), 1.into(), SHARING);
    let ann = world.enter(name("Ann"), &build("human")).unwrap();
    run(&mut world, 110);
    let item = world.view(ann).inventory().last().unwrap().letter;
    world.act(ann, &Command::Drop { item, count: None }).unwrap();
    assert!(matches!(world.view(ann).events().last(), Some(Event::Littered { seconds: 2 })));
    let piles = [120, 120].map(|frames| {
        run(&mut world, frames);
        world.view(ann).piles().count()
    });
    assert_eq!(piles, [1, 0]);
}

#[test]
fn strangers_cannot_drag_an_idle_player_however_they_walk() {
    let (mut scenario, bob) = ann_and_bob(&build("human"));
    let cyd = scenario.welcome("Cyd", &build("human"), 'B');
    let (ann, home, world) = (scenario.player, scenario.at('@'), &mut scenario.arena.world);
    let (mut rng, mut moved) = (Rng::stream(1, "walk"), 0);
    for _ in 0..400 {
        for stranger in [bob, cyd] {
            let (from, target) = (world.view(stranger).pos(), world.view(ann).pos());
            let toward = Dir::ALL.into_iter().find(|&dir| from + dir == target);
            let dir = match toward {
                Some(dir) if rng.percent(60) => dir,
                _ => Dir::ALL[rng.index(8)],
            };
            world.submit(stranger, Command::step(dir));
            run(world, 10);
            let is_taken = [bob, cyd].iter().any(|&other| world.view(other).pos() == home);
            let distance = world.view(ann).pos().distance(home);
            assert!(distance == 0 || is_taken && distance <= 2, "{distance} cells from home");
            moved += distance.min(1);
        }
    }
    assert!(moved > 20, "the strangers got past only {moved} times");
}

#[test]
fn a_shopper_goes_on_shopping_while_another_uses_the_door() {
    let (mut world, ann, bob) = shopper();
    let (door, stock) = (world.view(ann).pos(), world.view(ann).shop_items().count());
    world.submit(bob, Command::Travel { to: door });
    for _ in 0..600 {
        world.tick();
        assert_eq!(world.view(ann).shop_items().count(), stock);
    }
    assert_eq!((world.view(bob).pos(), world.view(bob).shop_items().count()), (door, stock));
    world.submit(ann, Command::Buy { index: 0 });
    world.submit(bob, Command::Descend);
    run(&mut world, 200);
    assert_eq!((world.view(ann).pos(), world.view(ann).shop_items().count()), (door, stock - 1));
}

#[test]
fn everyone_is_told_once_who_slowed_the_clock() {
    let (mut scenario, bob) = ann_and_bob(&build("human"));
    let mut told = Vec::new();
    for _ in 0..5 {
        scenario.arena.world.submit(bob, Command::Slow);
        told.extend(scenario.run(10));
    }
    assert!(matches!(told[..], [(_, Event::Slowed { by, in_danger: false })] if by == name("Bob")));
    assert_eq!(scenario.view().slowed_by(), [name("Bob")]);
}

#[test]
fn nobody_sees_what_another_has_not_discovered_about_their_gear() {
    let seen = |gear: Item| {
        let (scenario, _) = ann_and_bob(&Build { gear: vec![gear], ..build("human") });
        let bob = scenario.view().creatures().next().unwrap();
        let props = Vec::from_iter(bob.props().iter().map(|(prop, amount)| (prop.index(), amount)));
        (props, bob.contest_chance(50), bob.notice_chance(), bob.speed(), bob.strikes().count())
    };
    let (plain, mut tried) = (seen(item("cloak")), 0);
    for affix in RULES.affixes.ids().filter(|&affix| RULES.role(affix).is_magical()) {
        let (mut cloak, hidden) = (item("cloak"), ItemAffix::new(affix, 2));
        if !hidden.is_revealed_by_equipping(&RULES, cloak.kind) {
            cloak.attach(&RULES, hidden);
            assert_eq!(seen(cloak), plain, "{}", RULES.key(affix));
            tried += 1;
        }
    }
    assert!(tried > 10);
}

#[test]
fn unidentified_devices_of_one_class_differ_only_in_their_looks() {
    let mut first_of_class = Vec::new();
    for (kind, entry) in RULES.items.iter().filter(|(_, entry)| entry.charges.is_some()) {
        let mut scenario = Scenario::with(ROOM, &build("construct"));
        let letter = scenario.arena.give(scenario.player, Item::plain(&RULES, kind, 1), false);
        let view = scenario.view();
        let device = view.held(letter.unwrap()).unwrap().item;
        if device.kind.is_some() {
            assert!(device.charges > Some(0));
            continue;
        }
        assert_eq!((device.charges, device.name()), (None, device.title()));
        let facts = (device.weight(), view.absorption(&device).map(|gain| gain.points));
        match first_of_class.iter().find(|(class, _)| *class == entry.class) {
            Some((_, first)) => assert_eq!(facts, *first, "{}", RULES.key(kind)),
            None => first_of_class.push((entry.class, facts)),
        }
    }
    assert!(!first_of_class.is_empty());
}

#[test]
fn a_declined_invitation_cannot_be_repeated_for_a_minute() {
    let (mut scenario, bob) = ann_and_bob(&build("human"));
    let decline = Command::Decline { from: name("Ann") };
    assert_eq!(scenario.arena.world.act(bob, &decline), Err(Refusal::NotInvited(name("Ann"))));
    scenario.act(party("Bob"));
    scenario.arena.world.act(bob, &decline).unwrap();
    assert_eq!(scenario.count(|event| matches!(event, Event::Declined { .. })), 1);
    let invitations = [59 * 60, 2 * 60].map(|frames| {
        scenario.run(frames);
        scenario.act(party("Bob"));
        scenario.arena.world.view(bob).invitations().len()
    });
    assert_eq!(invitations, [0, 1]);
}

fn ann_fallen_beside_bob() -> (Scenario, PlayerId) {
    let mut scenario = Scenario::shared("####### #@>.B.# #######", &build("human"));
    let bob = scenario.welcome("Bob", &build("human"), '>');
    form_party(&mut scenario, bob);
    scenario.suffer(&[Effect::Damage { amount: Formula::number(10_000), harm: None }]);
    (scenario, bob)
}

#[test]
fn every_way_to_leave_a_fallen_comrade_to_die_needs_force() {
    let (mut scenario, bob) = ann_fallen_beside_bob();
    let cyd = scenario.welcome("Cyd", &build("human"), 'B');
    scenario.arena.world.act(cyd, &party("Bob")).unwrap();
    for command in [Command::Party { with: None }, party("Cyd"), Command::Descend] {
        let mut world = scenario.arena.world.clone();
        assert_eq!(world.act(bob, &command), Err(Refusal::Confirm(Risk::Deserts(name("Ann")))));
        world.submit(bob, command.forced());
        run(&mut world, 3);
        assert!(world.view(scenario.player).outcome().is_some());
    }
}

#[test]
fn the_fallen_keep_their_time_when_they_come_back_before_their_party() {
    let (mut scenario, bob) = ann_fallen_beside_bob();
    scenario.run(600);
    let (ann, world) = (scenario.player, &mut scenario.arena.world);
    let left = world.view(ann).fallen_for().unwrap().0;
    let [stored_ann, stored_bob] = [ann, bob].map(|player| world.withdraw(player));
    world.readmit(stored_ann).unwrap();
    run(world, left - 100);
    assert_eq!(world.view(ann).fallen_for().map(|left| left.0), Some(100));

    let mut unhelped = world.clone();
    run(&mut unhelped, 100);
    assert!(unhelped.view(ann).outcome().is_some());

    world.readmit(stored_bob).unwrap();
    world.act(bob, &Command::Raise).unwrap();
    assert!(!world.view(ann).is_fallen() && world.view(ann).hp() > 0);
}
