use tickdelve_rules::{Depth, Rng};
use tickdelve_sim::{
    Awareness, Build, Command, Event, IgnoreRule, Refusal, Risk, SandboxEdit, StopReason, World,
};
use tickdelve_worldgen::{Dir, Pos};

use crate::{ROOM, RULES, Scenario, build, id, item, rules_with};

const EXPLORE: Command = Command::Explore { force: false };
const FIGHT: Command = Command::Fight { force: false };

const MAZE: &str = "
    ###############
    #@..#....+....#
    #...#.####.ww.#
    #.....#..#.ww.#
    #######B.+..A>#
    ###############";

#[test]
fn exploring_opens_doors_picks_things_up_and_then_says_where_to_go() {
    let mut scenario = Scenario::new(MAZE);
    scenario.arena.add_item(scenario.at('B'), item("cave-pear"));
    scenario.finish(EXPLORE);
    assert_eq!(
        scenario.count(|event| matches!(event, Event::Stopped { why: StopReason::Explored })),
        1
    );
    assert!(scenario.view().inventory().any(|held| held.item.kind == Some(id("cave-pear"))));
    assert_eq!(scenario.attempt(EXPLORE), Err(Refusal::Explored));
    scenario.finish(Command::Descend);
    assert!(scenario.view().depth() > Depth(1));
}

#[test]
fn what_was_dropped_or_is_ignored_stays_where_it_lies() {
    let mut scenario = Scenario::new(MAZE);
    let bread = scenario.give("bread");
    scenario.act(Command::Drop { item: bread, count: None });
    scenario.arena.add_item(scenario.at('B'), item("cave-pear"));
    scenario.act(IgnoreRule::of_kind(id("cave-pear")).command(&RULES, true));
    scenario.finish(EXPLORE);
    assert_eq!(scenario.view().piles().count(), 2);
}

#[test]
fn exploring_stops_for_a_foe_and_a_sleeper_can_be_left_be() {
    let mut scenario = Scenario::new(MAZE);
    scenario.arena.grant(scenario.player, tickdelve_rules::prop::INVISIBLE, 1);
    scenario.spawn("ogre", 'A', Awareness::Asleep);
    scenario.finish(EXPLORE);
    assert_eq!(
        scenario.attempt(EXPLORE),
        Err(Refusal::Confirm(Risk::UnawareFoe("an ogre".into())))
    );
    scenario.finish(EXPLORE.forced());
    assert_eq!(scenario.attempt(EXPLORE), Err(Refusal::Explored));
    assert!(scenario.view().seen().has(scenario.at('B')));
}

#[test]
fn a_lurker_that_was_left_be_is_remembered_while_it_is_too_far_off_to_see() {
    let mut scenario = Scenario::new("######## #..@.A.# ########");
    scenario.arena.grant(scenario.player, id("vigilance"), 2 - scenario.prop("vigilance"));
    scenario.spawn("false-chest", 'A', Awareness::Lurking);
    scenario.finish(EXPLORE.forced());
    scenario.act(Command::step(Dir::W));
    assert_eq!(scenario.view().foes().count(), 0);
    scenario.act(Command::step(Dir::E));
    assert!(scenario.view().foes().map(|foe| foe.is_avoided()).eq([true]));
}

#[test]
fn a_foe_out_of_reach_refuses_autofight_but_not_exploring() {
    let mut scenario = Scenario::new(
        "############# #@.+......ww# #..#ww....ww# #..www#wwwww# #....w#wwwww# #############",
    );
    scenario.arena.add_monster(
        id("post"),
        Pos::new(11, 4),
        tickdelve_sim::Side::Dungeon,
        Awareness::Hunting,
    );
    while scenario.attempt(EXPLORE).is_ok() && scenario.view().foes().count() == 0 {}
    assert_eq!(scenario.attempt(FIGHT), Err(Refusal::FoeOutOfReach("a post".into())));
    assert!(matches!(scenario.attempt(EXPLORE), Ok(()) | Err(Refusal::Explored)));
}

