use std::collections::BTreeSet;

use tickdelve_rules::{Depth, Energy};
use tickdelve_sim::{ActorId, Command, Event};
use tickdelve_worldgen::Dir;

use crate::{ROOM, Scenario, TRIALS, assert_near, build, mean};

/// A player who steps east, to end beside a monster that has only its attacks.
fn stepping_up(species: &str, monster: &str, energy: i32) -> (Scenario, ActorId) {
    let mut scenario = Scenario::with("##### #@.A# #####", &build(species));
    scenario.toughen();
    let monster = scenario.hunter(monster, 'A');
    scenario.arena.disable_abilities(monster);
    scenario.arena.set_energy(monster, Energy(energy));
    (scenario, monster)
}

const EAST: Command = Command::step(Dir::E);

#[test]
fn a_monster_gains_its_speed_in_a_turn() {
    for (key, speed) in
        [("kobold", 10), ("hydra", 10), ("juggernaut", 15), ("orb-of-fire", 15), ("cyclops", 7)]
    {
        let (mut scenario, monster) = stepping_up("human", key, 0);
        assert_eq!(scenario.answer(monster, EAST).0, speed, "{key}");
    }
}

#[test]
fn a_monster_acts_for_as_long_as_it_holds_10_and_an_action_costs_10() {
    for (start, actions) in [(-1, 0), (0, 1), (9, 1), (10, 2), (25, 3)] {
        let (mut scenario, monster) = stepping_up("human", "follower", start);
        assert_eq!(scenario.answer(monster, EAST).1, vec![10; actions]);
        assert_eq!(
            scenario.arena.facts(monster).unwrap().energy,
            Energy(start + 10 - 10 * actions as i32)
        );
    }
}

#[test]
fn a_nagas_step_gives_an_orb_of_fire_21_for_two_attacks_from_0_and_three_from_9() {
    for (start, attacks) in [(0, 2), (9, 3)] {
        let (scenario, orb) = stepping_up("naga", "orb-of-fire", start);
        for seed in 0..50 {
            let mut trial = scenario.trial(seed);
            assert_eq!(trial.answer(orb, EAST), (21, vec![10; attacks]));
            assert_eq!(
                trial.count(|event| matches!(event, Event::Hit { .. } | Event::Missed { .. })),
                attacks
            );
        }
    }
}

#[test]
fn a_nagas_step_gives_a_cyclops_10_four_times_in_five_and_otherwise_9() {
    let (scenario, cyclops) = stepping_up("naga", "cyclops", 0);
    let gain = |seed| scenario.trial(seed).answer(cyclops, EAST).0;
    assert_eq!((0..200).map(gain).collect::<BTreeSet<_>>(), [9, 10].into());
    assert_near(mean(|seed| (gain(seed) == 10).into()), 0.8, 0.025);
}

#[test]
fn a_nagas_step_gives_a_speed_8_monster_11_point_2_on_average() {
    let (scenario, laggard) = stepping_up("naga", "laggard", 0);
    assert_near(mean(|seed| scenario.trial(seed).answer(laggard, EAST).0.into()), 11.2, 0.025);
}

/// The share of first moves that cost each of `costs`, across terrain drawn as `ground`.
fn move_costs(monster: &str, ground: &str, costs: [i32; 3]) -> [f64; 3] {
    let mut scenario = Scenario::new(&format!("######### #@{}A# #########", ground.repeat(5)));
    let monster = scenario.hunter(monster, 'A');
    let paid: Vec<i32> =
        (0..TRIALS).map(|seed| scenario.trial(seed).answer(monster, Command::Wait).1[0]).collect();
    assert!(paid.iter().all(|cost| costs.contains(cost)));
    costs.map(|cost| paid.iter().filter(|&&paid| paid == cost).count() as f64 / TRIALS as f64)
}

#[test]
fn a_move_costs_1_less_the_same_or_1_more_a_third_of_the_time_each() {
    for share in move_costs("kobold", ".", [9, 10, 11]) {
        assert_near(share, 1.0 / 3.0, 0.03);
    }
}

