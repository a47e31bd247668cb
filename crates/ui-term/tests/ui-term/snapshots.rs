//! The main screens, cell by cell, and what plain mode says of them.
//!
//! After a change that is meant, run the tests with `UPDATE_EXPECT=1` and read the difference.

use std::fmt::Write;
use std::sync::Arc;

use expect_test::expect_file;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use tickdelve_rules::Energy;
use tickdelve_sim::{Build, Command, Message, MessageTone, RecordedFrame, World};
use tickdelve_ui::{ChatChannel, ChatMessage, LobbyState, OnlinePlayer, Settings};
use tickdelve_ui_term::{Capabilities, Colours, ReplayViewer, Terminal};
use tickdelve_worldgen::{Item, Pos};

use crate::harness::{ESC, RICH, ROOM, RULES, TestClient, text};
use crate::live_lists::shared_client;

const PLAIN: Capabilities = Capabilities { plain: true, ..RICH };
const USUAL: (u16, u16) = (80, 24);
const LARGE: (u16, u16) = (120, 40);
const PHONE: (u16, u16) = (40, 40);
const TINY: (u16, u16) = (36, 20);

/// The text, then each row as runs of `cells*style`, then the numbered styles.
pub(crate) fn describe(buffer: &Buffer) -> String {
    let mut out = String::new();
    for row in text(buffer).lines() {
        writeln!(out, "|{row}|").unwrap();
    }
    let mut styles = Vec::new();
    for row in buffer.content.chunks(buffer.area.width.into()) {
        let mut runs = Vec::new();
        for run in row.chunk_by(|left, right| left.style() == right.style()) {
            let style = (run[0].fg, run[0].bg, run[0].modifier);
            if !styles.contains(&style) {
                styles.push(style);
            }
            let number = styles.iter().position(|known| *known == style).unwrap();
            runs.push(format!("{}*{number}", run.len()));
        }
        writeln!(out, "{}", runs.join(" ")).unwrap();
    }
    for (number, (foreground, background, modifier)) in styles.iter().enumerate() {
        writeln!(out, "{number}: {foreground} on {background}, {modifier:?}").unwrap();
    }
    out
}

/// Presses each run of keys in turn, and compares the screens, and then plain mode's lines, with
/// the file of that name.
fn check(name: &str, setup: impl Fn(Capabilities) -> TestClient, steps: &[(&str, &[(u16, u16)])]) {
    let (mut drawn, mut spoken) = (setup(RICH), setup(PLAIN));
    let (mut screens, mut lines) = (String::new(), String::new());
    for (keys, sizes) in steps {
        drawn.press(keys).screen();
        for &(width, height) in *sizes {
            writeln!(screens, "== after {keys:?}, at {width}x{height}").unwrap();
            screens += &describe(&drawn.draw(width, height));
        }
        writeln!(lines, "== after {keys:?}, in plain mode").unwrap();
        for line in spoken.press(keys).take_speech() {
            writeln!(lines, "{line}").unwrap();
        }
    }
    expect_file![format!("snapshots/{name}.txt")].assert_eq(&(screens + &lines));
}

fn menu(shown: Capabilities) -> TestClient {
    TestClient::with(ROOM, "human", "", shown).at_menu(Some("human fighter, level 3, depth 2"))
}

fn dungeon(shown: Capabilities) -> TestClient {
    let mut client = TestClient::with(ROOM, "human", "", shown);
    (client.arena.world, client.player) =
        World::solo(RULES.clone(), 1.into(), &Build::standard(&RULES)).unwrap();
    client.client.enter(client.arena.world.view(client.player), &[]);
    client
}

fn fight(shown: Capabilities) -> TestClient {
    let mut client = TestClient::of("naga", Some("ember"), shown);
    for (kind, mark) in [("dart", '1'), ("kobold", '2'), ("caster", '3')] {
        client.foe(kind, mark);
    }
    client
}

fn equipped(shown: Capabilities) -> TestClient {
    let mut client = TestClient::of("human", Some("ember"), shown);
    client.give_gear("dagger+enchanted=2");
    for kind in ["primer", "robe", "wand-of-flame"] {
        client.give(kind);
    }
    client
}

#[test]
fn title() {
    check("title", menu, &[("", &[USUAL, PHONE]), ("j", &[]), ("o", &[USUAL])]);
}

#[test]
fn character_creation() {
    check("creation", menu, &[("n", &[USUAL]), ("2", &[]), ("a", &[USUAL, PHONE])]);
}

#[test]
fn exploring() {
    let sizes = [USUAL, LARGE, PHONE, TINY];
    check("exploring", dungeon, &[("", &[]), ("oo", &sizes), ("[)]", &[]), ("X", &[USUAL])]);
}

#[test]
fn a_fight() {
    check("fight", fight, &[(".", &[USUAL, LARGE, PHONE, TINY]), ("\t", &[USUAL]), ("(", &[])]);
}

