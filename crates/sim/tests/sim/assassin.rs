//! The Spectre as an assassin: its stabs, its fading, and what its silence is seen to stop.

use tickdelve_rules::Depth;
use tickdelve_worldgen::Dir;

use crate::*;

fn assassin(level: u8) -> Scenario {
    let skills = ["stabbing", "short-blades"].map(|skill| (id(skill), level * 2 / 3)).to_vec();
    let gear = vec![item(&format!("dagger+enchanted={}", 1 + level / 4))];
    Scenario::with(
        ROOM,
        &Build { level, skills, gear, ..Build::new(id("silent-spectre"), id("assassin")) },
    )
}

#[test]
fn a_trained_stab_kills_most_sleepers_of_its_depth() {
    for (level, depth) in [(4, 5), (10, 23), (16, 48)] {
        let mut rng = tickdelve_rules::Rng::new(1);
        let kills = (0..100)
            .filter(|&seed| {
                let mut scenario = assassin(level).trial(seed);
                let kind = RULES.draw_monster(Depth(depth), &mut rng).unwrap();
                let sleeper = scenario.spawn(RULES.key(kind), 'A', Awareness::Asleep);
                scenario.act(Command::Attack { target: scenario.at('A'), force: true });
                scenario.arena.facts(sleeper).is_none()
            })
            .count();
        assert!(kills > 50, "{kills} of 100 at depth {depth}");
    }
}

#[test]
fn fading_makes_a_hunter_in_the_silence_forget_and_the_next_blow_is_a_stab() {
    let mut scenario = assassin(1);
    let (near, far) = (scenario.hunter("post", 'A'), scenario.hunter("post", 'B'));
    scenario.act(ability("fade"));
    assert_eq!(
        [near, far].map(|foe| scenario.arena.facts(foe).unwrap().awareness),
        [Awareness::Wandering, Awareness::Hunting]
    );
    let shown = scenario.view().creature_at(scenario.at('A')).unwrap().stab_odds().unwrap().damage;
    scenario.act(Command::step(Dir::E));
    assert_eq!(scenario.count(|event| matches!(*event, Event::Hit { stab: true, damage, .. } if (shown.low..=shown.high).contains(&damage))), 1);
}

#[test]
fn silence_tells_of_each_spell_and_alarm_that_it_stops_and_marks_only_those_that_it_hinders() {
    let rules = rules_with(
        r#"
        ability.hex = { name = "hex", verb = "cast a hex", blocked-by = ["cannot-cast"], use = { aim = "smite", effects = [{ damage.amount = 1 }] } }
        monster.hexer = { extends = "post", abilities = ["hex"] }
        monster.crier = { extends = "post", props = { shout = 20, perception = 9000 } }"#,
    );
    let told = |monster: &str, awareness| {
        let mut scenario = Scenario::under(
            rules.clone(),
            ROOM,
            &Build::new(rules.find("silent-spectre").unwrap(), rules.find("fighter").unwrap()),
        );
        scenario.spawn(monster, 'A', awareness);
        let marks = scenario.view().foes().next().unwrap().telling_auras().count();
        scenario.act(Command::Wait);
        let flashes = scenario.count(|event| matches!(event, Event::Flash { .. }));
        let mut stopped = scenario
            .view()
            .events()
            .iter()
            .filter(|event| matches!(event, Event::Prevented { .. }));
        (
            marks,
            flashes,
            stopped
                .next()
                .and_then(|event| tickdelve_sim::narrate(&rules, event))
                .map(|message| message.text),
        )
    };
    assert_eq!(
        told("hexer", Awareness::Hunting),
        (1, 1, Some("The post tries to cast a hex, but is silenced.".into()))
    );
    assert_eq!(
        told("crier", Awareness::Wandering),
        (1, 1, Some("The post tries to raise the alarm, but is silenced.".into()))
    );
    assert_eq!(told("post", Awareness::Hunting), (0, 0, None));
}

#[test]
fn the_apt_spectre_has_a_humans_aptitudes_in_all_that_it_can_train() {
    let rules = variant("spectre-apt");
    let spectre = &rules[rules.find::<tickdelve_rules::schema::Species>("silent-spectre").unwrap()];
    assert!(rules.skills.ids().all(|skill| spectre.aptitude(skill).unwrap_or(0) == 0));
    assert_eq!(spectre.aptitude(rules.find("fire").unwrap()), None);
}
