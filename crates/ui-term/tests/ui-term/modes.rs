//! Lessons, puzzles, challenges and the conveniences, by their keys.

use tickdelve_rules::schema::ScenarioMode;
use tickdelve_ui::{Request, Settings};
use tickdelve_ui_term::Capabilities;

use crate::harness::{ESC, RICH, ROOM, RULES, TestClient};

/// For each lesson in turn, the keys of someone who does what it says.
const LESSON_KEYS: &str = include_str!("lesson-keys.txt");

fn keys_of(line: &str) -> impl Iterator<Item = &str> {
    line.split_whitespace().skip(1).map(|key| match key {
        "Tab" => "\t",
        "Enter" => "\r",
        "Esc" => ESC,
        "Up" => "k",
        "Down" => "j",
        "Left" => "h",
        "Right" => "l",
        letter => letter,
    })
}

fn at_menu() -> TestClient {
    TestClient::new(ROOM).at_menu(None)
}

#[test]
fn each_lesson_is_played_to_its_end_and_leads_to_the_next() {
    let (lessons, mut game) = (RULES.scenarios_of(ScenarioMode::Lesson), at_menu());
    assert_eq!((lessons.len(), LESSON_KEYS.lines().count()), (6, 6));
    game.shows("new here?").press("\r\r");
    for (id, line) in lessons.into_iter().zip(LESSON_KEYS.lines()) {
        assert!(line.starts_with(RULES.key(id)));
        for key in keys_of(line) {
            game.press(key);
            assert!(!game.screen().contains("(no key)"));
        }
        game.shows("Well done").shows(&RULES[id].name).press("\r");
    }
    game.press("m").shows("Lessons").press(ESC).shows("6 of 6 done");
    assert!(game.requests.is_empty() && game.actions() == 0);
    let stored = game.client.settings().written_over(None).unwrap();
    assert!(Settings::parse(stored.into()).unwrap() == *game.client.settings());
}

#[test]
fn lessons_that_are_read_out_speak_of_nothing_that_is_drawn() {
    let plain = Capabilities { plain: true, ..RICH };
    let mut game = TestClient::with(ROOM, "human", "hints = false", plain).at_menu(None);
    game.press("l\r");
    let mut heard = Vec::new();
    for line in LESSON_KEYS.lines() {
        for key in keys_of(line).chain(["\r"]) {
            heard.extend(game.take_speech());
            game.press(key);
        }
    }
    let heard = heard.join("\n");
    assert_eq!(heard.matches("Well done").count(), 6, "{heard}");
    assert!(heard.contains("Press [ to hear the ways out"), "{heard}");
    let drawn = [
        "the @", "The + ", "The > ", "The ) ", "The H ", "The _ ", "A ? ", "the ! ", "chart",
        " bar",
    ];
    for words in
        drawn.into_iter().chain(["the timeline", "panel", "(no key)", "on guard, on guard"])
    {
        assert!(!heard.contains(words), "{words:?} in {heard}");
    }
}

#[test]
fn a_puzzle_has_undo_a_hint_and_a_restart_and_a_real_game_has_no_undo() {
    let mut game = at_menu();
    game.press("z\r")
        .shows("Actions 0")
        .press(".")
        .shows("Actions 1")
        .press("\x7f")
        .shows("Actions 0");
    game.press("I")
        .lacks("Hint:")
        .press("h")
        .shows("Hint:")
        .press("r")
        .shows("Par ")
        .press("S")
        .shows("Puzzles");
    assert!(game.requests.is_empty());
    TestClient::new(ROOM).press(".\x7f").shows("Only lessons and puzzles").shows("Actions 1");
}

#[test]
fn challenges_are_ticked_and_go_into_the_new_game() {
    let mut game = at_menu();
    game.press("xabca").shows("[x]").press("\taa");
    let [Request::Start(started)] = &game.requests[..] else { panic!("no game was asked for") };
    assert_eq!(
        started.build.options.challenges,
        Vec::from_iter(RULES.challenges.ids().skip(1).take(2))
    );
}

#[test]
fn the_cursor_excludes_and_notes_and_an_item_is_inscribed_and_lettered() {
    let mut game = TestClient::new(ROOM);
    game.press("xlle").shows("excluded").press("\"a <trap>\r").shows("note: a <trap>").press(ESC);
    assert_eq!(game.view().exclusions().count(), 1);
    game.press("\"").shows("a <trap>").press(ESC);
    let letter = game.give("dagger");
    game.press(&format!("i{letter}{{spare\r=Z")).press("i").shows("dagger \"spare\"");
    assert_eq!(game.view().held('Z').unwrap().item.inscription(), Some("spare"));
    game.press(ESC).press("{weap\r").shows("picked up");
    assert!(game.view().picks_up(RULES.find("weapon").unwrap(), None));
}
