//! The frame clock: rounds a frame at a time, and what keeps reflexes from deciding a game.

use tickdelve_rules::{Depth, prop};
use tickdelve_sim::{
    Arena, Awareness, Build, Command, Event, LostBlows, PerceivedActor, SharedOptions, World,
};
use tickdelve_worldgen::{Dir, Place};

use crate::{ROOM, RULES, Scenario, build, id, item};

fn is_strike(event: &Event) -> bool {
    matches!(
        event,
        Event::Hit { who: PerceivedActor::You, .. }
            | Event::Missed { who: PerceivedActor::You, .. }
    )
}

/// At a dummy, with rounds of 10 aut, and past the first round, which is made by hand.
fn sparring(mut scenario: Scenario, depth: u8, speed: i32, strikes: i32) -> Scenario {
    scenario.arena.set_pace(Depth(depth));
    scenario.spawn("target-dummy", 'A', Awareness::Wandering);
    for (prop, amount) in [
        (prop::SPEED, speed),
        (prop::ATTACK_DELAY, 10),
        (prop::BLOWS, strikes - 1),
        (prop::SHOTS, strikes - 1),
    ] {
        scenario.arena.grant(scenario.player, prop, amount);
    }
    scenario.submit(Command::Attack { target: scenario.at('A'), force: false });
    scenario
}

/// For each of some whole rounds, the frames in which it struck.
fn rounds(scenario: &mut Scenario, count: usize) -> Vec<Vec<u32>> {
    let mut rounds = vec![Vec::new(); count + 3];
    for frame in 0.. {
        scenario.arena.world.tick();
        let round = scenario.view().totals().actions as usize;
        rounds[round].extend(std::iter::repeat_n(frame, scenario.count(is_strike)));
        if round == count + 2 {
            break;
        }
    }
    rounds[2..count + 2].to_vec()
}

fn archer() -> Build {
    Build { gear: vec![item("shortbow")], ..build("human") }
}

#[test]
fn the_twenty_attack_limits_come_out_of_the_running_loop_for_blows_and_for_shots() {
    let cases = Vec::from_iter(include_str!("attack-limits.csv").lines().skip(1));
    assert_eq!(cases.len(), 20);
    for (row, case) in cases.into_iter().enumerate() {
        let [depth, speed, most] = <[i32; 3]>::try_from(Vec::from_iter(
            case.split(',').map(|field| field.parse().unwrap()),
        ))
        .unwrap();
        for (build, strikes) in [(build("human"), 20), (archer(), 8)] {
            for round in
                rounds(&mut sparring(Scenario::with(ROOM, &build), depth as u8, speed, strikes), 30)
            {
                assert_eq!(round.len() as i32, most.min(strikes), "{case}");
                assert!(round.is_sorted_by(|first, second| first < second), "{case}");
            }
        }
        if (1..12).contains(&row) {
            assert_eq!(
                rounds(&mut sparring(Scenario::new(ROOM), depth as u8, speed + 1, 20), 1)[0].len()
                    as i32,
                most - 1,
                "{case}"
            );
        }
    }
}

#[test]
fn blows_are_spread_evenly_and_nothing_drifts() {
    let slow = rounds(&mut sparring(Scenario::new(ROOM), 0, 0, 3), 2).concat();
    assert_eq!(Vec::from_iter(slow.windows(2).map(|pair| pair[1] - pair[0])), [14; 5]);
    // At +90 a surface turn holds 8 rounds of 5.25 frames.
    let quick = rounds(&mut sparring(Scenario::new(ROOM), 0, 90, 4), 801);
    assert_eq!(quick[800][0] - quick[0][0], 100 * 42);
}

#[test]
fn a_melee_attack_by_hand_is_struck_in_one_frame_and_loses_nothing_but_shots_by_hand_need_a_frame_each()
 {
    let first_frame = |build: &Build| {
        sparring(Scenario::with(ROOM, build), 0, 90, 8)
            .run(1)
            .iter()
            .filter(|event| is_strike(&event.1))
            .count()
    };
    assert_eq!((first_frame(&build("human")), first_frame(&archer())), (8, 1));
}

