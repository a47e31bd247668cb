//! Shops, parties and hotkeys.

use tickdelve_sim::{Arena, Build, Command, SharedOptions, World};
use tickdelve_ui::Settings;
use tickdelve_worldgen::{Item, Place};

use crate::harness::{ROOM, RULES, TestClient};

#[test]
fn walking_to_a_shop_opens_it_and_buying_takes_a_look_first() {
    let mut client = TestClient::new(ROOM);
    (client.arena.world, client.player) =
        World::solo(RULES.clone(), 1.into(), &Build::standard(&RULES)).unwrap();
    client.arena.give(client.player, Item::plain(&RULES, RULES.find("gold").unwrap(), 20), true);
    client.press("<G").click("General store").shows("you have 20 gold");
    let dear = client.view().shop_items().position(|ware| ware.price > 20).unwrap();
    client.press(&char::from(b'a' + dear as u8).to_string()).shows("which you cannot spare");
    client.press("\x1b");
    let bread = client
        .view()
        .shop_items()
        .position(|ware| ware.item.kind == RULES.find("bread").ok())
        .unwrap();
    client.press(&char::from(b'a' + bread as u8).to_string()).press("b").shows("you have 8 gold");
}

#[test]
fn a_party_is_joined_and_given_to_from_one_screen() {
    let (mut client, build) = (TestClient::new(ROOM), Build::standard(&RULES));
    client.press("+").shows("for the shared world");
    let mut arena = Arena::within(
        World::shared(RULES.clone(), 1.into(), SharedOptions { blow_limit: true }),
        Place::start(&RULES),
        ROOM,
    );
    let [ann, bob] = [("Ann", '@'), ("Bob", '1')].map(|(name, mark)| {
        arena.add_named(name.parse().unwrap(), &build, arena.mark(mark)).unwrap()
    });
    arena.world.act(bob, &Command::Party { with: Some("Ann".parse().unwrap()) }).unwrap();
    (client.arena, client.player) = (arena, ann);
    client.give("potion-of-healing");
    client
        .shows("invited by Bob")
        .press("+")
        .shows("Asking you")
        .press("a")
        .shows("Bob is in your party");
    client
        .press("+a")
        .shows("Give Bob what?")
        .press("\r")
        .shows("You give a potion of healing to Bob");
}

#[test]
fn a_hotkey_finds_its_item_by_name_aims_by_itself_and_is_kept() {
    let mut client = TestClient::new(ROOM);
    let wand = client.give("wand-of-flame");
    client.press("=a").click("wand of flame").shows("F2  wand of flame").press("\x1b");
    client.act(&Command::Drop { item: wand, count: None });
    client.press("\x1bOQ").shows("You have no wand of flame");
    client.give("bread");
    client.give("wand-of-flame");
    client.foe("brute", '3');
    client.press("\x1bOQ").shows("burned");
    let file = client.client.settings().written_over(None).unwrap();
    assert_eq!(&Settings::parse(file.into()).unwrap(), client.client.settings());
    assert!(Settings::parse("hotkeys = ['G2 bread']".into()).unwrap_err().contains("F2 to F12"));
}
