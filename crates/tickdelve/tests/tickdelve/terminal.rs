//! The game in a pseudo-terminal.

use std::fs;
use std::io::{Read, Write};
use std::process::Command;

use portable_pty::native_pty_system;
use tickdelve_store::DataDir;

use crate::sandbox::Sandbox;
use crate::terminal_harness::{TestTerminal, command, emulator, exit_status, size};

/// Nothing can kill this character but its one ability, and the third floor is the last.
const HARDY: &str = r#"
[species.human]
props = { max-hp = 9000, damage = 500, accuracy = 500 }
abilities.last-breath = 1

[ability.last-breath]
name = "last breath"
verb = "breathe out"
use.effects = [{ damage.amount = 30000 }]

[branch.descent]
depths = [1, 2, 3]
"#;

fn hardy() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.pack("hardy", HARDY);
    sandbox
}

fn saved_actions(sandbox: &Sandbox) -> u64 {
    DataDir::at(&sandbox.data_dir()).unfinished().unwrap().unwrap().actions
}

#[test]
fn one_key_starts_a_game_and_the_second_acts() {
    let sandbox = Sandbox::new();
    let mut terminal = TestTerminal::new(&sandbox, "");
    terminal.sees("Lessons").press("p.").sees("Actions 1 ").press("S").sees("Saved.");
    assert_eq!((terminal.leaves(), saved_actions(&sandbox)), (0, 1));
}

fn floors_a_save_a_reload_and_a_death(window: (u16, u16)) {
    let sandbox = hardy();
    let mut terminal = TestTerminal::with(command(&sandbox, "--seed 7 --pack hardy"), window);
    terminal.sees("Depth 1").plays_until("o\t\t>.", "Depth 3").plays_until("S", "Saved.");
    assert_eq!(terminal.leaves(), 0);

    let mut terminal = TestTerminal::with(command(&sandbox, ""), window);
    terminal.sees("Continue").sees("depth 3").press("\r").sees("Welcome back");
    terminal.sees(&format!("Actions {} ", saved_actions(&sandbox)));
    terminal.plays_until(".aaY", "You have died").sees("Score").sees("Morgue file");
    terminal.press("\r\rm").sees("Play now").press("h").sees("Human fighter, killed by");
    assert_eq!(terminal.press("\x03").leaves(), 0);
    assert_eq!(fs::read_dir(sandbox.data_dir().join("morgue")).unwrap().count(), 1);

    let recording = fs::read_dir(sandbox.data_dir().join("recordings")).unwrap().next().unwrap();
    let mut replay = command(&sandbox, "replay");
    replay.arg(recording.unwrap().path());
    let mut terminal = TestTerminal::with(replay, window);
    terminal.sees("a second").press(" ").sees("paused").press("\x1b[F").sees("Depth 3");
    assert_eq!(terminal.press("q").leaves(), 0);
}

#[test]
fn a_whole_game_at_80_by_24() {
    floors_a_save_a_reload_and_a_death((80, 24));
}

#[test]
fn a_whole_game_at_120_by_40() {
    floors_a_save_a_reload_and_a_death((120, 40));
}

#[test]
fn a_signal_at_a_prompt_saves_and_restores_the_terminal() {
    for (signal, keys, prompt) in
        [("-TERM", "i", "Pack"), ("-HUP", "x", "travel"), ("-INT", "Q", "Abandon this")]
    {
        let sandbox = hardy();
        let mut terminal = TestTerminal::new(&sandbox, "--seed 1 --pack hardy");
        terminal.sees("Actions 0").press(".").sees("Actions 1").press(keys).sees(prompt);
        let id = terminal.child.process_id().unwrap();
        assert!(
            Command::new("sh")
                .arg("-c")
                .arg(format!("kill {signal} {id}"))
                .status()
                .unwrap()
                .success()
        );
        assert_eq!((terminal.leaves(), saved_actions(&sandbox)), (0, 1), "{signal}");
    }
}

#[test]
fn closing_the_terminal_while_exploring_saves_and_exits() {
    let sandbox = Sandbox::new();
    sandbox.pack("empty", "[zone.undercroft]\nmonsters = 0\nitems = 0\nlairs = 0");
    let pair = native_pty_system().openpty(size((80, 24))).unwrap();
    let mut child = pair.slave.spawn_command(command(&sandbox, "--seed 1 --pack empty")).unwrap();
    let (mut reader, mut keyboard) =
        (pair.master.try_clone_reader().unwrap(), pair.master.take_writer().unwrap());
    drop(pair);
    let (mut terminal, mut bytes) = (emulator((80, 24)), [0; 256]);
    let mut read_until = |done: fn(&str) -> bool| {
        while !done(&terminal.screen().contents()) {
            let count = reader.read(&mut bytes).unwrap();
            assert!(count > 0, "{}", terminal.screen().contents());
            terminal.process(&bytes[..count]);
        }
    };
    read_until(|screen| screen.contains("Actions 0 "));
    keyboard.write_all(b"o").unwrap();
    read_until(|screen| !screen.contains("Actions 0 "));
    drop((reader, keyboard));
    assert_eq!(exit_status(&mut *child), 0);
    assert!(saved_actions(&sandbox) > 0);
}

#[test]
fn a_new_game_asks_before_it_ends_an_unfinished_one() {
    let sandbox = hardy();
    TestTerminal::new(&sandbox, "--seed 1 --pack hardy").sees("Actions 0").press(".S").leaves();
    TestTerminal::new(&sandbox, "--seed 2").sees("is unfinished").press("\r\x03").leaves();
    assert_eq!(saved_actions(&sandbox), 1);
    TestTerminal::new(&sandbox, "--seed 2")
        .sees("is unfinished")
        .press("Y")
        .sees("Actions 0")
        .press("S")
        .leaves();
    assert_eq!(saved_actions(&sandbox), 0);
    assert_eq!(fs::read_dir(sandbox.data_dir().join("morgue")).unwrap().count(), 1);
}

