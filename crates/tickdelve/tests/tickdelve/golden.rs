//! Whole bot games, pinned by the hash of their last state. A change that is meant to alter play
//! updates them: run the tests with `UPDATE_GOLDEN=1`, and commit `golden.txt`.

use std::sync::Arc;
use std::{env, fs};

use tickdelve_bot::{Bot, BotKind, Watchdog};
use tickdelve_rules::{Rules, load};
use tickdelve_sim::{Build, World};
use tickdelve_worldgen::Seed;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/tickdelve/golden.txt");

/// Plays the game that a line describes: its clock, species, background and god, and its seed.
fn play(rules: &Arc<Rules>, game: &str) -> String {
    let [clock, species, background, god, seed] = game.split(' ').collect::<Vec<_>>()[..] else {
        panic!("`{game}` is not a game");
    };
    let mut build = Build::new(rules.find(species).unwrap(), rules.find(background).unwrap());
    if god != "-" {
        build.god = Some(rules.find(god).unwrap());
    }
    let seed = Seed::new(seed);
    let mut bot = Bot::new(BotKind::Careful, seed.number());
    let mut watchdog = Watchdog::new(BotKind::Careful);
    let (mut world, player) = World::solo(rules.clone(), seed, &build).unwrap();
    while watchdog.ending(world.view(player)).is_none() {
        let command = bot.decide(world.view(player));
        if clock == "turns" {
            world.act(player, &command).unwrap();
            continue;
        }
        world.submit(player, command);
        world.tick();
        while !world.view(player).is_ready() && world.view(player).outcome().is_none() {
            world.tick();
        }
    }
    let tally = world.view(player).totals();
    format!("{game}: {} actions, depth {}, {:016x}\n", tally.actions, tally.deepest, world.hash())
}

#[test]
fn whole_games_end_in_the_same_state_as_before() {
    let rules = Arc::new(load(&[]).into_result().unwrap());
    let pinned = fs::read_to_string(FILE).unwrap();
    let games = pinned.lines().map(|line| line.split(':').next().unwrap());
    let played: String = games.map(|game| play(&rules, game)).collect();
    if env::var_os("UPDATE_GOLDEN").is_some() {
        fs::write(FILE, &played).unwrap();
    } else {
        assert!(played == pinned, "play has changed, and the games now end like this:\n{played}");
    }
}
