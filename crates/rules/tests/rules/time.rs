//! The figures of the two clocks that live in content.

use tickdelve_rules::schema::{ItemKind, MonsterKind, Species, Status};
use tickdelve_rules::{Aut, FineAut, Vars, prop};

use crate::rules_with;

#[test]
fn the_speed_multiplier_is_linear_between_its_points_and_capped() {
    let time = rules_with(&[]).tuning.time;
    let speeds = [0, 32, 37, 43, 53, 56, 71, 72, 90, 200];
    let multipliers = [100, 420, 465, 525, 600, 630, 690, 700, 800, 800];
    assert_eq!(speeds.map(|speed| time.multiplier(speed)), multipliers);
    assert_eq!([5, 10, 48, 73].map(|speed| time.multiplier(speed)), [150, 200, 562, 705]);
    assert_eq!([-1, -5, -10].map(|speed| time.multiplier(speed)), [90, 66, 50]);
}

#[test]
fn a_turn_takes_more_frames_further_down() {
    let frames = rules_with(&[]).tuning.time.frames_per_turn;
    let depths = [0, 30, 67, 77, 84, 85, 100];
    assert_eq!(depths.map(|depth| frames.at(depth)), [42, 63, 90, 104, 112, 113, 113]);
}

#[test]
fn the_club_loses_half_an_aut_a_level_until_skill_14() {
    let rules = rules_with(&[]);
    let club = rules[rules.find::<ItemKind>("club").unwrap()].weapon.as_ref().unwrap();
    assert_eq!((club.accuracy, club.damage, club.skill_for_min_delay()), (3, 5, 14));
    let delays = [0, 1, 13, 14, 27].map(|skill| club.delay_at(skill));
    assert_eq!(delays, [1300, 1250, 650, 600, 600].map(FineAut));
}

#[test]
fn only_crossbows_and_the_heaviest_maul_stay_at_a_whole_turn() {
    let rules = rules_with(&[]);
    let crossbows = rules.find("crossbows").ok();
    for (id, item) in rules.items.iter() {
        let Some(weapon) = &item.weapon else { continue };
        let allowed = match rules.key(id) {
            "improvised" => 15..=15,
            "foundry-maul" => 10..=10,
            "ghostly-hands" => 23..=23,
            _ if weapon.skill == crossbows => 10..=10,
            _ => 3..=9,
        };
        assert!(allowed.contains(&weapon.min_delay), "{}", item.name);
        assert!(weapon.skill_for_min_delay() <= 27, "{}", item.name);
    }
}

#[test]
fn the_named_creatures_and_statuses_keep_their_pace() {
    let rules = rules_with(&[]);
    let monster = |key| &rules[rules.find::<MonsterKind>(key).unwrap()];
    let speeds = ["cyclops", "hydra", "juggernaut", "orb-of-fire"].map(|key| monster(key).speed);
    assert_eq!(speeds, [7, 10, 15, 15]);
    assert_eq!((monster("hydra").costs.swim, monster("juggernaut").costs.attack), (60, 450));

    let vars = Vars::default();
    let naga = &rules[rules.find::<Species>("naga").unwrap()];
    assert_eq!(naga.props.get(prop::STEP_DELAY).unwrap().value(&vars), 4);
    let status = |key| &rules[rules.find::<Status>(key).unwrap()].props;
    assert_eq!(
        ["haste", "slow"].map(|key| status(key).get(prop::SPEED).unwrap().value(&vars)),
        [5, -5]
    );
}

#[test]
fn durations_are_shown_in_turns() {
    assert_eq!(Aut(14).to_string(), "1.4");
    assert_eq!([1400, 950, 999].map(|fine| FineAut(fine).to_string()), ["1.4", "0.95", "1.0"]);
}
