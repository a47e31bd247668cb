//! Wind-ups, openings, interrupts and the other rhythms of monsters, and the timeline that shows them.

use std::collections::BTreeSet;

use tickdelve_sim::{Creature, MomentKind, Risk};
use tickdelve_worldgen::Dir;

use super::sparring::{Bout, SPARRING, sparring_rules};
use super::*;

/// A partner that uses one ability whenever it can.
fn using(ability: &str) -> Bout {
    let rules = sparring_rules(&format!(
        "monster.partner.abilities = ['{ability}']\nability.{ability}.chance = 100"
    ));
    Bout::under(&rules, ROOM, &build("human"), "partner")
}

fn is_hit_after(bout: &Bout, commands: &[Command]) -> bool {
    let mut bout = bout.clone();
    for command in commands {
        bout.act(command.clone().forced());
    }
    while bout.foe().windup().is_some() {
        bout.act(Command::WaitFor(1).forced());
    }
    bout.taken().1 > 0
}

#[test]
fn a_jab_and_a_step_fit_where_a_swing_and_a_step_do_not() {
    let mut bout = Bout::new("partner");
    bout.wind_up("low-blow");
    let mut slow = bout.clone();
    slow.strike();
    assert_eq!(slow.taken().1, 1);
    bout.act(ability("jab"));
    assert_eq!(bout.foe().windup_left(), Some(Aut(3)));
    assert!(!is_hit_after(&bout, &[Command::step(Dir::N)]));
}

#[test]
fn even_the_fastest_foe_leaves_one_action_in_which_to_answer() {
    let rules = sparring_rules("monster.partner = { speed = 100, abilities = ['snap'] }");
    let mut bout = Bout::under(&rules, ROOM, &build("naga"), "partner");
    bout.act(Command::Wait);
    assert_eq!((bout.taken().1, bout.foe().windup().is_some()), (0, true));
}

#[test]
fn staying_under_an_announced_weapon_blow_is_asked_about() {
    let mut bout = Bout::new("partner");
    bout.wind_up("snap");
    assert_eq!(bout.view().windups_at(bout.view().pos()).count(), 1);
    assert!(matches!(
        bout.attempt(Command::Fight { force: false }),
        Err(Refusal::Confirm(Risk::WindUpHere(_)))
    ));
    assert_eq!(
        bout.attempt(Command::Ability { id: "guard".into(), target: None, on: None, force: false }),
        Ok(())
    );
}

#[test]
fn a_wide_swing_needs_a_step_back_and_a_thrust_a_step_aside() {
    for (ability, hit_aside, hit_back) in
        [("wide-swing", true, false), ("long-thrust", false, true)]
    {
        let mut bout = Bout::new("partner");
        bout.wind_up(ability);
        assert_eq!(
            [Dir::N, Dir::W].map(|dir| is_hit_after(&bout, &[Command::step(dir)])),
            [hit_aside, hit_back]
        );
    }
}

#[test]
fn an_announced_blow_that_kills_a_bystander_does_not_carry_on_to_the_player() {
    let mut bout = Bout::new("hydra");
    bout.wind_up("haymaker");
    let marked = bout.view().pos();
    bout.act(Command::step(Dir::N));
    let rat = bout.arena.add_monster(
        SPARRING.find("rat").unwrap(),
        marked,
        Side::Dungeon,
        Awareness::Asleep,
    );
    bout.arena.inflict(rat, id("paralysis"), 9);
    bout.act(Command::WaitFor(6));
    assert!(bout.arena.facts(rat).is_none() && bout.taken().1 == 0);
}

#[test]
fn a_heavy_blow_a_shove_or_enough_damage_interrupts_but_nothing_stops_a_fuse() {
    let mut bout = Bout::new("partner");
    let mut fuse = bout.clone();
    bout.wind_up("crush");
    let (mut shoved, mut hurt) = (bout.clone(), bout.clone());
    bout.act(ability("heavy-blow"));
    assert!(bout.was_interrupted() && bout.foe().windup().is_none());

    shoved.strike();
    assert!(!shoved.was_interrupted());
    let wand = shoved.give("wand-of-force");
    shoved.act(Command::use_item(wand));
    assert!(shoved.was_interrupted());

    hurt.scenario
        .arena
        .apply(hurt.foe, &[Effect::Damage { amount: Formula::number(15_000), harm: None }]);
    assert!(hurt.foe().windup().is_none());

    fuse.wind_up("detonation");
    fuse.act(ability("heavy-blow"));
    assert_eq!(fuse.foe().windup_left(), Some(Aut(6)));
}

