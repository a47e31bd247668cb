//! Coming back after a connection has ended.

use tickdelve_server::hall::SECOND;
use tickdelve_server::link::Message;

use super::bench::{Bench, Person};

const LINE: &str = "<Ada> remember me";

/// `key` chooses the kind of game in the lobby.
fn play_and_talk(bench: &mut Bench, key: &str) -> Person {
    let mut ada = bench.person("Ada");
    bench.sees(&mut ada, "Private run");
    bench.press(&mut ada, &format!("{key}p"));
    bench.sees(&mut ada, "HP ");
    bench.press(&mut ada, "tremember me\r");
    bench.sees(&mut ada, LINE);
    ada
}

/// The game's own log, as `v` shows it.
fn game_log(bench: &mut Bench, person: &mut Person) -> String {
    bench.sees(person, "HP ");
    bench.press(person, "v");
    bench.sees(person, "Messages");
    person.screen.clone()
}

#[test]
fn a_page_that_reconnects_is_back_in_its_game_with_its_log() {
    for key in ["w", "p", "d"] {
        let mut bench = Bench::new();
        let mut ada = play_and_talk(&mut bench, key);
        for is_loss_noticed in [false, true] {
            if is_loss_noticed {
                bench.send(Message::Gone(ada.link));
                bench.frames(SECOND);
            }
            ada = bench.connect_person("Ada", true);
            assert!(game_log(&mut bench, &mut ada).contains(LINE), "{key}:\n{}", ada.screen);
            assert!(!ada.log.iter().any(|line| line.contains(LINE)), "it was read out again");
        }
    }
}

#[test]
fn a_new_login_starts_in_the_lobby_and_finds_the_log_in_the_same_game_only() {
    let mut bench = Bench::new();
    let gone = play_and_talk(&mut bench, "p");
    bench.send(Message::Gone(gone.link));
    let mut ada = bench.person("Ada");
    bench.sees(&mut ada, "Private run");
    bench.sees(&mut ada, LINE);
    bench.press(&mut ada, "dp");
    assert!(!game_log(&mut bench, &mut ada).contains(LINE));
    bench.press(&mut ada, "\x1bS");
    bench.sees(&mut ada, "Private run");
    bench.press(&mut ada, "p");
    assert!(game_log(&mut bench, &mut ada).contains(LINE));
}

#[test]
fn after_a_long_break_nobody_is_put_back_into_real_time_unasked() {
    let mut bench = Bench::new();
    let gone = play_and_talk(&mut bench, "w");
    bench.send(Message::Gone(gone.link));
    bench.frames(25 * SECOND);
    let mut ada = bench.connect_person("Ada", true);
    bench.sees(&mut ada, "Private run");
}
