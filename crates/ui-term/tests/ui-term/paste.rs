//! Pasted text goes into a field, and is never taken as keys.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use tickdelve_sim::RecordedFrame;
use tickdelve_ui::{Request, ServerRequest, Settings};
use tickdelve_ui_term::{Capabilities, ReplayViewer, Terminal, TerminalInput};
use tickdelve_worldgen::Seed;

use crate::harness::{RICH, ROOM, TestClient, every_screen, text};

fn marked(text: &str) -> String {
    format!("\x1b[200~{text}\x1b[201~")
}

fn above_last_row(screen: &str) -> Vec<&str> {
    screen.lines().take(23).collect()
}

#[test]
fn no_screen_takes_a_paste_as_keys() {
    let every_key: String = (' '..='~').chain("\r\t\x03\x1b[A".chars()).collect();
    for mut client in every_screen(RICH) {
        let (before, actions, requests) =
            (client.screen(), client.actions(), client.requests.len());
        let after = client.press(&marked(&every_key)).shows("The paste was ignored").screen();
        assert_eq!(above_last_row(&after), above_last_row(&before));
        assert_eq!((client.actions(), client.requests.len()), (actions, requests));
    }
}

#[test]
fn the_notice_goes_with_the_next_key() {
    let mut client = TestClient::new(ROOM);
    client.press(&marked("...")).shows("no text field is open").press(".").lacks("paste");
    assert_eq!(client.actions(), 1);
}

#[test]
fn a_field_takes_a_paste_as_one_line_and_waits_for_enter() {
    let mut client = TestClient::new(ROOM).at_menu(None);
    client.press("so").press(&marked("ld\r\nclock\té\n")).shows("Seed: old clock é_");
    let [Request::Start(game)] = &client.press("\raa").requests[..] else { panic!() };
    assert_eq!(game.seed, Some(Seed::new("old clock é")));
}

#[test]
fn a_paste_that_does_not_fit_is_refused_whole() {
    let mut client = TestClient::new(ROOM).at_menu(None);
    for length in [60, 100_000] {
        client.press("sx").press(&marked(&"é".repeat(length)));
        client.shows("holds 60 characters").shows("Seed: x_").press("\x1b");
    }
    client.press("sx").press(&marked(&"é".repeat(59))).lacks("paste").shows("é_");
}

#[test]
fn chat_takes_a_paste_and_sends_it_only_on_enter() {
    let mut client = TestClient::new(ROOM);
    client.client = Terminal::served(Settings::default(), RICH, false);
    client.press("t").press(&marked(&"x".repeat(201))).shows("holds 200").shows("Say: _");
    assert!(client.press(&marked("one\rtwo\x1b[2J")).requests.is_empty());
    let [Request::Online(ServerRequest::Say(_, line))] = &client.press("\r").requests[..] else {
        panic!()
    };
    assert_eq!(line, "one two [2J");
}

#[test]
fn a_dropped_input_is_read_out_once() {
    let mut client = TestClient::with(ROOM, "human", "", Capabilities { plain: true, ..RICH });
    for (input, words) in
        [(TerminalInput::Paste("hjkl".into()), "paste"), (TerminalInput::Late, "stalled")]
    {
        client.input(input);
        for count in [1, 0] {
            let chat_message = client.take_speech();
            assert_eq!(chat_message.iter().filter(|line| line.contains(words)).count(), count);
        }
    }
}

#[test]
fn a_replay_ignores_a_paste_and_says_so() {
    let mut replay = ReplayViewer::new("A game".to_owned(), 101, &Settings::default(), RICH);
    assert!(replay.handle(TerminalInput::Paste("5q".into())).is_continue());
    let mut buffer = Buffer::empty(Rect::new(0, 0, 80, 24));
    replay.draw(&RecordedFrame::default(), &mut buffer);
    assert!(replay.position() == 0 && text(&buffer).contains("The paste was ignored"));
}

#[test]
fn a_name_to_mute_can_be_typed_or_pasted() {
    for name in ["Bob".to_owned(), marked("Bob")] {
        let mut client = TestClient::new(ROOM);
        client.client = Terminal::served(Settings::default(), RICH, false);
        client.press("#M").press(&name).press("\r");
        let [Request::Online(ServerRequest::Mute(muted, true))] = &client.requests[..] else {
            panic!()
        };
        assert_eq!(muted, "Bob");
    }
}