#[test]
fn silence_interrupts_a_chant() {
    let mut bout = Bout::new("partner");
    bout.wind_up("dirge");
    bout.afflict("hush", 9);
    bout.act(Command::WaitFor(1));
    assert!(bout.was_interrupted());
}

#[test]
fn a_flurry_is_three_attacks_and_then_an_opening() {
    let mut bout = using("flurry");
    bout.act(Command::Wait);
    assert_eq!((bout.taken().1, bout.foe().open_for()), (3, Some(Aut(17))));
    bout.act(Command::Wait);
    assert_eq!(bout.taken().1, 0);
}

#[test]
fn the_juggernaut_is_open_after_its_blow() {
    let mut bout = Bout::new("juggernaut");
    bout.act(Command::Wait);
    assert!(bout.taken().1 == 1 && bout.foe().is_open());
}

#[test]
fn a_guard_punishes_a_swing_and_is_spent_by_a_jab() {
    let mut bout = Bout::new("partner");
    bout.set_foe_energy(-3);
    bout.scenario.arena.inflict(bout.foe, id("on-guard"), 9);
    for (command, counters) in [(bout.swing(), 1), (ability("jab"), 0)] {
        let mut bout = bout.clone();
        bout.act(command);
        assert_eq!((bout.taken().1, bout.foe().stance()), (counters, None));
    }
    let fencer =
        Bout::new("kobold-fencer").lucky(&Command::Wait, |bout| bout.foe().stance().is_some());
    assert_eq!(fencer.taken().1, 1);
}

#[test]
fn an_echo_falls_where_the_blow_did() {
    let bout = Bout::new("banshee").lucky(&Command::Wait, |bout| bout.foe().windup().is_some());
    assert_eq!(bout.foe().windup().unwrap(), (id("echo"), vec![bout.view().pos()]));
    assert!(is_hit_after(&bout, &[]));
    let mut stepped = bout.clone();
    stepped.act(Command::step(Dir::W));
    assert_eq!(stepped.taken().1, 0);
}

#[test]
fn a_band_strikes_together_and_one_guard_parries_them_all() {
    let mut bout = using("band-call");
    let beside = bout.at('@') + Dir::NE;
    let kind = bout.arena.world.rules().find("partner").unwrap();
    let second = bout.arena.add_monster(kind, beside, Side::Dungeon, Awareness::Hunting);
    bout.arena.disable_abilities(second);
    bout.arena.set_energy(second, tickdelve_rules::Energy(-3));
    bout.act(Command::Wait);
    assert_eq!(Vec::from_iter(bout.view().foes().map(Creature::windup_left)), [Some(Aut(9)); 2]);
    bout.act(Command::WaitFor(8));
    bout.act(ability("guard"));
    assert_eq!(bout.count(|event| matches!(event, Event::Parried { .. })), 2);
}

#[test]
fn a_signal_does_not_end_an_opening() {
    let mut bout = using("band-call");
    let (beside, kind) =
        (bout.at('@') + Dir::NE, bout.arena.world.rules().find("partner").unwrap());
    let second = bout.arena.add_monster(kind, beside, Side::Dungeon, Awareness::Hunting);
    bout.arena.disable_abilities(second);
    bout.arena.set_energy(second, tickdelve_rules::Energy(-30));
    bout.act(Command::Wait);
    let states = bout
        .view()
        .foes()
        .map(|foe| (foe.id() == second, foe.windup_left().is_some(), foe.open_for().is_some()));
    assert_eq!(Vec::from_iter(states), [(false, true, false), (true, false, true)]);
}

