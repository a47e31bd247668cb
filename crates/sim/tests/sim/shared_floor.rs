use tickdelve_rules::Depth;
use tickdelve_sim::{Command, Event, PerceivedActor, PlayerId, SandboxEdit, World};
use tickdelve_worldgen::Dir;

use crate::{Scenario, build, id};

#[test]
fn two_players_share_a_floor_under_the_frame_clock() {
    let corridor = ".".repeat(40);
    let mut scenario =
        Scenario::new(&format!("{0} #@{corridor}# #N{corridor}# {0}", "#".repeat(43)));
    let (human, naga) =
        (scenario.player, scenario.arena.add_player(&build("naga"), scenario.at('N')).unwrap());
    let world = &mut scenario.arena.world;
    assert_eq!(
        world.view(human).creatures().map(|other| other.noun()).collect::<Vec<_>>(),
        ["naga"]
    );

    // 14 turns of 42 frames hold 14 human steps, and 10 of a naga's.
    for _ in 0..14 * 42 {
        for player in [human, naga] {
            world.submit(player, Command::step(Dir::E));
        }
        assert!(world.tick().is_empty());
    }
    assert_eq!([human, naga].map(|player| world.view(player).pos().x - 1), [14, 10]);
    assert_eq!([human, naga].map(|player| world.view(player).totals().aut), [140, 140]);
}

#[test]
fn monsters_run_in_real_time_while_one_player_idles_and_another_leaves() {
    let mut scenario = Scenario::new("######## #@...A.# #>.....# ########");
    let leaver = scenario.arena.add_player(&build("troll"), scenario.at('>')).unwrap();
    scenario.hunter("follower", 'A');
    let (idler, world) = (scenario.player, &mut scenario.arena.world);
    world.submit(leaver, Command::Descend);
    let mut attacks = 0;
    for _ in 0..10 * 42 {
        world.tick();
        let attack = |event: &&Event| {
            matches!(
                event,
                Event::Hit { whom: PerceivedActor::You, .. }
                    | Event::Missed { whom: PerceivedActor::You, .. }
            )
        };
        attacks += world.view(idler).events().iter().filter(attack).count();
    }
    assert!((6..=7).contains(&attacks), "{attacks} attacks in the ten turns less three steps");
    assert_eq!(world.view(idler).depth(), Depth(1));
    assert!(world.view(leaver).depth() > Depth(1) && world.view(leaver).totals().aut > 90);
}

/// Runs the frame clock, with each player's command first given `lag` frames after the last one's.
fn set_off(
    world: &mut World,
    orders: &[(PlayerId, Command)],
    lag: usize,
    held: bool,
    frames: usize,
) {
    for frame in 0..frames {
        for (number, (player, command)) in orders.iter().enumerate() {
            if frame == number * lag || held && frame > number * lag {
                world.submit(*player, command.clone());
            }
        }
        world.tick();
    }
}

fn crowd(drawing: &str, marks: &str) -> (Scenario, Vec<PlayerId>) {
    let mut scenario = Scenario::new(drawing);
    let mut players = vec![scenario.player];
    for mark in marks.chars() {
        players.push(scenario.arena.add_player(&build("human"), scenario.at(mark)).unwrap());
    }
    (scenario, players)
}

#[test]
fn players_who_make_for_one_staircase_all_get_down_it() {
    for drawing in ["########## #BA@....># ##########", "##### #.A.# #@>B# #...# #####"] {
        for lag in [0, 1, 5, 20] {
            let (mut scenario, players) = crowd(drawing, "AB");
            let orders: Vec<_> = players.iter().map(|&player| (player, Command::Descend)).collect();
            let world = &mut scenario.arena.world;
            set_off(world, &orders, lag, false, 12 * 42);
            let is_down = |&player: &PlayerId| world.view(player).depth() > Depth(1);
            assert!(players.iter().all(is_down), "{drawing}, {lag} frames apart");
        }
    }
}

#[test]
fn a_player_who_is_stopped_by_a_warning_has_time_to_answer_before_being_overtaken() {
    for drawing in ["######### #A@..W.B# #########", "######### #@A..W.B# #########"] {
        let (mut scenario, players) = crowd(drawing, "A");
        scenario.arena.set_terrain(scenario.at('W'), id("webs"));
        let (webs, to) = (scenario.at('W'), scenario.at('B'));
        let world = &mut scenario.arena.world;
        for &player in &players {
            world.edit(player, &SandboxEdit::RevealMap).unwrap();
        }
        for _ in 0..20 * 42 {
            for &player in &players {
                let view = world.view(player);
                if view.is_ready() && !view.is_busy() {
                    world.submit(player, Command::Travel { to }.forced());
                }
            }
            world.tick();
        }
        assert!(players.iter().any(|&player| world.view(player).pos().x >= webs.x), "{drawing}");
    }
}

#[test]
fn players_who_hold_a_key_in_a_corridor_get_along_it_in_file_or_head_on() {
    let drawing = format!("{0} #{1}@A{1}# {0}", "#".repeat(24), ".".repeat(10));
    for (way, lag) in [Dir::E, Dir::W].into_iter().flat_map(|way| [0, 1, 20].map(|lag| (way, lag)))
    {
        let (mut scenario, players) = crowd(&drawing, "A");
        let start = scenario.view().pos();
        let orders = [(players[0], Command::step(Dir::E)), (players[1], Command::step(way))];
        let world = &mut scenario.arena.world;
        set_off(world, &orders, lag, true, 8 * 42);
        for player in players {
            let gone = world.view(player).pos().distance(start);
            assert!(gone >= 5, "{gone} cells in eight turns: {way:?}, {lag} frames apart");
        }
    }
}
