//! The base content is sound, and fills the whole descent.

use tickdelve_rules::{Depth, load};

#[test]
fn the_base_loads_without_error_or_warning() {
    let loaded = load(&[]);
    let said: Vec<&str> = loaded.diagnostics.iter().map(|found| &*found.rendered).collect();
    assert!(said.is_empty(), "{}", said.join("\n\n"));
    assert!(loaded.rules.is_some());
}

#[test]
fn every_depth_has_six_kinds_of_monster_and_every_class_of_loot() {
    let rules = load(&[]).into_result().unwrap();
    for depth in (1..=100).map(Depth) {
        let found = rules.monsters.iter().filter_map(|(_, monster)| monster.found);
        assert!(found.filter(|found| found.at(depth) > 0).count() >= 6, "depth {depth}");
        for (id, class) in rules.classes.iter().filter(|(_, class)| class.share > 0) {
            let drawn = rules.loot_table(id).draw(depth, &mut tickdelve_rules::Rng::new(1));
            assert!(drawn.is_some(), "no {} at depth {depth}", class.name);
        }
    }
}