#[test]
fn a_foe_that_flees_is_no_reason_not_to_explore() {
    let mut bout = Bout::new("partner");
    assert!(bout.view().threat().is_some());
    let (foe, fear) = (bout.foe, bout.arena.world.rules().find("fear").unwrap());
    bout.arena.inflict(foe, fear, 20);
    assert!(bout.view().threat().is_none());
}

#[test]
fn a_grip_holds_until_it_is_parried_or_the_two_are_parted() {
    let mut bout = using("seize");
    bout.act(Command::Wait);
    assert!(matches!(bout.attempt(Command::step(Dir::W)), Err(Refusal::Prevented(_))));
    let mut parted = bout.clone();
    parted.scenario.arena.apply(parted.foe, &[Effect::Perish]);
    assert_eq!(parted.doses("seized"), 0);

    bout.act(Command::Wait);
    bout.act(Command::Wait);
    assert_eq!(bout.doses("seized"), 1);
    bout.act(ability("guard"));
    assert!(bout.was_parried() && bout.doses("seized") == 0);
}

#[test]
fn every_announced_ability_of_every_monster_lands_when_the_timeline_says() {
    let mut released = BTreeSet::new();
    let fighters = SPARRING.monsters.iter().filter(|(kind, _)| SPARRING.has_rhythm(*kind));
    for ((kind, _), gap) in
        fighters.flat_map(|fighter| ["A.....", "...A..", ".....A"].map(|gap| (fighter, gap)))
    {
        let room = format!("########## #........# #.@{gap}# #........# ##########");
        let mut bout = Bout::under(&SPARRING, &room, &build("human"), SPARRING.key(kind));
        for prop in ["free-action", "clarity", "immovable", "no-teleport"] {
            let player = bout.player;
            bout.arena.grant(player, id(prop), 1);
        }
        let player = bout.player;
        bout.arena.grant(player, prop::WILL, 1000);
        for turn in 0..60 {
            bout.set_hp(i32::MAX);
            let Some(foe) = bout.view().foes().find(|foe| foe.id() == bout.foe) else { break };
            let Some(((ability, _), left)) = foe.windup().zip(foe.windup_left()) else {
                let command = if turn % 3 == 0 && foe.distance() == 1 && foe.hp() > 30 {
                    bout.swing()
                } else {
                    Command::Wait
                };
                if bout.attempt(command.forced()).is_err() {
                    break;
                }
                continue;
            };
            let (speed, shown) =
                (foe.speed(), foe.moments(Aut(100)).first().map(|moment| (moment.at, moment.kind)));
            assert_eq!(shown, Some((left, MomentKind::Release)));
            let took =
                bout.act(Command::WaitFor(left.0.saturating_sub(1).clamp(1, 10) as u8).forced());
            let has_landed = bout.count(
                |event| matches!(event, Event::Ability { ability: used, .. } if *used == ability),
            ) > 0;
            let is_undisturbed = bout.view().foes().count() == 1
                && bout.view().foes().all(|foe| foe.speed() == speed)
                && !bout.was_interrupted();
            assert!(
                !is_undisturbed || has_landed == (took >= left),
                "{}: {took:?} of {left:?}",
                SPARRING.key(ability)
            );
            released.extend(has_landed.then_some(SPARRING.key(ability)));
        }
    }
    let signatures = "nephews-volley final-demand grannys-hug slam light-the-wick belated-blow marls-turn tarns-turn wiggle bloodletting same-again deep-frost heave high-noon kings-embrace ducking four-winds spoiler barrage pendulum-stroke mainspring";
    let shared = "haymaker snap low-blow wide-swing long-thrust echo band-strike crush aimed-shot rolled-barrel";
    let unseen = Vec::from_iter(
        signatures.split(' ').chain(shared.split(' ')).filter(|key| !released.contains(key)),
    );
    assert_eq!(unseen, [""; 0]);
}

#[test]
fn a_foe_acts_at_the_moments_that_the_timeline_shows() {
    for (speed, energy) in [(10, 3), (20, 4), (30, -20)] {
        let mut bout = Bout::under(
            &sparring_rules(&format!("monster.partner.speed = {speed}")),
            ROOM,
            &build("human"),
            "partner",
        );
        bout.set_foe_energy(energy);
        let shown = Vec::from_iter(bout.foe().moments(Aut(30)).iter().map(|moment| moment.at.0));
        let happened = Vec::from_iter((1..=30).filter(|_| {
            bout.act(Command::WaitFor(1));
            bout.taken().1 > 0
        }));
        assert_eq!(shown, happened);
    }
}

