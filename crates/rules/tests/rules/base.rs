//! The base content is sound, and fills the whole descent.

use std::collections::BTreeSet;

use tickdelve_rules::schema::{Affix, ItemKind, Slot, Species};
use tickdelve_rules::{Depth, Grants, Id, Prop, Rules, Vars, load, prop};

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

#[test]
fn there_are_enough_items_affixes_themes_and_artifacts() {
    let rules = load(&[]).into_result().unwrap();
    let mundane = rules.affixes.ids().filter(|&id| !rules.role(id).is_magical());
    assert!(rules.items.iter().filter(|(_, kind)| kind.found.is_some()).count() >= 100);
    assert!(rules.affixes.ids().count() >= 180);
    assert!(mundane.count() >= 60);
    assert!(rules.themes.ids().count() >= 40);
    assert!(rules.artifacts.ids().count() >= 40);
}

#[test]
fn no_two_affixes_or_themes_share_a_word() {
    let rules = load(&[]).into_result().unwrap();
    let affixes = rules.affixes.iter().map(|(_, affix)| affix.word.as_ref().unwrap_or(&affix.name));
    let mut seen = BTreeSet::new();
    for word in affixes.chain(rules.themes.iter().map(|(_, theme)| &theme.word)) {
        assert!(seen.insert(word), "{word}");
    }
}

#[test]
fn every_bane_has_a_monster_to_work_on() {
    let rules = load(&[]).into_result().unwrap();
    for victim in rules.banes_and_brands().iter().filter_map(|&edge| rules[edge].bane) {
        let born = rules.monsters.ids().any(|id| rules.monster_props(id).has(victim));
        let made = rules.statuses.iter().any(|(_, status)| status.props.get(victim).is_some());
        assert!(born || made, "{}", rules[victim].name);
    }
}

fn amount(grants: &Grants, prop: Prop, power: i32) -> i32 {
    grants.get(prop).map_or(0, |amount| amount.value(&Vars { power, ..Vars::default() }))
}

/// The most of `prop` that any one item in `slot` can have, generated or an artifact.
fn best_in(rules: &Rules, slot: Id<Slot>, prop: Prop) -> i32 {
    let from = |affix: Id<Affix>, value| {
        let picked = rules[affix].one_of.iter().map(|grants| amount(grants, prop, value)).max();
        (amount(&rules[affix].props, prop, value) + picked.unwrap_or(0)).max(0)
    };
    let deepest = Vars { depth: Depth::DEEPEST.0.into(), ..Vars::default() };
    let generated = rules.items.ids().map(|kind| {
        let affixes = Vec::from_iter(rules.affixes.ids().filter_map(|affix| {
            let occurrence = rules.affix_table(kind).occurrence(rules, affix)?;
            Some((from(affix, occurrence.value.range(&deepest).high), affix))
        }));
        // Of two that exclude each other, only the greater counts.
        let gives_way = |own: &(i32, Id<Affix>)| {
            affixes.iter().any(|other| other > own && rules.exclude_each_other(own.1, other.1))
        };
        let affixes = affixes.iter().filter(|own| !gives_way(own)).map(|own| own.0);
        (kind, affixes.sum())
    });
    let artifacts = rules.artifacts.iter().map(|(_, artifact)| {
        let affixes = artifact.affixes.iter().chain(artifact.lesser.iter());
        (artifact.base, affixes.map(|(affix, &value)| from(affix, value.into())).sum())
    });
    let total = |(kind, affixes): (Id<ItemKind>, i32)| {
        (rules[kind].slot == Some(slot)).then(|| amount(&rules[kind].props, prop, 0) + affixes)
    };
    generated.chain(artifacts).filter_map(total).max().unwrap_or(0)
}

#[test]
fn the_best_that_gear_and_training_allow_is_13_blows_and_8_shots() {
    let rules = load(&[]).into_result().unwrap();
    let most = |prop| {
        let mastery = rules.tuning.character.max_skill.into();
        let trained: i32 =
            rules.skills.iter().map(|(_, skill)| amount(&skill.props, prop, mastery)).sum();
        let worn = |species: &Species| -> i32 {
            species.slots.iter().map(|&slot| best_in(&rules, slot, prop)).sum()
        };
        (1 + trained, rules.species.iter().map(|(_, species)| worn(species)).max().unwrap())
    };
    assert_eq!(most(prop::BLOWS), (4, 9));
    assert_eq!(most(prop::SHOTS), (1, 7));
    // A second weapon takes the place of a shield, so it always makes the 14th blow.
    assert_eq!(best_in(&rules, rules.find("off-hand").unwrap(), prop::BLOWS), 0);
}

#[test]
fn all_statuses_together_add_4_blows_to_make_18_and_no_shots() {
    let rules = load(&[]).into_result().unwrap();
    let most = |prop| -> i32 {
        let each = rules
            .statuses
            .iter()
            .map(|(_, status)| amount(&status.props, prop, status.stacks.into()));
        each.map(|amount| amount.max(0)).sum()
    };
    assert_eq!((most(prop::BLOWS), most(prop::SHOTS)), (4, 0));
}

#[test]
fn the_dungeon_has_its_promised_variety() {
    let rules = crate::rules_with(&[]);
    let met = Vec::from_iter(
        rules.monsters.iter().filter(|(_, kind)| kind.found.is_some() || kind.unique),
    );
    assert!(met.len() >= 160 && met.iter().filter(|(_, kind)| kind.unique).count() >= 20);
    assert!(rules.vaults.iter().filter(|(_, vault)| vault.found.is_some()).count() >= 80);
    let shapes = rules.layouts.iter().map(|(_, layout)| std::mem::discriminant(&layout.shape));
    assert!(shapes.collect::<std::collections::HashSet<_>>().len() >= 6);
}

#[test]
fn a_monster_that_differs_only_in_numbers_is_warned_of_in_its_own_pack() {
    let twin = "[monster.a-big-adder]\nextends = 'adder'\nname = 'big adder'\nhp = 90\nprops.ac = 9\nfound.depths = [5, 9]";
    let warnings = |text: &str| {
        tickdelve_rules::load(&[tickdelve_rules::Pack::from_text("twin.toml", text)]).diagnostics
    };
    let [warning] = &warnings(twin)[..] else { panic!("{:?}", warnings(twin)) };
    assert_eq!(warning.file, "twin.toml");
    assert!(warning.message.ends_with("differs from `adder` only in numbers"));
    assert!(warnings(&format!("{twin}\nprops.reach = 1")).is_empty());
}

#[test]
fn a_launch_gets_the_rules_that_are_checked_here() {
    let [quick, checked] = [tickdelve_rules::load_base(), tickdelve_rules::load(&[])];
    let fingerprint =
        |loaded: tickdelve_rules::LoadResult| loaded.into_result().unwrap().fingerprint();
    assert_eq!(fingerprint(quick), fingerprint(checked));
}

#[test]
fn a_fault_that_a_pack_causes_in_the_base_game_is_blamed_on_the_pack() {
    let pack = tickdelve_rules::Pack::from_text("pack.toml", "item.dagger.template = true");
    let errors = tickdelve_rules::load(&[pack]).into_result().err().unwrap();
    assert!(errors.contains("but background `wizard` needs it"), "{errors}");
    assert!(errors.contains("--> pack.toml:1") && !errors.contains("--> base/"), "{errors}");
}
