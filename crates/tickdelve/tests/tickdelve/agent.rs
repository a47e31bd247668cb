//! The agent protocol.

use std::fs;

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const MANUAL: &str = include_str!("../../../../docs/command-line.md");
/// Keeps the character alive whatever the seed brings.
pub(crate) const STURDY: &str = "[tuning.character.props]\nmax-hp = 5000\ndamage = 50";
const EMPTY_FLOORS: &str = "[zone.undercroft]\nmonsters = 0\nlairs = 0";

/// Lines that explore, fight and descend. Many are refused, as it happens.
pub(crate) fn delving(rounds: usize) -> String {
    let round = [
        json!({"do": "explore"}),
        json!({"do": "fight", "force": true}),
        json!({"do": "fight", "force": true}),
        json!({"do": "descend"}),
    ];
    round.iter().cycle().take(4 * rounds).map(|line| format!("{line}\n")).collect()
}

pub(crate) fn talk(sandbox: &Sandbox, args: &str, input: impl AsRef<[u8]>) -> Vec<Value> {
    let ran = sandbox.feed(&format!("agent {args}"), input.as_ref());
    assert_eq!((ran.status, ran.stderr.as_str()), (Some(0), ""));
    ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn hashes(replies: &[Value]) -> Vec<&str> {
    replies.iter().map(|reply| reply["hash"].as_str().unwrap()).collect()
}

#[test]
fn it_greets_and_then_answers_each_line() {
    let replies = talk(&Sandbox::new(), "--seed 1 --species naga", "{\"do\": \"wait\"}");
    let [first, second] = &replies[..] else { panic!("{} replies", replies.len()) };
    assert_eq!(json!([first["actions"], first["aut"], first["over"]]), json!([0, 0, false]));
    assert_eq!(json!([second["actions"], second["aut"]]), json!([1, 10]));
    assert_eq!(first["events"][0]["type"], "arrived");
    let view = &first["view"];
    assert_eq!(json!([view["depth"], view["species"], view["move_aut"]]), json!([1, "naga", 14.0]));
    assert_eq!(view["hp"], view["max_hp"]);
    assert_eq!(view["forecast"]["wait"]["aut_range"], json!([10, 10]));
    assert!(view["monsters"].is_array() && view["inventory"][0]["letter"] == "a");
    let [x, y] = [0, 1].map(|axis| view["pos"][axis].as_u64().unwrap() as usize);
    assert_eq!(view["map"][y].as_str().unwrap().chars().nth(x), Some('@'));
}

#[test]
fn equal_seeds_and_commands_give_equal_replies() {
    let sandbox = Sandbox::new();
    let play = |seed: &str| talk(&sandbox, &format!("--seed {seed}"), delving(10));
    assert_eq!(play("moss"), play("moss"));
    assert_ne!(hashes(&play("moss")), hashes(&play("-7")));
}

#[test]
fn a_loaded_save_plays_on_as_if_unbroken() {
    let sandbox = Sandbox::new();
    sandbox.pack("sturdy", STURDY);
    let script = format!("{0}{1}\n{0}", delving(15), json!({"do": "save", "path": "half.save"}));
    let unbroken = talk(&sandbox, "--seed 2 --pack sturdy", script);
    let loaded = talk(&sandbox, "--load half.save", delving(15));
    assert_eq!(unbroken[61].get("error"), None);
    assert!(loaded == unbroken[61..]);

    fs::rename(sandbox.path("sturdy"), sandbox.path("gone")).unwrap();
    sandbox.refuses("agent --load half.save", 1, "sturdy, which is missing");
    sandbox.refuses("agent --load half.save --species naga", 2, "cannot be used with");
}

#[test]
fn exploring_runs_to_its_stop_in_one_reply() {
    let sandbox = Sandbox::new();
    sandbox.pack("empty", EMPTY_FLOORS);
    let replies = talk(&sandbox, "--seed 3 --pack empty", "{\"do\": \"explore\"}\n".repeat(5));
    assert!(replies[5]["actions"].as_u64().unwrap() > 10);
    assert!(replies.iter().all(|reply| reply["view"]["busy"] == false));
}

#[test]
fn a_shop_underfoot_lists_its_wares_and_sells_them() {
    let sandbox = Sandbox::new();
    let purse = "[species.human]\nappend.kit = [{ item = 'gold', count = 5000 }]";
    sandbox.pack("rich", &format!("{EMPTY_FLOORS}\n{purse}"));
    let mut script = format!("{}\n", json!({"do": "ascend"}));
    let town = &talk(&sandbox, "--seed 3 --pack rich", &script)[1]["view"];
    assert_eq!(json!([town["depth"], town["shop"], town["wares"]]), json!([0, null, []]));
    let mut legend = town["legend"].as_object().unwrap().iter();
    let sign = legend.find(|(_, id)| *id == "apothecary").unwrap().0;
    let mut rows = town["terrain"].as_array().unwrap().iter().enumerate();
    let door = rows.find_map(|(y, row)| Some([row.as_str()?.find(sign)?, y]));
    script += &format!("{}\n", json!({"do": "travel", "to": door}));
    script += &json!({"do": "buy", "index": 0}).to_string();
    let replies = talk(&sandbox, "--seed 3 --pack rich", script);
    let (before, after) = (&replies[2]["view"], &replies[3]["view"]);
    assert_eq!(before["shop"], "apothecary");
    assert_eq!(after["gold"], 5000 - before["wares"][0]["price"].as_u64().unwrap());
    assert_eq!(after["wares"][0]["index"], 1);
}

#[test]
fn a_character_who_is_helpless_for_good_still_gets_a_reply() {
    let sandbox = Sandbox::new();
    let still = "[species.human]\nmeters = []\nprops.helpless = true";
    sandbox.pack("still", &format!("{EMPTY_FLOORS}\n{still}"));
    let replies = talk(&sandbox, "--seed 3 --pack still", "{\"do\": \"continue\"}");
    assert_eq!(replies[1]["view"]["busy"], true);
}

#[test]
fn a_bad_line_gets_an_error_and_changes_nothing() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("notes.txt"), "mine").unwrap();
    let (long, deep) = (vec![b' '; 3 << 20], vec![b'['; 50_000]);
    let lines: [(&[u8], &str); 17] = [
        (b"", "not JSON"),
        (b"wait", "not JSON"),
        (b"\xff\xfe", "not UTF-8"),
        (&long, "longer than"),
        (&deep, "recursion limit"),
        (br#"["wait"]"#, "expected an object"),
        (br#"{"do": "dance"}"#, "`dance`"),
        (br#"{"do": "move"}"#, "`dir`"),
        (br#"{"do": "move", "dir": "up"}"#, "`ne`"),
        (br#"{"do": "rest", "turns": 5}"#, "no other field"),
        (br#"{"do": "use", "item": "Z"}"#, "carry nothing"),
        (br#"{"do": "travel", "to": [32767, -32768]}"#, ""),
        (br#"{"do": "attack", "target": [-32768, 32767]}"#, "out of reach"),
        (br#"{"do": "train", "skill": "fihgting", "on": true}"#, "did you mean `fighting`"),
        (br#"{"do": "forecast", "command": {"do": "use", "item": "Z"}}"#, "carry nothing"),
        (br#"{"do": "save", "path": "no/such/folder"}"#, "cannot write"),
        (br#"{"do": "save", "path": "notes.txt"}"#, "not a Tickdelve save"),
    ];
    let input: Vec<u8> = lines.iter().flat_map(|(line, _)| [line, &b"\n"[..]].concat()).collect();
    let replies = talk(&sandbox, "--seed 1", input);
    assert_eq!(replies.len(), 1 + lines.len());
    for (reply, (_, words)) in replies[1..].iter().zip(lines) {
        assert!(reply["error"].as_str().unwrap().contains(words), "{}", reply["error"]);
        assert_eq!((&reply["hash"], &reply["view"]), (&replies[0]["hash"], &replies[0]["view"]));
        assert_eq!(reply["events"], json!([]));
    }
    assert_eq!(fs::read_to_string(sandbox.path("notes.txt")).unwrap(), "mine");
}

#[test]
fn lines_from_a_windows_editor_are_read() {
    let replies = talk(&Sandbox::new(), "--seed 1", "\u{feff}{\"do\": \"wait\"}\r\n");
    assert_eq!(replies[1]["actions"], 1);
}

#[test]
fn any_command_can_be_forecast_at_no_cost() {
    let line = json!({"do": "forecast", "command": {"do": "drop", "item": "d"}});
    let replies = talk(&Sandbox::new(), "--seed 1", line.to_string());
    assert_eq!(replies[1]["forecast"]["aut"], 10.0);
    assert_eq!(replies[1]["hash"], replies[0]["hash"]);
}

#[test]
fn after_the_end_every_command_is_refused() {
    let replies = talk(&Sandbox::new(), "", "{\"do\": \"abandon\"}\n{\"do\": \"wait\"}\n");
    assert_eq!(replies[1]["events"][0]["outcome"], "abandoned");
    assert_eq!(
        json!([replies[2]["over"], replies[2]["error"]]),
        json!([true, "The game is over."])
    );
}

#[test]
fn character_flags_shape_the_character_or_say_why_not() {
    let sandbox = Sandbox::new();
    let flags = "--level 9 --skill fighting=7 --wield whip --meter hunger=hungry";
    let view = &talk(&sandbox, flags, "")[0]["view"];
    let in_hand = view["inventory"].as_array().unwrap().iter().find(|item| item["slot"] == "hand");
    assert_eq!(in_hand.unwrap()["kind"], "whip");
    assert_eq!(json!([view["level"], view["skills"]["fighting"]["level"]]), json!([9, 7]));
    assert_eq!(view["meters"]["hunger"]["tier"], "hungry");

    sandbox.refuses("agent --level 1000", 1, "the level must be from 1 to");
    sandbox.refuses("agent --wield dager", 1, "`dagger`");
    sandbox.refuses("agent --wear dagger", 1, "--wield");
    sandbox.refuses("agent --meter hunger=hugnry", 1, "did you mean `hungry`");
    sandbox.refuses("agent --skill fighting", 2, "`=`");
}

#[test]
fn the_manual_has_every_command_and_every_key_that_is_sent() {
    let sandbox = Sandbox::new();
    sandbox.pack("sturdy", STURDY);
    let replies = talk(&sandbox, "--seed 4 --pack sturdy", delving(60) + r#"{"do": "?"}"#);
    let (_, commands) = replies[241]["error"].as_str().unwrap().split_once("one of").unwrap();
    let mut words: Vec<&str> = commands.split('`').skip(1).step_by(2).collect();
    for reply in replies.iter() {
        gather_words(reply, &mut words);
    }
    assert!(["hit", "awareness", "answers", "unequip"].iter().all(|word| words.contains(word)));
    words.sort_unstable();
    words.dedup();
    words.retain(|word| !MANUAL.contains(&format!("`{word}`")));
    assert_eq!(words, [""; 0]);
}

/// Every key and event type, but not the keys that are content's ids.
fn gather_words<'a>(value: &'a Value, words: &mut Vec<&'a str>) {
    for item in value.as_array().into_iter().flatten() {
        gather_words(item, words);
    }
    for (key, inner) in value.as_object().into_iter().flatten() {
        words.push(key);
        match key.as_str() {
            "type" => words.extend(inner.as_str()),
            "props" | "affixes" | "meters" | "skills" | "legend" | "identified" | "move" => {
                let by_id = inner.as_object().unwrap().values();
                for entry in by_id {
                    gather_words(entry, words);
                }
            }
            _ => gather_words(inner, words),
        }
    }
}

#[test]
fn the_view_tells_of_gods_auras_absorbing_and_blueprints_in_documented_keys() {
    let sandbox = Sandbox::new();
    let kit = "[{ item = 'sawblade-blueprint' }, { item = 'scroll-of-identify' }]";
    sandbox.pack("kit", &format!("[species.construct]\nkit = {kit}"));
    let god = sandbox.json("list gods")[0]["id"].as_str().unwrap().to_owned();
    let views = [
        format!("--god {god} --piety 160"),
        "--species construct --pack kit".to_owned(),
        "--species silent-spectre".to_owned(),
    ]
    .map(|flags| talk(&sandbox, &format!("--seed 1 {flags}"), "")[0]["view"].take());
    let [priest, construct, spectre] = &views;

    assert_eq!(json!([priest["god"], priest["piety"], priest["rank"]]), json!([god, 160, 6]));
    let abilities = priest["abilities"].as_array().unwrap();
    assert!(
        abilities.iter().any(|ability| ability["divine"] == true && ability["cost"]["piety"] != 0)
    );
    assert_eq!(construct["blueprints"][0]["id"], "sawblade");
    assert_eq!(construct["blueprints"][0]["missing"].as_array().unwrap().len(), 2);
    let pack = construct["inventory"].as_array().unwrap();
    let scroll = pack.iter().find(|item| item["class"] == "scroll").unwrap();
    assert_eq!(json!([scroll["absorb"]["meter"], scroll["useless"]]), json!(["charge", false]));
    assert_eq!(spectre["auras"], json!(["silenced"]));
    assert_eq!(spectre["own_auras"], json!([{"status": "silenced", "radius": 1}]));

    let mut words = Vec::new();
    for view in views.iter() {
        gather_words(view, &mut words);
    }
    words.retain(|word| !MANUAL.contains(&format!("`{word}`")));
    assert_eq!(words, [""; 0]);
}
