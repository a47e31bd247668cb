//! However an editor saves a pack, it means the same or is refused with the reason.

use tickdelve_rules::schema::MonsterKind;
use tickdelve_rules::text_file;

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

/// The clean file, as a word processor would change its quotes.
fn with_quotes(opening: char, closing: char) -> String {
    let mut is_open = false;
    let curl = |sign| match sign {
        '"' => {
            is_open = !is_open;
            if is_open { opening } else { closing }
        }
        _ => sign,
    };
    CLEAN.chars().map(curl).collect()
}

#[test]
fn typography_inside_text_and_comments_is_kept() {
    let text = "It’s “odd” – 5\u{2009}m # «long»";
    for quoted in [
        format!("\"{text}\""),
        format!("'{text}'"),
        format!("\"\"\"{text}\"\"\""),
        format!("‘{text}’"),
    ] {
        let pack =
            format!("# it’s “a\n[monster.kobold]\ndescription = {quoted} # ”\nprops.ac = −2");
        let rules = load_folder(&folder_of(&[("a.toml", pack.as_bytes())])).unwrap();
        let kobold = rules.find::<MonsterKind>("kobold").unwrap();
        assert_eq!(rules[kobold].description, text);
    }
    for (_, text) in tickdelve_content::BASE.files {
        assert_eq!(text_file::decode(text.as_bytes().to_vec()).as_deref(), Ok(*text));
    }
}

#[test]
fn a_no_break_space_in_a_name_is_a_space() {
    let rules = crate::rules_with(&[&CLEAN.replace("bête noire", "bête\u{a0}noire")]);
    assert_eq!(rules[rules.find::<MonsterKind>("bete").unwrap()].name, "bête noire");
}

#[test]
fn a_lookalike_that_cannot_be_mended_is_named_with_its_line() {
    for (line, words) in [
        ("name = \"kobold”", "a curly quote (U+201D)"),
        ("extends = \"orc\u{2011}priest\"", "a long dash"),
        ("abilities = [\"arr\u{200b}ow\"]", "an invisible character (U+200B)"),
        ("extends = \"orc\u{a0}priest\"", "a no-break space"),
        ("extends = \"ｒａｔ\"", "a full-width character"),
        ("```", "a Markdown code fence"),
    ] {
        let pack = format!("[monster.kobold]\n{line}\n");
        let error = load_folder(&folder_of(&[("a.toml", pack.as_bytes())])).unwrap_err();
        assert!(error.contains(words) && error.contains("a.toml:2"), "{error}");
    }
}

#[test]
fn encodings_line_ends_spacing_and_letter_case_change_nothing() {
    let marked = format!("\u{feff}{CLEAN}");
    let shouted = ["monster.bete", "kobold", "abilities", "arrow", "hurt", "blink"]
        .iter()
        .fold(CLEAN.to_owned(), |text, word| text.replace(word, &word.to_uppercase()));
    let variants: [Vec<u8>; _] = [
        marked.clone().into(),
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace('\n', "\r").into(),
        CLEAN.replace('\n', "  \n\t").into(),
        CLEAN.replace(" = ", "\t=\t").into(),
        CLEAN.trim_end().into(),
        shouted.into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        CLEAN.replace(" = ", "\u{a0}=\u{a0}").into(),
        CLEAN.replace(" = ", "\u{200b}\u{3000}＝\u{202f}").into(),
        CLEAN.replace("\nname", "\n\u{feff}\u{a0}\u{a0}name").into(),
        with_quotes('“', '”').into(),
        with_quotes('„', '“').into(),
        with_quotes('‘', '’').into(),
        with_quotes('“', '"').into(),
        format!("{CLEAN}\u{1a}").into(),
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

    let cut = &utf16(&format!("\u{feff}{CLEAN}"), u16::to_le_bytes)[..21];
    assert!(load_folder(&folder_of(&[("a.toml", cut)])).unwrap_err().contains("not valid UTF-16"));
    let unmarked = load_folder(&folder_of(&[("a.toml", &utf16(CLEAN, u16::to_le_bytes))]));
    assert!(unmarked.unwrap_err().contains("UTF-16 without a byte-order mark"));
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
