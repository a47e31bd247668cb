//! The spells and items that spend time, and the limit on free actions.

use tickdelve_rules::Rng;
use tickdelve_rules::schema::Spell;
use tickdelve_worldgen::Dir;

use super::sparring::{Bout, SPARRING, sparring_rules};
use super::*;

fn cast(spell: &str) -> Command {
    Command::Cast { spell: spell.into(), target: None, force: true }
}

/// One who knows the spell and cannot fail at it.
fn knowing(spell: &str, monster: &str) -> Bout {
    let mut bout =
        Bout::under(&SPARRING, ROOM, &Build::new(id("human"), id("clockmaker")), monster);
    let player = bout.player;
    for prop in [prop::SPELL_SUCCESS, prop::MAX_MP, prop::SPELL_LEVELS] {
        bout.arena.grant(player, prop, 100);
    }
    bout.suffer(&[Effect::Learn(id::<Spell>(spell)), Effect::Mana(Formula::number(100))]);
    bout
}

fn wound(bout: &mut Bout, amount: i32) -> i32 {
    let before = bout.view().hp();
    bout.suffer(&[Effect::Damage { amount: Formula::number(amount), harm: Some(id("psychic")) }]);
    before - bout.view().hp()
}

fn lost(bout: &Bout) -> i32 {
    30_000 - bout.foe().hp()
}

fn wait(bout: &mut Bout, turns: usize) {
    for _ in 0..turns {
        bout.act(Command::Wait.forced());
    }
}

#[test]
fn a_third_of_all_spells_take_more_or_less_than_a_turn() {
    let timed =
        RULES.spells.iter().filter(|(_, spell)| spell.usage.aut.is_some_and(|aut| aut != 10));
    assert!(3 * timed.count() >= RULES.spells.count());
}

#[test]
fn stolen_moment_puts_a_deadline_back() {
    let mut bout = knowing("stolen-moment", "partner");
    bout.wind_up("haymaker");
    assert_eq!(bout.act(cast("stolen-moment")), Aut(8));
    assert_eq!(bout.foe().windup_left(), Some(Aut(15 - 8 + 3)));
    assert!(lost(&bout) > 0);
}

#[test]
fn stutter_and_stop_the_clocks_interrupt_and_leave_foes_open() {
    for (spell, reached) in [("stutter", 1), ("stop-the-clocks", 2)] {
        let mut bout = knowing(spell, "partner");
        bout.hunter("post", 'B');
        bout.wind_up("low-blow");
        bout.act(cast(spell));
        assert!(bout.was_interrupted());
        assert_eq!(bout.view().foes().filter(|foe| foe.is_open()).count(), reached);
    }
}

#[test]
fn an_advance_is_paid_back_in_full() {
    let mut bout = knowing("advance", "post");
    bout.act(cast("advance"));
    let steps = Vec::from_iter(
        [Dir::W, Dir::E].into_iter().cycle().take(9).map(|dir| bout.act(Command::step(dir)).0),
    );
    assert_eq!((&steps[..3], steps.iter().sum::<u32>()), (&[1, 1, 4][..], 90));
}

#[test]
fn a_wound_spring_keeps_the_time_that_is_waited() {
    let mut bout = knowing("wind-the-spring", "post");
    bout.act(cast("wind-the-spring"));
    bout.act(Command::WaitFor(7));
    assert_eq!([Dir::W, Dir::E].map(|dir| bout.act(Command::step(dir)).0), [3, 10]);
}

#[test]
fn retrace_gives_back_the_place_and_as_you_were_the_health_too() {
    for (spell, heals) in [("retrace", false), ("as-you-were", true)] {
        let mut bout = knowing(spell, "post");
        bout.act(cast(spell));
        bout.act(Command::step(Dir::W));
        wound(&mut bout, 5000);
        wait(&mut bout, 3);
        assert_eq!(
            (bout.view().pos(), bout.view().hp() == bout.view().max_hp()),
            (bout.at('@'), heals)
        );
    }
}

