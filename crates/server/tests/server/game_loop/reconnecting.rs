//! Coming back after a connection has ended.

use tickdelve_server::SECOND;
use tickdelve_server::link::Message;

use super::harness::{ScreenClient, TestGameLoop};

const LINE: &str = "<Ada> remember me";

/// `key` chooses the kind of game in the lobby.
fn play_and_talk(server: &mut TestGameLoop, key: &str) -> ScreenClient {
    let mut ada = server.person("Ada");
    server.sees(&mut ada, "Private run");
    server.press(&mut ada, &format!("{key}p"));
    server.sees(&mut ada, "HP ");
    server.press(&mut ada, "tremember me\r");
    server.sees(&mut ada, LINE);
    ada
}

/// The game's own log, as `v` shows it.
fn game_log(server: &mut TestGameLoop, person: &mut ScreenClient) -> String {
    server.sees(person, "HP ");
    server.press(person, "v");
    server.sees(person, "Messages");
    person.screen.clone()
}

#[test]
fn a_page_that_reconnects_is_back_in_its_game_with_its_log() {
    for key in ["w", "p", "d"] {
        let mut server = TestGameLoop::new();
        let mut ada = play_and_talk(&mut server, key);
        for is_loss_noticed in [false, true] {
            if is_loss_noticed {
                server.send(Message::Gone(ada.link));
                server.frames(SECOND);
            }
            ada = server.connect_person("Ada", true);
            assert!(game_log(&mut server, &mut ada).contains(LINE), "{key}:\n{}", ada.screen);
            assert!(!ada.log.iter().any(|line| line.contains(LINE)), "it was read out again");
        }
    }
}

#[test]
fn a_new_login_starts_in_the_lobby_and_finds_the_log_in_the_same_game_only() {
    let mut server = TestGameLoop::new();
    let gone = play_and_talk(&mut server, "p");
    server.send(Message::Gone(gone.link));
    let mut ada = server.person("Ada");
    server.sees(&mut ada, "Private run");
    server.sees(&mut ada, LINE);
    server.press(&mut ada, "dp");
    assert!(!game_log(&mut server, &mut ada).contains(LINE));
    server.press(&mut ada, "\x1bS");
    server.sees(&mut ada, "Private run");
    server.press(&mut ada, "p");
    assert!(game_log(&mut server, &mut ada).contains(LINE));
}

#[test]
fn after_a_long_break_nobody_is_put_back_into_real_time_unasked() {
    let mut server = TestGameLoop::new();
    let gone = play_and_talk(&mut server, "w");
    server.send(Message::Gone(gone.link));
    server.frames(25 * SECOND);
    let mut ada = server.connect_person("Ada", true);
    server.sees(&mut ada, "Private run");
}
