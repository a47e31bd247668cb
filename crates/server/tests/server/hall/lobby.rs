//! Chat, who is online, watching, scores and settings.

use serde_json::json;
use tickdelve_server::hall::SECOND;
use tickdelve_server::link::Message;

use super::bench::{Bench, ESC};

#[test]
fn chat_reaches_the_lobby_the_shared_world_and_private_runs() {
    let mut bench = Bench::new();
    let (mut ann, mut bob, mut cyd) =
        (bench.person("ann"), bench.player("bob"), bench.person("cyd"));
    bench.press(&mut cyd, "pp");
    bench.press(&mut cyd, "tone, two\r");
    for person in [&mut ann, &mut bob, &mut cyd] {
        bench.sees(person, "<cyd> one, two");
        assert!(person.log.contains(&"<cyd> one, two".to_owned()));
    }
    bench.press(&mut ann, "#");
    for words in ["Who is online (3)", "in the lobby", "level 1, in town", "on a private run"] {
        bench.sees(&mut ann, words);
    }
}

#[test]
fn party_chat_reaches_only_the_party() {
    let mut bench = Bench::new();
    let mut agents = ["ann", "bob", "cyd"].map(|name| {
        let mut agent = bench.agent(name);
        bench.ask(&mut agent, json!({ "do": "enter", "game": "shared" }));
        agent
    });
    let [ann, bob, _] = &mut agents;
    bench.ask(ann, json!({ "do": "say", "text": "too soon", "party": true }));
    assert_eq!(ann.texts("notice"), ["Nobody of your party is in the world."]);
    bench.ask(ann, json!({ "do": "party", "with": "bob" }));
    bench.ask(bob, json!({ "do": "party", "with": "ann" }));
    bench.ask(ann, json!({ "do": "say", "text": "between us", "party": true }));
    agents.iter_mut().for_each(|agent| drop(bench.ask(agent, json!({ "do": "look" }))));
    agents.iter_mut().for_each(|agent| drop(bench.ask(agent, json!({ "do": "look" }))));
    assert_eq!(
        agents.each_ref().map(|agent| agent.texts("chat")),
        [vec!["between us"], vec!["between us"], vec![]]
    );
}

#[test]
fn markup_and_escape_codes_in_chat_stay_text() {
    let mut bench = Bench::new();
    let (mut ann, mut bob) = (bench.agent("ann"), bench.person("bob"));
    let text = "\x1b[2J<b>x</b>\n'); DROP TABLE games;\u{9b}\u{202e}\u{7}e\u{301}\u{301}";
    bench.ask(&mut ann, json!({ "do": "say", "text": text }));
    bench.sees(&mut bob, "<ann> [2J<b>x</b> '); DROP TABLE games;e ");
    assert_eq!(bob.log, ["<ann> [2J<b>x</b> '); DROP TABLE games;e"]);
    let long = bench.ask(&mut ann, json!({ "do": "say", "text": "a".repeat(201) }));
    assert_eq!(long["error"], "a line of chat has at most 200 characters");
}

#[test]
fn chat_is_limited_and_logging_in_again_does_not_renew_the_allowance() {
    let mut bench = Bench::new();
    let (mut ann, mut bob) = (bench.agent("ann"), bench.agent("bob"));
    let say = json!({ "do": "say", "text": "hello" });
    (0..12).for_each(|_| bench.send(Message::Line(ann.link, say.to_string())));
    for _ in 0..12 {
        bench.frames(1);
        ann.listen();
    }
    assert!(bench.until(|_| ann.listen().heard.len() == 13));
    assert!(ann.texts("notice").contains(&"That was not sent: you are talking too fast."));
    bench.ask(&mut bob, json!({ "do": "look" }));
    assert_eq!(bob.texts("chat").len(), 5);
    bench.frames(2 * SECOND);
    let mut ann = bench.agent("ann");
    (0..5).for_each(|_| drop(bench.ask(&mut ann, &say)));
    assert!(!ann.texts("chat").is_empty() && !ann.texts("notice").is_empty());
}

#[test]
fn a_game_is_on_show_only_while_its_player_allows_it() {
    for start in ["wp", "pp"] {
        let mut bench = Bench::new();
        let (mut ann, mut bob) = (bench.person("ann"), bench.person("bob"));
        bench.press(&mut ann, start);
        bench.frames(SECOND);
        bench.press(&mut bob, "#\r");
        assert!(bob.screen.contains("Who is online (2)"), "{}", bob.screen);

        bench.press(&mut ann, &format!("#a{ESC}"));
        bench.sees(&mut bob, "  watch");
        bench.press(&mut bob, "\r");
        bench.sees(&mut bob, "Watching ann");
        bench.sees(&mut ann, "bob is watching.");
        bench.press(&mut bob, &format!("..oQia\rd{ESC}{ESC}"));
        if bob.screen.contains("Private run") {
            bench.press(&mut bob, "#\r");
        }
        bench.press(&mut ann, ".");
        bench.sees(&mut bob, "Actions 1 ");
        bench.frames(SECOND);
        assert!(ann.look().screen.contains("Actions 1 "), "{}", ann.screen);

        bench.press(&mut ann, "#a");
        bench.sees(&mut bob, "That game is no longer on show.");
    }
}

#[test]
fn a_finished_game_is_ranked_and_its_morgue_file_can_be_read() {
    let mut bench = Bench::new();
    bench.script().level = Some(2);
    let (mut ann, mut bob) = (bench.player("ann"), bench.person("bob"));
    bench.press(&mut ann, "QY");
    bench.sees(&mut ann, "You have given up");
    bench.press(&mut ann, "m");
    bench.sees(&mut ann, "together, in real time");
    bench.press(&mut bob, "h");
    bench.sees(&mut bob, "ann, ");
    bench.press(&mut bob, "\r");
    bench.sees(&mut bob, "level 2: gave up at depth 0.");
    bench.press(&mut bob, &format!("{ESC}p"));
    bench.sees(&mut bob, "No game has been finished yet.");
}

#[test]
fn settings_stay_with_the_account() {
    let mut bench = Bench::new();
    let mut ann = bench.person("ann");
    bench.press(&mut ann, &format!("obb{ESC}#a"));
    assert!(ann.screen.is_ascii(), "{}", ann.screen);
    bench.close();
    bench.reopen();
    let (mut ann, bob) = (bench.person("ann"), bench.person("bob"));
    assert!(ann.screen.is_ascii() && !bob.screen.is_ascii());
    bench.press(&mut ann, "#");
    bench.sees(&mut ann, "stop others watching");
}

#[test]
fn settings_changed_in_a_game_are_stored_at_once_and_a_second_login_gets_them() {
    for start in ["wp", "pp", "dp"] {
        let mut bench = Bench::new();
        let mut first = bench.person("ann");
        bench.press(&mut first, &format!("{start}Ob"));
        let before = first.screen.clone();
        let stored = |bench: &Bench| -> String {
            let query = "SELECT ifnull(max(settings), '') FROM profiles";
            bench.sql().query_row(query, [], |row| row.get(0)).unwrap()
        };
        assert!(bench.until(|bench| stored(bench).contains("unicode")), "{before}");

        // The second login comes while the first still has a change on its way.
        let key = tickdelve_ui::Input::Key(tickdelve_ui::Key::Char('b'));
        bench.send(Message::Input(first.link, key));
        bench.frames(1);
        let second = bench.person("ann");
        assert!(bench.until(|_| first.look().closed.is_some()));
        bench.close();
        assert_eq!(
            second.screen.is_ascii(),
            stored(&bench).contains("ascii"),
            "{}",
            stored(&bench)
        );
    }
}
