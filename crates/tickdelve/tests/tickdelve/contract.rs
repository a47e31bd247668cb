//! What holds for every command: exit statuses, suggestions, JSON and closed pipes.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

#[test]
fn wrong_usage_exits_with_2() {
    let sandbox = Sandbox::new();
    for (args, words) in [
        ("lsit species", "list"),
        ("list", "<KIND>"),
        ("check --jsno", "--json"),
        ("scores --by luck", "aut"),
        ("completions dos", "bash"),
        ("play --json", "agent"),
        ("--seed 1 check", "after the command"),
        ("--pack a check --pack b", "same side"),
    ] {
        sandbox.refuses(args, 2, words);
    }
}

#[test]
fn bad_input_exits_with_1_and_suggests_the_nearest_id() {
    let sandbox = Sandbox::new();
    for (args, words) in [
        ("list monstres", "did you mean `monsters`"),
        ("describe kobld --json", "`kobold`"),
        ("--species nagga", "did you mean `naga`"),
        ("play --background figther", "did you mean `fighter`"),
        ("replay nothing --verify", "cannot read nothing"),
        ("replay . --verify", "not an ordinary file"),
        ("list species --pack nowhere", "cannot read this pack"),
    ] {
        sandbox.refuses(args, 1, words);
    }
}

#[test]
fn lists_give_ids_and_names_and_follow_packs() {
    let sandbox = Sandbox::new();
    for kind in ["species", "backgrounds", "monsters", "items", "skills", "statuses", "zones"] {
        let entries = sandbox.json(&format!("list {kind}"));
        let entries = entries.as_array().unwrap();
        assert!(entries.iter().all(|entry| entry["id"].is_string() && entry["name"].is_string()));
        assert_eq!(sandbox.run(&format!("list {kind}")).stdout.lines().count(), entries.len());
    }
    sandbox.pack("chief", "[monster.chief]\nextends = 'kobold'\nname = 'big chief'");
    for args in ["list monsters --pack chief", "--pack chief list monster"] {
        let monsters = sandbox.json(args);
        assert!(
            monsters.as_array().unwrap().contains(&json!({"id": "chief", "name": "big chief"}))
        );
    }
}

#[test]
fn every_promised_kind_is_listed_with_the_ids_that_scripts_use() {
    let sandbox = Sandbox::new();
    for (kind, promised) in [
        ("species", "human naga minotaur troll spriggan centaur mummy ghoul vampire golem"),
        ("species", "construct silent-spectre"),
        ("backgrounds", "fighter gladiator berserker assassin hunter artificer wanderer monk"),
        ("backgrounds", "chaos-knight abyssal-knight wizard elementalist necromancer summoner"),
        ("backgrounds", "priest mindcrafter"),
        ("gods", "slowness rage war destruction storms lore battle-magic necromancy curses"),
        ("gods", "cards slime chaos exile forge"),
        ("monsters", "kobold goblin cyclops hydra juggernaut orb-of-fire"),
        ("spells", ""),
        ("items", "club dagger whip quarterstaff bread"),
        ("affixes", "steel human average sharp enchanted"),
        ("affixes", "slay-orc slay-troll slay-evil slay-undead slay-demon"),
        ("themes", "holy-avenger"),
        ("blueprints", "sawblade core-exhaust gold-plating"),
        ("meters", "charge"),
        ("artifacts", ""),
        ("vaults", ""),
    ] {
        let listed = sandbox.json(&format!("list {kind}"));
        let ids = Vec::from_iter(listed.as_array().unwrap().iter().map(|entry| &entry["id"]));
        let missing = promised.split_whitespace().find(|id| !ids.contains(&&json!(id)));
        assert!(!ids.is_empty() && missing.is_none(), "{kind}: {missing:?}");
    }
}

#[test]
fn a_load_test_gives_the_promised_figures() {
    let load = Sandbox::new().json("lab load --players 2 --seconds 1");
    assert_eq!(load["players"], 2);
    for key in ["fps", "frame_ms_p99", "input_ms_p99", "bytes_per_player_second"] {
        assert!(load[key].is_number(), "{key}: {load}");
    }
}

#[test]
fn describe_takes_an_id_or_a_name_of_several_words() {
    let sandbox = Sandbox::new();
    let articles = sandbox.json("describe Orb of Fire");
    assert_eq!(articles, sandbox.json("describe orb-of-fire"));
    assert_eq!([&articles[0]["kind"], &articles[0]["id"]], ["monster", "orb-of-fire"]);
    let page = sandbox.run("describe club").stdout;
    assert!(page.starts_with("Club") && page.lines().all(|line| line.chars().count() <= 80));
}

#[test]
fn check_prints_its_json_whether_or_not_it_passes() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.json("check"),
        json!({"errors": [], "warnings": [], "added": [], "changed": []})
    );

    sandbox.pack("broken", "[monster.kobold]\nsped = 12\n");
    let ran = sandbox.run("check --pack broken --json");
    let report: Value = serde_json::from_str(&ran.stdout).unwrap();
    let error = &report["errors"][0];
    assert_eq!((ran.status, &error["line"]), (Some(1), &json!(2)));
    assert!(error["file"].as_str().unwrap().ends_with("pack.toml"));
    assert!(error["message"].as_str().unwrap().contains("`speed`"));

    let ran = sandbox.run("check --pack broken");
    assert_eq!((ran.status, ran.stdout.as_str()), (Some(1), "1 error, 0 warnings\n"));
    assert!(ran.stderr.contains("sped = 12"), "{}", ran.stderr);
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let sandbox = Sandbox::new();
    for args in ["list items", "list items --json", "describe club", "completions zsh", "scores"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = sandbox.command(args).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{args}");
    }
}

#[test]
fn completions_name_the_commands() {
    assert!(Sandbox::new().run("completions bash").stdout.contains("describe"));
}

#[test]
fn the_manual_has_a_page_for_each_command() {
    let sandbox = Sandbox::new();
    sandbox.json("manual man1");
    for (page, words) in [("tickdelve", "roguelike"), ("tickdelve-lab-runs", "games")] {
        let text = std::fs::read_to_string(sandbox.path(&format!("man1/{page}.1"))).unwrap();
        assert!(text.contains(words), "{text}");
    }
    sandbox.refuses("manual man1/tickdelve.1", 1, "cannot write manual pages");
}

#[test]
fn commands_that_only_read_leave_no_files() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.json("scores"), json!([]));
    assert!(!sandbox.data_dir().exists());
}
