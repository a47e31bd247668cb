//! Puzzles, sprints and records, through the real binary.

use std::sync::Arc;

use serde_json::Value;
use tickdelve_bot::{Bot, BotKind};
use tickdelve_lab::Lab;
use tickdelve_rules::schema::ScenarioMode;
use tickdelve_rules::{Rules, load};
use tickdelve_sim::{Build, Command, Outcome, Score, World};

use crate::sandbox::Sandbox;

fn rules() -> Arc<Rules> {
    Arc::new(load(&[]).into_result().unwrap())
}

#[test]
fn each_puzzle_is_solved_at_its_par_and_only_by_its_idea() {
    let (rules, mut solved_by_tab) = (rules(), 0);
    let puzzles = rules.scenarios_of(ScenarioMode::Puzzle);
    assert_eq!(puzzles.len(), 40);
    for id in puzzles {
        let (puzzle, solution) =
            (&rules[id], Lab::new(rules.clone(), 1.into()).solve(id, 10_000).unwrap());
        assert!(
            !puzzle.needs.is_empty() && solution.short_cuts.is_empty(),
            "{}: {solution}",
            puzzle.name
        );
        solved_by_tab += u32::from(solution.is_solved_by_tab);
        let (mut world, player) =
            World::solo(rules.clone(), 7.into(), &Build::standard(&rules).in_scenario(&rules, id))
                .unwrap();
        for command in &solution.commands {
            world.act(player, command).unwrap();
            while world.view(player).is_busy() {
                world.act(player, &Command::Continue).unwrap();
            }
        }
        let view = world.view(player);
        assert_eq!(
            (view.outcome(), Some(view.totals().in_measure(puzzle.counts))),
            (Some(Outcome::Won), puzzle.par.map(u64::from)),
            "{}",
            puzzle.name
        );
    }
    assert!(solved_by_tab <= 2);
}

#[test]
fn an_agent_wins_with_the_solvers_commands_and_the_solver_tells_of_its_limit() {
    let home = Sandbox::new();
    let id = home.json("list puzzles")[9]["id"].as_str().unwrap().to_owned();
    let solution = home.json(&format!("lab solve --scenario {id}"));
    let lines: String = solution["commands"]
        .as_array()
        .unwrap()
        .iter()
        .map(|command| format!("{command}\n"))
        .collect();
    let replies = home.feed(&format!("agent --scenario {id}"), lines.as_bytes()).stdout;
    assert!(replies.lines().last().unwrap().contains(r#""won""#), "{replies}");
    home.refuses(
        &format!("lab solve --scenario {id} --positions 1"),
        1,
        "its limit of 1 positions",
    );
    home.refuses(&format!("agent --scenario {id} --species troll"), 1, "a character of its own");
}

#[test]
fn the_expert_earns_the_achievement_of_each_sprint() {
    let rules = rules();
    for sprint in rules.scenarios_of(ScenarioMode::Sprint) {
        let build = Build::new(rules.find("minotaur").unwrap(), rules.find("fighter").unwrap())
            .in_scenario(&rules, sprint);
        let win = (0..20).find_map(|seed| {
            let ((mut world, player), mut bot) = (
                World::solo(rules.clone(), seed.into(), &build).unwrap(),
                Bot::new(BotKind::Expert, seed),
            );
            while world.view(player).outcome().is_none()
                && world.view(player).totals().actions < 20_000
            {
                world.act(player, &bot.decide(world.view(player))).unwrap();
            }
            Score::new("", world.view(player), String::new())
                .filter(|_| world.view(player).outcome() == Some(Outcome::Won))
        });
        let wanted = rules
            .achievements
            .ids()
            .filter(|&id| rules[id].scenario == Some(sprint))
            .map(|id| rules.key(id));
        assert_eq!(win.unwrap().achievements, Vec::from_iter(wanted));
    }
}

#[test]
fn no_mode_disturbs_the_unfinished_game_and_a_sprint_has_its_own_scores() {
    let home = Sandbox::new();
    let first =
        |kind: &str| home.json(&format!("list {kind}"))[0]["id"].as_str().unwrap().to_owned();
    let (puzzle, sprint) = (first("puzzles"), first("sprints"));
    home.feed("--plain --seed 1", b"..\"nmind the gap\r\x1bS");
    let save = || std::fs::read(home.data_dir().join("game/current.save")).unwrap();
    let before = save();
    assert!(
        home.feed(&format!("--plain --scenario {puzzle}"), b".\x7f").stdout.contains("Undone.")
    );
    home.feed(&format!("--plain --scenario {sprint}"), b".S");
    assert!(home.feed("--plain", b"icQY").stdout.contains("given up"));
    assert!(save() == before);
    assert_eq!(home.json("scores"), Value::Array(Vec::new()));
    assert_eq!(home.json(&format!("scores --scenario {sprint}"))[0]["scenario"], *sprint);

    let read = home.feed("--plain", b"cQYmrg\r").stdout;
    assert!(read.contains("Past games") && read.contains("depth 1: mind the gap"), "{read}");
    let records = home.json("records");
    assert_eq!([&records["games"], &records["sprints"][&sprint]["games"]], [1, 1]);
}
