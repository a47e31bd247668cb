use tickdelve_rules::{Rng, prop};
use tickdelve_sim::{Arena, Awareness, Command, Event};
use tickdelve_worldgen::{Dir, Pos};

use crate::{ROOM, RULES, Scenario, build, mean};

#[test]
fn sight_is_symmetric_and_reaches_8() {
    for seed in 0..20 {
        let mut rng = Rng::new(seed);
        let rows: Vec<String> = (0..14)
            .map(|_| (0..20).map(|_| if rng.percent(20) { '#' } else { '.' }).collect())
            .collect();
        let mut arena = Arena::new(RULES.clone(), seed.into(), &rows.join(" "));
        let spots = (0..40)
            .map(|_| Pos::new(rng.range(0, 19), rng.range(0, 13)))
            .filter(|pos| rows[pos.y as usize].as_bytes()[pos.x as usize] == b'.');
        let players: Vec<_> =
            spots.map(|pos| arena.add_player(&build("human"), pos).unwrap()).collect();
        for (first, second) in
            players.iter().flat_map(|&first| players.iter().map(move |&second| (first, second)))
        {
            let (first, second) = (arena.world.view(first), arena.world.view(second));
            assert_eq!(first.in_sight(second.pos()), second.in_sight(first.pos()));
        }
    }
    let corridor = Scenario::new("############# #@.......AB.# #############");
    assert!(
        corridor.view().in_sight(corridor.at('A')) && !corridor.view().in_sight(corridor.at('B'))
    );
}

#[test]
fn a_view_shows_nothing_behind_a_door_and_nothing_invisible() {
    let mut scenario = Scenario::new("####### #B@+.A# #######");
    scenario.hunter("post", 'A');
    let stalker = scenario.hunter("unseen-stalker", 'B');
    scenario.arena.add_item(scenario.at('A'), crate::item("club"));
    let view = scenario.view();
    assert_eq!(
        (view.creatures().count(), view.piles().count(), view.terrain_at(scenario.at('A'))),
        (0, 0, None)
    );
    assert!(view.forecast(&Command::Wait).unwrap().answers.is_empty());

    scenario.toughen();
    scenario.arena.grant(scenario.player, prop::SEE_INVISIBLE, 1);
    scenario.act(Command::step(Dir::E));
    assert_eq!(scenario.view().creatures().count(), 2);
    assert!(scenario.view().creatures().any(|creature| creature.id() == stalker));
}

/// How often a blow on a post wakes a sleeper that is out of sight.
fn woken(drawing: &str) -> f64 {
    let mut scenario = Scenario::new(drawing);
    scenario.hunter("post", 'A');
    let sleeper = scenario.spawn("kobold", 'B', Awareness::Asleep);
    mean(|seed| {
        let mut trial = scenario.trial(seed);
        trial.act(Command::Attack { target: trial.at('A'), force: false });
        (trial.arena.facts(sleeper).unwrap().awareness != Awareness::Asleep).into()
    })
}

#[test]
fn noise_goes_round_corners_is_damped_by_doors_and_stopped_by_walls() {
    assert!(woken("###### #@A..# ####.# ###B.# ######") > 0.5);
    assert_eq!(woken("###### #@A..# ####+# ###B.# ######"), 0.0);
    assert_eq!(woken("###### #@A..# ###### ###B.# ######"), 0.0);
}

#[test]
fn a_sleeper_notices_as_often_as_looking_at_it_says_and_stealth_helps() {
    let noticed = |stealth: i32| {
        let mut scenario = Scenario::new(ROOM);
        scenario.arena.grant(scenario.player, prop::STEALTH, stealth);
        scenario.spawn("kobold", 'B', Awareness::Asleep);
        let said =
            f64::from(scenario.view().foes().next().unwrap().notice_chance().unwrap()) / 100.0;
        let measured = mean(|seed| {
            let mut trial = scenario.trial(seed);
            trial.act(Command::Wait);
            trial.count(|event| matches!(event, Event::Noticed { .. })) as f64
        });
        crate::assert_near(measured, said, 0.03);
        measured
    };
    assert!(noticed(0) > 4.0 * noticed(200));
}

#[test]
fn a_hunter_loses_the_trail_of_someone_who_is_gone() {
    let mut scenario = Scenario::new("########### #@#......A# ###########");
    let hunter = scenario.hunter("follower", 'A');
    for _ in 0..30 {
        scenario.act(Command::Wait);
    }
    assert_eq!(scenario.arena.facts(hunter).unwrap().awareness, Awareness::Wandering);
}

#[test]
fn a_foe_is_sighted_before_it_does_anything_and_none_acts_after_the_last_player_falls() {
    let mut scenario = Scenario::new("###### #@+.A# ######");
    scenario.spawn("hydra", 'A', Awareness::Wandering);
    scenario.act(Command::step(Dir::E));
    assert!(
        matches!(scenario.view().events()[1..], [Event::Sighted { .. }, ..]),
        "{:?}",
        scenario.view().events()
    );

    let mut doomed = Scenario::new(ROOM);
    let killer = doomed.hunter("hydra", 'A');
    doomed.set_hp(1);
    doomed.arena.set_energy(killer, tickdelve_rules::Energy(50));
    doomed.act(Command::Wait);
    assert_eq!(doomed.arena.facts(killer).unwrap().pos, doomed.at('A'));
}
