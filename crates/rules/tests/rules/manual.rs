//! The manual's examples work, and it leaves no word of the format out.

use tickdelve_rules::{Pack, load};
use toml::{Table, Value};

const MANUAL: &str = concat!(
    include_str!("../../../../docs/modding.md"),
    include_str!("../../../../docs/pack-reference.md"),
    include_str!("../../../../docs/affixes.md")
);

#[test]
fn each_example_loads_by_itself_without_a_warning_and_changes_the_rules() {
    let base = crate::rules_with(&[]).fingerprint();
    let examples = Vec::from_iter(MANUAL.split("```toml\n").skip(1));
    assert!(examples.len() >= 6);
    for example in examples.iter().filter_map(|rest| rest.split("```").next()) {
        let loaded = load(&[Pack::from_text("example.toml", example)]);
        assert!(loaded.diagnostics.is_empty(), "{}", loaded.diagnostics[0].rendered);
        assert_ne!(loaded.rules.unwrap().fingerprint(), base, "{example}");
    }
}

#[test]
fn every_kind_and_field_of_the_specimen_is_mentioned() {
    let specimen: Table = include_str!("specimen.toml").parse().unwrap();
    for (kind, entries) in specimen.iter().filter(|(kind, _)| *kind != "tuning") {
        let entries = entries.as_table().unwrap().values().filter_map(Value::as_table);
        for word in entries.flat_map(Table::keys).chain([kind]) {
            assert!(MANUAL.contains(&format!("`{word}`")), "`{word}` of {kind}");
        }
    }
}
