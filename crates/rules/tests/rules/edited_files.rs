//! However an editor saves a pack, it means the same or is refused with the reason.

use tickdelve_rules::schema::MonsterKind;

use crate::{assert_says, errors_in, folder_of, load_folder};

const CLEAN: &str = r#"[monster.bete]
extends = "kobold"
name = "bête noire"
description = """
Two lines,
one paragraph."""
abilities = ["arrow"]
triggers = [{ on = "hurt", effects = ["blink"] }]
"#;

fn fingerprint(files: &[(&str, &[u8])]) -> u64 {
    let rules = load_folder(&folder_of(files)).unwrap();
    let monster = &rules[rules.find::<MonsterKind>("bete").unwrap()];
    assert_eq!(
        (&*monster.name, &*monster.description),
        ("bête noire", "Two lines, one paragraph.")
    );
    rules.fingerprint()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn encodings_line_ends_spacing_and_letter_case_change_nothing() {
    let marked = format!("\u{feff}{CLEAN}");
    let shouted = ["monster.bete", "kobold", "abilities", "arrow", "hurt", "blink"]
        .iter()
        .fold(CLEAN.to_owned(), |text, word| text.replace(word, &word.to_uppercase()));
    let variants: [Vec<u8>; 11] = [
        marked.clone().into(),
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace('\n', "\r").into(),
        CLEAN.replace('\n', "  \n\t").into(),
        CLEAN.replace(" = ", "\t=\t").into(),
        CLEAN.trim_end().into(),
        shouted.into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(CLEAN, u16::to_le_bytes),
        utf16(CLEAN, u16::to_be_bytes),
    ];
    let clean = fingerprint(&[("a.toml", CLEAN.as_bytes())]);
    for (number, bytes) in variants.iter().enumerate() {
        assert_eq!(fingerprint(&[("a.toml", bytes)]), clean, "variant {number}");
    }
}

#[test]
fn backup_files_and_the_names_of_files_change_nothing() {
    let clean = CLEAN.as_bytes();
    let litter = [
        "a.toml~",
        "a.toml.bak",
        ".a.toml.swp",
        "#a.toml#",
        ".#a.toml",
        "._a.toml",
        ".git/a.toml",
        "notes.txt",
    ];
    let mut files = Vec::from_iter(litter.map(|name| (name, clean)));
    files.push(("Deep/Down/B.TOML", clean));
    assert_eq!(fingerprint(&files), fingerprint(&[("a.toml", clean)]));
}

#[test]
fn latin_1_and_damaged_utf_16_are_refused_by_name() {
    let latin: Vec<u8> = CLEAN.chars().map(|letter| letter as u8).collect();
    let error = load_folder(&folder_of(&[("a.toml", &latin)])).unwrap_err();
    assert!(["Latin-1", "line 3", "a.toml"].iter().all(|words| error.contains(words)), "{error}");

    let cut = &utf16(CLEAN, u16::to_le_bytes)[..21];
    assert!(load_folder(&folder_of(&[("a.toml", cut)])).unwrap_err().contains("damaged UTF-16"));
}

#[test]
fn an_entry_given_twice_in_one_pack_names_both_files() {
    let twice = folder_of(&[("a.toml", CLEAN.as_bytes()), ("a copy.toml", CLEAN.as_bytes())]);
    let error = load_folder(&twice).unwrap_err();
    assert!(error.contains("a.toml") && error.contains("a copy.toml"), "{error}");
}

#[test]
fn control_codes_are_refused_and_never_echoed() {
    let escaped = errors_in("[monster.kobold]\nname = \"\\u001b[2J\"");
    assert_says(&escaped, "control codes");
    let raw = errors_in("[monster.kobold]\nname = \"\u{1b}[2J\"\n\"\\u001b\" = 1 # \u{9b}");
    assert!(!raw.is_empty());
    for error in escaped.iter().chain(&raw) {
        let shown = error.message.clone() + &error.rendered.replace('\n', "");
        assert!(!shown.contains(char::is_control), "{shown:?}");
    }
}