#[test]
fn a_fight_with_few_colours_and_no_unicode() {
    let setup = |shown| fight(Capabilities { colours: Colours::Sixteen, unicode: false, ..shown });
    check("fight-ascii", setup, &[(".", &[USUAL])]);
}

#[test]
fn targeting() {
    let steps: [(&str, &[_]); 4] =
        [("aa", &[USUAL, PHONE]), ("+", &[]), (ESC, &[]), ("x", &[USUAL])];
    check("targeting", fight, &steps);
    check("monster", fight, &[("xv", &[USUAL])]);
}

#[test]
fn pack_and_item() {
    check("pack", equipped, &[("i", &[USUAL, PHONE]), ("2", &[]), ("\r", &[USUAL])]);
}

#[test]
fn character_pages() {
    let steps: [(&str, &[_]); 3] = [("%", &[USUAL]), ("\x1bm", &[USUAL]), ("\x1b^", &[USUAL])];
    check("character", equipped, &steps);
}

#[test]
fn spells() {
    check("spells", equipped, &[("M", &[USUAL]), ("bz", &[USUAL])]);
}

#[test]
fn help() {
    check("help", equipped, &[("?", &[USUAL]), (" ", &[USUAL])]);
}

#[test]
fn shop() {
    let setup = |shown| {
        let mut client = dungeon(shown);
        client.arena.give(
            client.player,
            Item::plain(&RULES, RULES.find("gold").unwrap(), 20),
            true,
        );
        client.press("<Gf");
        client
    };
    check("shop", setup, &[("", &[USUAL]), ("a", &[USUAL])]);
}

#[test]
fn death_and_review() {
    let setup = |shown| {
        let mut client = TestClient::with(ROOM, "human", "hints = false", shown);
        let brute = client.foe("brute", '1');
        client.arena.set_energy(brute, Energy(9));
        client
    };
    let steps: [(&str, &[_]); 4] =
        [("\t", &[USUAL]), ("Y.....", &[USUAL]), ("r", &[USUAL, PHONE]), ("p", &[])];
    check("death", setup, &steps);
}

#[test]
fn lobby() {
    let setup = |shown| {
        let mut client = TestClient::new(ROOM);
        client.client = Terminal::served(Settings::default(), shown, true);
        client.lobby_state = Some(LobbyState::default());
        let activity = "in the shared world".to_owned();
        let bob = OnlinePlayer { name: "Bob".to_owned(), activity, watchable: true };
        client.client.set_online_players(Arc::new([bob]), true);
        let (from, text) = ("Bob".to_owned(), "Who is coming down?".to_owned());
        client.client.hear(&ChatMessage::Chat { from, to: ChatChannel::All, text });
        client
    };
    check("lobby", setup, &[("", &[USUAL]), ("tMe", &[USUAL]), ("\x1b#", &[USUAL])]);
}

#[test]
fn party() {
    let setup = |shown| {
        let (mut client, [bob, cyd, _]) = shared_client();
        client.client = Terminal::served(Settings::default(), shown, true);
        let invite = |name: &str| Command::Party { with: Some(name.parse().unwrap()) };
        client.arena.world.act(bob, &invite("Ann")).unwrap();
        client.act(&invite("Bob"));
        client.arena.world.act(cyd, &invite("Ann")).unwrap();
        client
    };
    check("party", setup, &[("", &[USUAL, PHONE]), ("+", &[USUAL])]);
}

#[test]
fn a_body_with_a_gauge() {
    let setup = |shown| {
        let mut client = TestClient::of("construct", None, shown);
        client.give_gear("dagger+enchanted=2");
        client
    };
    check("gauge", setup, &[("", &[USUAL, LARGE, PHONE]), ("e ", &[USUAL])]);
}

#[test]
fn watching() {
    let setup = |shown| {
        let mut client = fight(shown);
        client.client = Terminal::served(Settings::default(), shown, true);
        client.client.watch(client.arena.world.view(client.player), "Bob");
        client
    };
    check("watching", setup, &[("", &[USUAL]), ("\x1b[200~.\x1b[201~", &[USUAL])]);
}

#[test]
fn replay() {
    let client = fight(RICH);
    let view = client.view();
    let (width, height) = (view.map().width, view.map().height);
    let cells = (0..height).flat_map(|y| (0..width).map(move |x| Pos::new(x.into(), y.into())));
    let scene = RecordedFrame {
        width,
        height,
        tiles: cells.map(|pos| view.tile(pos)).collect(),
        pos: view.pos(),
        hp: 12,
        max_hp: 30,
        conditions: vec!["hasted".to_owned()],
        messages: vec![Message { text: "You see a dart.".to_owned(), tone: MessageTone::Warning }],
        ..RecordedFrame::default()
    };
    let mut replay = ReplayViewer::new("A game".to_owned(), 11, &Settings::default(), RICH);
    replay.tick();
    let mut buffer = Buffer::empty(Rect::new(0, 0, USUAL.0, USUAL.1));
    replay.draw(&scene, &mut buffer);
    expect_file!["snapshots/replay.txt"].assert_eq(&describe(&buffer));
}
