use tickdelve_rules::prop;
use tickdelve_sim::Command;
use tickdelve_worldgen::Item;

use crate::{ROOM, Scenario, assert_near, item, mean, rules_with};

fn with_speed(speed: i32) -> Scenario {
    let mut scenario = Scenario::new(ROOM);
    scenario.arena.grant(scenario.player, prop::SPEED, speed);
    scenario
}

/// Checks the multiplier that the time strip shows, and that the clock keeps to it.
#[track_caller]
fn assert_multiplier(scenario: &Scenario, multiplier: u32) {
    assert_eq!(
        scenario.view().forecast(&Command::Wait).unwrap().duration.unwrap().multiplier,
        multiplier
    );
    assert_near(
        mean(|seed| scenario.trial(seed).act(Command::Wait).0.into()),
        1000.0 / f64::from(multiplier),
        0.04,
    );
}

#[test]
fn speed_divides_durations_by_the_tables_multiplier() {
    let table = [
        (0, 100),
        (32, 420),
        (37, 465),
        (43, 525),
        (53, 600),
        (56, 630),
        (71, 690),
        (72, 700),
        (90, 800),
        (150, 800),
    ];
    let between = [(10, 200), (44, 532), (81, 750)];
    let below_zero = [(-1, 90), (-5, 66), (-10, 50)];
    for (speed, multiplier) in table.into_iter().chain(between).chain(below_zero) {
        assert_multiplier(&with_speed(speed), multiplier);
    }
}

#[test]
fn haste_is_plus_5_and_slow_is_minus_5() {
    for (status, multiplier) in [("haste", 150), ("slow", 66)] {
        let mut scenario = Scenario::new(ROOM);
        scenario.afflict(status, 20);
        assert_multiplier(&scenario, multiplier);
    }
}

#[test]
fn a_heavy_pack_subtracts_speed_before_the_cap() {
    let laden = |speed: i32| {
        let mut scenario = with_speed(speed);
        scenario.arena.give(scenario.player, Item { count: 150, ..item("javelin") }, true);
        scenario
    };
    let burden = laden(0).view().combat_stats().burden;
    assert!(burden > 5);
    assert_multiplier(&laden(burden), 100);
    assert_multiplier(&laden(72 + burden), 700);
    assert_multiplier(&laden(90 + burden), 800);
}

#[test]
fn an_action_takes_at_least_1_aut() {
    let mut scenario = with_speed(90);
    let item = scenario.give("ring+protection");
    assert!(
        (0..100)
            .all(|seed| scenario.trial(seed).act(Command::Equip { item, replace: None }).0 == 1)
    );
}

#[test]
fn the_table_is_content() {
    let rules = rules_with("[tuning.time]\nspeed = [[0, 200]]");
    assert_multiplier(&Scenario::under(rules, ROOM, &crate::build("human")), 200);
}