#[test]
fn a_damaged_save_offers_its_backup() {
    let sandbox = Sandbox::new();
    TestTerminal::new(&sandbox, "--seed 1").sees("Actions 0").press("S").leaves();
    fs::write(sandbox.data_dir().join("game/current.save"), "rubbish").unwrap();
    let mut terminal = TestTerminal::new(&sandbox, "");
    terminal.sees("Continue").press("\r").sees("use the backup").press("b").sees("Actions 0");
}

#[test]
fn a_second_process_is_told_that_the_game_is_in_use() {
    let sandbox = Sandbox::new();
    let mut first = TestTerminal::new(&sandbox, "--seed 1");
    first.sees("Actions 0");
    TestTerminal::new(&sandbox, "").sees("Continue").press("\r").sees("Another Tickdelve");
    TestTerminal::new(&sandbox, "--seed 2")
        .sees("is unfinished")
        .press("Y")
        .sees("Another Tickdelve");
    assert_eq!(first.press("S").leaves(), 0);
}

#[test]
fn the_window_can_shrink_to_nothing_and_grow_again() {
    let sandbox = Sandbox::new();
    let mut terminal = TestTerminal::new(&sandbox, "--seed 1");
    terminal.sees("Actions 0").resize((2, 2)).press("i").sees("╭╮");
    terminal.resize((120, 40)).sees("Pack").sees("Dex");
}

#[test]
fn no_color_and_a_plain_locale_are_honoured() {
    let sandbox = Sandbox::new();
    let mut plain = command(&sandbox, "--seed 1");
    plain.env("NO_COLOR", "1");
    plain.env("LANG", "C");
    let mut terminal = TestTerminal::with(plain, (80, 24));
    terminal.sees("Actions 0").press("S").leaves();
    assert!(terminal.transcript.is_ascii());
    assert!(!String::from_utf8_lossy(&terminal.transcript).contains(";38;"));
}

#[test]
fn options_are_kept_and_a_mistake_in_them_is_named() {
    let sandbox = Sandbox::new();
    TestTerminal::new(&sandbox, "")
        .sees("Options")
        .press("oc")
        .sees("colour-blind")
        .press("\x03")
        .leaves();
    let file = sandbox.data_dir().join("settings.toml");
    assert!(fs::read_to_string(&file).unwrap().contains("palette = \"colour-blind\""));
    fs::write(&file, "\npallete = 1").unwrap();
    sandbox.refuses("play", 1, "settings.toml: line 2: unknown setting `pallete`");
}

#[test]
fn without_a_terminal_it_says_so() {
    let sandbox = Sandbox::new();
    sandbox.refuses("--seed 1", 1, "needs a terminal");
    assert!(!sandbox.data_dir().exists());
}

#[test]
fn several_floors_in_plain_text_with_no_control_codes() {
    let sandbox = hardy();
    let mut terminal = TestTerminal::new(&sandbox, "--plain --seed 7 --pack hardy");
    terminal.sees("at depth 1").plays_until("o\t\t>.]", "depth 3").plays_until("[", "Open: ");
    assert_eq!(terminal.plays_until("S", "Saved.").leaves(), 0);
    let said = String::from_utf8(terminal.transcript.clone()).unwrap();
    assert!(said.contains("You kill the") && said.contains(", hunting, health"));
    // Asking the terminal to mark pastes, and to stop, shows nothing and moves nothing.
    let said = said.replacen("\x1b[?2004h", "", 1).replacen("\x1b[?2004l", "", 1);
    assert!(said.chars().all(|letter| !letter.is_control() || "\r\n".contains(letter)));
}

#[test]
fn several_floors_by_the_arrow_keys_with_no_colour() {
    let sandbox = hardy();
    let mut bare = command(&sandbox, "--seed 7 --pack hardy");
    bare.env("NO_COLOR", "1");
    let mut terminal = TestTerminal::with(bare, (80, 24));
    terminal.sees("Actions 0 ");
    for (arrow, count) in ["\x1b[A", "\x1b[B", "\x1b[D", "\x1b[C"].into_iter().zip(1..) {
        terminal.press(arrow).sees(&format!("Actions {count} "));
    }
    terminal.press("i\x1b[B\x1b[A\r").sees("A falchion").press("\x1b").sees("Pack").press("\x1b");
    terminal.plays_until("o\t\t>.", "Depth 3").plays_until("S", "Saved.").leaves();
    let sent = String::from_utf8_lossy(&terminal.transcript);
    assert!(![";38;", ";48;", "[38;", "[48;"].iter().any(|colour| sent.contains(colour)));
}

#[test]
fn a_death_is_reviewed_and_its_fight_practised_without_a_second_score() {
    let sandbox = hardy();
    let mut terminal = TestTerminal::new(&sandbox, "--seed 7 --pack hardy");
    terminal.sees("Depth 1").plays_until(".aaY", "You have died").sees("potion of healing");
    terminal.press("r").sees("The last ").sees("DEATH").press("p").sees("Practice: the fight");
    terminal.plays_until(".aaY", "That went no better").press("\x03").leaves();
    assert_eq!(fs::read_dir(sandbox.data_dir().join("morgue")).unwrap().count(), 1);
    assert!(DataDir::at(&sandbox.data_dir()).unfinished().unwrap().is_none());
}
