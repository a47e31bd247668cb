//! Altars, worship and a god's abilities.

use std::sync::Arc;

use tickdelve_rules::{Pack, load};
use tickdelve_sim::{Build, World};
use tickdelve_worldgen::{Item, Seed};

use crate::table::{ESC, RICH, RULES, Table};

#[test]
fn an_altar_shows_its_god_before_anyone_joins() {
    for keys in ["p", ">"] {
        let mut table = Table::of("human", None, RICH);
        table.raise_altar().press(keys).shows("Ember the Banked").shows("Likes: any slaying");
        assert!(table.view().faith().is_none());
        table.press("\r").shows("Ember ......").shows("Piety 15");
    }
}

#[test]
fn a_click_on_the_altar_underfoot_prays() {
    Table::of("human", None, RICH).raise_altar().click("@").shows("worship Ember");
}

#[test]
fn the_stairs_key_still_leads_from_an_altar_to_the_stairs() {
    let mut table = Table::of("human", None, RICH);
    assert!(table.raise_altar().press(">>").view().depth().0 > 1);
}

#[test]
fn a_god_that_refuses_says_why() {
    let mut table = Table::of("golem", None, RICH);
    table.raise_altar().press("p").shows("Ember refuses: \"").lacks("worship Ember");
    assert_eq!(table.press("\r").actions(), 0);
}

#[test]
fn the_god_screen_parts_what_is_earned_from_what_is_to_come() {
    let mut table = Table::of("human", Some("ember"), RICH);
    table.press("^").shows("any slaying").shows("drinking");
    let rows =
        ["Earned", "Kindle.", "To come at rank 2", "Armour +7"].map(|words| table.find(words).y);
    assert!(rows.is_sorted(), "{rows:?}");
}

#[test]
fn renouncing_and_sinning_ask_first() {
    let mut table = Table::of("human", Some("ember"), RICH);
    let potion = table.give("potion-of-healing");
    table.press(&format!("q{potion}")).shows("Ember forbids drinking.");
    table.press("^R").shows("Ember will be angry");
    assert_eq!(table.actions(), 0);
    assert!(table.press("Y").view().faith().is_none());
}

#[test]
fn an_ability_shows_its_price_and_asks_for_the_item_that_it_needs() {
    let mut table = Table::of("human", Some("ember"), RICH);
    let unknown = RULES.items.ids().find(|&kind| !table.view().knows(kind)).unwrap();
    table.arena.give(table.player, Item::plain(&RULES, unknown, 1), false);
    table.press("a").shows("90 piety").shows("too dear").shows("That costs 90 piety");
    table.press("b").shows("Use it on what?");
    assert!(table.press("\r").view().knows(unknown));
    table.shows("Piety 13");
}

#[test]
fn silence_blocks_a_gods_abilities_for_all_but_the_spectre() {
    let mut human = Table::of("human", Some("ember"), RICH);
    let me = human.arena.actor_of(human.player);
    human.arena.inflict(me, RULES.find("silenced").unwrap(), 10);
    human.press("a").shows("blocked").shows("while you are silenced").press(ESC);
    Table::of("silent-spectre", Some("ember"), RICH)
        .shows("silenced")
        .press("a")
        .shows("too dear")
        .lacks("blocked");
}

#[test]
fn cards_that_lie_face_up_come_first_until_one_is_played() {
    let mut table = Table::of("human", Some("ember"), RICH);
    table.foe("dart", '3');
    let deck = table.give("deck-of-war");
    table.press(&format!("ac{deck}")).shows("cards to play").press("a").shows("Cards face up");
    table.press("a\r").lacks("cards to play");
}

#[test]
fn an_altar_that_has_been_seen_is_found_and_travelled_to() {
    let mut table = Table::of("human", None, RICH);
    let calm = "[tuning.religion]\naltars = [1, 1]\n[zone.undercroft]\nmonsters = 0\nlairs = 0\nvaults = 0";
    let rules = Arc::new(load(&[Pack::from_text("calm", calm)]).into_result().ok().unwrap());
    (table.arena.world, table.player) =
        World::solo(rules.clone(), Seed::from(1), &Build::standard(&rules)).unwrap();
    table.press(&"o".repeat(60));
    let altar = table.view().landmarks()[0];
    let name = &rules[table.view().terrain_at(altar).unwrap()].name;
    assert_eq!(table.press(&format!("/{name}\r")).view().pos(), altar);
    table.press(">>").press(&format!("/{name}")).shows("On other floors").press(ESC);
    table.press("p").shows("altar: depth 1");
}
