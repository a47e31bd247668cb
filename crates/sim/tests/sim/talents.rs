//! Choosing talents, and what each one does.

use tickdelve_rules::schema::Talent;
use tickdelve_sim::PerceivedActor;
use tickdelve_worldgen::Dir;

use super::sparring::{Bout, SPARRING};
use super::*;

/// One who has chosen a talent, and wields a weapon that it works with.
fn talented_in(drawing: &str, talent: &str, monster: &str) -> Bout {
    let entry = &RULES[id::<Talent>(talent)];
    let mut build = build("human");
    build.skills.push((entry.skills[0], entry.level));
    let weapon = [("short-blades", "dagger"), ("axes", "club"), ("slings", "sling")]
        .into_iter()
        .find(|pair| pair.0 == RULES.key(entry.skills[0]));
    build.gear.extend(weapon.map(|pair| item(pair.1)));
    let mut bout = Bout::under(&SPARRING, drawing, &build, monster);
    assert_eq!(bout.act(Command::Choose { id: talent.into() }), Aut(0));
    bout
}

fn talented(talent: &str, monster: &str) -> Bout {
    talented_in(ROOM, talent, monster)
}

fn after_a_kill(mut bout: Bout) -> Bout {
    bout.scenario.arena.set_hp(bout.foe, 1);
    bout.lucky(&bout.swing(), |bout| bout.view().totals().kills > 0)
}

fn after_a_parry(mut bout: Bout) -> Bout {
    bout.wind_up("snap");
    bout.act(ability("guard"));
    assert!(bout.was_parried());
    bout
}

fn after(mut bout: Bout, command: Command) -> Bout {
    bout.act(command);
    bout
}

fn after_a_miss(bout: &Bout, blocked: bool) -> Bout {
    let is_miss = |event: &Event| matches!(event, Event::Missed { whom: PerceivedActor::You, blocked: how, .. } if *how == blocked);
    bout.lucky(&Command::Wait, |bout| bout.count(is_miss) > 0)
}

fn step_time(bout: &Bout) -> String {
    bout.time_of(&Command::step(Dir::W))
}

fn attack_time(bout: &Bout) -> u32 {
    bout.view().combat_stats().attack.mean().0
}

fn with_second_post(mut bout: Bout) -> Bout {
    let beside = bout.at('@') + Dir::W;
    bout.arena.add_monster(
        SPARRING.find("post").unwrap(),
        beside,
        Side::Dungeon,
        Awareness::Hunting,
    );
    bout
}

const APART: &str = "####### #.....# #@.A..# #.....# #######";

#[test]
fn each_combat_skill_offers_three_choices_of_two_which_wait_without_blocking_play() {
    let combat = "fighting short-blades long-blades axes maces polearms staves unarmed slings bows crossbows throwing armour dodging shields stealth stabbing";
    for skill in combat.split(' ') {
        let scenario =
            Scenario::with(ROOM, &Build { skills: vec![(id(skill), 27)], ..build("human") });
        assert_eq!(
            Vec::from_iter(scenario.view().talent_choices().iter().map(Vec::len)),
            [2; 3],
            "{skill}"
        );
    }
    let mut scenario =
        Scenario::with(ROOM, &Build { skills: vec![(id("fighting"), 5)], ..build("human") });
    scenario.act(Command::Wait);
    scenario.act(Command::Choose { id: "press-on".into() });
    assert_eq!(
        scenario.attempt(Command::Choose { id: "follow-through".into() }),
        Err(Refusal::NotOnOffer)
    );
    assert_eq!(RULES.talents.count(), 36);
}

#[test]
fn a_weapon_talent_does_nothing_with_another_weapon() {
    let mut bout = talented("passing-cut", "post");
    let axe = bout.give("war-axe");
    bout.finish(Command::Equip { item: axe, replace: None });
    assert_eq!(after(bout, Command::step(Dir::NE)).dealt().1, 0);
}

#[test]
fn talents_of_fighting() {
    let mut pressing = after_a_kill(talented("press-on", "post"));
    assert_eq!([0, 1].map(|_| pressing.act(Command::step(Dir::W)).0), [2, 10]);
    assert_eq!(step_time(&after_a_kill(talented("follow-through", "post"))), "0.5");
    assert_eq!(after_a_parry(talented("counterblow", "partner")).dealt().1, 2);

    let mut spoiling = talented("spoiler", "partner");
    spoiling.wind_up("crush");
    assert!(after(spoiling, ability("heavy-blow")).foe().open_for() > Some(Aut(15)));

    let mut stung = talented("stung", "post");
    stung.suffer(&[Effect::Damage { amount: Formula::number(2000), harm: None }]);
    assert_eq!(step_time(&stung), "0.4");
    assert_eq!(step_time(&after(talented("bide", "post"), Command::WaitFor(6))), "0.7");
}

