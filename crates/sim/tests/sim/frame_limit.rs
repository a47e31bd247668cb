//! Gear from the deepest optional places reaches the limit of one blow to a frame.

use tickdelve_worldgen::{Dir, DungeonPlan, generate};

use crate::*;

/// The gear that lies in those places, over many games.
static HOARDS: LazyLock<Vec<Item>> = LazyLock::new(|| {
    let places = || {
        ["ziggurat", "thirteenth-hour"]
            .into_iter()
            .flat_map(|branch| Place::all(&RULES, id(branch)))
    };
    let floors = (0..150_u64).flat_map(|seed| {
        let plan = DungeonPlan::new(&RULES, seed.into());
        places().map(move |place| generate(&RULES, &plan, place, 0))
    });
    let mut gear = Vec::from_iter(floors.flat_map(|floor| floor.items).map(|(_, item)| item));
    gear.retain(|item| {
        RULES[item.kind].slot.is_some() && RULES[item.kind].blocks.is_empty() && !item.binds(&RULES)
    });
    gear.iter_mut().for_each(Item::reveal);
    gear
});

/// A warrior in the town, who has put on the item that gives the most of `wanted` in each slot.
fn warrior(species: &str, wanted: tickdelve_rules::Prop) -> Scenario {
    let gives = |item: &Item, wanted| {
        let granted = item.affixes.iter().flat_map(|affix| {
            affix.grants(&RULES).filter_map(|grants| Some(grants.get(wanted)?.value(&affix.vars())))
        });
        granted.sum::<i32>()
            + RULES[item.kind]
                .props
                .get(wanted)
                .map_or(0, |amount| amount.value(&Default::default()))
    };
    let mut best =
        Vec::from_iter(HOARDS.iter().filter(|item| {
            RULES[item.kind].weapon.as_ref().is_none_or(|weapon| weapon.range == 0)
        }));
    best.sort_by_cached_key(|item| {
        (-gives(item, wanted), -gives(item, prop::SPEED).min(8), item.weight(&RULES))
    });
    let skills = ["fighting", "short-blades", "long-blades", "axes", "maces", "polearms"]
        .map(|skill| (id(skill), 27));
    let mut warrior = Build { level: 27, skills: skills.to_vec(), ..build(species) };
    let fits = |item: &Item| {
        Arena::new(RULES.clone(), 1.into(), ROOM)
            .add_player(&Build { gear: vec![item.clone()], ..build(species) }, Pos::new(1, 1))
            .is_ok()
    };
    for &slot in &RULES[warrior.species].slots {
        if let Some(at) =
            best.iter().position(|item| RULES[item.kind].slot == Some(slot) && fits(item))
        {
            warrior.gear.push(best.remove(at).clone());
        }
    }
    let mut arena = Arena::at(Place::town(&RULES).unwrap(), RULES.clone(), 1.into(), ROOM);
    let player = arena.add_player(&warrior, arena.mark('@')).unwrap();
    Scenario { arena, player }
}

#[test]
fn any_species_can_reach_90_speed() {
    for species in RULES.species.ids() {
        let speed = warrior(RULES.key(species), prop::SPEED).prop("speed");
        assert!(speed >= 90, "{} reaches {speed}", RULES.key(species));
    }
}

#[test]
fn a_warrior_can_reach_14_blows_though_not_at_90_speed() {
    let mut scenario = warrior("human", prop::BLOWS);
    let second = scenario.give("dagger");
    scenario.finish(Command::DualWield { item: second });
    assert_eq!(scenario.view().combat_stats().strike.unwrap().count, 14);
    assert!(scenario.prop("speed") < 90);
}

#[test]
fn the_towns_dummy_shows_blows_being_lost() {
    let mut many = warrior("human", prop::BLOWS);

    let expected = many.view().blows_lost_in_town().expect("they do not all fit");
    many.spawn("target-dummy", 'A', Awareness::Wandering);
    many.submit(Command::step(Dir::E));
    let events = many.run(600);
    assert!(events.iter().any(|(_, event)| matches!(event, Event::DummyReport { lost: Some(lost), .. } if lost.count == expected.count)));
}

#[test]
fn a_winner_in_the_shared_world_comes_back_in_the_town_with_the_key_to_the_thirteenth_hour() {
    let mut world = World::shared(RULES.clone(), 1.into(), SharedOptions { blow_limit: true });
    let player = world.enter("Ann".parse().unwrap(), &build("human")).unwrap();
    let way_out = Place { branch: id("unwinding"), level: 2 };
    let exit = RULES[RULES[way_out.branch].exit.unwrap()].ascii;
    let mut arena = Arena::within(world, way_out, &format!("####  #.{exit}#  ####"));
    arena.world.edit(player, &tickdelve_sim::SandboxEdit::GoTo(way_out)).unwrap();
    arena.give(player, item("first-pendulum"), true);
    let mut world = arena.world;
    assert!(world.returned_winner(player).is_none());
    world.submit(player, Command::Descend);
    for _ in 0..600 {
        world.tick();
    }
    assert_eq!(
        (world.view(player).outcome(), world.view(player).has_won_before()),
        (Some(tickdelve_sim::Outcome::Won), false)
    );
    let winner = world.returned_winner(player).unwrap();
    world.withdraw(player);
    let again = world.readmit(winner).unwrap();
    let view = world.view(again);
    assert!(view.is_safe() && view.has_won_before() && view.outcome().is_none());
    assert!(
        view.carries(
            RULES[id::<tickdelve_rules::schema::Branch>("thirteenth-hour")]
                .entrance
                .as_ref()
                .unwrap()
                .needs
                .unwrap()
        )
    );
}
