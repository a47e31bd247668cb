use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Color;
use russh::client::{self, Handle, KeyboardInteractiveAuthResponse as Turn, Msg};
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg};
use serde_json::json;
use tickdelve_server::SignUp;
use tickdelve_server::link::{Kind, Message};
use tickdelve_ui::Key;
use tickdelve_ui_term::{Capabilities, Colours, TerminalInput};
use tickdelve_worldgen::Dir;

use super::harness::{PASSWORD, Screen, TestNetwork, soon, update};

struct TrustingClient;

impl client::Handler for TrustingClient {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, russh::Error> {
        Ok(true)
    }
}

type Ssh = Handle<TrustingClient>;

async fn connect(server: &TestNetwork) -> Ssh {
    let config = client::Config { window_size: 32 << 10, channel_buffer_size: 8, ..<_>::default() };
    client::connect(Arc::new(config), server.network().ssh(), TrustingClient).await.unwrap()
}

/// Returns whether the `answers` got in, and all that the server said.
async fn converse(ssh: &mut Ssh, name: &str, answers: &[&str]) -> (bool, String) {
    let (mut answers, mut chat_message) =
        (answers.iter().map(|answer| answer.to_string()), String::new());
    let mut turn = ssh.authenticate_keyboard_interactive_start(name, None).await.unwrap();
    while let Turn::InfoRequest { prompts, .. } = &turn {
        // A client may hide everything but the prompts.
        chat_message.extend(prompts.iter().map(|prompt| prompt.prompt.as_str()));
        let given: Vec<_> = answers.by_ref().take(prompts.len()).collect();
        if given.len() < prompts.len() {
            break;
        }
        turn = ssh.authenticate_keyboard_interactive_respond(given).await.unwrap();
    }
    (matches!(turn, Turn::Success), chat_message)
}

async fn log_in(server: &TestNetwork, name: &str) -> Ssh {
    let mut ssh = connect(server).await;
    assert!(ssh.authenticate_password(name, PASSWORD).await.unwrap().success());
    ssh
}

async fn terminal(ssh: &Ssh) -> Channel<Msg> {
    let channel = ssh.channel_open_session().await.unwrap();
    channel.request_pty(false, "xterm-256color", 90, 30, 0, 0, &[]).await.unwrap();
    channel.request_shell(false).await.unwrap();
    channel
}

async fn play(server: &mut TestNetwork, name: &str) -> (Ssh, Channel<Msg>, Screen) {
    server.sign_up(name).await;
    let ssh = log_in(server, name).await;
    let channel = terminal(&ssh).await;
    (ssh, channel, server.screen().await)
}

/// All that is written until the channel closes, and the exit status.
async fn rest(channel: &mut Channel<Msg>) -> (String, Option<u32>) {
    let (mut bytes, mut status) = (Vec::new(), None);
    while let Some(message) = soon(channel.wait()).await {
        match message {
            ChannelMsg::Data { data } => bytes.extend(data),
            ChannelMsg::ExitStatus { exit_status } => status = Some(exit_status),
            _ => {}
        }
    }
    (String::from_utf8(bytes).unwrap(), status)
}

fn key(seed: u8) -> PrivateKey {
    Ed25519Keypair::from_seed(&[seed; 32]).into()
}

async fn tries_key(ssh: &mut Ssh, name: &str, seed: u8) -> bool {
    let key = PrivateKeyWithHashAlg::new(Arc::new(key(seed)), None);
    ssh.authenticate_publickey(name, key).await.unwrap().success()
}

#[tokio::test]
async fn a_free_name_signs_up_and_the_account_works_in_a_browser() {
    let mut server = TestNetwork::new();
    let mut ssh = connect(&server).await;
    let answers = [PASSWORD, "a slip", "short", "short", PASSWORD, PASSWORD];
    let (is_in, chat_message) = converse(&mut ssh, "Ada", &answers).await;
    assert!(
        is_in && chat_message.contains("differ") && chat_message.contains("8 to 128"),
        "{chat_message}"
    );
    let _channel = terminal(&ssh).await;
    let screen = server.screen().await;
    assert_eq!((screen.name.as_str(), screen.size), ("Ada", Size::new(90, 30)));
    assert_eq!(server.log_in("Ada", PASSWORD).await.status, 200);
}

