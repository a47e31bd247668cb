//! Exclusions, notes, inscriptions, letters, automatic pick-up and orders.

use tickdelve_rules::Aut;
use tickdelve_sim::{Awareness, Build, Command, Note, Order, Refusal, Side};
use tickdelve_worldgen::Dir;

use crate::{ROOM, Scenario, build, id, item};

#[test]
fn travel_goes_round_an_exclusion_or_says_that_it_cannot() {
    let mut game = Scenario::new(ROOM);
    let (at, to) = (game.at('A'), game.at('B'));
    assert_eq!(game.act(Command::Exclude { at: at + Dir::E, radius: Some(0) }), Aut(0));
    game.act(Command::Travel { to });
    while game.view().is_busy() {
        assert_ne!(game.view().pos(), at + Dir::E);
        game.act(Command::Continue);
    }
    let mut game = Scenario::new("######### #@..A..B# #########");
    let (at, to) = (game.at('A'), game.at('B'));
    game.act(Command::Exclude { at, radius: Some(1) });
    assert_eq!(game.attempt(Command::Travel { to }), Err(Refusal::ExcludedRoute));
    game.clone().finish(Command::Travel { to: at });
    game.act(Command::Exclude { at: at + Dir::E, radius: None });
    game.finish(Command::Travel { to });
    assert_eq!(game.view().pos(), to);
}

#[test]
fn exploring_stops_short_of_an_exclusion_and_says_so() {
    let mut game =
        Scenario::new("###################### #@....A..............# ######################");
    game.act(Command::Exclude { at: game.at('A'), radius: Some(0) });
    while game.attempt(Command::Explore { force: false }).is_ok() {}
    assert_eq!(game.attempt(Command::Explore { force: false }), Err(Refusal::OnlyExcluded));
    assert!(game.view().pos().x < game.at('A').x);
}

#[test]
fn notes_and_inscriptions_are_one_line_of_limited_length() {
    let mut game = Scenario::new(ROOM);
    let (at, letter) = (Some(game.at('A')), game.give("dagger"));
    let note = |text: &str| Command::Note { text: text.into(), at };
    game.act(note("old"));
    game.act(note(" a\x1b[2Jb "));
    assert_eq!((game.view().notes().len(), game.view().note_at(game.at('A'))), (1, Some("a [2Jb")));
    game.act(note(""));
    assert!(game.view().notes().is_empty());
    assert_eq!(game.attempt(note(&"é".repeat(61))), Err(Refusal::TextTooLong(60)));
    for _ in 0..Note::MOST {
        game.act(Command::Note { text: "é".repeat(60), at: None });
    }
    assert_eq!(game.attempt(note("more")), Err(Refusal::TooManyNotes(Note::MOST)));

    game.act(Command::Inscribe { item: letter, text: "spare".into() });
    game.act(Command::Drop { item: letter, count: None });
    assert!(game.view().pile(game.view().pos()).next().unwrap().name().ends_with(" \"spare\""));
}

#[test]
fn an_inscription_is_not_left_for_other_players_to_read() {
    let mut game = Scenario::shared(ROOM, &build("human"));
    let letter = game.give("dagger");
    game.act(Command::Inscribe { item: letter, text: "rude".into() });
    game.act(Command::Drop { item: letter, count: None });
    assert_eq!(game.view().pile(game.view().pos()).next().unwrap().inscription(), None);
}

#[test]
fn two_items_change_letters_and_stay_in_use() {
    let mut game = Scenario::new(ROOM);
    let (weapon, dagger) = (game.view().wielded().unwrap().letter, game.give("dagger"));
    game.act(Command::Letter { item: dagger, to: weapon });
    assert_eq!(
        (game.view().wielded().unwrap().letter, game.view().held(weapon).unwrap().item.kind),
        (dagger, Some(id("dagger")))
    );
    assert_eq!(game.attempt(Command::Letter { item: dagger, to: '1' }), Err(Refusal::NotALetter));
}

#[test]
fn pick_up_goes_by_kind_then_by_class_and_a_caster_takes_books() {
    let takes = |background: &str, key: &str, settings: &[(Option<&str>, Option<&str>, bool)]| {
        let mut game = Scenario::with(ROOM, &Build::new(id("human"), id(background)));
        for &(kind, class, on) in settings {
            game.act(Command::AutoPickUp {
                kind: kind.map(Into::into),
                class: class.map(Into::into),
                on,
            });
        }
        game.arena.add_item(game.at('A'), item(key));
        game.act(Command::step(Dir::E));
        game.view().pile(game.at('A')).next().is_none()
    };
    let weapons = (None, Some("weapon"), true);
    assert!(!takes("fighter", "dagger", &[]) && takes("fighter", "dagger", &[weapons]));
    assert!(!takes("fighter", "dagger", &[weapons, (Some("dagger"), None, false)]));
    assert!(!takes("fighter", "potion-of-haste", &[(None, Some("potion"), false)]));
    let book = "book-of-last-minutes";
    assert_eq!((takes("wizard", book, &[]), takes("fighter", book, &[])), (true, false));
}

#[test]
fn allies_attack_wait_and_follow_as_they_are_told() {
    let mut game = Scenario::new("########### #1...A..2.# #.........# #.......@.# ###########");
    let order = |order, target| Command::Order { order, target };
    assert_eq!(game.attempt(order(Order::Wait, None)), Err(Refusal::NoAlly));
    let ally =
        game.arena.add_monster(id("follower"), game.at('A'), Side::Players, Awareness::Hunting);
    game.hunter("post", '1');
    game.hunter("post", '2');
    let after = |command: Command| {
        let mut game = game.clone();
        game.act(command);
        for _ in 0..6 {
            game.act(Command::Wait);
        }
        game.arena.facts(ally).unwrap().pos
    };
    assert_eq!(after(order(Order::Free, None)).distance(game.at('2')), 1);
    assert_eq!(after(order(Order::Attack, Some(game.at('1')))).distance(game.at('1')), 1);
    assert_eq!(after(order(Order::Wait, None)), game.at('A'));
    assert_eq!(after(order(Order::Follow, None)).distance(game.at('@')), 1);
}
