use futures_util::SinkExt;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Color;
use serde_json::json;
use tickdelve_server::link::{Kind, LARGEST_SCREEN, Message};
use tickdelve_ui::Key;
use tickdelve_ui_term::TerminalInput;
use tickdelve_worldgen::Dir;
use tokio_tungstenite::tungstenite;

use super::harness::{TestNetwork, soon};

/// A screen in which every cell has a colour of its own, and none that the last one had.
pub(super) fn noise(number: u32) -> Buffer {
    let mut buffer = Buffer::empty(Rect::new(0, 0, 100, 50));
    for (cell, index) in buffer.content.iter_mut().zip(0u16..) {
        cell.set_char('#').set_fg(Color::Rgb(number as u8, index as u8, (index >> 8) as u8));
    }
    buffer
}

#[tokio::test]
async fn a_browser_sends_keys_clicks_and_sizes() {
    let mut server = TestNetwork::new();
    let (mut socket, screen) = server.browser("Ada").await;
    assert_eq!(screen.size, Size::new(100, 30));
    let cases = [
        (json!({"key": "é"}), TerminalInput::Key(Key::Char('é'))),
        (json!({"key": " "}), TerminalInput::Key(Key::Char(' '))),
        (json!({"key": "Ctrl-f"}), TerminalInput::Key(Key::Ctrl('f'))),
        (json!({"key": "Shift-PgUp"}), TerminalInput::Key(Key::ShiftPad(Dir::NE))),
        (json!({"paste": "Tab"}), TerminalInput::Paste("Tab".into())),
        (json!({"click": [3, 4]}), TerminalInput::Click(Position::new(3, 4))),
        (json!({"right_click": [5, 6]}), TerminalInput::RightClick(Position::new(5, 6))),
        (json!({"wheel": -2}), TerminalInput::Wheel(-2)),
    ];
    for (sent, input) in cases {
        socket.send(sent).await;
        assert_eq!(server.input().await, input);
    }
    for (sent, size) in [([0, 0], Size::new(1, 1)), ([u32::MAX, 70_000], LARGEST_SCREEN)] {
        socket.send(json!({ "size": sent })).await;
        assert!(matches!(server.heard().await, Message::Resized(_, heard) if heard == size));
    }
    drop(socket);
    assert_eq!(server.gone(screen.link).await, 0);
}

#[tokio::test]
async fn a_browser_is_sent_only_what_has_changed() {
    let mut server = TestNetwork::new();
    let (mut socket, screen) = server.browser("Ada").await;
    let define = |symbol| [3, 206, 202, 194, 11, 11, 15, 0, 1, symbol];
    screen.show("@....");
    assert_eq!(
        socket.cells().await,
        [&[0, 0, 5, 1][..], &define(b'@'), &define(b'.'), &[2, 3]].concat()
    );
    screen.outbox.show(Buffer::with_lines(["..@.."]), ["<b>Bo</b>: \x1b[2J".to_owned()], 300);
    assert_eq!(socket.cells().await, [172, 2, 5, 1, 1, 4]);
    assert_eq!(socket.told("log").await, json!(["<b>Bo</b>: \x1b[2J"]));
    screen.outbox.close("You have logged in elsewhere.");
    assert_eq!(socket.told("message").await, "You have logged in elsewhere.");
    server.gone(screen.link).await;
}

#[tokio::test]
async fn a_stalled_browser_delays_nobody_and_skips_to_the_latest_screen() {
    const FRAMES: u32 = 60;
    let mut server = TestNetwork::new();
    let (mut stalled, stalled_screen) = server.browser("Ada").await;
    let (mut lively, lively_screen) = server.browser("Bo").await;
    for number in 1..=FRAMES {
        stalled_screen.outbox.show(noise(number), [], number);
        lively_screen.outbox.show(noise(number), [], number);
        assert_eq!(u32::from(lively.cells().await[0]), number);
        lively.send(json!({"key": "h"})).await;
        assert_eq!(server.input().await, TerminalInput::Key(Key::Char('h')));
    }
    assert!(!stalled_screen.outbox.is_ready(), "its connection should be full by now");
    let mut seen = 1;
    while u32::from(stalled.cells().await[0]) != FRAMES {
        seen += 1;
    }
    assert!(seen < FRAMES / 2, "{seen} screens were kept for it");
}

#[tokio::test]
async fn a_malformed_or_oversized_message_drops_only_its_sender() {
    let mut server = TestNetwork::new();
    let (mut other, _screen) = server.browser("Bo").await;
    let token = server.sign_up("Ada").await;
    let padded = format!("{}{}", json!({"key": "h"}), " ".repeat(2000));
    let texts = [
        "{",
        r#"{"key": "\u001b"}"#,
        r#"{"key": "Hyper"}"#,
        r#"{"click": [-1, 0]}"#,
        r#"{"beat": 18446744073709551615}"#,
        &padded,
    ];
    let messages = texts.map(tungstenite::Message::text);
    for message in messages.into_iter().chain([tungstenite::Message::binary(vec![1])]) {
        let mut socket = server.greet("/ws/screen", &token).await;
        let screen = server.screen().await;
        socket.0.send(message).await.unwrap();
        assert_eq!(socket.told("closed").await, "malformed");
        assert_eq!(server.gone(screen.link).await, 0);
    }
    other.send(json!({"key": "Tab"})).await;
    assert_eq!(server.input().await, TerminalInput::Key(Key::Tab));
}

