//! No size of window and no run of keys breaks anything.

use ratatui::layout::Position;
use tickdelve_rules::{Depth, Rng};
use tickdelve_sim::{Build, World};
use tickdelve_ui::Key;
use tickdelve_ui_term::TerminalInput;
use tickdelve_worldgen::{Dir, Item, Seed};

use crate::harness::{RICH, ROOM, RULES, TestClient, every_screen};

#[test]
fn every_screen_is_drawn_at_any_size_and_leaves_the_game_as_it_was() {
    let small = [1, 2, 3, 5, 9, 40, 47]
        .into_iter()
        .flat_map(|width| [1, 2, 3, 4, 7, 12].map(|height| (width, height)));
    let sizes: Vec<_> =
        small.chain([(1, 100), (300, 1), (79, 23), (120, 40), (300, 100)]).collect();
    for mut client in every_screen(RICH) {
        let hash = client.arena.world.hash();
        for &(width, height) in &sizes {
            client.input(TerminalInput::Resize);
            assert_eq!(client.draw(width, height).content.len(), usize::from(width * height));
        }
        assert_eq!(client.arena.world.hash(), hash);
    }
}

#[test]
fn random_input_never_panics_and_sends_only_commands_that_are_accepted() {
    let mut keys: Vec<Key> = (' '..='~').chain(['é', '字']).map(Key::Char).collect();
    keys.extend([Key::Esc, Key::Enter, Key::Tab, Key::Char('o')].repeat(12));
    keys.extend(Dir::ALL.map(Key::Pad).into_iter().chain([Key::Backspace, Key::Ctrl('f')]));
    let mut actions = 0;
    for (species, seed) in RULES.species.ids().zip(0..) {
        let mut client = TestClient::with(ROOM, "human", "", RICH);
        let build = Build { species, level: 10, ..Build::standard(&RULES) };
        (client.arena.world, client.player) =
            World::solo(RULES.clone(), Seed::from(seed), &build).unwrap();
        let mut rng = Rng::new(seed);
        for _ in 0..30 {
            let item = Item::loot(&RULES, Depth(30), &mut rng, |_| true).unwrap();
            client.arena.give(client.player, item, seed % 2 == 0);
        }
        let mut below = |limit: usize| rng.index(limit);
        for _ in 0..1200 {
            let at = Position::new(below(80) as u16, below(24) as u16);
            client.input(match below(20) {
                0 => TerminalInput::Click(at),
                1 => [
                    TerminalInput::RightClick(at),
                    TerminalInput::Wheel(1),
                    TerminalInput::Wheel(-1),
                ][below(3)]
                .clone(),
                _ => TerminalInput::Key(keys[below(keys.len())]),
            });
            if below(3) == 0 {
                client.draw(1 + below(90) as u16, 1 + below(30) as u16);
            }
        }
        actions += client.actions();
    }
    assert!(actions > 100, "only {actions} actions were made");
}
