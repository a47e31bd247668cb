//! Shops, parties and hotkeys.

use tickdelve_sim::{Arena, Build, Command, Sharing, World};
use tickdelve_ui::Settings;
use tickdelve_worldgen::{Item, Place};

use crate::table::{ROOM, RULES, Table};

#[test]
fn walking_to_a_shop_opens_it_and_buying_takes_a_look_first() {
    let mut table = Table::new(ROOM);
    (table.arena.world, table.player) =
        World::solo(RULES.clone(), 1.into(), &Build::standard(&RULES)).unwrap();
    table.arena.give(table.player, Item::plain(&RULES, RULES.find("gold").unwrap(), 20), true);
    table.press("<G").click("General store").shows("you have 20 gold");
    let dear = table.view().wares().position(|ware| ware.price > 20).unwrap();
    table.press(&char::from(b'a' + dear as u8).to_string()).shows("which you cannot spare");
    table.press("\x1b");
    let bread =
        table.view().wares().position(|ware| ware.item.kind == RULES.find("bread").ok()).unwrap();
    table.press(&char::from(b'a' + bread as u8).to_string()).press("b").shows("you have 8 gold");
}

#[test]
fn a_party_is_joined_and_given_to_from_one_screen() {
    let (mut table, build) = (Table::new(ROOM), Build::standard(&RULES));
    table.press("+").shows("for the shared world");
    let mut arena = Arena::within(
        World::shared(RULES.clone(), 1.into(), Sharing { blow_limit: true }),
        Place::start(&RULES),
        ROOM,
    );
    let [ann, bob] = [("Ann", '@'), ("Bob", '1')].map(|(name, mark)| {
        arena.add_named(name.parse().unwrap(), &build, arena.mark(mark)).unwrap()
    });
    arena.world.act(bob, &Command::Party { with: Some("Ann".parse().unwrap()) }).unwrap();
    (table.arena, table.player) = (arena, ann);
    table.give("potion-of-healing");
    table
        .shows("invited by Bob")
        .press("+")
        .shows("Asking you")
        .press("a")
        .shows("Bob is in your party");
    table
        .press("+a")
        .shows("Give Bob what?")
        .press("\r")
        .shows("You give a potion of healing to Bob");
}

#[test]
fn a_hotkey_finds_its_item_by_name_aims_by_itself_and_is_kept() {
    let mut table = Table::new(ROOM);
    let wand = table.give("wand-of-flame");
    table.press("=a").click("wand of flame").shows("F2  wand of flame").press("\x1b");
    table.act(&Command::Drop { item: wand, count: None });
    table.press("\x1bOQ").shows("You have no wand of flame");
    table.give("bread");
    table.give("wand-of-flame");
    table.foe("brute", '3');
    table.press("\x1bOQ").shows("burned");
    let file = table.client.settings().written_over(None).unwrap();
    assert_eq!(&Settings::parse(file.into()).unwrap(), table.client.settings());
    assert!(Settings::parse("hotkeys = ['G2 bread']".into()).unwrap_err().contains("F2 to F12"));
}
