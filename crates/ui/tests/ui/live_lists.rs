//! Lists whose contents change while they are open.

use tickdelve_sim::{Arena, Build, Command, PlayerId, Sharing, World};
use tickdelve_worldgen::{Item, Place};

use crate::table::{ROOM, RULES, Table};

/// Ann's screen in a shared world, and Bob, Cyd and Dee in view.
pub(crate) fn shared_table() -> (Table, [PlayerId; 3]) {
    let (mut table, build) = (Table::new(ROOM), Build::standard(&RULES));
    let world = World::shared(RULES.clone(), 1.into(), Sharing { blow_limit: true });
    let mut arena = Arena::within(world, Place::start(&RULES), ROOM);
    let [ann, others @ ..] =
        [("Ann", '@'), ("Bob", '1'), ("Cyd", '2'), ("Dee", '3')].map(|(name, mark)| {
            arena.add_named(name.parse().unwrap(), &build, arena.mark(mark)).unwrap()
        });
    (table.arena, table.player) = (arena, ann);
    (table, others)
}

fn item(key: &str) -> Item {
    Item::from_spec(&RULES, key).unwrap()
}

#[test]
fn a_pile_keeps_its_rows_and_letters_when_items_come_and_go() {
    let (mut table, _) = shared_table();
    let here = table.view().pos();
    for key in ["spear", "mace", "hatchet"] {
        table.arena.add_item(here, item(key));
    }
    let rows = |table: &mut Table| ["a spear", "a mace", "a hatchet"].map(|name| table.find(name));
    let before = rows(table.press("g").shows("Pick up what?"));
    table.arena.world.act(table.player, &Command::PickUp { index: Some(0) }).unwrap();
    for key in ["dagger", "robe", "cap", "cloak"] {
        table.arena.add_item(here, item(key));
    }
    assert_eq!(rows(table.shows("gone").shows("a cloak")), before);
    table.press("a").shows("Pick up what?").press("b").shows("You pick up a mace");
}

#[test]
fn the_pack_keeps_its_rows_when_something_is_given() {
    let (mut table, _) = shared_table();
    let before = table.press("d").find("potion of healing");
    for key in ["dagger", "spear", "robe"] {
        table.arena.give(table.player, item(key), true);
    }
    assert_eq!(table.shows("a spear").find("potion of healing"), before);
}

#[test]
fn an_invitation_moves_no_row_and_can_be_declined_and_leaving_a_party_asks_first() {
    let (mut table, [bob, cyd, _]) = shared_table();
    table.give("bread");
    let invite_ann = Command::Party { with: "Ann".parse().ok() };
    table.arena.world.act(bob, &invite_ann).unwrap();
    table.press("+a").shows("Bob is in your party");
    let before = table.press("+").find("With you on this floor");
    table.arena.world.act(cyd, &invite_ann).unwrap();
    assert_eq!(table.shows("New").find("With you on this floor"), before);
    table.press("\r").shows("Give Bob what?").press("\x1b").press("\x1b");

    table.press("+\r").shows("out of your party").press("\x1b");
    table.press("+!");
    assert!(table.view().invitations().is_empty());
    table.press("+-").shows("out of your party");
    assert_eq!(table.view().comrades().count(), 1);
    table.press("Y");
    assert!(!table.view().is_in_a_party());
}
