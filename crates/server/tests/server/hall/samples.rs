//! A database of each version that holds games is kept, and must always open with all of them.

use std::path::Path;

use serde_json::json;

use super::bench::Bench;

const CURRENT: &str = "tests/samples/server-v2.db";

/// Ann has a finished private run, another under way, and a troll in the shared world.
fn write_the_current(path: &Path) {
    let mut bench = Bench::new();
    let mut ann = bench.agent("ann");
    for request in [
        json!({ "do": "enter", "game": "private" }),
        json!({ "do": "abandon" }),
        json!({ "do": "leave" }),
        json!({ "do": "enter", "game": "private", "species": "naga", "seed": "7" }),
        json!({ "do": "wait" }),
        json!({ "do": "leave" }),
        json!({ "do": "enter", "game": "shared", "species": "troll" }),
    ] {
        assert!(bench.ask(&mut ann, request)["error"].is_null());
    }
    bench.close();
    let _ = std::fs::remove_file(path);
    bench.sql().execute("VACUUM INTO ?", [path.to_str()]).unwrap();
}

#[test]
fn version_2_opens_with_its_world_its_runs_and_its_scores() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(CURRENT);
    if std::env::var_os("TICKDELVE_WRITE_SAMPLES").is_some() {
        write_the_current(&path);
    }
    let mut bench = Bench::inheriting(&std::fs::read(path).unwrap());
    assert_eq!(bench.count("scores"), 1);
    let mut ann = bench.agent("ann");
    for (game, species, actions) in [("private", "naga", 1), ("shared", "troll", 0)] {
        bench.ask(&mut ann, json!({ "do": "leave" }));
        let reply = bench.ask(&mut ann, json!({ "do": "enter", "game": game }));
        assert_eq!(
            (&reply["view"]["species"], &reply["actions"]),
            (&json!(species), &json!(actions))
        );
    }
}
