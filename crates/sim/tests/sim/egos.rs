//! Artifacts that speak, want something, reward it, and can refuse their wielder.

use tickdelve_worldgen::Dir;

use crate::*;

fn wielding(artifact: &str) -> (Scenario, char) {
    let mut scenario = Scenario::new(ROOM);
    scenario.toughen();
    let letter = scenario.give(artifact);
    scenario.finish(Command::Equip { item: letter, replace: None });
    (scenario, letter)
}

fn remarks(scenario: &Scenario) -> usize {
    scenario.count(|event| matches!(event, Event::ItemSays { .. }))
}

#[test]
fn ten_artifacts_have_an_ego_and_each_greets_its_wielder() {
    let with_egos = Vec::from_iter(RULES.artifacts.ids().filter(|&id| RULES[id].ego.is_some()));
    assert_eq!(with_egos.len(), 10);
    for artifact in with_egos {
        assert_eq!(remarks(&wielding(RULES.key(artifact)).0), 1, "{}", RULES.key(artifact));
    }
}

#[test]
fn what_it_wants_earns_its_reward() {
    let (mut scenario, _) = wielding("nightjar");
    let (post, before) = (scenario.hunter("post", 'A'), scenario.prop("stealth"));
    scenario.arena.inflict(post, id("paralysis"), 50);
    for _ in 0..3 {
        scenario.act(Command::step(Dir::E));
    }
    assert_eq!((scenario.prop("stealth") - before, remarks(&scenario)), (20, 2));
}

#[test]
fn what_it_dislikes_makes_it_leave_once_no_foe_is_in_view_and_refuse_until_a_new_floor() {
    let mut scenario = Scenario::new("######  #@A.>#  ######");
    let letter = scenario.give("nightjar");
    scenario.finish(Command::Equip { item: letter, replace: None });
    let post = scenario.hunter("post", 'A');
    for _ in 0..3 {
        scenario.act(ability("heavy-blow"));
    }
    assert!(scenario.view().wielded().is_some());
    scenario.arena.apply(post, &[Effect::Perish]);
    assert!(scenario.view().wielded().is_none());
    let wield = Command::Equip { item: letter, replace: None };
    assert_eq!(scenario.attempt(wield.clone()), Err(Refusal::ItemOffended("Nightjar".into())));
    scenario.finish(Command::Descend);
    assert_eq!(scenario.attempt(wield), Ok(()));
}

#[test]
fn it_refuses_a_kind_that_it_hates_says_why_and_no_time_passes() {
    let mut scenario = Scenario::with(ROOM, &build("mummy"));
    let letter = scenario.give("candlesnuffer");
    let refusal = scenario.attempt(Command::Equip { item: letter, replace: None }).unwrap_err();
    assert_eq!(
        refusal.to_string(),
        "Candlesnuffer will not serve you. It says, \"You are one of the lights.\""
    );
    assert_eq!(scenario.view().totals().aut, 0);
}
