//! The jab, the heavy blow, the guard and the timed wait.

use tickdelve_sim::PerceivedActor;

use super::sparring::Bout;
use super::*;

fn dealt(bout: &Bout) -> i32 {
    bout.dealt().0
}

#[test]
fn each_move_takes_its_share_of_a_swing_and_deals_its_share_of_the_damage() {
    let bout = Bout::new("post");
    let commands = [bout.swing(), ability("jab"), ability("heavy-blow"), ability("guard")];
    assert_eq!(
        commands.each_ref().map(|command| bout.time_of(command)),
        ["1.2", "0.6", "1.8", "0.5"]
    );
    let [swing, jab, heavy, guard] = commands.map(|command| bout.mean_after(&command, dealt));
    assert_near(jab / swing, 0.4, 0.03);
    assert_near(heavy / swing, 1.4, 0.06);
    assert_eq!(guard, 0.0);
}

#[test]
fn a_heavy_blow_lands_after_the_answer_and_follows_no_foe_out_of_reach() {
    let mut bout = Bout::new("partner");
    bout.act(ability("heavy-blow"));
    let is_mine = |event: &Event| match event {
        Event::Hit { who, .. } | Event::Missed { who, .. } => Some(*who == PerceivedActor::You),
        _ => None,
    };
    assert_eq!(Vec::from_iter(bout.view().events().iter().filter_map(is_mine)), [false, true]);

    let mut bout = Bout::new("partner");
    bout.scenario.arena.inflict(bout.foe, id("fear"), 9);
    bout.act(ability("heavy-blow"));
    assert_eq!((bout.dealt().1, bout.count(|event| matches!(event, Event::HitNothing))), (0, 1));
}

#[test]
fn an_open_foe_takes_half_as_much_again_and_far_more_from_a_heavy_blow() {
    let mut bout = Bout::new("post");
    let swing = bout.mean_after(&bout.swing(), dealt);
    bout.set_foe_energy(-40);
    assert!(bout.foe().is_open());
    // It also cannot be missed.
    assert!((1.5..1.65).contains(&(bout.mean_after(&bout.swing(), dealt) / swing)));
    assert!((3.2..3.7).contains(&(bout.mean_after(&ability("heavy-blow"), dealt) / swing)));
}

#[test]
fn a_guard_halves_blows_for_as_long_as_it_takes_and_no_longer() {
    let mut bout = Bout::new("partner");
    bout.set_foe_energy(6);
    let taken = |command| bout.mean_after(&command, |bout| bout.taken().0);
    assert_near(taken(ability("guard")) / taken(Command::WaitFor(5)), 0.5, 0.03);
    bout.act(ability("guard"));
    assert_eq!((bout.prop("guard"), bout.prop("parry")), (0, 0));
}

#[test]
fn a_guard_parries_an_announced_blow_only_if_it_lands_meanwhile() {
    let mut bout = Bout::new("partner");
    bout.wind_up("haymaker");
    let mut early = bout.clone();
    early.act(ability("guard"));
    early.act(Command::Wait);
    assert!(!early.was_parried() && early.taken().1 == 1);

    bout.act(Command::Wait);
    bout.act(ability("guard"));
    assert!(bout.was_parried() && bout.foe().is_open());
    assert_eq!(bout.taken(), (0, 0));
}

#[test]
fn a_timed_wait_takes_its_time_and_one_key_stops_just_short_of_the_deadline() {
    let mut bout = Bout::new("partner");
    assert_eq!([1, 4].map(|aut| bout.act(Command::WaitFor(aut)).0), [1, 4]);
    bout.set_foe_energy(0);
    bout.wind_up("low-blow");
    let wait = bout.view().wait_until(bout.view().next_deadline().unwrap()).unwrap();
    assert_eq!(bout.act(wait), Aut(8));
    assert_eq!(bout.foe().windup_left(), Some(Aut(1)));
}

#[test]
fn a_move_that_cannot_be_made_says_why_and_takes_no_time() {
    let mut alone = Scenario::new(ROOM);
    for (command, why) in [
        (ability("jab"), Refusal::NoFoeInReach),
        (Command::WaitFor(0), Refusal::WaitLength),
        (Command::WaitFor(11), Refusal::WaitLength),
        (Command::Choose { id: "bide".into() }, Refusal::NotOnOffer),
    ] {
        assert_eq!(alone.attempt(command), Err(why));
    }
    let mut afraid = Bout::new("post");
    afraid.afflict("fear", 9);
    assert!(matches!(afraid.attempt(ability("heavy-blow")), Err(Refusal::Prevented(_))));
    assert_eq!((alone.view().totals().aut, afraid.view().totals().aut), (0, 0));
}

#[test]
fn an_empty_cell_can_be_attacked() {
    let mut scenario = Scenario::new(ROOM);
    assert_eq!(scenario.act(Command::Attack { target: scenario.at('A'), force: false }), Aut(12));
    assert_eq!(scenario.count(|event| matches!(event, Event::HitNothing)), 1);
}

#[test]
fn the_moves_work_with_a_launcher() {
    let hunter = Build::new(id("human"), id("hunter"));
    let bout = Bout::under(&RULES, "####### #@...A# #######", &hunter, "post");
    let [shot, quick, heavy] =
        [Command::Fight { force: true }, ability("jab"), ability("heavy-blow")]
            .map(|command| bout.mean_after(&command, dealt));
    assert_near(quick / shot, 0.4, 0.04);
    assert_near(heavy / shot, 1.4, 0.08);
}

#[test]
fn the_moves_work_in_real_time() {
    let mut scenario = Scenario::shared(ROOM, &build("human"));
    scenario.toughen();
    let brute = scenario.hunter("cellar-brute", 'A');
    let mut bout = Bout { scenario, foe: brute };
    // Monsters overlook a newcomer who has not yet acted.
    bout.submit(Command::WaitFor(1));
    bout.run(5);
    bout.set_foe_energy(0);
    bout.wind_up("low-blow");
    let frame_of = |events: Vec<(u32, Event)>, test: fn(&Event) -> bool| {
        events.iter().find(|event| test(&event.1)).map(|event| event.0)
    };
    bout.run(25);
    bout.submit(ability("guard"));
    assert!(frame_of(bout.run(22), |event| matches!(event, Event::Parried { .. })).is_some());

    bout.submit(ability("heavy-blow"));
    let landed = frame_of(bout.run(90), |event| {
        matches!(event, Event::Hit { who: PerceivedActor::You, .. })
    });
    // A turn is 42 frames here, and the blow takes 1.8 of them.
    assert!((74..=77).contains(&landed.unwrap()), "{landed:?}");
}

#[test]
fn one_command_closes_on_a_foe_and_stops_beside_it_or_when_another_appears() {
    let hall = "############ #@......A..# ############";
    let mut bout = Bout::under(&RULES, hall, &build("human"), "post");
    let mut disturbed = bout.clone();
    assert_eq!(bout.finish(Command::Engage).len(), 6);
    assert_eq!((bout.foe().distance(), bout.dealt().1), (1, 0));

    disturbed.act(Command::Engage);
    let behind = disturbed.at('@');
    disturbed.arena.add_monster(id("post"), behind, Side::Dungeon, Awareness::Hunting);
    if disturbed.view().is_busy() {
        disturbed.act(Command::Continue);
    }
    assert!(!disturbed.view().is_busy() && disturbed.foe().distance() >= 5);
}
