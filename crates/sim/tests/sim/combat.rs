use tickdelve_rules::prop;
use tickdelve_rules::schema::Skill;
use tickdelve_sim::{
    Awareness, Build, Command, DamageSource, Event, Outcome, PerceivedActor, Refusal,
};
use tickdelve_worldgen::Dir;

use crate::{ROOM, RULES, Scenario, assert_near, build, id, item, mean, rules_with};

const SWING: Command = Command::step(Dir::E);

fn dealt(scenario: &Scenario) -> i32 {
    scenario
        .view()
        .events()
        .iter()
        .map(|event| {
            if let Event::Hit { who: PerceivedActor::You, damage, .. } = event {
                *damage
            } else {
                0
            }
        })
        .sum()
}

fn mean_dealt(scenario: &Scenario, command: &Command) -> f64 {
    mean(|seed| {
        let mut trial = scenario.trial(seed);
        trial.act(command.clone());
        dealt(&trial).into()
    })
}

#[test]
fn the_odds_shown_are_the_odds_played() {
    let mut scenario = Scenario::with(
        ROOM,
        &Build { level: 12, gear: vec![item("greatsword")], ..build("minotaur") },
    );
    scenario.toughen();
    scenario.hunter("orc-warlord", 'A');
    let odds = scenario.view().foes().next().unwrap().odds_against();
    let hits = mean(|seed| {
        let mut trial = scenario.trial(seed);
        trial.act(SWING);
        assert!(
            dealt(&trial) == 0 || (odds.damage.low..=odds.damage.high).contains(&dealt(&trial))
        );
        (dealt(&trial) > 0).into()
    });
    assert_near(hits, f64::from(odds.hit) / 100.0, 0.03);
    assert_near(mean_dealt(&scenario, &SWING), f64::from(odds.mean) / 100.0, 0.5);
}

#[test]
fn a_sleeper_is_stabbed_for_far_more_by_an_assassin() {
    let against = |awareness| {
        let mut scenario = Scenario::with(ROOM, &Build::new(id("human"), id("assassin")));
        scenario.toughen();
        scenario.spawn("follower", 'A', awareness);
        mean_dealt(&scenario, &SWING)
    };
    assert!(against(Awareness::Asleep) > 2.5 * against(Awareness::Hunting));
}

#[test]
fn a_missile_stops_at_the_first_creature_and_a_spear_reaches_past_it() {
    let mut scenario =
        Scenario::with("####### #@AB.C# #######", &Build::new(id("human"), id("gladiator")));
    let (near, far) = (scenario.hunter("post", 'A'), scenario.hunter("post", 'B'));
    let hurt = |scenario: &Scenario| {
        [near, far].map(|post| scenario.arena.facts(post).unwrap().hp < 30_000)
    };
    let mut thrower = scenario.clone();
    let javelin = thrower.give("javelin");
    thrower.act(Command::Fire { item: Some(javelin), target: Some(thrower.at('B')) });
    assert_eq!(hurt(&thrower), [true, false]);

    assert_eq!(
        scenario.attempt(Command::Attack { target: scenario.at('C'), force: false }),
        Err(Refusal::OutOfRange)
    );
    scenario.act(Command::Attack { target: scenario.at('B'), force: false });
    assert_eq!(hurt(&scenario), [false, true]);
}

#[test]
fn an_announced_blow_lands_where_it_was_aimed_so_a_step_avoids_it() {
    let mut scenario = Scenario::new(ROOM);
    scenario.toughen();
    scenario.hunter("ogre", 'A');
    while scenario.view().foes().all(|foe| foe.windup().is_none()) {
        scenario.act(Command::Wait);
    }
    assert_eq!(scenario.view().foes().next().unwrap().windup().unwrap().1, [scenario.view().pos()]);
    let smashed = |first: Command| {
        let mut trial = scenario.clone();
        [first, Command::Wait].into_iter().any(|command| {
            trial.act(command);
            trial.count(|event| matches!(event, Event::Hurt { who: PerceivedActor::You, .. })) > 0
        })
    };
    assert!(smashed(Command::Wait) && !smashed(Command::step(Dir::NE)));
}

#[test]
fn death_ends_the_game_and_names_the_killer() {
    let mut scenario = Scenario::new(ROOM);
    scenario.hunter("hydra", 'A');
    while scenario.attempt(Command::Wait).is_ok() {}
    assert_eq!(scenario.view().outcome(), Some(Outcome::Died(DamageSource::Monster(id("hydra")))));
    assert_eq!(scenario.attempt(Command::Wait), Err(Refusal::GameOver));
}

#[test]
fn the_way_out_opens_only_for_the_prize() {
    let mut scenario = Scenario::under(
        rules_with("branch.descent = { depths = [1], exit = 'exit-gate' }"),
        "#### #@{# ####",
        &build("human"),
    );
    scenario.act(Command::step(Dir::E));
    assert!(matches!(scenario.attempt(Command::Descend), Err(Refusal::NeedsPrize(_))));
    scenario.give("first-pendulum");
    scenario.act(Command::Descend);
    assert_eq!(scenario.view().outcome(), Some(Outcome::Won));
}

