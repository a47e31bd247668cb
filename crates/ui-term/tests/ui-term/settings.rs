//! The settings file.

use tickdelve_ui::Settings;

use crate::harness::{RICH, ROOM, TestClient};

const VERSION_1: &str = include_str!("settings-v1.toml");

fn parse(text: &str) -> Result<Settings, String> {
    Settings::parse(text.into())
}

#[test]
fn rebound_keys_take_the_place_of_the_old_ones() {
    let mut client = TestClient::with(ROOM, "human", VERSION_1, RICH);
    assert_eq!(client.press(".s").actions(), 0);
    assert_eq!(client.press("z\x1b[15~").actions(), 2);
    client.press("?").shows("z F5").press("\x1b").press("o").shows("Pack");
}

#[test]
fn any_editor_gives_the_same_settings() {
    let utf16 = format!("\u{feff}{VERSION_1}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants = [
        format!("\u{feff}{}", VERSION_1.replace('\n', " \t\r\n").trim_end()).into_bytes(),
        VERSION_1
            .replace("palette", "Palette")
            .replace("wait", "WAIT")
            .replace("F5", "f5")
            .into_bytes(),
        VERSION_1.replace("\"off\"", "false").replace("\"256\"", "256").into_bytes(),
        VERSION_1.replace(" = ", "\u{a0}=\u{a0}").into_bytes(),
        VERSION_1.replace("\"off\"", "“off”").into_bytes(),
        utf16,
    ];
    for bytes in variants {
        assert_eq!(Settings::parse(bytes), Ok(parse(VERSION_1).unwrap()));
    }
    assert!(Settings::parse(b"# caf\xe9\n".to_vec()).unwrap_err().contains("Latin-1"));
}

#[test]
fn every_mistake_is_named_with_its_line_and_a_suggestion() {
    let text = "colors = 16\nglyphs = 'asci'\n[keys]\nexplor = 'o'\nrest = 'Tabb'\nwait = 'z'\neat = 'z'\nread = 'Esc'";
    let mistakes = parse(text).unwrap_err();
    let expected = [
        "1: unknown setting `colors`; did you mean `colours`",
        "`ascii`",
        "4: unknown command `explor`; did you mean `explore`",
        "`tab`",
        "bound to both",
        "8: `Esc` cannot",
    ];
    assert_eq!(mistakes.lines().count(), expected.len(), "{mistakes}");
    for (line, words) in mistakes.lines().zip(expected) {
        assert!(line.contains(words), "{line}");
    }
}

#[test]
fn a_newer_broken_or_huge_file_is_refused() {
    assert!(
        parse("version = 2\nnovelty = 1").unwrap_err().ends_with("version 1 of the file, not 2")
    );
    assert!(parse("\nmouse = ").unwrap_err().starts_with("line 2"));
    assert!(parse(&"#".repeat(Settings::MOST_BYTES + 1)).unwrap_err().contains("limit"));
    assert!(parse(&format!("hints = {}", "[".repeat(20_000))).is_err());
}

#[test]
fn changing_an_option_keeps_comments_and_keys() {
    let mut client = TestClient::with(ROOM, "human", VERSION_1, RICH);
    let settings = client.press("Oa").client.settings();
    let written = settings.written_over(Some(VERSION_1.into()));
    assert_eq!(written, Ok(VERSION_1.replace("256", "16")));
}

#[test]
fn a_new_file_lists_the_default_keys_ready_to_be_changed() {
    let written = Settings::default().written_over(None).unwrap();
    let (preferences, keys) = written.split_once("[keys]").unwrap();
    assert_eq!(parse(&written), Ok(Settings::default()));
    assert!(parse(&format!("{preferences}[keys]{}", keys.replace("\n# ", "\n"))).is_ok());
    // Moving attacks too, and the cursor of `look` excludes.
    let has_another_way = |line: &str| line.contains("attack-") || line.contains("exclude");
    for line in keys.lines().filter(|line| line.contains("Ctrl-") && !has_another_way(line)) {
        assert!(line.contains(", "), "{line} has no plain key");
    }
}

#[test]
fn the_manual_names_every_command_and_setting() {
    let manual = include_str!("../../../../docs/playing.md");
    let written = Settings::default().written_over(None).unwrap();
    let names =
        written.lines().filter_map(|line| Some(line.trim_start_matches("# ").split_once(" = ")?.0));
    for name in
        names.filter(|name| !["move-", "run-", "attack-"].iter().any(|way| name.starts_with(way)))
    {
        assert!(manual.contains(&format!("`{name}`")), "{name}");
    }
}

#[test]
fn a_key_is_rebound_in_the_game_and_written_to_the_file() {
    let mut client = TestClient::with(ROOM, "human", "", RICH);
    client.press("Oh").press("wait\r").press("Z").press("\x1b").press("\x1b");
    assert_eq!(client.press("Z").actions(), 1, "{}", client.screen());
    let written = client.client.settings().written_over(None).unwrap();
    assert_eq!(parse(&written).as_ref(), Ok(client.client.settings()));
    assert!(written.contains("wait = ") && written.contains("\"Z\""), "{written}");
}