#[tokio::test]
async fn a_wrong_password_is_refused_either_way_it_is_asked() {
    let server = TestNetwork::new();
    server.sign_up("Ada").await;
    let mut ssh = connect(&server).await;
    assert!(!ssh.authenticate_none("Ada").await.unwrap().success());
    assert!(!ssh.authenticate_password("Ada", "a guess").await.unwrap().success());
    assert!(!ssh.authenticate_password("Nobody", PASSWORD).await.unwrap().success());
    let (is_in, chat_message) = converse(&mut ssh, "Ada", &["a guess", ""]).await;
    assert!(!is_in && chat_message.contains("wrong"), "{chat_message}");
    assert!(converse(&mut connect(&server).await, "ada", &["a guess", PASSWORD]).await.0);
}

#[tokio::test]
async fn sign_up_follows_the_policy_and_repeats_no_bad_name() {
    let closed = TestNetwork::with(|settings| settings.sign_up = SignUp::Closed);
    let (is_in, chat_message) = converse(&mut connect(&closed).await, "Ada", &[PASSWORD; 2]).await;
    assert!(!is_in && chat_message.contains("no new players"), "{chat_message}");

    let server = TestNetwork::with(|settings| settings.sign_up = SignUp::Invitation);
    let code = server.accounts().invite(1).unwrap();
    let (is_in, chat_message) =
        converse(&mut connect(&server).await, "\x1b[2J", &[PASSWORD, PASSWORD, &code]).await;
    assert!(!is_in && !chat_message.contains('\x1b'), "{chat_message}");
    assert!(!converse(&mut connect(&server).await, "Ada", &[PASSWORD, PASSWORD, "guess"]).await.0);
    assert!(converse(&mut connect(&server).await, "Ada", &[PASSWORD, PASSWORD, &code]).await.0);
}

#[tokio::test]
async fn an_offered_key_is_kept_if_the_player_agrees() {
    let server = TestNetwork::new();
    server.sign_up("Ada").await;
    server.sign_up("Bo").await;
    for answer in ["", "y"] {
        let mut ssh = connect(&server).await;
        assert!(!tries_key(&mut ssh, "Ada", 1).await);
        assert!(converse(&mut ssh, "Ada", &[PASSWORD, answer]).await.0);
    }
    let mut ssh = connect(&server).await;
    assert!(!tries_key(&mut ssh, "Bo", 1).await && !tries_key(&mut ssh, "Ada", 2).await);
    assert!(tries_key(&mut ssh, "Ada", 1).await);
    server.accounts().set_banned("Ada", true).unwrap();
    assert!(!tries_key(&mut connect(&server).await, "Ada", 1).await);
}

#[tokio::test]
async fn keys_are_added_and_removed_in_the_browser_and_go_with_a_reset() {
    let server = TestNetwork::new();
    let token = server.sign_up("Ada").await;
    let add = |key: String| server.call("POST /api/keys", &token, json!({ "key": key }));
    assert_eq!(add("ssh-ed25519 nonsense".into()).await.status, 400);
    add(key(1).public_key().to_openssh().unwrap() + " ada@home\n").await;
    let keys = add(key(2).public_key().to_openssh().unwrap()).await.json();
    server.call("DELETE /api/keys", &token, json!({ "fingerprint": keys["keys"][0] })).await;
    let mut ssh = connect(&server).await;
    assert!(!tries_key(&mut ssh, "Ada", 1).await && tries_key(&mut ssh, "Ada", 2).await);

    let password = server.accounts().reset_password("Ada").unwrap();
    assert!(!tries_key(&mut connect(&server).await, "Ada", 2).await);
    assert_eq!(server.call("GET /api/keys", &token, json!({})).await.status, 401);
    assert_eq!(server.log_in("Ada", &password).await.status, 200);
}

#[tokio::test]
async fn whatever_ends_every_login_removes_the_keys() {
    let server = TestNetwork::new();
    for name in ["password", "everywhere", "operator"] {
        let token = server.sign_up(name).await;
        let line = key(1).public_key().to_openssh().unwrap();
        server.call("POST /api/keys", &token, json!({ "key": line })).await;
        assert!(tries_key(&mut connect(&server).await, name, 1).await);
        let passwords = json!({ "old": PASSWORD, "new": "a new horse" });
        match name {
            "password" => drop(server.call("POST /api/password", &token, passwords).await),
            "everywhere" => {
                drop(server.call("POST /api/logout", &token, json!({ "everywhere": true })).await)
            }
            _ => server.accounts().log_out_everywhere(name).unwrap(),
        }
        assert!(!tries_key(&mut connect(&server).await, name, 1).await, "{name}");
    }
}

