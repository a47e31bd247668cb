use futures_util::SinkExt;
use serde_json::json;
use tickdelve_server::link::{Kind, Message};
use tickdelve_ui::{Action, Input, Key};
use tickdelve_worldgen::{Dir, Pos};
use tokio_tungstenite::tungstenite;

use super::harness::{TestNetwork, soon, update};

#[tokio::test]
async fn a_browser_sends_keys_cells_and_actions() {
    let mut server = TestNetwork::new();
    let (mut socket, page) = server.browser("Ada").await;
    let cases = [
        (json!({"key": "é"}), Input::Key(Key::Char('é'))),
        (json!({"key": " "}), Input::Key(Key::Char(' '))),
        (json!({"key": "Ctrl-f"}), Input::Key(Key::Ctrl('f'))),
        (json!({"key": "Shift-PgUp"}), Input::Key(Key::ShiftPad(Dir::NE))),
        (json!({"paste": "Tab"}), Input::Paste("Tab".into())),
        (json!({"cell": [3, 4]}), Input::Cell(Pos::new(3, 4))),
        (json!({"action": "rest"}), Input::Action(Action::Rest)),
        (json!({"choose": 2, "dialog": 7}), Input::Choose(2)),
        (json!({"point": null}), Input::Point(None)),
    ];
    for (sent, input) in cases {
        socket.send(sent).await;
        assert_eq!(server.page_input().await, input);
    }
    drop(socket);
    assert_eq!(server.gone(page.link).await, 0);
}

#[tokio::test]
async fn a_reloaded_page_takes_over_the_link_of_the_old_one() {
    let mut server = TestNetwork::new();
    let token = server.sign_up("Ada").await;
    let mut old = server.greet("/ws/screen", &token).await;
    let page = server.page().await;
    let mut new = server.socket("/ws/screen", &[]).await.unwrap();
    new.send(json!({ "token": token, "reloaded": true })).await;
    assert!(matches!(server.heard().await, Message::Reloaded(link) if link == page.link));
    assert_eq!(old.told("closed").await, "dismissed");
    assert!(page.outbox.send(update(3, "")));
    assert_eq!(new.told("answered").await, 3);
    page.outbox.close("You have logged in elsewhere.");
    assert_eq!(new.told("message").await, "You have logged in elsewhere.");
    server.gone(page.link).await;
}

#[tokio::test]
async fn a_stalled_browser_delays_nobody() {
    let mut server = TestNetwork::new();
    let (_stalled, stalled_page) = server.browser("Ada").await;
    let (mut lively, lively_page) = server.browser("Bo").await;
    for number in 1..=60 {
        stalled_page.outbox.send(update(number, &"x".repeat(300_000)));
        lively_page.outbox.send(update(number, ""));
        assert_eq!(lively.told("answered").await, number);
        lively.send(json!({"key": "h"})).await;
        assert_eq!(server.page_input().await, Input::Key(Key::Char('h')));
    }
    assert!(!stalled_page.outbox.is_ready(), "its connection should be full by now");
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
        r#"{"cell": [-1, 0]}"#,
        r#"{"beat": 18446744073709551615}"#,
        &padded,
    ];
    let messages = texts.map(tungstenite::Message::text);
    for message in messages.into_iter().chain([tungstenite::Message::binary(vec![1])]) {
        let mut socket = server.greet("/ws/screen", &token).await;
        let screen = server.page().await;
        socket.0.send(message).await.unwrap();
        assert_eq!(socket.told("closed").await, "malformed");
        assert_eq!(server.gone(screen.link).await, 0);
    }
    other.send(json!({"key": "Tab"})).await;
    assert_eq!(server.page_input().await, Input::Key(Key::Tab));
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
    for input in [json!({"key": "q"}), json!({"action": "rest"}), json!({"paste": "a"})] {
        socket.send(input).await;
    }
    // An answer that was held up too does not make the keys behind it fresh.
    socket.send(json!({ "beat": beat.as_u64().unwrap() + 1 })).await;
    socket.send(json!({"key": "a"})).await;
    let beat = socket.told("beat").await;
    socket.send(json!({ "beat": beat })).await;
    socket.send(json!({"key": "Tab"})).await;
    assert_eq!(
        [server.page_input().await, server.page_input().await],
        [Input::Late, Input::Key(Key::Tab)]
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
    assert_eq!(server.page().await.name, "Ada");
}
