//! From the menu to a game.

use tickdelve_rules::Suitability;
use tickdelve_rules::grammar::capitalised;
use tickdelve_ui::Request;
use tickdelve_worldgen::Seed;

use crate::harness::{ESC, ROOM, RULES, TestClient};

fn requests(unfinished: Option<&str>, keys: &str) -> Vec<Request> {
    let mut client = TestClient::new(ROOM).at_menu(unfinished);
    client.press(keys);
    client.requests
}

#[test]
fn one_key_starts_the_recommended_game_or_continues_the_last() {
    let [Request::Start(game)] = &requests(None, "p")[..] else { panic!() };
    let start = &RULES.tuning.start;
    assert_eq!(
        (game.build.species, game.build.background),
        (start.first_species, start.first_background)
    );
    assert!(matches!(requests(Some("a game"), "\r")[..], [Request::Resume]));
}

#[test]
fn a_seed_is_typed_in_or_is_the_daily_one() {
    for (keys, seed) in [("sold clock\raa", "old clock"), ("daa", "today")] {
        let [Request::Start(game)] = &requests(None, keys)[..] else { panic!("{keys}") };
        assert_eq!(game.seed, Some(Seed::new(seed)));
    }
}

#[test]
fn an_unfinished_game_is_not_lost_without_a_yes() {
    assert!(requests(Some("a game"), "p\r\r\ry").is_empty());
    assert!(matches!(requests(Some("a game"), "pY")[..], [Request::Start(_)]));
}

#[test]
fn the_encyclopedia_finds_an_entry_by_its_other_name() {
    let item = RULES.items.iter().map(|pair| pair.1).find(|item| !item.aka.is_empty()).unwrap();
    let mut client = TestClient::new(ROOM).at_menu(None);
    let screen = client.press(&format!("e{}", item.aka[0])).screen();
    assert!(screen.to_lowercase().contains(&item.name.to_lowercase()), "{screen}");
}

#[test]
fn every_species_and_background_is_on_one_screen_with_its_standing() {
    let mut client = TestClient::new(ROOM).at_menu(None);
    client.press("n");
    for (id, species) in RULES.species.iter() {
        let screen = client.click(&capitalised(&species.name)).lacks("▼").screen();
        for (background, entry) in RULES.backgrounds.iter() {
            let (_, after) =
                screen.split_once(&format!(" {}  ", capitalised(&entry.name))).unwrap();
            let note = after.split_whitespace().next().unwrap();
            match RULES.suitability(id, background) {
                Suitability::Recommended => assert_eq!(note, "recommended"),
                Suitability::Allowed if entry.recommended.contains(&id) => assert_eq!(note, "a"),
                Suitability::Allowed => assert_eq!(note, "allowed"),
                Suitability::Forbidden(_) => assert_eq!(note, "forbidden"),
            }
        }
        client.press(ESC).press("7");
    }
}

#[test]
fn a_forbidden_background_says_why_and_starts_nothing() {
    let mut client = TestClient::new(ROOM).at_menu(None);
    client.press("n").click("Silent Spectre").click("Wizard").shows("can neither read nor cast");
    assert!(client.press("\r*").requests.is_empty());
}