#[tokio::test]
async fn removing_a_key_ends_the_game_that_logged_in_with_it() {
    let mut server = TestNetwork::new();
    let (token, line) = (server.sign_up("Ada").await, key(1).public_key().to_openssh().unwrap());
    let keys = server.call("POST /api/keys", &token, json!({ "key": line })).await.json();
    let mut ssh = connect(&server).await;
    assert!(tries_key(&mut ssh, "Ada", 1).await);
    let mut channel = terminal(&ssh).await;
    let _screen = server.screen().await;
    server.call("DELETE /api/keys", &token, json!({ "fingerprint": keys["keys"][0] })).await;
    assert!(rest(&mut channel).await.0.contains("Your login has ended"));
}

#[tokio::test]
async fn a_key_that_there_is_no_room_for_does_not_keep_the_player_out() {
    let server = TestNetwork::new();
    let token = server.sign_up("Ada").await;
    for seed in 1..=16 {
        let line = key(seed).public_key().to_openssh().unwrap();
        server.call("POST /api/keys", &token, json!({ "key": line })).await;
    }
    let mut ssh = connect(&server).await;
    assert!(!tries_key(&mut ssh, "Ada", 17).await);
    let (is_in, chat_message) = converse(&mut ssh, "Ada", &[PASSWORD, "y", ""]).await;
    assert!(is_in && chat_message.contains("at most 16 keys"), "{chat_message}");
}

#[tokio::test]
async fn a_paste_is_text_at_the_prompt_and_in_the_game_however_long() {
    let mut server = TestNetwork::new();
    let (mut ssh, pasted) = (connect(&server).await, format!("\x1b[200~{PASSWORD}\x1b[201~"));
    assert!(converse(&mut ssh, "Ada", &[&pasted, PASSWORD]).await.0);
    let channel = terminal(&ssh).await;
    let _screen = server.screen().await;
    let long = format!("\x1b[200~{}\x1b[201~", "q".repeat(200_000));
    channel.data(long.as_bytes()).await.unwrap();
    assert_eq!(server.input().await, TerminalInput::Paste("q".repeat(4096)));
    channel.data(&b"\x1b["[..]).await.unwrap();
    assert_eq!(
        [server.input().await, server.input().await],
        [Key::Esc, Key::Char('[')].map(TerminalInput::Key)
    );
}

#[tokio::test]
async fn exec_sftp_and_forwarding_are_refused() {
    let server = TestNetwork::new();
    server.sign_up("Ada").await;
    for request in ["exec", "sftp", "x11", "agent"] {
        let ssh = log_in(&server, "Ada").await;
        let mut channel = ssh.channel_open_session().await.unwrap();
        let asked = match request {
            "exec" => channel.exec(true, "true").await,
            "sftp" => channel.request_subsystem(true, "sftp").await,
            "x11" => channel.request_x11(true, true, "MIT-MAGIC-COOKIE-1", "00", 0).await,
            _ => channel.agent_forward(true).await,
        };
        asked.unwrap();
        assert!(matches!(soon(channel.wait()).await, Some(ChannelMsg::Failure)), "{request}");
    }
    let (ssh, own) = (log_in(&server, "Ada").await, server.network().http());
    let local = ssh.channel_open_direct_tcpip("127.0.0.1", own.port().into(), "127.0.0.1", 0).await;
    assert!(matches!(local, Err(russh::Error::ChannelOpenFailure(_))));
    assert!(matches!(ssh.tcpip_forward("127.0.0.1", 0).await, Err(russh::Error::RequestDenied)));
    let _first = ssh.channel_open_session().await.unwrap();
    assert!(ssh.channel_open_session().await.is_err(), "one game to a connection");
    assert!(server.inbox.is_empty());
}

#[tokio::test]
async fn without_a_terminal_it_says_what_is_missing() {
    let server = TestNetwork::new();
    server.sign_up("Ada").await;
    let ssh = log_in(&server, "Ada").await;
    let mut channel = ssh.channel_open_session().await.unwrap();
    channel.request_shell(false).await.unwrap();
    let (text, status) = rest(&mut channel).await;
    assert!(text.contains("ssh -t") && status == Some(1), "{text}");
}

