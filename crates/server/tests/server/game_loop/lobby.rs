//! Chat, who is online, watching, scores and settings.

use serde_json::json;
use tickdelve_server::SECOND;
use tickdelve_server::link::Message;

use super::harness::{ESC, TestGameLoop};

#[test]
fn chat_reaches_the_lobby_the_shared_world_and_private_runs() {
    let mut server = TestGameLoop::new();
    let (mut ann, mut bob, mut cyd) =
        (server.person("ann"), server.player("bob"), server.person("cyd"));
    server.press(&mut cyd, "pp");
    server.press(&mut cyd, "tone, two\r");
    for person in [&mut ann, &mut bob, &mut cyd] {
        server.sees(person, "<cyd> one, two");
        assert!(person.log.contains(&"<cyd> one, two".to_owned()));
    }
    server.press(&mut ann, "#");
    for words in ["Who is online (3)", "in the lobby", "level 1, in town", "on a private run"] {
        server.sees(&mut ann, words);
    }
}

#[test]
fn party_chat_reaches_only_the_party() {
    let mut server = TestGameLoop::new();
    let mut agents = ["ann", "bob", "cyd"].map(|name| {
        let mut agent = server.agent(name);
        server.ask(&mut agent, json!({ "do": "enter", "game": "shared" }));
        agent
    });
    let [ann, bob, _] = &mut agents;
    server.ask(ann, json!({ "do": "say", "text": "too soon", "party": true }));
    assert_eq!(ann.texts("notice"), ["Nobody of your party is in the world."]);
    server.ask(ann, json!({ "do": "party", "with": "bob" }));
    server.ask(bob, json!({ "do": "party", "with": "ann" }));
    server.ask(ann, json!({ "do": "say", "text": "between us", "party": true }));
    for agent in agents.iter_mut() {
        drop(server.ask(agent, json!({ "do": "look" })));
    }
    for agent in agents.iter_mut() {
        drop(server.ask(agent, json!({ "do": "look" })));
    }
    assert_eq!(
        agents.each_ref().map(|agent| agent.texts("chat")),
        [vec!["between us"], vec!["between us"], vec![]]
    );
}

#[test]
fn markup_and_escape_codes_in_chat_stay_text() {
    let mut server = TestGameLoop::new();
    let (mut ann, mut bob) = (server.agent("ann"), server.person("bob"));
    let text = "\x1b[2J<b>x</b>\n'); DROP TABLE games;\u{9b}\u{202e}\u{7}e\u{301}\u{301}";
    server.ask(&mut ann, json!({ "do": "say", "text": text }));
    server.sees(&mut bob, "<ann> [2J<b>x</b> '); DROP TABLE games;e ");
    assert_eq!(bob.log, ["<ann> [2J<b>x</b> '); DROP TABLE games;e"]);
    let long = server.ask(&mut ann, json!({ "do": "say", "text": "a".repeat(201) }));
    assert_eq!(long["error"], "a line of chat has at most 200 characters");
}

#[test]
fn chat_is_limited_and_logging_in_again_does_not_renew_the_allowance() {
    let mut server = TestGameLoop::new();
    let (mut ann, mut bob) = (server.agent("ann"), server.agent("bob"));
    let say = json!({ "do": "say", "text": "hello" });
    for _ in 0..12 {
        server.send(Message::Line(ann.link, say.to_string()));
    }
    for _ in 0..12 {
        server.frames(1);
        ann.listen();
    }
    assert!(server.until(|_| ann.listen().heard.len() == 13));
    assert!(ann.texts("notice").contains(&"That was not sent: you are talking too fast."));
    server.ask(&mut bob, json!({ "do": "look" }));
    assert_eq!(bob.texts("chat").len(), 5);
    server.frames(2 * SECOND);
    let mut ann = server.agent("ann");
    for _ in 0..5 {
        drop(server.ask(&mut ann, &say));
    }
    assert!(!ann.texts("chat").is_empty() && !ann.texts("notice").is_empty());
}

#[test]
fn a_game_is_on_show_only_while_its_player_allows_it() {
    for start in ["wp", "pp"] {
        let mut server = TestGameLoop::new();
        let (mut ann, mut bob) = (server.person("ann"), server.person("bob"));
        server.press(&mut ann, start);
        server.frames(SECOND);
        server.press(&mut bob, "#\r");
        assert!(bob.screen.contains("Who is online (2)"), "{}", bob.screen);

        server.press(&mut ann, &format!("#a{ESC}"));
        server.sees(&mut bob, "  watch");
        server.press(&mut bob, "\r");
        server.sees(&mut bob, "Watching ann");
        server.sees(&mut ann, "bob is watching.");
        server.press(&mut bob, &format!("..oQia\rd{ESC}{ESC}"));
        if bob.screen.contains("Private run") {
            server.press(&mut bob, "#\r");
        }
        server.press(&mut ann, ".");
        server.sees(&mut bob, "Actions 1 ");
        server.frames(SECOND);
        assert!(ann.look().screen.contains("Actions 1 "), "{}", ann.screen);

        server.press(&mut ann, "#a");
        server.sees(&mut bob, "That game is no longer on show.");
    }
}

#[test]
fn a_finished_game_is_ranked_and_its_morgue_file_can_be_read() {
    let mut server = TestGameLoop::new();
    server.script().level = Some(2);
    let (mut ann, mut bob) = (server.player("ann"), server.person("bob"));
    server.press(&mut ann, "QY");
    server.sees(&mut ann, "You have given up");
    server.press(&mut ann, "m");
    server.sees(&mut ann, "together, in real time");
    server.press(&mut bob, "h");
    server.sees(&mut bob, "ann, ");
    server.press(&mut bob, "\r");
    server.sees(&mut bob, "level 2: gave up at depth 0.");
    server.press(&mut bob, &format!("{ESC}p"));
    server.sees(&mut bob, "No game has been finished yet.");
}

#[test]
fn settings_stay_with_the_account() {
    let mut server = TestGameLoop::new();
    let mut ann = server.person("ann");
    server.press(&mut ann, &format!("obb{ESC}#a"));
    assert!(ann.screen.is_ascii(), "{}", ann.screen);
    server.close();
    server.reopen();
    let (mut ann, bob) = (server.person("ann"), server.person("bob"));
    assert!(ann.screen.is_ascii() && !bob.screen.is_ascii());
    server.press(&mut ann, "#");
    server.sees(&mut ann, "stop others watching");
}

#[test]
fn settings_changed_in_a_game_are_stored_at_once_and_a_second_login_gets_them() {
    for start in ["wp", "pp", "dp"] {
        let mut server = TestGameLoop::new();
        let mut first = server.person("ann");
        server.press(&mut first, &format!("{start}Ob"));
        let before = first.screen.clone();
        let stored = |server: &TestGameLoop| -> String {
            let query = "SELECT ifnull(max(settings), '') FROM profiles";
            server.sql().query_row(query, [], |row| row.get(0)).unwrap()
        };
        assert!(server.until(|server| stored(server).contains("unicode")), "{before}");

        // The second login comes while the first still has a change on its way.
        let key = tickdelve_ui_term::TerminalInput::Key(tickdelve_ui::Key::Char('b'));
        server.send(Message::Input(first.link, key));
        server.frames(1);
        let second = server.person("ann");
        assert!(server.until(|_| first.look().closed.is_some()));
        server.close();
        assert_eq!(
            second.screen.is_ascii(),
            stored(&server).contains("ascii"),
            "{}",
            stored(&server)
        );
    }
}
