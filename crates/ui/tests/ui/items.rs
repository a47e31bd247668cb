//! Choosing, comparing and using items.

use tickdelve_rules::Energy;
use tickdelve_worldgen::Item;

use crate::table::{ROOM, RULES, Table};

#[test]
fn a_chooser_offers_only_what_fits_and_shows_the_cost() {
    let mut table = Table::new(ROOM);
    table.press("r").shows("You have nothing to read.");
    let screen = table.press("e").shows("bread").shows("eat 1.0").screen();
    assert!(!screen.contains("potion"), "{screen}");
    assert_eq!(table.press("\r").actions(), 1);
}

#[test]
fn gear_is_compared_with_what_is_worn() {
    let mut table = Table::new(ROOM);
    let robe = table.give("robe");
    table.press("W").shows("wear 1.0 (each of 10 actions)").shows("armour ").shows(" → ");
    table.press(&robe.to_string());
    assert!(table.view().held(robe).unwrap().slot.is_some());
    assert_eq!(table.actions(), 10);
}

#[test]
fn a_third_ring_asks_which_to_replace() {
    let mut table = Table::new(ROOM);
    let rings = [(); 3].map(|()| table.give("ring"));
    table.press(&format!("P{}P{}P{}", rings[0], rings[1], rings[2])).shows("Replace what?");
    table.press(&rings[1].to_string());
    let worn = rings.iter().map(|&ring| table.view().held(ring).unwrap().slot.is_some());
    assert_eq!(worn.collect::<Vec<_>>(), [true, false, true]);
}

#[test]
fn a_scroll_that_works_on_an_item_asks_for_one() {
    let mut table = Table::new(ROOM);
    let scroll = table.give("scroll-of-identify");
    let unknown = RULES.items.ids().find(|&kind| !table.view().knows(kind)).unwrap();
    table.arena.give(table.player, Item::plain(&RULES, unknown, 1), false);
    table.press(&format!("r{scroll}")).shows("Use it on what?");
    assert!(!table.screen().contains(&RULES[unknown].name));
    assert!(table.press("\r").view().knows(unknown));
}

#[test]
fn one_item_of_a_pile_can_be_picked_up() {
    let mut table = Table::new(ROOM);
    for kind in ["club", "dagger"] {
        table
            .arena
            .add_item(table.arena.mark('@'), Item::plain(&RULES, RULES.find(kind).unwrap(), 1));
    }
    table.press("g").shows("Pick up what?").press("b").shows("You pick up a dagger");
    assert_eq!(table.view().pile(table.view().pos()).count(), 1);
}

#[test]
fn a_known_kind_can_be_ignored() {
    let mut table = Table::new(ROOM);
    table.press("\\bread\r").shows("ignored");
    assert!(
        table.view().ignore_rules()
            == [tickdelve_sim::IgnoreRule::of_kind(RULES.find("bread").unwrap())]
    );
}

#[test]
fn healing_comes_before_the_foes_answer() {
    let mut table = Table::new(ROOM);
    let (dart, me) = (table.foe("dart", '1'), table.arena.actor_of(table.player));
    table.arena.set_energy(dart, Energy(0));
    table.arena.set_hp(me, 1);
    table.give("potion-of-healing");
    let screen = table.shows("FATAL").press("q").shows("quaff 1.0").screen();
    let cost = screen.lines().find(|line| line.contains("quaff 1.0")).unwrap();
    assert!(cost.contains("worst") && !cost.contains("FATAL"), "{screen}");
}

#[test]
fn an_items_page_offers_rules_for_ignoring_and_the_known_items_list_them() {
    let mut table = Table::new(ROOM);
    let dagger = table.give("dagger");
    table.press(&format!("i{dagger}")).shows("Material: steel");
    table.press("I").shows("Weapons that feel average");
    table.press("c");
    assert!(table.view().ignores(&table.view().held(dagger).unwrap().item));
    for _ in 0..3 {
        table.press("\x1b");
    }
    table.press("\\").shows("Rules for ignoring");
    table.press("\r");
    assert!(table.view().ignore_rules().is_empty());
}

#[test]
fn a_second_weapon_is_offered_to_whoever_can_wield_one() {
    let mut table = Table::new(ROOM);
    table.arena.grant(table.player, tickdelve_rules::prop::DUAL_WIELD, 1);
    let dagger = table.give("dagger");
    table.press(&format!("i{dagger}")).shows("As a second weapon");
    table.press("2");
    assert_eq!(table.view().profile().strike.unwrap().count, 2);
    table.press(&format!("w{dagger}"));
    assert_eq!(table.view().held(dagger).unwrap().slot, None);
}

#[test]
fn a_spell_is_memorised_from_a_book_and_then_aimed_at_the_nearest_foe() {
    let mut table = Table::new(ROOM);
    table.press("z").shows("You know no spells.");
    table.give("primer");
    table.press("M").shows("Stinging Mote");
    table.press("b");
    table.foe("rat", '2');
    table.press("z").shows("fails");
    table.press("a\r").shows("cast Stinging Mote");
}