#[test]
fn a_setting_lifts_the_limit() {
    let world = World::shared(RULES.clone(), 1.into(), SharedOptions { blow_limit: false });
    let mut arena = Arena::within(world, Place::start(&RULES), ROOM);
    let player = arena.add_player(&build("human"), arena.mark('@')).unwrap();
    let mut scenario = sparring(Scenario { arena, player }, 0, 90, 20);
    assert!(rounds(&mut scenario, 10).iter().all(|round| round.len() == 20));
    assert_eq!(scenario.view().lost_blows(), None);
}

#[test]
fn the_sheet_and_the_dummy_say_when_blows_are_lost_and_where_they_would_not_be() {
    let mut scenario = sparring(Scenario::new(ROOM), 0, 90, 11);
    let lost = LostBlows { count: 6, depth: Some(Depth(65)), speed: Some(28) };
    assert_eq!(scenario.view().lost_blows(), Some(lost));
    let reports = Vec::from_iter(
        scenario.run(60).into_iter().filter(|event| matches!(event.1, Event::DummyReport { .. })),
    );
    let Event::DummyReport { per_round, per_second, blows: 5, lost: told } = reports[1].1 else {
        panic!("{reports:?}")
    };
    assert_eq!((told, per_second / u64::from(per_round)), (Some(lost), 11));
}

#[test]
fn an_idle_character_strikes_back_but_leaves_sleepers_and_dummies_be() {
    let strikes = |monster: &str, awareness| {
        let mut scenario = Scenario::new(ROOM);
        scenario.arena.grant(scenario.player, prop::STEALTH, 10_000);
        scenario.spawn(monster, 'A', awareness);
        scenario.run(100).iter().any(|event| is_strike(&event.1))
    };
    assert_eq!(
        [
            strikes("post", Awareness::Hunting),
            strikes("post", Awareness::Asleep),
            strikes("target-dummy", Awareness::Wandering)
        ],
        [true, false, false]
    );
}

#[test]
fn a_command_that_breaks_in_waits_only_for_the_share_of_the_blow_just_struck_and_the_newest_wins() {
    let mut scenario = sparring(Scenario::new(ROOM), 0, 0, 6);
    scenario.run(43);
    assert_eq!(scenario.count(is_strike), 1);
    scenario.submit(Command::step(Dir::N));
    scenario.submit(Command::step(Dir::S));
    assert!(scenario.run(6).is_empty() && scenario.view().pos() == scenario.at('@'));
    scenario.run(1);
    assert_eq!(scenario.view().pos(), scenario.at('@') + Dir::S);
    assert!(scenario.run(200).is_empty() && scenario.view().pos() == scenario.at('@') + Dir::S);
}

#[test]
fn the_retaliator_does_not_take_the_gap_between_two_steps_of_a_flight() {
    let mut scenario = Scenario::new(ROOM);
    scenario.hunter("post", 'A');
    scenario.submit(Command::step(Dir::N));
    assert!(!scenario.run(42 + 25).iter().any(|event| is_strike(&event.1)));
    assert!(scenario.run(10).iter().any(|event| is_strike(&event.1)));
}

const CORRIDOR: &str = "############## #@..........>#  #A...........# ##############";

#[test]
fn with_no_awake_mobile_foe_in_view_a_step_takes_at_most_8_frames_at_any_depth() {
    let steps = |foe: Option<(&str, Awareness)>| {
        let mut scenario = Scenario::shared(CORRIDOR, &build("naga"));
        scenario.arena.set_pace(Depth(100));
        scenario.arena.grant(scenario.player, prop::STEALTH, 10_000);
        if let Some((kind, awareness)) = foe {
            scenario.spawn(kind, 'A', awareness);
        }
        for _ in 0..40 {
            scenario.submit(Command::step(Dir::E));
            scenario.run(1);
        }
        scenario.view().pos().x - 1
    };
    assert_eq!(
        [
            None,
            Some(("follower", Awareness::Asleep)),
            Some(("post", Awareness::Hunting)),
            Some(("follower", Awareness::Hunting))
        ]
        .map(steps),
        [5, 5, 5, 1]
    );
}