#[tokio::test]
async fn the_terminal_is_taken_at_its_word() {
    let mut server = TestNetwork::new();
    server.sign_up("Ada").await;
    let ssh = log_in(&server, "Ada").await;
    let channel = ssh.channel_open_session().await.unwrap();
    channel.request_pty(false, "xterm", 0, 0, 0, 0, &[]).await.unwrap();
    channel.set_env(false, "LANG", "C").await.unwrap();
    channel.request_shell(false).await.unwrap();
    let Message::Connected {
        link,
        kind: Kind::Screen { size, capabilities, outbox: _outbox, .. },
        ..
    } = server.heard().await
    else {
        panic!("no screen connected");
    };
    assert_eq!(size, Size::new(80, 24));
    assert_eq!(
        capabilities,
        Capabilities { colours: Colours::Sixteen, unicode: false, plain: false }
    );
    channel.data(&b"\x1b[A"[..]).await.unwrap();
    assert_eq!(server.input().await, TerminalInput::Key(Key::Pad(Dir::N)));
    channel.window_change(120, 40, 0, 0).await.unwrap();
    assert!(matches!(server.heard().await, Message::Resized(_, Size { width: 120, height: 40 })));
    drop((channel, ssh));
    server.gone(link).await;
}

#[tokio::test]
async fn escape_codes_stay_text_and_the_terminal_is_given_back() {
    let mut server = TestNetwork::new();
    let (_ssh, mut channel, screen) = play(&mut server, "Ada").await;
    let mut buffer = Buffer::with_lines(["Bo: ..]0;x"]);
    buffer[(4, 0)].set_char('\u{9b}');
    buffer[(5, 0)].set_char('\x1b');
    screen.outbox.show(buffer, [], 0);
    screen.outbox.close("Taken over by \x1b[2J.");
    let (text, status) = rest(&mut channel).await;
    let (during, mut terminal) =
        (text.split("\x1b[?2004l").next().unwrap(), vt100::Parser::default());
    terminal.process(during.as_bytes());
    assert_eq!(terminal.screen().contents(), "Bo: ??]0;x");
    assert!(terminal.screen().bracketed_paste());
    terminal.process(&text.as_bytes()[during.len()..]);
    assert_eq!(terminal.screen().contents().trim(), r"Taken over by \u{1b}[2J.");
    assert!(!terminal.screen().alternate_screen() && !terminal.screen().hide_cursor());
    assert!(!terminal.screen().bracketed_paste());
    assert_eq!(status, Some(0));
}

#[tokio::test]
async fn a_stalled_terminal_delays_nobody() {
    let mut server = TestNetwork::new();
    let (_ssh, _unread, stalled) = play(&mut server, "Ada").await;
    let (mut lively, lively_screen) = server.browser("Bo").await;
    for number in 1..=60 {
        stalled.outbox.show(noise(number), [], 0);
        lively_screen.outbox.send(update(number, ""));
        assert_eq!(lively.told("answered").await, number);
    }
    assert!(!stalled.outbox.is_ready(), "its connection should be full by now");
}

#[tokio::test]
async fn a_flooding_terminal_is_cut_off() {
    let mut server =
        TestNetwork::with(|settings| settings.limits.inputs_per_second = 1.try_into().unwrap());
    let (_ssh, mut channel, screen) = play(&mut server, "Ada").await;
    channel.data(&[b'h'; 5000][..]).await.unwrap();
    assert!(server.gone(screen.link).await < 200);
    assert!(rest(&mut channel).await.0.contains("too much input"));
}

#[tokio::test]
async fn a_paste_in_a_dumb_terminal_is_known_by_its_length() {
    let mut server = TestNetwork::new();
    server.sign_up("Ada").await;
    let ssh = log_in(&server, "Ada").await;
    let channel = ssh.channel_open_session().await.unwrap();
    channel.request_pty(false, "dumb", 80, 24, 0, 0, &[]).await.unwrap();
    channel.request_shell(false).await.unwrap();
    let _screen = server.screen().await;
    channel.data(&b"a sentence of some length"[..]).await.unwrap();
    assert_eq!(server.input().await, TerminalInput::Paste("a sentence of some length".into()));
}

/// A screen in which every cell has a colour of its own, and none that the last one had.
fn noise(number: u32) -> Buffer {
    let mut buffer = Buffer::empty(Rect::new(0, 0, 100, 50));
    for (cell, index) in buffer.content.iter_mut().zip(0u16..) {
        cell.set_char('#').set_fg(Color::Rgb(number as u8, index as u8, (index >> 8) as u8));
    }
    buffer
}
