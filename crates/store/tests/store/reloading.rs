//! A clean save loads, and plays on as if it had never been made.

use tickdelve_rules::Rng;
use tickdelve_sim::{Build, Command, World};
use tickdelve_store::{StoreError, Verification, read_save, write_save};
use tickdelve_worldgen::Seed;

use crate::playing::*;

#[test]
fn games_that_reload_every_few_actions_end_on_the_same_hash_as_unbroken_ones() {
    let (home, rules) = (Home::new(), sturdy());
    let path = home.path("a.save");
    let mut backgrounds = rules.backgrounds.ids().cycle();
    let characters = rules.species.ids().map(|species| {
        (species, backgrounds.find(|&background| rules.allows(species, background)).unwrap())
    });
    for ((species, background), seed) in characters.zip(1..) {
        let build = Build::new(species, background);
        let (mut unbroken, player) = World::solo(rules.clone(), seed.into(), &build).unwrap();
        let (mut broken, mut bot, mut rng) = (unbroken.clone(), bot(), Rng::new(seed));
        for _ in 0..1500 {
            let command = bot.decide(unbroken.view(player));
            unbroken.act(player, &command).unwrap();
            broken.act(player, &command).unwrap();
            if rng.percent(8) {
                write_save(&path, &broken, player).unwrap();
                broken = read_save(&path, rules.clone()).unwrap().0;
            }
        }
        assert_eq!(broken.hash(), unbroken.hash(), "seed {seed}");
    }
}

#[test]
fn a_whole_game_can_be_left_and_resumed_at_every_depth() {
    let (home, rules) = (Home::new(), overlaid(&format!("{STURDY}regen = 1000\nac = 200")));
    let (mut unbroken, player) = solo(&rules, 1);
    let (mut game, mut bot) = (home.start(&rules), bot());
    for number in 1..=40_000 {
        if unbroken.view(player).outcome().is_some() {
            break;
        }
        let command = bot.decide(unbroken.view(player));
        unbroken.act(player, &command).unwrap();
        game.act(&command).unwrap();
        if number % 997 == 0 {
            game.save().unwrap();
            drop(game);
            game = home.resume(&rules);
        }
    }
    assert!(game.view().totals().deepest.0 > 30, "{:?}", game.view().totals());
    let (actions, outcome) = (game.view().totals().actions, game.view().outcome());
    let expected = Verification::Verified { actions, hash: unbroken.hash(), outcome };
    assert_eq!(game.recording().unwrap().verify(rules), expected);
}

#[test]
fn a_seed_that_looks_like_a_reference_is_kept_as_it_is() {
    let (home, rules) = (Home::new(), base());
    let build = Build::standard(&rules);
    let (world, player) = World::solo(rules.clone(), Seed::new("@monster"), &build).unwrap();
    write_save(&home.path("a.save"), &world, player).unwrap();
    assert_eq!(read_save(&home.path("a.save"), rules).unwrap().0.hash(), world.hash());
}

#[test]
fn it_autosaves_on_each_new_floor_and_every_few_hundred_actions() {
    let (home, rules) = (Home::new(), sturdy());
    let saved = || home.dir.unfinished().unwrap().unwrap();
    let (mut game, mut bot) = (home.start(&rules), bot());
    assert_eq!((saved().actions, saved().character.as_str()), (0, "Human fighter"));
    for _ in 0..5000 {
        game.act(&bot.decide(game.view())).unwrap();
        assert_eq!(saved().depth, game.view().depth());
        assert!(game.view().totals().actions - saved().actions < 300);
    }
    assert!(saved().depth.0 > 1);
}

#[test]
fn the_latest_messages_outlast_a_save() {
    let (home, rules) = (Home::new(), sturdy());
    let mut game = home.start(&rules);
    play(&mut game, 200);
    game.save().unwrap();
    let before: Vec<_> = game.messages().cloned().collect();
    drop(game);
    assert!(!before.is_empty() && home.resume(&rules).messages().eq(&before));
}

#[test]
fn an_unfinished_game_is_not_overwritten() {
    let (home, rules) = (Home::new(), sturdy());
    assert_eq!(home.dir.unfinished().unwrap(), None);
    let hash = home.leave_a_game(&rules, 20);
    assert!(matches!(home.try_start(&rules), Err(StoreError::Unfinished(_))));

    let mut game = home.resume(&rules);
    assert_eq!(game.world().hash(), hash);
    game.act(&Command::Abandon).unwrap();
    game.finish().unwrap();
    drop(game);
    assert_eq!(home.start(&rules).view().totals().actions, 0);
}