#[test]
fn rest_in_peace_heals_five_times_as_fast() {
    let healed = |command: Command| {
        let mut scenario = Scenario::shared(ROOM, &Build { level: 27, ..build("human") });
        scenario.set_hp(1);
        scenario.submit(command);
        scenario.run(420);
        scenario.view().hp() - 1
    };
    assert_eq!(healed(Command::Rest) / healed(Command::Wait), 5);
}

#[test]
fn arriving_gives_a_moments_grace_which_any_action_ends() {
    let first_blow = |command: Option<Command>| {
        let mut scenario = Scenario::shared(ROOM, &build("human"));
        scenario.hunter("follower", 'A');
        if let Some(command) = command {
            scenario.submit(command);
        }
        scenario
            .run(400)
            .into_iter()
            .find(|event| {
                matches!(
                    event.1,
                    Event::Hit { whom: PerceivedActor::You, .. }
                        | Event::Missed { whom: PerceivedActor::You, .. }
                )
            })
            .unwrap()
            .0
    };
    assert!(first_blow(None) >= 120 && first_blow(Some(Command::Wait)) < 50);
}

/// The aut that pass in some frames.
fn passing(scenario: &mut Scenario, frames: u32) -> u64 {
    let before = scenario.view().totals().aut;
    scenario.run(frames);
    scenario.view().totals().aut - before
}

#[test]
fn one_key_slows_the_floor_to_a_fifth_until_the_budget_runs_out_and_that_refills() {
    let mut scenario = Scenario::shared(ROOM, &build("human"));
    let other = scenario.welcome("Bob", &build("human"), 'B');
    scenario.arena.world.submit(other, Command::Slow);
    scenario.run(1);
    assert_eq!(
        (passing(&mut scenario, 840), scenario.view().is_slowed(), scenario.view().slow_budget()),
        (40, true, 100)
    );
    scenario.run(70);
    scenario.arena.world.submit(other, Command::Slow);
    assert_eq!((passing(&mut scenario, 420), scenario.view().is_slowed()), (100, false));
    scenario.run(7000);
    assert_eq!(scenario.arena.world.view(other).slow_budget(), 100);
}

#[test]
fn mortal_danger_slows_the_floor_and_the_retaliator_leaves_that_time_to_the_player() {
    let mut scenario = Scenario::shared(ROOM, &Build::new(id("human"), id("assassin")));
    let ogre = scenario.hunter("ogre", 'A');
    scenario.arena.disable_abilities(ogre);
    scenario.arena.set_energy(ogre, tickdelve_rules::Energy(2));
    scenario.set_hp(3);
    scenario.submit(Command::Wait);
    scenario.run(6);
    assert!(scenario.view().is_slowed());
    assert!(scenario.run(150).iter().all(|event| !is_strike(&event.1)) && scenario.view().hp() > 0);
}

#[test]
fn each_floor_keeps_its_own_pace() {
    let mut world = World::shared(RULES.clone(), 1.into(), SharedOptions { blow_limit: true });
    let places = [
        Place::town(&RULES).unwrap(),
        Place { level: 29, ..Place::start(&RULES) },
        Place { branch: id("nether"), level: 0 },
    ];
    let players =
        places.map(|place| world.enter_at("Ann".parse().unwrap(), &build("human"), place).unwrap());
    for _ in 0..113 {
        world.tick();
    }
    assert_eq!(
        players
            .map(|player| (world.view(player).frames_per_turn(), world.view(player).totals().aut)),
        [(42, 26), (113, 10), (138, 8)]
    );
}
