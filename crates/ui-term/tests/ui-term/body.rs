//! Absorbing, blueprints, melding, and items that a body has no use for.

use tickdelve_worldgen::Item;

use crate::harness::{ESC, RICH, RULES, TestClient};

fn charge(client: &TestClient) -> i32 {
    client.view().meters().next().unwrap().1
}

#[test]
fn the_panel_has_the_gauge_and_the_doses_of_rust() {
    let mut client = TestClient::of("construct", None, RICH);
    client.arena.set_meter(client.player, RULES.find("charge").unwrap(), 500);
    let me = client.arena.actor_of(client.player);
    for _ in 0..3 {
        client.arena.inflict(me, RULES.find("rust").unwrap(), 1);
    }
    client.shows("Charge 500 Almost Empty").shows("rusted ×3");
    client.press("A").shows("Almost Empty (Charge 500/").shows("Rusted, 3 doses");
}

#[test]
fn one_item_is_absorbed_at_once_and_several_after_a_question() {
    let mut client = TestClient::of("construct", None, RICH);
    let (before, dagger) = (charge(&client), client.give_gear("dagger+enchanted=2"));
    let scroll = Item::plain(&RULES, RULES.find("scroll-of-identify").unwrap(), 3);
    client.arena.add_item(client.view().pos(), scroll);
    client.press("e").shows("Underfoot").shows("1000").press("\r");
    assert_eq!(
        (client.actions(), client.view().pile(client.view().pos()).next().unwrap().count),
        (3, 2)
    );

    client.press(&format!("e,{dagger}")).shows("[2]").shows("[x]").shows("in 9 actions");
    client.press("\r").shows("3 items");
    assert_eq!(client.actions(), 3);
    assert_eq!(client.press("Y").actions(), 12);
    assert!(charge(&client) > before + 3000);
    assert!(client.view().absorption(&client.view().held(dagger).unwrap().item).is_none());
}

#[test]
fn unknown_magic_is_not_given_away_by_its_worth() {
    let screens = ["dagger+enchanted=1", "dagger+enchanted=4"].map(|spec| {
        let mut client = TestClient::of("construct", None, RICH);
        let mut item = Item::from_spec(&RULES, spec).unwrap();
        let enchantment = RULES.tuning.items.enchantment;
        for affix in &mut item.affixes {
            affix.known = affix.id != enchantment;
        }
        let letter = client.arena.give(client.player, item, true).unwrap();
        let list = client.press(&format!("e{letter}")).shows("or more").screen();
        list + &client.press("?").shows("You cannot tell").screen()
    });
    assert_eq!(screens[0], screens[1]);
}

#[test]
fn a_blueprint_opens_when_read_and_is_applied_after_a_question() {
    let mut client = TestClient::of("construct", None, RICH);
    let (plan, _) = (client.give("shell-plan"), client.give("club"));
    client.press(&format!("r{plan}")).shows("Armour +9").shows("[ ] 2 clubs: you have 1");
    client.shows("Still missing: a club.").lacks("apply it").press(ESC);
    client.press("d").shows("material").press(ESC);

    client.give("club");
    client.press("a").shows("ready to apply").press("d\r").shows("cannot be undone");
    assert_eq!(client.view().built().count(), 0);
    client.press("Y").press("A").shows("Built into you").press(ESC);
    client.press("%").shows("strikes 1-3");
}

#[test]
fn melding_and_unmelding_ask_first() {
    let mut client = TestClient::of("golem", None, RICH);
    let robe = client.give_gear("cloak+enchanted=2");
    client.press("&").shows("3 of 3 slots free").press(&robe.to_string()).shows("only in pieces");
    assert_eq!(client.press("Y").view().melded().count(), 1);
    client.press("A").shows("Melded").press("&").click("a cloak").shows("would destroy");
    assert_eq!(client.press("Y").view().melded().count(), 0);
    TestClient::of("human", None, RICH).press("&").shows("no meld slot");
}

#[test]
fn a_useless_item_is_called_so_wherever_it_is_listed() {
    let mut client = TestClient::of("silent-spectre", None, RICH);
    let bread = || Item::plain(&RULES, RULES.find("bread").unwrap(), 1);
    client.press("i").lacks("useless").press(ESC);
    let letter = client.give("bread");
    client.arena.add_item(client.view().pos(), bread());
    client.arena.add_item(client.view().pos(), Item::plain(&RULES, RULES.find("club").unwrap(), 1));
    for keys in ["i", "d", "g", "/", "x"] {
        client.press(keys).shows("useless").press(ESC);
    }
    client.press(&format!("i{letter}")).shows("Useless: ");
}