#[test]
fn exploring_and_autofight_never_both_refuse_and_together_clear_any_floor() {
    let rules = rules_with(
        "[tuning.character.props]\nmax-hp = 20000\ndamage = 60\nappetite = -300\nregen = 500\nr-fire = 4\nswimming = true",
    );
    for seed in 0..6 {
        let (mut world, player) = World::solo(rules.clone(), seed.into(), &build("human")).unwrap();
        let (mut progress, mut idle) = ((0, 0), 0);
        while world.view(player).depth() < Depth::DEEPEST {
            let view = world.view(player);
            let now = (view.totals().cells_seen, view.totals().kills);
            idle = if std::mem::replace(&mut progress, now) == now { idle + 1 } else { 0 };
            let foes: Vec<_> =
                view.foes().map(|foe| (foe.noun(), foe.pos(), foe.awareness())).collect();
            assert!(idle < 2000, "seed {seed} loops at {:?}, with {foes:?} in view", view.pos());
            let command = match world.view(player).check(&EXPLORE) {
                Ok(()) => EXPLORE,
                Err(Refusal::Confirm(Risk::Cloud(_))) => Command::Wait,
                Err(Refusal::Confirm(Risk::Terrain(_))) => EXPLORE.forced(),
                Err(Refusal::FoeInView(_) | Refusal::Confirm(_)) => FIGHT,
                Err(Refusal::Explored) => Command::Descend,
                Err(Refusal::InHazard(_)) => {
                    Command::step(Dir::ALL[Rng::new(world.view(player).totals().aut).index(8)])
                }
                Err(_) => Command::Wait,
            };
            match world.act(player, &command) {
                Ok(()) => {}
                Err(Refusal::Sealed { .. }) => break,
                Err(Refusal::InTheWay(_)) => world
                    .act(player, &FIGHT)
                    .or_else(|_| world.act(player, &Command::Wait))
                    .unwrap(),
                Err(
                    Refusal::Prevented(_)
                    | Refusal::Blocked
                    | Refusal::InHazard(_)
                    | Refusal::Confirm(Risk::Cloud(_)),
                ) => world.act(player, &Command::Wait).unwrap(),
                Err(Refusal::Confirm(_)) => world.act(player, &command.forced()).unwrap(),
                Err(refusal) => panic!("seed {seed}: {command:?} is refused: {refusal}"),
            }
        }
    }
}

#[test]
fn autofight_closes_in_attacks_and_stops_when_the_forecast_could_kill() {
    let mut scenario = Scenario::new(ROOM);
    let post = scenario.hunter("post", 'B');
    for _ in 0..3 {
        scenario.act(FIGHT);
    }
    assert_eq!(scenario.view().pos().distance(scenario.arena.facts(post).unwrap().pos), 1);
    assert_eq!(
        scenario.count(|event| matches!(event, Event::Hit { .. } | Event::Missed { .. })),
        1
    );

    let mut scenario = Scenario::new(ROOM);
    scenario.hunter("kobold", 'A');
    let worst = scenario.view().forecast(&FIGHT).unwrap().worst;
    scenario.set_hp(worst + 1);
    assert!(scenario.view().check(&FIGHT).is_ok());
    scenario.set_hp(worst);
    assert_eq!(scenario.attempt(FIGHT), Err(Refusal::Confirm(Risk::Fatal { worst, hp: worst })));
    assert!(scenario.attempt(FIGHT.forced()).is_ok());
}

#[test]
fn resting_ends_for_every_species_under_every_status_and_tier() {
    for species in RULES.species.ids() {
        let tiers = RULES[species]
            .meters
            .iter()
            .flat_map(|&meter| (0..RULES[meter].tiers.len()).map(move |tier| vec![(meter, tier)]));
        for (tiers, status) in tiers
            .chain([Vec::new()])
            .flat_map(|tier| RULES.statuses.ids().map(move |status| (tier.clone(), status)))
        {
            let mut scenario = Scenario::with(
                ROOM,
                &Build { tiers, level: 10, ..Build::new(species, id("fighter")) },
            );
            scenario.set_hp(40);
            scenario.afflict(RULES.key(status), 6);
            let mut calls = 0;
            while scenario.view().is_busy() || scenario.view().check(&Command::Rest).is_ok() {
                scenario.finish(if scenario.view().is_busy() {
                    Command::Continue
                } else {
                    Command::Rest
                });
                calls += 1;
                assert!(calls < 20);
            }
            let view = scenario.view();
            let reason = view.check(&Command::Rest).unwrap_err();
            assert!(
                view.hp() == view.max_hp()
                    || view.outcome().is_some()
                    || matches!(reason, Refusal::Confirm(tickdelve_sim::Risk::Fatal { .. }))
                    || matches!(reason, Refusal::CannotHeal(_)) && view.combat_stats().regen == 0,
                "{reason}"
            );
        }
    }
}

#[test]
fn resting_is_refused_while_hunted_and_stops_when_found() {
    let mut scenario = Scenario::new("############### #@...........A# ###############");
    scenario.set_hp(1);
    scenario.hunter("follower", 'A');
    assert!(scenario.finish(Command::Rest).len() < 7);
    assert_eq!(scenario.attempt(Command::Rest), Err(Refusal::FoeInView("a follower".into())));
}

#[test]
fn travel_goes_round_deep_water_and_back_up_to_a_floor_left_behind() {
    let mut scenario = Scenario::new(MAZE);
    assert_eq!(scenario.attempt(Command::Descend), Err(Refusal::NoWayDown));
    scenario.finish(EXPLORE);
    scenario.finish(Command::Travel { to: scenario.at('@') });
    assert_eq!(
        (scenario.view().pos(), scenario.view().hp()),
        (scenario.at('@'), scenario.view().max_hp())
    );
    scenario.finish(Command::Descend);
    scenario.finish(Command::GoTo { depth: Depth(1), branch: None, to: None });
    assert_eq!((scenario.view().depth(), scenario.view().pos()), (Depth(1), scenario.at('>')));
}

