//! Pastes and unfinished keys, in a pseudo-terminal.

use tickdelve_store::DataDir;

use crate::sandbox::Sandbox;
use crate::terminal_harness::{TestTerminal, command};

#[test]
fn a_paste_makes_no_move_on_a_screen_or_in_plain_text() {
    for (flags, ready) in [("", "Actions 0"), ("--plain", "at depth 1")] {
        let sandbox = Sandbox::new();
        let mut terminal = TestTerminal::new(&sandbox, &format!("--seed 1 {flags}"));
        terminal.sees(ready).paste(&"hjkl..qa\r".repeat(5000)).sees("The paste was ignored");
        assert_eq!(terminal.press(".S").sees("Saved.").leaves(), 0);
        assert_eq!(DataDir::at(&sandbox.data_dir()).unfinished().unwrap().unwrap().actions, 1);
    }
}

#[test]
fn a_seed_can_be_pasted() {
    let sandbox = Sandbox::new();
    let mut terminal = TestTerminal::new(&sandbox, "");
    terminal.sees("Play now").press("s").paste("old clock\r").sees("Seed: old clock_");
}

#[test]
fn escape_and_a_letter_are_two_keys_when_nothing_follows() {
    let sandbox = Sandbox::new();
    TestTerminal::new(&sandbox, "--seed 1").sees("Actions 0").press("\x1bO").sees("Options");
}

#[test]
fn a_dumb_terminal_is_sent_no_control_code_and_its_paste_is_known_by_its_length() {
    let sandbox = Sandbox::new();
    let mut dumb = command(&sandbox, "--plain --seed 1");
    dumb.env("TERM", "dumb");
    let mut terminal = TestTerminal::with(dumb, (80, 24));
    terminal
        .sees("at depth 1")
        .paste("... hjkl, and then some more\r")
        .sees("The paste was ignored");
    assert_eq!(terminal.press(".S").sees("Saved.").leaves(), 0);
    assert_eq!(DataDir::at(&sandbox.data_dir()).unfinished().unwrap().unwrap().actions, 1);
    assert!(!terminal.transcript.contains(&0x1b));
}
