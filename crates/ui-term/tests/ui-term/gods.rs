//! Altars, worship and a god's abilities.

use std::sync::Arc;

use tickdelve_rules::{Pack, load};
use tickdelve_sim::{Build, World};
use tickdelve_worldgen::{Item, Seed};

use crate::harness::{ESC, RICH, RULES, TestClient};

#[test]
fn an_altar_shows_its_god_before_anyone_joins() {
    for keys in ["p", ">"] {
        let mut client = TestClient::of("human", None, RICH);
        client.raise_altar().press(keys).shows("Ember the Banked").shows("Likes: any slaying");
        assert!(client.view().faith().is_none());
        client.press("\r").shows("Ember ......").shows("Piety 15");
    }
}

#[test]
fn a_click_on_the_altar_underfoot_prays() {
    TestClient::of("human", None, RICH).raise_altar().click("@").shows("worship Ember");
}

#[test]
fn the_stairs_key_still_leads_from_an_altar_to_the_stairs() {
    let mut client = TestClient::of("human", None, RICH);
    assert!(client.raise_altar().press(">>").view().depth().0 > 1);
}

#[test]
fn a_god_that_refuses_says_why() {
    let mut client = TestClient::of("golem", None, RICH);
    client.raise_altar().press("p").shows("Ember refuses: \"").lacks("worship Ember");
    assert_eq!(client.press("\r").actions(), 0);
}

#[test]
fn the_god_screen_parts_what_is_earned_from_what_is_to_come() {
    let mut client = TestClient::of("human", Some("ember"), RICH);
    client.press("^").shows("any slaying").shows("drinking");
    let rows =
        ["Earned", "Kindle.", "To come at rank 2", "Armour +7"].map(|words| client.find(words).y);
    assert!(rows.is_sorted(), "{rows:?}");
}

#[test]
fn renouncing_and_sinning_ask_first() {
    let mut client = TestClient::of("human", Some("ember"), RICH);
    let potion = client.give("potion-of-healing");
    client.press(&format!("q{potion}")).shows("Ember forbids drinking.");
    client.press("^R").shows("Ember will be angry");
    assert_eq!(client.actions(), 0);
    assert!(client.press("Y").view().faith().is_none());
}

#[test]
fn an_ability_shows_its_price_and_asks_for_the_item_that_it_needs() {
    let mut client = TestClient::of("human", Some("ember"), RICH);
    let unknown = RULES.items.ids().find(|&kind| !client.view().knows(kind)).unwrap();
    client.arena.give(client.player, Item::plain(&RULES, unknown, 1), false);
    client.press("a").shows("90 piety").shows("too dear").shows("That costs 90 piety");
    client.press("b").shows("Use it on what?");
    assert!(client.press("\r").view().knows(unknown));
    client.shows("Piety 13");
}

#[test]
fn silence_blocks_a_gods_abilities_for_all_but_the_spectre() {
    let mut human = TestClient::of("human", Some("ember"), RICH);
    let me = human.arena.actor_of(human.player);
    human.arena.inflict(me, RULES.find("silenced").unwrap(), 10);
    human.press("a").shows("blocked").shows("while you are silenced").press(ESC);
    TestClient::of("silent-spectre", Some("ember"), RICH)
        .shows("silenced")
        .press("a")
        .shows("too dear")
        .lacks("blocked");
}

#[test]
fn cards_that_lie_face_up_come_first_until_one_is_played() {
    let mut client = TestClient::of("human", Some("ember"), RICH);
    client.foe("dart", '3');
    let deck = client.give("deck-of-war");
    client.press(&format!("ac{deck}")).shows("cards to play").press("a").shows("Cards face up");
    client.press("a\r").lacks("cards to play");
}

#[test]
fn an_altar_that_has_been_seen_is_found_and_travelled_to() {
    let mut client = TestClient::of("human", None, RICH);
    let calm = "[tuning.religion]\naltars = [1, 1]\n[zone.undercroft]\nmonsters = 0\nlairs = 0\nvaults = 0\nencounters = 0";
    let rules = Arc::new(load(&[Pack::from_text("calm", calm)]).into_result().ok().unwrap());
    (client.arena.world, client.player) =
        World::solo(rules.clone(), Seed::from(1), &Build::standard(&rules)).unwrap();
    client.press(&"o".repeat(60));
    let altar = client.view().landmarks()[0];
    let name = &rules[client.view().terrain_at(altar).unwrap()].name;
    assert_eq!(client.press(&format!("/{name}\r")).view().pos(), altar);
    client.press(">>").press(&format!("/{name}")).shows("On other floors").press(ESC);
    client.press("p").shows("altar: depth 1");
}