#[test]
fn running_follows_a_corridor_round_its_bends_and_stops_at_a_fork() {
    let mut scenario = Scenario::new(
        "##########
         #@...#####
         ####.###.#
         ####.###.#
         ####....F#
         ########.#
         ########.#
         ##########",
    );
    scenario.finish(Command::Run { dir: Dir::E });
    assert!(scenario.view().pos().distance(scenario.at('F')) <= 1, "{:?}", scenario.view().pos());

    let mut room = Scenario::new(ROOM);
    assert_eq!(room.finish(Command::Run { dir: Dir::E }).len(), 5);
}

#[test]
fn stepping_into_lava_asks_first_and_nothing_automatic_goes_on_in_it() {
    let mut scenario = Scenario::new("##### #@&.# #####");
    scenario.toughen();
    assert_eq!(
        scenario.attempt(Command::step(Dir::E)),
        Err(Refusal::Confirm(Risk::Terrain("lava".into())))
    );
    scenario.act(Command::step(Dir::E).forced());
    assert!(scenario.view().hp() < scenario.view().max_hp());
    assert_eq!(scenario.attempt(Command::Rest), Err(Refusal::InHazard("lava".into())));
}

#[test]
fn autofight_strikes_back_at_the_unseen_unless_the_blow_has_thrown_the_player_clear() {
    for (effects, expected) in [("[]", Ok(())), ("[{ push = 2 }]", Err(Refusal::NoFoe))] {
        let attack = format!("{{ verb = \"tap\", damage = 1, effects = {effects} }}");
        let rules = rules_with(&format!(
            "[monster.follower]\nprops = {{ invisible = true, accuracy = 500 }}\nattacks = [{attack}]"
        ));
        let mut scenario = Scenario::under(rules, ROOM, &build("human"));
        scenario.hunter("follower", 'A');
        while scenario.count(|event| matches!(event, Event::Hit { .. })) == 0 {
            scenario.act(Command::Wait);
        }
        assert_eq!(scenario.attempt(FIGHT), expected);
    }
}

#[test]
fn a_body_that_water_harms_does_not_rest_in_it() {
    for (species, rests) in [("construct", false), ("human", true)] {
        let mut scenario = Scenario::with(ROOM, &build(species));
        scenario.arena.set_terrain(scenario.at('A'), id("shallow-water"));
        scenario.act(Command::step(Dir::E));
        scenario.set_hp(5);
        let refusal = Err(Refusal::InHazard("shallow water".into()));
        assert_eq!(scenario.attempt(Command::Rest), if rests { Ok(()) } else { refusal });
    }
}

#[test]
fn autofight_goes_round_a_cloud() {
    let fumes = r#"
        [item.smudge]
        extends = "wand"
        name = "smudge"
        description = "It smokes."
        use = { aim = "smite", radius = 1, effects = [{ cloud = { id = "flames", turns = 99 } }] }"#;
    let hall =
        "########### #.........# #.........# #@..A...B.# #.........# #.........# ###########";
    let mut scenario = Scenario::under(rules_with(fumes), hall, &build("human"));
    let (item, target) = (scenario.give("smudge"), Some(scenario.at('A')));
    scenario.act(Command::Use { item, target, on: None, force: false });
    scenario.hunter("post", 'B');
    assert_eq!(scenario.view().harmful_clouds().count(), 9);
    for _ in 0..7 {
        scenario.act(FIGHT);
        assert!(!scenario.view().is_in_hazard());
    }
    assert_eq!(scenario.view().pos().distance(scenario.at('B')), 1);
}

#[test]
fn a_body_that_water_harms_travels_round_it() {
    let ford = "######### #.......# #.#####.# #@~~~~~A# #########";
    let steps = |species: &str| {
        let mut scenario = Scenario::with(ford, &build(species));
        scenario.finish(EXPLORE);
        scenario.finish(Command::Travel { to: Pos::new(1, 3) });
        scenario.finish(Command::Travel { to: scenario.at('A') }).len()
    };
    assert_eq!((steps("human"), steps("construct")), (6, 8));
}

#[test]
fn a_body_that_water_harms_stops_once_before_a_long_ford_and_not_before_a_short_one() {
    let commands = |species: &str, width: usize| {
        let ford = format!("{0} #@.{1}A# {0}", "#".repeat(width + 5), "~".repeat(width));
        let mut scenario = Scenario::with(&ford, &build(species));
        scenario.arena.world.edit(scenario.player, &SandboxEdit::RevealMap).unwrap();
        let to = scenario.at('A');
        (1..5).find(|_| {
            scenario.finish(Command::Travel { to });
            scenario.view().pos() == to
        })
    };
    assert_eq!(
        [commands("construct", 6), commands("construct", 5), commands("human", 6)],
        [Some(2), Some(1), Some(1)]
    );
}