#[test]
fn talents_of_blades() {
    assert_eq!(after(talented("passing-cut", "post"), Command::step(Dir::NE)).dealt().1, 1);
    assert_eq!(after(talented("passing-cut", "post"), Command::step(Dir::W)).dealt().1, 0);

    let mut feinting = talented("feint", "partner");
    assert_eq!(after(feinting.clone(), ability("jab")).foe_energy_moved(), 0);
    feinting.wind_up("crush");
    assert_eq!(after(feinting, ability("jab")).foe_energy_moved(), -4);

    let answered = talented("riposte", "follower").lucky(&Command::Wait, |bout| bout.dealt().1 > 0);
    assert_eq!(
        answered.count(|event| matches!(event, Event::Missed { whom: PerceivedActor::You, .. })),
        1
    );
    assert_eq!(
        after(talented_in(APART, "running-thrust", "post"), Command::step(Dir::E)).dealt().1,
        1
    );

    let mut pressing = talented("press-the-opening", "post");
    assert_eq!(after(pressing.clone(), pressing.swing()).view().energy().0, 0);
    pressing.set_foe_energy(-20);
    assert_eq!(after(pressing.clone(), pressing.swing()).view().energy().0, 3);
    assert_eq!(step_time(&after(talented("cut-and-run", "post"), ability("jab"))), "0.5");
}

#[test]
fn talents_of_hafted_weapons() {
    let running = talented_in(APART, "running-start", "post");
    assert_eq!(
        2 * attack_time(&after(running.clone(), Command::step(Dir::E))),
        attack_time(&running)
    );
    assert_eq!(after(talented("stagger", "post"), ability("heavy-blow")).foe_energy_moved(), -7);
    assert_eq!(after(talented("knock-back", "post"), ability("heavy-blow")).foe().distance(), 3);

    let waited = after(talented("backswing", "post"), Command::WaitFor(4));
    let first = after(waited.clone(), waited.swing());
    assert_eq!((first.dealt().1, after(first.clone(), first.swing()).dealt().1), (2, 1));

    let between = with_second_post(talented("whirl", "post"));
    assert_eq!(
        [ability("whirl"), between.swing()]
            .map(|command| after(between.clone(), command).dealt().1),
        [2, 1]
    );
    let reaped = after_a_kill(with_second_post(talented("reap", "post")));
    assert_eq!(reaped.dealt().1, 2);
}

#[test]
fn talents_of_shooting() {
    let ready = talented_in(APART, "ready-shot", "post");
    assert_eq!(2 * attack_time(&after(ready.clone(), Command::WaitFor(3))), attack_time(&ready));
    assert_eq!(step_time(&after(talented("skirmish", "post"), ability("jab"))), "0.5");
    assert!(
        after(talented("pinning-shot", "partner"), ability("heavy-blow"))
            .foe()
            .props()
            .has(prop::ROOTED)
    );

    let mut spoiling = talented("spoiling-shot", "partner");
    spoiling.wind_up("haymaker");
    assert!(after(spoiling, ability("jab")).was_interrupted());
    assert_eq!(after(with_second_post(talented("volley", "post")), ability("volley")).dealt().1, 2);
    assert_eq!(after(talented("stand-off", "post"), ability("stand-off")).foe().distance(), 3);
}

/// How much of a blow gets through during a command, beside what would without the talent.
fn share_taken(talent: &str, command: Command) -> f64 {
    let taken = |mut bout: Bout| {
        bout.set_foe_energy(3);
        bout.mean_after(&command, |bout| bout.taken().0)
    };
    let with = talented(talent, "partner");
    let mut build = build("human");
    build.skills.push((RULES[id::<Talent>(talent)].skills[0], RULES[id::<Talent>(talent)].level));
    taken(with) / taken(Bout::under(&SPARRING, ROOM, &build, "partner"))
}

#[test]
fn talents_of_footwork() {
    assert_eq!(step_time(&after_a_miss(&talented("slip-past", "follower"), false)), "0.2");
    assert_eq!(after_a_miss(&talented("overbalance", "follower"), false).foe_energy_moved(), -2);

    let mut tumbling = talented("tumble", "post");
    assert_eq!(tumbling.act(ability("tumble")), Aut(5));
    assert_eq!(tumbling.view().pos(), tumbling.at('A'));
    assert_near(share_taken("weave", Command::step(Dir::NE)), 0.5, 0.04);
    assert_eq!(after(talented("trip", "post"), Command::step(Dir::NE)).foe_energy_moved(), -7);

    let mut dashing = after(talented("dash", "post"), ability("dash"));
    let steps =
        [Dir::W, Dir::E].into_iter().cycle().take(7).map(|dir| dashing.act(Command::step(dir)).0);
    assert_eq!(Vec::from_iter(steps), [4, 4, 4, 4, 4, 20, 10]);
}

#[test]
fn talents_of_defence() {
    assert_eq!(step_time(&after_a_parry(talented("quick-recovery", "partner"))), "0.4");
    assert_eq!(after_a_miss(&talented("jarring-block", "partner"), true).foe_energy_moved(), -4);
    assert_near(share_taken("brace", Command::Wait), 0.5, 0.04);

    let mut barging = talented("barge", "partner");
    barging.wind_up("haymaker");
    assert!(after(barging, ability("barge")).was_interrupted());

    let mut binding = talented("bind-and-strike", "partner");
    binding.set_foe_energy(6);
    let was_hit = |bout: &Bout| bout.taken().0 > 0;
    assert_eq!(
        [ability("guard"), Command::Wait].map(|command| binding.lucky(&command, was_hit).dealt().1),
        [1, 0]
    );

    let mut closed = talented("bulwark", "partner");
    let taken = |command| closed.mean_after(&command, |bout| bout.taken().0);
    assert_near(taken(ability("bulwark")) / taken(Command::Wait), 0.15, 0.03);
    closed.wind_up("haymaker");
    assert!(after(closed, ability("bulwark")).was_parried());
}