#[test]
fn the_hydra_swims_at_60_percent_in_shallow_or_deep_water() {
    for (ground, costs) in [("~", [5, 6, 7]), ("w", [5, 6, 7]), (".", [9, 10, 11])] {
        for share in move_costs("hydra", ground, costs) {
            assert_near(share, 1.0 / 3.0, 0.03);
        }
    }
}

#[test]
fn the_juggernaut_attacks_at_450_percent_and_its_energy_dips_below_zero() {
    let (scenario, juggernaut) = stepping_up("human", "juggernaut", 0);
    for seed in 0..50 {
        let mut trial = scenario.trial(seed);
        assert_eq!(trial.answer(juggernaut, EAST).1, [45]);
        assert_eq!(trial.arena.facts(juggernaut).unwrap().energy, Energy(-30));
        let actions: Vec<usize> =
            (0..3).map(|_| trial.answer(juggernaut, Command::Wait).1.len()).collect();
        assert_eq!(actions, [0, 0, 1]);
    }
}

#[test]
fn an_ability_never_varies_in_cost() {
    let mut scenario = Scenario::new(ROOM);
    scenario.toughen();
    let archer = scenario.hunter("cyclops", 'B');
    scenario.arena.set_energy(archer, Energy(5));
    let mut costs = BTreeSet::new();
    for mut trial in (0..200).map(|seed| scenario.trial(seed)) {
        let paid = trial.answer(archer, Command::Wait).1;
        costs.extend(
            paid.into_iter()
                .filter(|_| trial.count(|event| matches!(event, Event::Ability { .. })) == 1),
        );
    }
    assert_eq!(costs, [10].into());
}

#[test]
fn fleeing_an_equally_fast_monster_the_gap_sometimes_opens_and_sometimes_closes() {
    let mut scenario = Scenario::new(&format!("{0} #A..@{1}# {0}", "#".repeat(66), ".".repeat(60)));
    let pursuer = scenario.hunter("follower", 'A');
    scenario.arena.set_energy(pursuer, Energy(5));
    let gap_after_a_chase = |seed| {
        let mut trial = scenario.trial(seed);
        for _ in 0..58 {
            trial.act(EAST);
        }
        trial.arena.facts(pursuer).unwrap().pos.distance(trial.view().pos())
    };
    let gaps: BTreeSet<i32> = (0..100).map(gap_after_a_chase).collect();
    assert!(gaps.is_superset(&[2, 3, 4].into()), "{gaps:?}");
}

fn followers_down(scenario: &mut Scenario) -> usize {
    scenario.act(Command::Descend);
    assert!(scenario.view().depth() > Depth(1));
    scenario.count(|event| matches!(event, Event::Followed { .. }))
}

#[test]
fn only_adjacent_monsters_follow_by_the_stairs() {
    let mut scenario = Scenario::new("####### #@>.A.# #B....# #######");
    scenario.act(EAST);
    let (far, near) = (scenario.hunter("follower", 'A'), scenario.hunter("follower", 'B'));
    assert_eq!(followers_down(&mut scenario), 1);
    assert!(scenario.arena.facts(far).is_some() && scenario.arena.facts(near).is_none());
}

#[test]
fn circling_a_pillar_until_a_gap_opens_is_a_real_escape() {
    let mut scenario = Scenario::new(
        "#######
         #A@.>.#
         #.###.#
         #.###.#
         #.....#
         #######",
    );
    scenario.toughen();
    let pursuer = scenario.hunter("follower", 'A');
    let lap = [Dir::E, Dir::E, Dir::SE, Dir::S, Dir::SW, Dir::W, Dir::W, Dir::NW, Dir::N, Dir::NE];
    let escapes = |seed| {
        let mut trial = scenario.trial(seed);
        let gap_opens = lap.into_iter().cycle().take(300).any(|dir| {
            trial.act(Command::step(dir));
            trial.view().pos() == trial.at('>')
                && trial.arena.facts(pursuer).unwrap().pos.distance(trial.at('>')) > 1
        });
        gap_opens && followers_down(&mut trial) == 0
    };
    let escaped = (0..100).filter(|&seed| escapes(seed)).count();
    assert!(escaped > 90, "{escaped} in 100");
}