#[test]
fn the_pendulum_lands_late_and_interrupts() {
    let mut bout = knowing("pendulum", "partner");
    let mut too_late = bout.clone();
    bout.wind_up("crush");
    assert_eq!(bout.act(cast("pendulum")), Aut(16));
    assert!(bout.was_interrupted() && lost(&bout) > 0);
    too_late.wind_up("haymaker");
    too_late.act(cast("pendulum"));
    assert_eq!(too_late.taken().1, 1);
}

#[test]
fn a_slow_match_goes_off_two_turns_later() {
    let mut bout = knowing("slow-match", "post");
    bout.act(cast("slow-match"));
    wait(&mut bout, 1);
    assert_eq!(lost(&bout), 0);
    wait(&mut bout, 1);
    assert!(lost(&bout) >= 3);
}

#[test]
fn still_air_slows_foes_and_not_its_caster() {
    let mut bout = knowing("still-air", "partner");
    bout.act(cast("still-air"));
    let blows: usize = (0..4)
        .map(|_| {
            assert_eq!(bout.act(Command::Wait), Aut(10));
            bout.taken().1
        })
        .sum();
    assert!(blows <= 2, "{blows}");
}

#[test]
fn what_is_put_off_all_comes_due() {
    let mut bout = knowing("put-off", "post");
    bout.act(cast("put-off"));
    assert_eq!((wound(&mut bout, 100), bout.doses("owing-wounds")), (50, 50));
    let paid: i32 = (0..40)
        .map(|_| {
            wait(&mut bout, 1);
            bout.taken().0
        })
        .sum();
    assert_eq!((paid, bout.doses("owing-wounds")), (50, 0));
}

#[test]
fn call_in_grows_with_the_debt() {
    let mut bout = knowing("call-in", "post");
    let mut damage = |energy| {
        bout.set_foe_energy(energy);
        bout.mean_after(&cast("call-in"), lost)
    };
    assert!(damage(-20) > 1.4 * damage(-4));
}

#[test]
fn dotage_hurts_the_quick_most() {
    let mut bout = knowing("dotage", "partner");
    let wounds = |bout: &mut Bout| {
        bout.act(cast("dotage"));
        bout.count(|event| matches!(event, Event::Hurt { .. }))
    };
    let mut hasted = bout.clone();
    hasted.set_foe_energy(9);
    hasted.scenario.arena.inflict(hasted.foe, id("haste"), 9);
    assert_eq!((wounds(&mut bout), wounds(&mut hasted)), (1, 2));
}

#[test]
fn timepieces_give_and_take_time() {
    let used = |key| {
        let mut bout = Bout::new("post");
        let letter = bout.give(key);
        bout.act(Command::use_item(letter).forced());
        bout
    };
    assert_eq!(used("potion-of-moments").view().energy().0, 30);
    assert_eq!(
        ["scroll-of-adjournment", "wand-of-delay"].map(|key| used(key).foe_energy_moved()),
        [-30, -15]
    );
    let mut sand = used("cracked-sandglass");
    wait(&mut sand, 1);
    assert!(sand.foe_energy_moved() < 0);
    let mut watch = used("pocket-watch");
    watch.act(Command::step(Dir::W));
    wait(&mut watch, 3);
    assert_eq!(watch.view().pos(), watch.at('@'));
}

