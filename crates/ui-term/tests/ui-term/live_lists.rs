//! Lists whose contents change while they are open.

use tickdelve_sim::{Arena, Build, Command, PlayerId, SharedOptions, World};
use tickdelve_worldgen::{Item, Place};

use crate::harness::{ROOM, RULES, TestClient};

/// Ann's screen in a shared world, and Bob, Cyd and Dee in view.
pub(crate) fn shared_client() -> (TestClient, [PlayerId; 3]) {
    let (mut client, build) = (TestClient::new(ROOM), Build::standard(&RULES));
    let world = World::shared(RULES.clone(), 1.into(), SharedOptions { blow_limit: true });
    let mut arena = Arena::within(world, Place::start(&RULES), ROOM);
    let [ann, others @ ..] =
        [("Ann", '@'), ("Bob", '1'), ("Cyd", '2'), ("Dee", '3')].map(|(name, mark)| {
            arena.add_named(name.parse().unwrap(), &build, arena.mark(mark)).unwrap()
        });
    (client.arena, client.player) = (arena, ann);
    (client, others)
}

fn item(key: &str) -> Item {
    Item::from_spec(&RULES, key).unwrap()
}

#[test]
fn a_pile_keeps_its_rows_and_letters_when_items_come_and_go() {
    let (mut client, _) = shared_client();
    let here = client.view().pos();
    for key in ["spear", "mace", "hatchet"] {
        client.arena.add_item(here, item(key));
    }
    let rows =
        |client: &mut TestClient| ["a spear", "a mace", "a hatchet"].map(|name| client.find(name));
    let before = rows(client.press("g").shows("Pick up what?"));
    client.arena.world.act(client.player, &Command::PickUp { index: Some(0) }).unwrap();
    for key in ["dagger", "robe", "cap", "cloak"] {
        client.arena.add_item(here, item(key));
    }
    assert_eq!(rows(client.shows("gone").shows("a cloak")), before);
    client.press("a").shows("Pick up what?").press("b").shows("You pick up a mace");
}

#[test]
fn the_pack_keeps_its_rows_when_something_is_given() {
    let (mut client, _) = shared_client();
    let before = client.press("d").find("potion of healing");
    for key in ["dagger", "spear", "robe"] {
        client.arena.give(client.player, item(key), true);
    }
    assert_eq!(client.shows("a spear").find("potion of healing"), before);
}

#[test]
fn an_invitation_moves_no_row_and_can_be_declined_and_leaving_a_party_asks_first() {
    let (mut client, [bob, cyd, _]) = shared_client();
    client.give("bread");
    let invite_ann = Command::Party { with: "Ann".parse().ok() };
    client.arena.world.act(bob, &invite_ann).unwrap();
    client.press("+a").shows("Bob is in your party");
    let before = client.press("+").find("With you on this floor");
    client.arena.world.act(cyd, &invite_ann).unwrap();
    assert_eq!(client.shows("New").find("With you on this floor"), before);
    client.press("\r").shows("Give Bob what?").press("\x1b").press("\x1b");

    client.press("+\r").shows("out of your party").press("\x1b");
    client.press("+!");
    assert!(client.view().invitations().is_empty());
    client.press("+-").shows("out of your party");
    assert_eq!(client.view().party_members().count(), 1);
    client.press("Y");
    assert!(!client.view().is_in_a_party());
}
