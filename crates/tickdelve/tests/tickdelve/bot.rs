use std::sync::Arc;

use tickdelve_bot::{Bot, BotKind};
use tickdelve_rules::load;
use tickdelve_sim::{Arena, Build};
use tickdelve_worldgen::Item;

/// The titles of what a bot has on, after it has had the run of a room with these things in it.
fn outfit(kind: BotKind, specs: [&str; 4]) -> Vec<String> {
    let rules = Arc::new(load(&[]).into_result().unwrap());
    let mut arena = Arena::new(rules.clone(), 1.into(), "######### #@..A.B.# #..C..D.# #########");
    let player = arena.add_player(&Build::standard(&rules), arena.mark('@')).unwrap();
    for (mark, spec) in "ABCD".chars().zip(specs) {
        let mut item = Item::from_spec(&rules, spec).unwrap();
        item.affixes.iter_mut().for_each(|own| own.known = !rules.role(own.id).is_magical());
        arena.add_item(arena.mark(mark), item);
    }
    let mut bot = Bot::new(kind, 1);
    for _ in 0..100 {
        let command = bot.decide(arena.world.view(player));
        arena.world.act(player, &command).unwrap();
    }
    let worn = arena.world.view(player).pack().filter(|held| held.slot.is_some());
    let mut titles: Vec<String> = worn.map(|held| held.item.name()).collect();
    titles.sort();
    titles
}

#[test]
fn the_careful_bot_tries_unknown_gear_and_keeps_what_is_better() {
    let finds = ["falchion+enchanted=6", "club+rusty", "cloak+enchanted=2", "robe"];
    let before = outfit(BotKind::Reckless, finds);
    assert_eq!(before, ["a buckler", "a falchion", "a scale mail"]);
    assert_eq!(
        outfit(BotKind::Careful, finds),
        ["a buckler", "a cloak [+2]", "a falchion (+6,+6)", "a scale mail"]
    );
}