#[tokio::test]
async fn a_flood_of_keys_is_cut_off() {
    let mut server =
        TestNetwork::with(|settings| settings.limits.inputs_per_second = 1.try_into().unwrap());
    let (mut socket, screen) = server.browser("Ada").await;
    for _ in 0..5000 {
        let _ = socket.0.feed(tungstenite::Message::text(r#"{"key": "h"}"#)).await;
    }
    let _ = socket.0.flush().await;
    assert!(server.gone(screen.link).await < 200);
    let metrics = server.request("GET /metrics", &[], "").await.body;
    assert!(metrics.contains("tickdelve_refusals_total{reason=\"flooded\"} 1"), "{metrics}");
}

#[tokio::test]
async fn a_hasty_bot_loses_no_line_and_a_wordy_one_is_dropped() {
    let mut server = TestNetwork::new();
    let mut socket = server.greet("/ws/bot", &server.sign_up("Robo").await).await;
    let Message::Connected { link, kind: Kind::Bot { outbox }, .. } = server.heard().await else {
        panic!("no bot connected");
    };
    for number in 0..20 {
        socket.send(json!({ "number": number })).await;
    }
    for number in 0..20 {
        let Message::Line(_, line) = server.heard().await else { panic!("that was no line") };
        assert!(outbox.send(line));
        assert_eq!(socket.told("number").await, number);
    }
    let _ = socket.0.send(tungstenite::Message::text("x".repeat(70_000))).await;
    assert_eq!(server.gone(link).await, 0);
}

#[tokio::test]
async fn a_stopping_server_says_so_and_tells_the_game_loop_who_has_gone() {
    let mut server = TestNetwork::new();
    let (mut socket, screen) = server.browser("Ada").await;
    server.close();
    assert_eq!(socket.told("closed").await, "stopping");
    server.gone(screen.link).await;
}

#[tokio::test]
async fn a_save_passes_between_its_owner_and_the_game_loop() {
    let mut server = TestNetwork::new();
    let bearer = format!("Authorization: Bearer {}", server.sign_up("Ada").await);
    let mut inbox = std::mem::replace(&mut server.inbox, tickdelve_server::link::channel().1);
    let game_loop = tokio::spawn(async move {
        let Some(Message::ImportSave { account, save, reply }) = inbox.recv().await else {
            panic!()
        };
        reply.send(Ok(())).unwrap();
        for answer in [Ok(save), Err("You have no run.".to_owned())] {
            let Some(Message::ExportSave { reply, .. }) = inbox.recv().await else { panic!() };
            reply.send(answer).unwrap();
        }
        account.name
    });
    let save = "s".repeat(100_000);
    assert_eq!(server.request("GET /api/save", &[], "").await.status, 401);
    assert_eq!(server.request("PUT /api/save", &[&bearer], &save).await.status, 200);
    assert!(server.request("GET /api/save", &[&bearer], "").await.body == save);
    assert_eq!(
        server.request("GET /api/save", &[&bearer], "").await.text("error"),
        "You have no run."
    );
    assert_eq!(soon(game_loop).await.unwrap(), "Ada");
}

#[tokio::test]
async fn keys_that_a_stall_has_held_up_are_dropped_with_one_notice() {
    let mut server = TestNetwork::new();
    let (mut socket, _screen) = server.browser("Ada").await;
    let beat = socket.told("beat").await;
    socket.send(json!({ "beat": beat })).await;
    while socket.told("late").await == false {}
    for input in [json!({"key": "q"}), json!({"click": [1, 1]}), json!({"paste": "a"})] {
        socket.send(input).await;
    }
    // An answer that was held up too does not make the keys behind it fresh.
    socket.send(json!({ "beat": beat.as_u64().unwrap() + 1 })).await;
    socket.send(json!({"key": "a"})).await;
    let beat = socket.told("beat").await;
    socket.send(json!({ "beat": beat })).await;
    socket.send(json!({"key": "Tab"})).await;
    assert_eq!(
        [server.input().await, server.input().await],
        [TerminalInput::Late, TerminalInput::Key(Key::Tab)]
    );
}

#[tokio::test]
async fn a_reconnection_that_the_page_has_given_up_takes_nothing_over() {
    let mut server = TestNetwork::new();
    let greeting = json!({ "token": server.sign_up("Ada").await, "reconnecting": true });
    let mut abandoned = server.socket("/ws/screen", &[]).await.unwrap();
    abandoned.send(&greeting).await;
    assert_eq!(abandoned.told("closed").await, "stalled");
    assert!(server.inbox.is_empty());

    let mut socket = server.socket("/ws/screen", &[]).await.unwrap();
    socket.send(&greeting).await;
    let beat = socket.told("beat").await;
    socket.send(json!({ "beat": beat })).await;
    assert_eq!(server.screen().await.name, "Ada");
}
