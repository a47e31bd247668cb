//! What the screens say: searches, numbers, plain mode and the time strip.

use std::sync::Arc;

use tickdelve_rules::schema::Effect;
use tickdelve_rules::{Formula, Pack, load};
use tickdelve_sim::{Awareness, Build, Command, Side, World};
use tickdelve_ui::Capabilities;
use tickdelve_worldgen::{Dir, Item};

use crate::table::{ESC, RICH, ROOM, RULES, Table, every_screen, text};

fn plain_item(kind: &str) -> Item {
    Item::plain(&RULES, RULES.find(kind).unwrap(), 1)
}

#[test]
fn find_takes_everyday_words_and_gives_away_no_unknown_kind() {
    let mut table = Table::new(ROOM);
    for kind in ["buckler", "torc", "falchion", "potion-of-haste"] {
        table.arena.add_item(table.arena.mark('3'), plain_item(kind));
    }
    table.press(".");
    for (typed, found) in [
        ("shields", "a buckler"),
        ("armor", "a buckler"),
        ("necklace", "a torc"),
        ("jewelry", "a torc"),
        ("sword", "a falchion"),
        ("drink", "potion"),
        ("downstairs", "staircase down (to depth 3)"),
        ("haste", "nothing of the kind"),
        ("speed", "nothing of the kind"),
    ] {
        table.press("/").press(typed).shows(found).press(ESC);
    }
}

#[test]
fn find_remembers_the_wares_and_the_ground_of_other_floors() {
    let mut table = Table::new(ROOM);
    (table.arena.world, table.player) =
        World::solo(RULES.clone(), 1.into(), &Build::standard(&RULES)).unwrap();
    table.press("</bread").lacks("for sale").press(ESC);
    table.press("G").click("General store").press(ESC).press(">");
    assert_eq!(table.view().depth().0, 1);
    for (typed, found) in [
        ("bread", "for sale, 12 gold"),
        ("shop", "smithy"),
        ("trees", "7 tree"),
        ("stairs", "On other floors"),
    ] {
        table.press("/").press(typed).shows(found).press(ESC);
    }
}

#[test]
fn an_unknown_scroll_that_needs_an_item_asks_for_it_and_is_read_once() {
    let mut table = Table::new(ROOM);
    let [scroll, wand] = ["scroll-of-identify", "wand-of-frost"]
        .map(|kind| table.arena.give(table.player, plain_item(kind), false).unwrap());
    table.press(&format!("r{scroll}")).shows("Use it on what?").press(&wand.to_string());
    table.shows("wand of frost");
    assert!(table.actions() == 1 && table.view().held(scroll).is_none());
}

#[test]
fn an_item_is_described_with_the_numbers_of_its_owner() {
    let mut table = Table::of("human", None, RICH);
    let potion = table.give("potion-of-healing");
    let least = table.view().least_healing(&table.view().held(potion).unwrap().item);
    table.press(&format!("i{potion}")).shows(&format!("heals you by {least}")).lacks("example");
}

#[test]
fn plain_mode_reads_nothing_that_is_drawn() {
    for mut table in every_screen(Capabilities { plain: true, ..RICH }) {
        let mut lines = table.take_speech();
        // These name the keys that are brackets.
        lines.retain(|line| !line.contains("lists foes") && !line.contains("list the"));
        let said = lines.join("\n");
        let drawn =
            said.chars().find(|mark| ('\u{2190}'..='\u{25ff}').contains(mark) || *mark == '•');
        assert_eq!(drawn, None, "{said}");
        for blemish in ["?.", "**", "....", " ,", ",,", " ) ", " [ a", " ! ", " > stair"] {
            assert!(!said.contains(blemish), "{blemish:?} in {said}");
        }
    }
}

#[test]
fn the_time_strip_is_never_cut_off() {
    let mut table = Table::of("human", None, RICH);
    let kinds = ["dart", "brute", "caster", "kobold", "juggernaut", "wolf"];
    for (kind, dir) in kinds.into_iter().zip(Dir::ALL) {
        let (kind, pos) = (RULES.find(kind).unwrap(), table.view().pos() + dir);
        table.arena.add_monster(kind, pos, Side::Dungeon, Awareness::Hunting);
    }
    for (width, height) in [(80, 24), (120, 40), (40, 40), (36, 20)] {
        let screen = text(&table.draw(width, height));
        let rows: Vec<&str> = screen.lines().collect();
        let first = rows.iter().position(|row| row.starts_with(" swing")).unwrap();
        let last = rows.iter().rposition(|row| row.contains("FATAL")).unwrap();
        let strip = rows[first..=last].join(" ");
        assert!(
            !strip.contains('…') && strip.contains("step") && strip.contains("wait"),
            "{screen}"
        );
        let names_all = kinds.iter().all(|kind| strip.contains(kind));
        assert!(names_all || height < 24 && strip.contains("6 foes"), "{screen}");
    }
}

#[test]
fn the_time_strip_stays_in_flames() {
    let mut table = Table::of("human", None, RICH);
    let id = RULES.find("flames").unwrap();
    let flames = [Effect::Cloud { id, turns: Formula::number(20), chance: 100, friendly: false }];
    let me = table.arena.actor_of(table.player);
    table.arena.apply(me, &flames);
    table.foe("dart", '1');
    assert!(table.view().is_imperilled() && table.view().check(&Command::Rest).is_err());
    table.shows("swing ").shows("step ").shows("wait ").shows("worst");
}

#[test]
fn every_search_field_takes_either_spelling() {
    let mut table = Table::new(ROOM);
    for (keys, found) in
        [(":", "Wear armour"), ("Oh", "Wear armour"), ("E", "armour"), ("\\", "armour")]
    {
        table.press(keys).press("armor").shows(found).press(ESC).press(ESC);
    }
}

#[test]
fn the_way_into_a_side_branch_says_how_deep_it_leads() {
    let pack = "[zone.undercroft]\nmonsters = 0\nitems = 0\nlairs = 0\nvaults = 0\n\
                [branch.thornwold.entrance]\ndepths = [1, 1]";
    let rules = Arc::new(load(&[Pack::from_text("near", pack)]).into_result().unwrap());
    let mut table = Table::new(ROOM);
    (table.arena.world, table.player) =
        World::solo(rules.clone(), 2.into(), &Build::standard(&rules)).unwrap();
    while table.view().check(&Command::Explore { force: false }).is_ok() {
        table.press("o");
    }
    assert!(table.take_speech().concat().contains("Thornwold. It leads to depth 20."));
    table.press("/thornwold").shows("(to depth 20)").press(ESC);
    table.press("G").shows("entered at depth 1, leads to 20").click("The Thornwold");
    table.shows("go in, to depth 20").press("x").shows("(to depth 20)");
    assert_eq!(table.press(ESC).press(">").view().depth().0, 20);
}
