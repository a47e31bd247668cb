use tickdelve_rules::Depth;
use tickdelve_sim::{Command, Event, Who};
use tickdelve_worldgen::Dir;

use crate::{Scenario, build};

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
        [human, naga].into_iter().for_each(|player| world.submit(player, Command::step(Dir::E)));
        assert!(world.tick().is_empty());
    }
    assert_eq!([human, naga].map(|player| world.view(player).pos().x - 1), [14, 10]);
    assert_eq!([human, naga].map(|player| world.view(player).tally().aut), [140, 140]);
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
                Event::Hit { whom: Who::You, .. } | Event::Missed { whom: Who::You, .. }
            )
        };
        attacks += world.view(idler).events().iter().filter(attack).count();
    }
    assert!((6..=7).contains(&attacks), "{attacks} attacks in the ten turns less three steps");
    assert_eq!(world.view(idler).depth(), Depth(1));
    assert!(world.view(leaver).depth() > Depth(1) && world.view(leaver).tally().aut > 90);
}
