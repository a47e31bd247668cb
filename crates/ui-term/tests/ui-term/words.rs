//! What the screens say: searches, numbers, plain mode and the time strip.

use std::sync::Arc;

use tickdelve_rules::schema::Effect;
use tickdelve_rules::{Formula, Pack, load};
use tickdelve_sim::{Awareness, Build, Command, Side, World};
use tickdelve_ui_term::Capabilities;
use tickdelve_worldgen::{Dir, Item};

use crate::harness::{ESC, RICH, ROOM, RULES, TestClient, every_screen, text};

fn plain_item(kind: &str) -> Item {
    Item::plain(&RULES, RULES.find(kind).unwrap(), 1)
}

#[test]
fn find_takes_everyday_words_and_gives_away_no_unknown_kind() {
    let mut client = TestClient::new(ROOM);
    for kind in ["buckler", "torc", "falchion", "potion-of-haste"] {
        client.arena.add_item(client.arena.mark('3'), plain_item(kind));
    }
    client.press(".");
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
        client.press("/").press(typed).shows(found).press(ESC);
    }
}

#[test]
fn find_remembers_the_wares_and_the_ground_of_other_floors() {
    let mut client = TestClient::new(ROOM);
    (client.arena.world, client.player) =
        World::solo(RULES.clone(), 1.into(), &Build::standard(&RULES)).unwrap();
    client.press("</bread").lacks("for sale").press(ESC);
    client.press("G").click("General store").press(ESC).press(">");
    assert_eq!(client.view().depth().0, 1);
    for (typed, found) in [
        ("bread", "for sale, 12 gold"),
        ("shop", "smithy"),
        ("trees", "7 tree"),
        ("stairs", "On other floors"),
    ] {
        client.press("/").press(typed).shows(found).press(ESC);
    }
}

#[test]
fn an_unknown_scroll_that_needs_an_item_asks_for_it_and_is_read_once() {
    let mut client = TestClient::new(ROOM);
    let [scroll, wand] = ["scroll-of-identify", "wand-of-frost"]
        .map(|kind| client.arena.give(client.player, plain_item(kind), false).unwrap());
    client.press(&format!("r{scroll}")).shows("Use it on what?").press(&wand.to_string());
    client.shows("wand of frost");
    assert!(client.actions() == 1 && client.view().held(scroll).is_none());
}

#[test]
fn an_item_is_described_with_the_numbers_of_its_owner() {
    let mut client = TestClient::of("human", None, RICH);
    let potion = client.give("potion-of-healing");
    let least = client.view().least_healing(&client.view().held(potion).unwrap().item);
    client.press(&format!("i{potion}")).shows(&format!("heals you by {least}")).lacks("example");
}

#[test]
fn plain_mode_reads_nothing_that_is_drawn() {
    for mut client in every_screen(Capabilities { plain: true, ..RICH }) {
        let mut lines = client.take_speech();
        // These name the keys that are brackets.
        lines.retain(|line| !line.contains("lists foes") && !line.contains("list the"));
        let chat_message = lines.join("\n");
        let drawn = chat_message
            .chars()
            .find(|mark| ('\u{2190}'..='\u{25ff}').contains(mark) || *mark == '•');
        assert_eq!(drawn, None, "{chat_message}");
        for blemish in ["?.", "**", "....", " ,", ",,", " ) ", " [ a", " ! ", " > stair"] {
            assert!(!chat_message.contains(blemish), "{blemish:?} in {chat_message}");
        }
    }
}

#[test]
fn the_timeline_in_words_is_never_cut_off() {
    let mut client = TestClient::of("human", None, RICH);
    let kinds = ["dart", "brute", "caster", "kobold", "juggernaut", "wolf"];
    for (kind, dir) in kinds.into_iter().zip(Dir::ALL) {
        let (kind, pos) = (RULES.find(kind).unwrap(), client.view().pos() + dir);
        client.arena.add_monster(kind, pos, Side::Dungeon, Awareness::Hunting);
    }
    for (width, height) in [(68, 40), (60, 40), (40, 40), (36, 20)] {
        let screen = text(&client.draw(width, height));
        let rows: Vec<&str> = screen.lines().collect();
        let first = rows.iter().position(|row| row.starts_with(" swing")).unwrap();
        let last = rows.iter().rposition(|row| row.contains("DEATH")).unwrap();
        let strip = rows[first..=last].join(" ");
        assert!(
            !strip.contains('…') && strip.contains("step") && strip.contains("wait"),
            "{screen}"
        );
        let names_all = kinds.iter().all(|kind| strip.contains(kind));
        assert!(names_all || strip.contains("6 foes"), "{screen}");
    }
}

#[test]
fn the_time_strip_stays_in_flames() {
    let mut client = TestClient::of("human", None, RICH);
    let id = RULES.find("flames").unwrap();
    let flames = [Effect::Cloud { id, turns: Formula::number(20), chance: 100, friendly: false }];
    let me = client.arena.actor_of(client.player);
    client.arena.apply(me, &flames);
    client.foe("dart", '1');
    assert!(client.view().is_in_hazard() && client.view().check(&Command::Rest).is_err());
    client.shows("swing ").shows("step ").shows("wait ").shows("worst");
}

#[test]
fn every_search_field_takes_either_spelling() {
    let mut client = TestClient::new(ROOM);
    for (keys, found) in
        [(":", "Wear armour"), ("Oh", "Wear armour"), ("E", "armour"), ("\\", "Armour")]
    {
        client.press(keys).press("armor").shows(found).press(ESC).press(ESC);
    }
}

#[test]
fn the_way_into_a_side_branch_says_how_deep_it_leads() {
    let pack = "[zone.undercroft]\nmonsters = 0\nitems = 0\nlairs = 0\nvaults = 0\n\
                [branch.thornwold.entrance]\ndepths = [1, 1]";
    let rules = Arc::new(load(&[Pack::from_text("near", pack)]).into_result().unwrap());
    let mut client = TestClient::new(ROOM);
    (client.arena.world, client.player) =
        World::solo(rules.clone(), 2.into(), &Build::standard(&rules)).unwrap();
    while client.view().check(&Command::Explore { force: false }).is_ok() {
        client.press("o");
    }
    assert!(client.take_speech().concat().contains("Thornwold. It leads to depth 20."));
    client.press("/thornwold").shows("(to depth 20)").press(ESC);
    client.press("G").shows("entered at depth 1, leads to 20").click("The Thornwold");
    client.shows("go in, to depth 20").press("x").shows("(to depth 20)");
    assert_eq!(client.press(ESC).press(">").view().depth().0, 20);
}
