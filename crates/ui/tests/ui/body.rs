//! Absorbing, blueprints, melding, and items that a body has no use for.

use tickdelve_worldgen::Item;

use crate::table::{ESC, RICH, RULES, Table};

fn charge(table: &Table) -> i32 {
    table.view().meters().next().unwrap().1
}

#[test]
fn the_panel_has_the_gauge_and_the_doses_of_rust() {
    let mut table = Table::of("construct", None, RICH);
    table.arena.set_meter(table.player, RULES.find("charge").unwrap(), 500);
    let me = table.arena.actor_of(table.player);
    (0..3).for_each(|_| table.arena.inflict(me, RULES.find("rust").unwrap(), 1));
    table.shows("Charge 500 Almost Empty").shows("rusted ×3");
    table.press("A").shows("Almost Empty (Charge 500/").shows("Rusted, 3 doses");
}

#[test]
fn one_item_is_absorbed_at_once_and_several_after_a_question() {
    let mut table = Table::of("construct", None, RICH);
    let (before, dagger) = (charge(&table), table.give_gear("dagger+enchanted=2"));
    let scroll = Item::plain(&RULES, RULES.find("scroll-of-identify").unwrap(), 3);
    table.arena.add_item(table.view().pos(), scroll);
    table.press("e").shows("Underfoot").shows("1000").press("\r");
    assert_eq!(
        (table.actions(), table.view().pile(table.view().pos()).next().unwrap().count),
        (3, 2)
    );

    table.press(&format!("e,{dagger}")).shows("[2]").shows("[x]").shows("in 9 actions");
    table.press("\r").shows("3 items");
    assert_eq!(table.actions(), 3);
    assert_eq!(table.press("Y").actions(), 12);
    assert!(charge(&table) > before + 3000);
    assert!(table.view().absorption(&table.view().held(dagger).unwrap().item).is_none());
}

#[test]
fn unknown_magic_is_not_given_away_by_its_worth() {
    let screens = ["dagger+enchanted=1", "dagger+enchanted=4"].map(|spec| {
        let mut table = Table::of("construct", None, RICH);
        let mut item = Item::from_spec(&RULES, spec).unwrap();
        let enchantment = RULES.tuning.items.enchantment;
        item.affixes.iter_mut().for_each(|own| own.known = own.id != enchantment);
        let letter = table.arena.give(table.player, item, true).unwrap();
        let list = table.press(&format!("e{letter}")).shows("or more").screen();
        list + &table.press("?").shows("You cannot tell").screen()
    });
    assert_eq!(screens[0], screens[1]);
}

#[test]
fn a_blueprint_opens_when_read_and_is_applied_after_a_question() {
    let mut table = Table::of("construct", None, RICH);
    let (plan, _) = (table.give("shell-plan"), table.give("club"));
    table.press(&format!("r{plan}")).shows("Armour +9").shows("[ ] 2 clubs: you have 1");
    table.shows("Still missing: a club.").lacks("apply it").press(ESC);
    table.press("d").shows("material").press(ESC);

    table.give("club");
    table.press("a").shows("ready to apply").press("a\r").shows("cannot be undone");
    assert_eq!(table.view().built().count(), 0);
    table.press("Y").press("A").shows("Built into you").press(ESC);
    table.press("%").shows("strikes 1-3");
}

#[test]
fn melding_and_unmelding_ask_first() {
    let mut table = Table::of("golem", None, RICH);
    let robe = table.give_gear("cloak+enchanted=2");
    table.press("&").shows("3 of 3 slots free").press(&robe.to_string()).shows("only in pieces");
    assert_eq!(table.press("Y").view().melded().count(), 1);
    table.press("A").shows("Melded").press("&").click("a cloak").shows("would destroy");
    assert_eq!(table.press("Y").view().melded().count(), 0);
    Table::of("human", None, RICH).press("&").shows("no meld slot");
}

#[test]
fn a_useless_item_is_called_so_wherever_it_is_listed() {
    let mut table = Table::of("silent-spectre", None, RICH);
    let bread = || Item::plain(&RULES, RULES.find("bread").unwrap(), 1);
    table.press("i").lacks("useless").press(ESC);
    let letter = table.give("bread");
    table.arena.add_item(table.view().pos(), bread());
    table.arena.add_item(table.view().pos(), Item::plain(&RULES, RULES.find("club").unwrap(), 1));
    for keys in ["i", "d", "g", "/", "x"] {
        table.press(keys).shows("useless").press(ESC);
    }
    table.press(&format!("i{letter}")).shows("Useless: ");
}