#[test]
fn affixes_give_and_take_time() {
    let wearing = |spec, monster| {
        Bout::under(
            &SPARRING,
            ROOM,
            &Build { gear: vec![item(spec)], ..Build::new(id("human"), id("clockmaker")) },
            monster,
        )
    };
    let mut patient = wearing("amulet+patience", "post");
    wait(&mut patient, 2);
    assert_eq!(patient.view().energy().0, 10);

    let mut parrying = wearing("buckler+parrying", "partner");
    parrying.wind_up("snap");
    parrying.act(ability("guard"));
    assert_eq!(parrying.foe_energy_moved(), -10);

    let staggering = wearing("club+staggering", "post");
    assert_eq!(
        staggering
            .lucky(&staggering.swing(), |bout| bout.foe_energy_moved() != 0)
            .foe_energy_moved(),
        -5
    );
    let mut heckling = wearing("dagger+heckling", "partner");
    heckling.wind_up("crush");
    assert!(heckling.lucky(&heckling.swing(), Bout::was_interrupted).foe().windup().is_none());

    let mut beating = wearing("ring+metronome", "post");
    assert_eq!(
        [0; 5].map(|_| {
            beating.strike();
            beating.view().energy().0
        }),
        [0, 0, 0, 5, 0]
    );
    assert_eq!(wearing("ring+brevity=3", "post").time_of(&cast("stolen-moment")), "0.6");
    let mut reprieved = wearing("amulet+reprieve", "post");
    assert_eq!([10, 4000].map(|amount| wound(&mut reprieved, amount)), [10, 2000]);
    assert_eq!(
        wearing("robe+flinching", "partner")
            .lucky(&Command::Wait, |bout| bout.taken().0 > 0)
            .view()
            .energy()
            .0,
        -2
    );

    let mut early = Scenario::with(
        "#### #@># ####",
        &Build { gear: vec![item("cloak+early-bird")], ..build("human") },
    );
    early.suffer(&[Effect::Cure(vec![id("haste")])]);
    early.act(Command::step(Dir::E));
    early.act(Command::Descend);
    assert_eq!(early.doses("haste"), 1);
}

#[test]
fn no_mixture_of_triggers_and_energy_gives_endless_free_actions() {
    let events = [
        "hit",
        "struck",
        "dodge",
        "hurt",
        "before-hurt",
        "turn",
        "move",
        "pass",
        "wait",
        "act",
        "attack",
        "attacked",
        "parry",
        "interrupt",
    ];
    let effects = [
        "{ energy = 1000 }",
        "{ energy = -1000 }",
        "{ self = [{ energy = 1000 }] }",
        "{ attack.percent = 100 }",
        "{ damage.amount = 1 }",
        "'interrupt'",
        "{ self = [{ wind-up = 'snap' }] }",
        "{ use = 'flurry' }",
    ];
    for seed in 0..24 {
        let mut rng = Rng::new(seed);
        let mut triggers = |count| {
            Vec::from_iter((0..count).map(|_| {
                format!(
                    "{{ on = '{}', effects = [{}] }}",
                    rng.pick(&events).unwrap(),
                    rng.pick(&effects).unwrap()
                )
            }))
            .join(", ")
        };
        let overlay = format!(
            "species.human.triggers = [{}]\nmonster.partner.triggers = [{}]",
            triggers(8),
            triggers(seed % 8)
        );
        let mut bout = Bout::under(&sparring_rules(&overlay), ROOM, &build("human"), "partner");
        let (mut nominal, mut foe_actions) = (0, 0);
        for _ in 0..150 {
            bout.set_hp(i32::MAX);
            bout.scenario.arena.set_hp(bout.foe, i32::MAX);
            let choices = [
                (bout.swing(), 12),
                (ability("jab"), 6),
                (ability("guard"), 5),
                (Command::WaitFor(1), 1),
                (Command::step(Dir::ALL[rng.index(8)]), 10),
            ];
            let (command, aut) = rng.pick(&choices).unwrap().clone();
            let is_plain_step = !matches!(command, Command::Move { dir, .. } if bout.view().creature_at(bout.view().pos() + dir).is_some());
            if is_plain_step && bout.view().check(&command.clone().forced()).is_ok() {
                let foe = bout.foe;
                foe_actions += bout.answer(foe, command.forced()).1.len() as u64;
                nominal += aut;
            }
        }
        // Either side can act about twice as often as it otherwise would, and no more.
        let passed = bout.view().totals().aut;
        assert!(
            nominal <= 5 * passed / 2 + 60 || nominal <= 10 * foe_actions,
            "{overlay}: {nominal} in {passed}"
        );
        assert!((1..=passed / 2).contains(&foe_actions), "{overlay}: {foe_actions} in {passed}");
    }
}
