//! Particular spells: the boosts, the summonings, the charm and silence.

use tickdelve_rules::prop;
use tickdelve_sim::{Awareness, Build, Command, Event, PerceivedActor, Refusal, Side};

use crate::magic::{cast, cast_at, sage};
use crate::{ROOM, RULES, Scenario, assert_near, build, id, item, mean};

#[test]
fn the_best_gear_two_weapons_both_boosts_and_berserk_make_18_blows() {
    let ring = "ring+extra-blows=2";
    let gear = ["mace+extra-blows=3", "gloves+extra-blows=2", ring, ring].map(item).to_vec();
    let skills = ["fighting", "spellcasting"].map(|skill| (id(skill), 27)).to_vec();
    let mut scenario = Scenario::with(ROOM, &Build { level: 27, skills, gear, ..build("human") });
    scenario.arena.grant(scenario.player, prop::SPELL_SUCCESS, 100);
    scenario.give("book-of-crowds");
    for spell in ["mindboost", "zeal"] {
        scenario.act(Command::Memorise { spell: spell.into() });
    }
    let (second, fury) = (scenario.give("dagger"), scenario.give("potion-of-fury"));
    scenario.finish(Command::DualWield { item: second });
    scenario.hunter("post", 'A');
    let mut blows_after = |command: Command| {
        scenario.act(command);
        scenario.act(Command::Fight { force: true });
        scenario.count(|event| {
            matches!(
                event,
                Event::Hit { who: PerceivedActor::You, .. }
                    | Event::Missed { who: PerceivedActor::You, .. }
            )
        })
    };
    let commands =
        [Command::Wait, cast("mindboost"), cast("zeal"), cast("zeal"), Command::use_item(fury)];
    assert_eq!(commands.map(&mut blows_after), [14, 15, 17, 17, 18]);
}

#[test]
fn a_party_boost_reaches_friends_and_no_foe() {
    let mut scenario = sage(ROOM, &["zeal"], &[]);
    scenario.arena.add_monster(id("post"), scenario.at('A'), Side::Players, Awareness::Hunting);
    scenario.hunter("post", 'B');
    scenario.act(cast("zeal"));
    let blows =
        |mark| scenario.view().creature_at(scenario.at(mark)).unwrap().props().get(prop::BLOWS);
    assert_eq!((blows('A'), blows('B')), (2, 0));
}

#[test]
fn airstrike_does_half_as_much_again_to_flyers() {
    let damage = |flying: bool| {
        let mut scenario = sage(ROOM, &["downdraught"], &[]);
        let post = scenario.hunter("post", 'B');
        if flying {
            scenario.arena.inflict(post, id("flight"), 10);
        }
        mean(|seed| {
            let mut trial = scenario.trial(seed);
            trial.act(cast("downdraught"));
            trial.dealt().into()
        })
    };
    assert_near(damage(true) / damage(false), 1.5, 0.02);
}

#[test]
fn summons_fight_for_their_caller_and_leave_when_their_time_is_up() {
    for spell in
        ["call-rats", "call-boar", "call-the-pack", "muster-bones", "call-the-unlit", "call-dragon"]
    {
        let mut scenario = sage(ROOM, &[spell], &[]);
        let post = scenario.hunter("post", 'B');
        scenario.act(cast(spell));
        let alone = |scenario: &Scenario| scenario.view().creatures().all(|other| other.is_foe());
        assert!(!alone(&scenario) && scenario.wait_for(40, alone), "{spell}");
        assert!(scenario.arena.facts(post).unwrap().hp < 29_950, "{spell}");
    }
}

#[test]
fn a_summons_grows_with_its_callers_power() {
    let boar = |spell_power: i32| {
        let mut scenario = sage(ROOM, &["call-boar"], &[]);
        scenario.arena.grant(scenario.player, prop::SPELL_POWER, spell_power);
        scenario.act(cast("call-boar"));
        let boar = scenario.view().creatures().next().unwrap();
        (boar.max_hp(), boar.strikes().next().unwrap().0.damage)
    };
    let (weak, strong) = (boar(-140), boar(0));
    assert!(strong.0 > 2 * weak.0 && strong.1 > weak.1, "{weak:?} {strong:?}");
}

