//! A database of each version that holds games is kept, and must always open with all of them.

use std::path::Path;
use std::sync::Arc;

use serde_json::json;
use tickdelve_rules::{Pack, Rules, load};
use tickdelve_server::{Accounts, Database, SECOND};

use super::harness::TestGameLoop;

const CURRENT: &str = "tests/samples/server-v3.db";
/// From a released server that ran with the pack [`FOLK`]. Ann's games use nothing of that pack, and
/// Bob's characters are of its species. The server had set aside two of Cyd's games.
const PLAYED: &[u8] = include_bytes!("../../samples/server-v2-played.db");
pub(super) const FOLK: &str = include_str!("../../samples/folk/pack.toml");

/// A game of [`PLAYED`], as the released server last showed it.
pub(super) struct Shown {
    game: &'static str,
    species: &'static str,
    actions: u64,
    pos: [u8; 2],
    carried: usize,
    /// Where something lies on the floor.
    item: Option<[u8; 2]>,
}

pub(super) const ANN: [Shown; 3] = [
    Shown {
        game: "shared",
        species: "troll",
        actions: 44,
        pos: [9, 4],
        carried: 3,
        item: Some([9, 4]),
    },
    Shown {
        game: "private",
        species: "naga",
        actions: 88,
        pos: [69, 5],
        carried: 5,
        item: Some([68, 6]),
    },
    Shown {
        game: "daily",
        species: "human",
        actions: 29,
        pos: [41, 8],
        carried: 5,
        item: Some([42, 8]),
    },
];
/// What he dropped lies in the town, which is made anew if the pack is missing.
pub(super) const BOB: [Shown; 3] = [
    Shown {
        game: "shared",
        species: "newcomer",
        actions: 1,
        pos: [24, 10],
        carried: 5,
        item: None,
    },
    Shown {
        game: "private",
        species: "newcomer",
        actions: 12,
        pos: [22, 35],
        carried: 5,
        item: Some([27, 35]),
    },
    Shown {
        game: "daily",
        species: "newcomer",
        actions: 17,
        pos: [47, 5],
        carried: 5,
        item: Some([62, 13]),
    },
];

/// With its daily games moved to today.
pub(super) fn played(rules: Arc<Rules>) -> TestGameLoop {
    let server = TestGameLoop::under(rules, PLAYED);
    let to_today = "UPDATE games SET started = unixepoch();
        UPDATE games_set_aside SET started = unixepoch();
        UPDATE daily_seeds SET day = unixepoch() / 86400";
    server.sql().execute_batch(to_today).unwrap();
    server
}

/// Asserts that each game is as it was left, and takes a turn in it.
pub(super) fn plays_on(server: &mut TestGameLoop, name: &str, games: &[Shown]) {
    let mut agent = server.agent(name);
    for Shown { game, species, actions, pos, carried, item } in games {
        let reply = server.ask(&mut agent, json!({ "do": "enter", "game": game }));
        let view = &reply["view"];
        assert_eq!(
            json!([view["species"], reply["actions"], view["pos"]]),
            json!([species, actions, pos]),
            "{name}'s {game} game: {}",
            reply["error"]
        );
        assert_eq!(view["inventory"].as_array().unwrap().len(), *carried);
        if let Some(pos) = item {
            let items = view["items"].as_array().unwrap();
            assert!(items.iter().any(|item| item["pos"] == json!(pos)), "{game}: {items:?}");
        }
        server.ask(&mut agent, json!({ "do": "wait" }));
        server.frames(SECOND);
        let later = server.ask(&mut agent, json!({ "do": "look" }));
        assert!(later["actions"].as_u64() > Some(*actions));
        server.ask(&mut agent, json!({ "do": "leave" }));
    }
}

#[test]
fn a_released_server_opens_whole_and_its_games_play_on() {
    let mut server =
        played(Arc::new(load(&[Pack::from_text("folk", FOLK)]).into_result().unwrap()));
    let rows = ["accounts", "public_keys", "floors", "games", "games_set_aside", "scores"];
    assert_eq!(rows.map(|table| server.count(table)), [3, 1, 2, 6, 2, 1]);
    plays_on(&mut server, "ann", &ANN);
    plays_on(&mut server, "bob", &BOB);

    server.close();
    server.reopen();
    let mut ann = server.person("ann");
    server.press(&mut ann, "hm");
    server.sees(&mut ann, "gave up at depth 1, 16 actions");
    server.press(&mut ann, "r");
    server.sees(&mut ann, "Space pause");

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("server.db"), PLAYED).unwrap();
    let accounts = Accounts::open(&Database::open(folder.path()).unwrap()).unwrap();
    assert_eq!(accounts.log_in("ann", "correct horse battery").unwrap().account.id, 1);
}

/// Ann has a finished private run, another under way, and a troll in the shared world.
fn write_the_current(path: &Path) {
    let mut server = TestGameLoop::new();
    let mut ann = server.agent("ann");
    for request in [
        json!({ "do": "enter", "game": "private" }),
        json!({ "do": "abandon" }),
        json!({ "do": "leave" }),
        json!({ "do": "enter", "game": "private", "species": "naga", "seed": "7" }),
        json!({ "do": "wait" }),
        json!({ "do": "leave" }),
        json!({ "do": "enter", "game": "shared", "species": "troll" }),
    ] {
        assert!(server.ask(&mut ann, request)["error"].is_null());
    }
    server.close();
    let _ = std::fs::remove_file(path);
    server.sql().execute("VACUUM INTO ?", [path.to_str()]).unwrap();
}

#[test]
fn versions_2_and_3_open_with_their_worlds_their_runs_and_their_scores() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(CURRENT);
    if std::env::var_os("TICKDELVE_WRITE_SAMPLES").is_some() {
        write_the_current(&path);
    }
    opens_with_anns_games(include_bytes!("../../samples/server-v2.db"));
    opens_with_anns_games(&std::fs::read(path).unwrap());
}

fn opens_with_anns_games(database: &[u8]) {
    let mut server = TestGameLoop::inheriting(database);
    assert_eq!(server.count("scores"), 1);
    let mut ann = server.agent("ann");
    for (game, species, actions) in [("private", "naga", 1), ("shared", "troll", 0)] {
        server.ask(&mut ann, json!({ "do": "leave" }));
        let reply = server.ask(&mut ann, json!({ "do": "enter", "game": game }));
        assert_eq!(
            (&reply["view"]["species"], &reply["actions"]),
            (&json!(species), &json!(actions))
        );
    }
}
