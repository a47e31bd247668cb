//! Choosing, comparing and using items.

use tickdelve_rules::Energy;
use tickdelve_worldgen::Item;

use crate::harness::{ROOM, RULES, TestClient};

#[test]
fn a_chooser_offers_only_what_fits_and_shows_the_cost() {
    let mut client = TestClient::new(ROOM);
    client.press("r").shows("You have nothing to read.");
    let screen = client.press("e").shows("bread").shows("eat 1.0").screen();
    assert!(!screen.contains("potion"), "{screen}");
    assert_eq!(client.press("\r").actions(), 1);
}

#[test]
fn gear_is_compared_with_what_is_worn() {
    let mut client = TestClient::new(ROOM);
    let robe = client.give("robe");
    client.press("W").shows("wear 1.0 (each of 10 actions)").shows("armour ").shows(" → ");
    client.press(&robe.to_string());
    assert!(client.view().held(robe).unwrap().slot.is_some());
    assert_eq!(client.actions(), 10);
}

#[test]
fn a_third_ring_asks_which_to_replace() {
    let mut client = TestClient::new(ROOM);
    let rings = [(); 3].map(|()| client.give("ring"));
    client.press(&format!("P{}P{}P{}", rings[0], rings[1], rings[2])).shows("Replace what?");
    client.press(&rings[1].to_string());
    let worn = rings.iter().map(|&ring| client.view().held(ring).unwrap().slot.is_some());
    assert_eq!(worn.collect::<Vec<_>>(), [true, false, true]);
}

#[test]
fn a_scroll_that_works_on_an_item_asks_for_one() {
    let mut client = TestClient::new(ROOM);
    let scroll = client.give("scroll-of-identify");
    let unknown = RULES.items.ids().find(|&kind| !client.view().knows(kind)).unwrap();
    client.arena.give(client.player, Item::plain(&RULES, unknown, 1), false);
    client.press(&format!("r{scroll}")).shows("Use it on what?");
    assert!(!client.screen().contains(&RULES[unknown].name));
    assert!(client.press("\r").view().knows(unknown));
}

#[test]
fn one_item_of_a_pile_can_be_picked_up() {
    let mut client = TestClient::new(ROOM);
    for kind in ["club", "dagger"] {
        client
            .arena
            .add_item(client.arena.mark('@'), Item::plain(&RULES, RULES.find(kind).unwrap(), 1));
    }
    client.press("g").shows("Pick up what?").press("b").shows("You pick up a dagger");
    assert_eq!(client.view().pile(client.view().pos()).count(), 1);
}

#[test]
fn a_known_kind_can_be_ignored() {
    let mut client = TestClient::new(ROOM);
    client.press("\\bread\r").shows("ignored");
    assert!(
        client.view().ignore_rules()
            == [tickdelve_sim::IgnoreRule::of_kind(RULES.find("bread").unwrap())]
    );
}

#[test]
fn healing_comes_before_the_foes_answer() {
    let mut client = TestClient::new(ROOM);
    let (dart, me) = (client.foe("dart", '1'), client.arena.actor_of(client.player));
    client.arena.set_energy(dart, Energy(0));
    client.arena.set_hp(me, 1);
    client.give("potion-of-healing");
    let screen = client.shows("DEATH").press("q").shows("quaff 1.0").screen();
    let cost = screen.lines().find(|line| line.contains("quaff 1.0")).unwrap();
    assert!(cost.contains("worst") && !cost.to_lowercase().contains("death"), "{screen}");
}

#[test]
fn an_items_page_offers_rules_for_ignoring_and_the_known_items_list_them() {
    let mut client = TestClient::new(ROOM);
    let dagger = client.give("dagger");
    client.press(&format!("i{dagger}")).shows("Material: steel");
    client.press("I").shows("Weapons that feel average");
    client.press("c");
    assert!(client.view().ignores(&client.view().held(dagger).unwrap().item));
    for _ in 0..3 {
        client.press("\x1b");
    }
    client.press("\\").shows("Rules for ignoring");
    client.press("\r");
    assert!(client.view().ignore_rules().is_empty());
}

#[test]
fn a_second_weapon_is_offered_to_whoever_can_wield_one() {
    let mut client = TestClient::new(ROOM);
    client.arena.grant(client.player, tickdelve_rules::prop::DUAL_WIELD, 1);
    let dagger = client.give("dagger");
    client.press(&format!("i{dagger}")).shows("As a second weapon");
    client.press("2");
    assert_eq!(client.view().combat_stats().strike.unwrap().count, 2);
    client.press(&format!("w{dagger}"));
    assert_eq!(client.view().held(dagger).unwrap().slot, None);
}

#[test]
fn a_spell_is_memorised_from_a_book_and_then_aimed_at_the_nearest_foe() {
    let mut client = TestClient::new(ROOM);
    client.press("z").shows("You know no spells.");
    client.give("primer");
    client.press("M").shows("Stinging Mote");
    client.press("b");
    client.foe("rat", '2');
    client.press("z").shows("fails");
    client.press("a\r").shows("cast Stinging Mote");
}