#[test]
fn the_orb_drifts_to_a_foe_and_bursts_once() {
    let mut scenario = sage(ROOM, &["wrecking-star"], &[]);
    let post = scenario.hunter("post", 'B');
    scenario.act(cast("wrecking-star"));
    assert!(scenario.wait_for(5, |scenario| scenario.view().creatures().count() == 1));
    assert!((200..600).contains(&(30_000 - scenario.arena.facts(post).unwrap().hp)));
}

#[test]
fn the_charm_wins_over_only_the_badly_hurt_who_then_fight_their_old_side() {
    let mut scenario = sage(ROOM, &["change-of-heart"], &[]);
    let (ogre, post) = (scenario.hunter("ogre", 'A'), scenario.hunter("post", 'B'));
    let charm = |scenario: &mut Scenario| {
        (0..4).any(|_| {
            scenario.act(cast_at("change-of-heart", scenario.arena.facts(ogre).unwrap().pos));
            scenario.view().foes().count() == 1
        })
    };
    assert!(!charm(&mut scenario));
    scenario.arena.set_hp(ogre, 15);
    assert!(charm(&mut scenario));
    assert!(scenario.wait_for(20, |scenario| scenario.arena.facts(post).unwrap().hp < 30_000));
}

fn uses_an_ability(scenario: &Scenario) -> bool {
    scenario.count(|event| matches!(event, Event::Ability { .. })) > 0
}

#[test]
fn silence_stops_casters_priests_and_the_player_but_not_breath() {
    let acts = |monster: &str, hushed: bool| {
        let mut scenario = sage(ROOM, &["hush"], &[]);
        if hushed {
            scenario.act(cast("hush"));
            assert!(matches!(scenario.attempt(cast("mote")), Err(Refusal::Prevented(_))));
        }
        let foe = scenario.hunter(monster, 'B');
        scenario.arena.inflict(foe, id("held"), 100);
        scenario.wait_for(18, uses_an_ability)
    };
    for caster in ["orc-acolyte", "lamplighter", "foundry-adept", "prelate-of-noon"] {
        assert!(acts(caster, false) && !acts(caster, true), "{caster}");
    }
    assert!(acts("cinder-drake", true));
}

#[test]
fn silence_cuts_short_a_spell_that_was_begun() {
    let mut scenario = sage(ROOM, &[], &[]);
    let scroll = scenario.give("scroll-of-silence");
    scenario.hunter("swineherd", 'A');
    assert!(scenario.wait_for(60, |scenario| {
        scenario.view().foes().any(|foe| foe.windup().is_some() && foe.distance() <= 4)
    }));
    scenario.act(Command::use_item(scroll));
    assert!(!uses_an_ability(&scenario) && !scenario.wait_for(2, uses_an_ability));
}

#[test]
fn monsters_bring_silence_too() {
    for monster in ["felt-moth", "mute-brother"] {
        let mut scenario = sage(ROOM, &[], &[]);
        scenario.hunter(monster, 'B');
        let muted = |scenario: &Scenario| {
            matches!(scenario.view().check(&cast("mote")), Err(Refusal::Prevented(_)))
        };
        assert!(scenario.wait_for(20, muted), "{monster}");
    }
}

#[test]
fn a_bell_shelters_its_own_side_only() {
    let mut scenario = sage(ROOM, &[], &[]);
    scenario.hunter("post", 'B');
    let armour = |scenario: &Scenario| {
        let post = scenario.view().creature_at(scenario.at('B')).unwrap();
        (scenario.view().props().get(prop::AC), post.props().get(prop::AC))
    };
    let (mine, posts) = armour(&scenario);
    let bell = scenario.hunter("walking-bell", 'A');
    scenario.arena.inflict(bell, id("held"), 10);
    scenario.act(Command::Wait);
    assert_eq!(armour(&scenario), (mine, posts + 10));
}

#[test]
fn there_are_casters_to_silence_at_every_depth_below_the_first_floors() {
    for depth in (5..=100).map(tickdelve_rules::Depth) {
        let casters = RULES.monsters.iter().filter(|(_, kind)| {
            kind.found.is_some_and(|found| found.at(depth) > 0)
                && kind.native_to.is_empty()
                && kind
                    .abilities
                    .iter()
                    .any(|&ability| RULES[ability].blocked_by.contains(&id("cannot-cast")))
        });
        assert!(casters.count() >= 2, "depth {depth}");
    }
}