#[test]
fn every_unique_has_a_rhythm_and_something_to_say() {
    for (kind, monster) in RULES.monsters.iter().filter(|(_, monster)| monster.unique) {
        assert!(RULES.has_rhythm(kind) && monster.says.is_some(), "{}", monster.name);
    }
    let mut scenario = Scenario::new(ROOM);
    scenario.spawn("old-nib", 'B', Awareness::Wandering);
    let speaks = |_| {
        scenario.act(Command::Wait);
        scenario.count(|event| matches!(event, Event::Says { .. })) > 0
    };
    assert!((0..9).any(speaks));
}

#[test]
fn the_chance_of_death_is_that_of_what_then_happens_and_draws_on_no_luck() {
    let mut bout = Bout::new("partner");
    bout.set_hp(12);
    let before = bout.arena.world.hash();
    let shown = f64::from(bout.view().death_permille(&Command::Wait).unwrap()) / 1000.0;
    assert_eq!(bout.arena.world.hash(), before);
    assert_near(
        shown,
        bout.mean_after(&Command::Wait, |bout| bout.view().outcome().is_some().into()),
        0.08,
    );
    assert!(shown > 0.1);
    bout.set_hp(100);
    assert_eq!(bout.view().death_permille(&Command::Wait), Ok(0));
}

#[test]
fn walking_away_from_a_slow_foe_brings_no_storm_down_on_it() {
    let build = Build { god: Some(id("storms")), piety: Some(160), ..build("human") };
    let hall = format!("{0} #A.@{1}# {0}", "#".repeat(65), ".".repeat(60));
    let mut bout = Bout::under(&RULES, &hall, &build, "laggard");
    for _ in 0..12 {
        for command in [Command::step(Dir::E), Command::step(Dir::E), Command::WaitFor(4)] {
            bout.act(command);
        }
    }
    assert_eq!(bout.foe().hp(), 30_000);

    let mut fight = Bout::under(&RULES, ROOM, &build, "post");
    let shocks = (0..9).map(|_| {
        fight.strike();
        fight.count(|event| matches!(event, Event::Hurt { .. }))
    });
    assert!(shocks.sum::<usize>() > 2);
}

#[test]
fn a_weapon_that_slows_may_cost_a_foe_its_action() {
    let fewest = |spec: &str| {
        let rules = sparring_rules("");
        let armed = Build { gear: vec![Item::from_spec(&rules, spec).unwrap()], ..build("human") };
        let bout = Bout::under(&rules, ROOM, &armed, "partner");
        bout.view().forecast(&bout.swing()).unwrap().answers[0].actions.low
    };
    assert_eq!((fewest("greatsword"), fewest("greatsword+hobbling")), (1, 0));
}

#[test]
fn what_a_foe_becomes_at_the_end_of_a_wind_up_is_in_the_forecast() {
    let mut bout = Bout::new("bone-pile");
    bout.wind_up("rising");
    for wait in [Command::Wait, Command::Wait, Command::Wait, Command::WaitFor(4)] {
        bout.act(wait);
    }
    assert!(bout.view().forecast(&Command::Wait.forced()).unwrap().worst > 0);
}

#[test]
fn a_spell_that_may_be_turned_back_counts_what_it_does_at_the_end_of_the_action() {
    let rules = sparring_rules(
        "[monster.mirror]\nextends = 'post'\nname = 'mirror'\nprops.reflect = 50\n[background.fighter]\nspells = ['dotage']\nprops.max-mp = 9\n[spell.dotage]\nlevel = 1",
    );
    let bout = Bout::under(&rules, ROOM, &build("human"), "mirror");
    let cast =
        Command::Cast { spell: "dotage".to_owned(), target: Some(bout.foe().pos()), force: true };
    assert!(bout.view().forecast(&cast).unwrap().worst >= 12);
}