#[test]
fn an_aptitude_of_4_halves_a_skills_cost_and_training_stops_at_its_target() {
    let rules = rules_with(
        "[species.human.aptitudes]\naxes = 4\nbows = -4\nstaves = \"-\"\n[monster.rat]\nexperience = 30000",
    );
    let skills = ["axes", "maces", "bows"].map(|key| (rules.find::<Skill>(key).unwrap(), 10));
    let mut scenario =
        Scenario::under(rules.clone(), ROOM, &Build { skills: skills.into(), ..build("human") });
    let [quick, plain, slow] = skills.map(|(skill, _)| scenario.view().training(skill).points);
    assert_eq!((quick, slow), (plain / 2, plain * 2));

    let train = |skill: &str, target| Command::Train { skill: skill.into(), on: true, target };
    assert_eq!(scenario.attempt(train("staves", None)), Err(Refusal::Untrainable));
    scenario.act(train("slings", Some(2)));
    scenario.arena.grant(scenario.player, prop::DAMAGE, 50);
    scenario.spawn("rat", 'A', Awareness::Asleep);
    scenario.act(SWING);
    let (view, slings) = (scenario.view(), scenario.view().training(id("slings")));
    assert!(view.level() > 3 && view.training(id("fighting")).level > 3);
    assert_eq!((slings.level, slings.on, view.training(id("staves")).level), (2, false, 0));
}

#[test]
fn a_blow_that_a_skill_adds_is_announced() {
    for (fighting, announced) in [(8, 1), (9, 0)] {
        let rules = rules_with("[monster.rat]\nexperience = 65000");
        let skills = vec![(rules.find::<Skill>("fighting").unwrap(), fighting)];
        let mut scenario = Scenario::under(rules, ROOM, &Build { skills, ..build("human") });
        scenario.act(Command::Train { skill: "fighting".into(), on: true, target: Some(10) });
        scenario.arena.grant(scenario.player, prop::DAMAGE, 50);
        scenario.spawn("rat", 'A', Awareness::Asleep);
        scenario.act(SWING);
        assert_eq!(scenario.view().training(id("fighting")).level, 10);
        assert_eq!(
            scenario.count(|event| matches!(event, Event::MoreBlows { amount: 1 })),
            announced
        );
    }
}

#[test]
fn triggers_that_feed_each_other_are_cut_off() {
    let rules = rules_with(
        "[monster.post]\ntriggers = [{ on = \"hurt\", effects = [{ damage.amount = 1 }, { damage.amount = 1 }, \"split\"] }]",
    );
    let mut scenario = Scenario::under(rules, ROOM, &build("human"));
    scenario.spawn("post", 'A', Awareness::Asleep);
    scenario.act(SWING);
    assert!((2..500).contains(&scenario.count(|event| matches!(event, Event::Hurt { .. }))));
}

#[test]
fn every_monster_ability_gets_used_and_every_event_has_words() {
    for (kind, entry) in RULES.monsters.iter() {
        let mut unused = entry.abilities.clone();
        for seed in 0..40 {
            let species = if seed % 4 == 3 { "mummy" } else { "human" };
            let mut scenario = Scenario::with(ROOM, &crate::build(species)).trial(seed);
            scenario.toughen();
            let (monster, friend) = (
                scenario.hunter(RULES.key(kind), 'B'),
                scenario.arena.add_monster(
                    id("post"),
                    scenario.at('B').offset(1, 1),
                    tickdelve_sim::Side::Dungeon,
                    Awareness::Hunting,
                ),
            );
            scenario.arena.set_hp(friend, 1);
            scenario.arena.set_hp(monster, i32::from(entry.hp) * 45 / 100);
            for _ in (0..12).take_while(|_| seed == 0 || !entry.abilities.is_empty()) {
                scenario.act(Command::Wait);
                for event in scenario.view().events() {
                    unused.retain(
                        |id| !matches!(event, Event::Ability { ability, .. } if ability == id),
                    );
                    let words = tickdelve_sim::narrate(&RULES, event);
                    assert!(
                        matches!(event, Event::Flash { .. } | Event::Stepped { .. })
                            || words.unwrap().text.starts_with(char::is_uppercase)
                    );
                }
            }
        }
        assert!(
            unused.is_empty(),
            "{} never uses {:?}",
            entry.name,
            unused.iter().map(|&id| RULES.key(id)).collect::<Vec<_>>()
        );
    }
}

#[test]
fn no_monster_of_the_dungeon_both_divides_and_heals() {
    use tickdelve_rules::effect::{Impact, MonsterChange};

    let divides = |impact: Impact<'_>| matches!(impact, Impact::Monster(MonsterChange::Splits));
    let dividing = Vec::from_iter(crate::RULES.monsters.iter().filter(|(_, kind)| {
        let mut effects = kind.triggers.iter().flat_map(|trigger| &trigger.effects);
        kind.found.is_some() && effects.any(|effect| effect.has_impact(divides))
    }));
    assert!(!dividing.is_empty());
    for (id, kind) in dividing {
        assert!(
            crate::RULES.monster_props(id).get(tickdelve_rules::prop::REGEN) <= -100,
            "{}",
            kind.name
        );
    }
}
