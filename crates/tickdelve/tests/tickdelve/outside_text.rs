//! What comes from packs, files and arguments is limited, shown as text, and never silently acted on.

use std::fs;

use rusqlite::Connection;
use serde_json::json;

use crate::sandbox::Sandbox;

/// An escape sequence in its two-byte and its one-character form, and a bell.
const CODES: &str = "\u{1b}[2J\u{9b}2J\u{7}";

#[track_caller]
fn assert_harmless(sandbox: &Sandbox, args: &str) {
    for args in [args.to_owned(), format!("{args} --json")] {
        let ran = sandbox.run(&args);
        let shown = ran.stdout + &ran.stderr;
        assert!(
            !shown.is_empty() && !shown.replace('\n', "").contains(char::is_control),
            "{shown:?}"
        );
    }
}

#[cfg(unix)]
#[test]
fn the_names_of_files_never_reach_the_terminal_as_control_codes() {
    let sandbox = Sandbox::new();
    sandbox.pack(&format!("broken{CODES}"), "[monster.rat]\n\"\\u001b[2J\" = 1");
    for command in
        ["check --pack broken", "replay ", "manual man", "lab merge ", "check ", "describe "]
    {
        assert_harmless(&sandbox, &format!("{command}{CODES}"));
    }
    let made = sandbox.run(&format!("new-pack new{CODES}"));
    assert!(made.stdout.contains("new\\u{1b}[2J\\u{9b}2J\\u{7}"), "{made:?}");
}

#[test]
fn nor_does_what_a_database_or_a_seed_holds() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("runs.db"), include_bytes!("../samples/runs-v1-all-starts.db")).unwrap();
    let sql = Connection::open(sandbox.path("runs.db")).unwrap();
    sql.execute("UPDATE games SET killer = ?1, species = ?1, seed = ?1, stuck = 1", [CODES])
        .unwrap();
    assert_harmless(&sandbox, "lab merge runs.db");
    fs::copy(sandbox.path("runs.db"), sandbox.path("other.db")).unwrap();
    sql.execute("UPDATE run SET game = ?1", [CODES]).unwrap();
    assert_harmless(&sandbox, "lab merge runs.db other.db");

    assert_harmless(&sandbox, &format!("agent --seed {CODES} --record game"));
    assert_harmless(&sandbox, "replay game --verify");
    assert_eq!(sandbox.json(&format!("agent --seed {CODES}"))["view"]["seed"], CODES);
}

#[test]
fn arguments_have_limits() {
    let sandbox = Sandbox::new();
    sandbox.refuses(&format!("describe {}", "a".repeat(4097)), 2, "4096 bytes each");
    sandbox.refuses(&format!("lab sheet {}", "--skill maces=1 ".repeat(1001)), 1, "at most 1000");
    sandbox.refuses(
        &format!("list gods {}", "--pack construct-frugal ".repeat(257)),
        1,
        "256 packs",
    );
    sandbox.refuses("lab runs --games 1000000000001", 2, "1000000000000");
}

#[test]
fn whoever_loads_a_pack_that_rewrites_an_entry_by_accident_is_told() {
    let sandbox = Sandbox::new();
    sandbox.pack(
        "mine",
        "[monster.goblin]\nextends = 'kobold'\nname = 'mine'\n[monster.own]\nextends = 'rat'",
    );
    for command in ["check", "describe goblin", "agent", "lab sheet"] {
        let ran = sandbox.run(&format!("{command} --pack mine"));
        assert!(ran.status == Some(0) && ran.stderr.contains("already has that id"), "{ran:?}");
    }
    let report = sandbox.json("check --pack mine");
    assert_eq!(
        json!([report["added"], report["changed"]]),
        json!([["monster.own"], ["monster.goblin"]])
    );
    assert!(
        sandbox.run("check --pack mine").stdout.starts_with("Adds:\n  monster.own\nChanges:\n")
    );
    assert_eq!(sandbox.run("describe goblin --pack construct-frugal").stderr, "");
}
