//! What is heard out of sight, and how an alarm is passed on.

use tickdelve_sim::{Crowd, Sound};
use tickdelve_worldgen::Dir;

use crate::*;

const BEND: &str = "
    ##########################
    #@.......................#
    ########.###############.#
    #1.2...A.3###############";

const LONG_HALL: &str = "
    ########################
    #@A........B....C.....D#
    ########################";

static LOUD: LazyLock<Arc<Rules>> = LazyLock::new(|| {
    rules_with(
        r#"
    monster.crier = { extends = "post", props = { shout = 12, perception = 9000 } }
    monster.gong = { extends = "post", triggers = [{ on = "turn", effects = [{ noise = 4 }] }] }
    monster.porter = { extends = "follower", props.opens-doors = true }"#,
    )
});

fn listener(species: &str, drawing: &str) -> Scenario {
    Scenario::under(
        LOUD.clone(),
        drawing,
        &Build::new(LOUD.find(species).unwrap(), LOUD.find("fighter").unwrap()),
    )
}

fn heard(scenario: &mut Scenario) -> Vec<(Option<Dir>, Sound, Crowd)> {
    scenario.act(Command::Wait);
    let events = scenario.view().events().iter();
    events
        .filter_map(|event| {
            if let Event::Heard { from, sound, crowd } = *event {
                Some((from, sound, crowd))
            } else {
                None
            }
        })
        .collect()
}

#[test]
fn a_noise_out_of_sight_gives_a_direction_and_a_rough_count_except_to_the_spectre() {
    let with = |species, others: &str| {
        let mut scenario = listener(species, BEND);
        scenario.spawn("gong", 'A', Awareness::Wandering);
        for mark in others.chars() {
            scenario.spawn("post", mark, Awareness::Wandering);
        }
        heard(&mut scenario)
    };
    assert_eq!(with("human", ""), [(Some(Dir::SE), Sound::Other, Crowd::One)]);
    assert_eq!(with("human", "13"), [(Some(Dir::SE), Sound::Other, Crowd::Few)]);
    assert_eq!(with("silent-spectre", "13"), []);
}

#[test]
fn a_door_that_opens_out_of_sight_is_heard() {
    let mut scenario = listener("human", "#######  #@...##  ####.##  ####+##  ####A##  #######");
    scenario.hunter("porter", 'A');
    assert_eq!(heard(&mut scenario), [(Some(Dir::SE), Sound::Door, Crowd::One)]);
}

#[test]
fn an_alarm_is_passed_on_once_by_one_who_can_shout() {
    let after = |middle: &str| {
        let mut scenario = listener("human", LONG_HALL);
        scenario.spawn("crier", 'A', Awareness::Wandering);
        let others = [(middle, 'B'), ("crier", 'C'), ("post", 'D')]
            .map(|(kind, mark)| scenario.spawn(kind, mark, Awareness::Wandering));
        for other in others {
            scenario.arena.set_energy(other, tickdelve_rules::Energy(-50));
        }
        let sounds = heard(&mut scenario).len();
        (
            sounds,
            others.map(|other| {
                scenario.arena.facts(other).unwrap().awareness == Awareness::Searching
            }),
        )
    };
    assert_eq!(after("post"), (0, [true, false, false]));
    assert_eq!(after("crier"), (1, [true, true, false]));
}
