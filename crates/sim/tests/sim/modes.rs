//! Scenarios and challenges.

use tickdelve_rules::{Rules, prop};
use tickdelve_sim::{Arena, Build, Command, DamageSource, Outcome, Score, World};
use tickdelve_worldgen::{Dir, DungeonOptions, DungeonPlan, Place, generate};

use crate::{RULES, Scenario, id, rules_with};

fn trial(rest: &str, seed: u64) -> Scenario {
    let rules = rules_with(&format!(
        r######"[scenario.trial]
name = "trial"
description = "A trial."
mode = "lesson"
species = "human"
background = "fighter"
floors = [["#####", "#@o.#", "#!>.#", "#####"]]
legend = [{{ mark = "o", monster = "goblin", state = "hunting" }}, {{ mark = "!", item = "dagger" }}]
{rest}"######
    ));
    begin(&rules, &Build::standard(&rules).in_scenario(&rules, rules.find("trial").unwrap()), seed)
}

fn begin(rules: &std::sync::Arc<Rules>, build: &Build, seed: u64) -> Scenario {
    let (world, player) = World::solo(rules.clone(), seed.into(), build).unwrap();
    Scenario { arena: Arena::on(world, Place::start(rules)), player }
}

#[test]
fn each_goal_is_won_when_it_is_met_and_a_limit_loses() {
    let (fight, south) = (Command::Fight { force: true }, Command::step(Dir::S));
    for (rest, commands, outcome) in [
        ("goal = 'kill-all'", vec![fight.clone(); 2], Outcome::Won),
        ("goal = { kill = 'goblin' }", vec![fight; 2], Outcome::Won),
        ("goal = 'exit'", vec![south.clone(), Command::step(Dir::E)], Outcome::Won),
        ("goal = { take = 'dagger' }", vec![south, Command::PickUp { index: None }], Outcome::Won),
        ("goal = { survive = 20 }", vec![Command::Wait; 2], Outcome::Won),
        ("goal = 'exit'\nlimit = 10", vec![Command::Wait; 2], Outcome::Died(DamageSource::Clock)),
        (
            "goal = 'exit'\nlimit = 1\ncounts = 'actions'",
            vec![Command::WaitFor(1); 2],
            Outcome::Died(DamageSource::Clock),
        ),
    ] {
        let mut game = trial(rest, 1);
        for command in commands {
            assert_eq!(game.view().outcome(), None, "{rest}");
            game.act(command);
        }
        assert_eq!(game.view().outcome(), Some(outcome), "{rest}");
    }
}

#[test]
fn without_luck_the_seed_changes_nothing_and_the_forecast_is_exact() {
    let [mut one, mut other] = [1, 2].map(|seed| trial("goal = 'exit'", seed));
    for _ in 0..4 {
        let expected = one.view().hp() - one.view().forecast(&Command::Wait).unwrap().worst;
        one.act(Command::Wait);
        other.act(Command::Wait);
        assert_eq!((one.view().hp(), one.arena.world.hash()), (expected, other.arena.world.hash()));
    }
    assert!(one.view().hp() < one.view().max_hp());
}

#[test]
fn challenges_change_the_player_the_foes_the_loot_and_the_score() {
    let with = |keys: &[&str]| DungeonOptions {
        challenges: keys.iter().map(|key| id(key)).collect(),
        ..Default::default()
    };
    let game =
        |keys: &[&str]| begin(&RULES, &Build { options: with(keys), ..Build::standard(&RULES) }, 1);
    assert!(game(&["glass-heart"]).view().max_hp() < game(&[]).view().max_hp());

    let first_foe_speed = |mut game: Scenario| {
        while game.view().foes().next().is_none() {
            game.finish(Command::Explore { force: false });
        }
        game.view().foes().next().unwrap().props().get(prop::SPEED)
    };
    assert_eq!((first_foe_speed(game(&[])), first_foe_speed(game(&["fast-company"]))), (0, 3));

    let potions = |keys: &[&str]| {
        let plan = DungeonPlan::with_options(&RULES, 1.into(), with(keys));
        let items = Place::all(&RULES, RULES.tuning.start.branch)
            .take(4)
            .flat_map(|place| generate(&RULES, &plan, place, 0).items);
        items.filter(|(_, item)| RULES[item.kind].class == id("potion")).count()
    };
    assert!(potions(&[]) > 0 && potions(&["dry-cellar"]) == 0);

    let points = |mut game: Scenario| {
        game.act(Command::Abandon);
        Score::new("", game.view(), String::new()).unwrap().points
    };
    let bonus: u64 = ["glass-heart", "dry-cellar"]
        .map(|key| u64::from(RULES[RULES.challenges.find(key).unwrap()].bonus))
        .iter()
        .sum();
    assert_eq!(
        points(game(&["glass-heart", "dry-cellar"])),
        points(game(&[])) * (100 + bonus) / 100
    );
}

#[test]
fn a_race_ends_the_game_at_its_limit() {
    let rules = rules_with("challenge.against-the-clock.limit = 15");
    let mut build = Build::standard(&rules);
    build.options.challenges.push(rules.find("against-the-clock").unwrap());
    let mut game = begin(&rules, &build, 1);
    game.act(Command::Wait);
    assert_eq!((game.view().aut_left(), game.view().outcome()), (Some(5), None));
    game.act(Command::Wait);
    assert_eq!(game.view().outcome(), Some(Outcome::Died(DamageSource::Clock)));
}
