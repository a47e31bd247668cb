//! An entry that is written as new, under an id that is taken, is warned of. A change is not.

use tickdelve_rules::schema::Ability;
use tickdelve_rules::{Pack, load};

use crate::rules_with;

const FIRST: &str = r#"
    [ability.rush]
    name = "rush"
    verb = "rush"
    cooldown = 6
    windup = "stamp"
    use = { aim = "bolt", effects = ["leap"] }
    [monster.bull]
    extends = "rat"
    abilities = ["rush"]
    [ability.stampede]
    extends = "rush"
"#;

fn warnings(texts: &[&str]) -> Vec<String> {
    rules_with(texts).collisions().iter().map(|found| found.message.clone()).collect()
}

#[test]
fn it_loads_as_a_change_and_names_what_changes_and_who_uses_it() {
    let second = r#"
        [ability.rush]
        name = "rush"
        verb = "rush"
        cooldown = 2
        use = { aim = "bolt", effects = ["blink"] }
        [monster.newcomer]
        extends = "rat"
        abilities = ["rush"]
    "#;
    let rules = rules_with(&[FIRST, second]);
    assert!(rules[rules.find::<Ability>("rush").unwrap()].windup.is_some());
    let [warning] = rules.collisions() else { panic!("{:?}", rules.collisions()) };
    assert_eq!(warning.line, 2);
    for words in [
        "It changes `cooldown` from 6 to 2 and `use`.",
        "It keeps the old `windup`.",
        "This affects ability `stampede` and monster `bull`.",
    ] {
        assert!(warning.message.contains(words), "{}", warning.message);
    }
}

#[test]
fn any_kind_of_base_entry_can_be_collided_with() {
    for pack in [
        "[status.haste]\nname = 'hurried'\ntone = 'good'",
        "[monster.goblin]\nextends = 'kobold'\nname = 'my goblin'",
        "[monster.GOBLIN]\nextends = 'kobold'",
        "[item.whip]\nextends = 'club'\nname = 'whip'\nappend.tags = []",
        "[property.flight]\nname = 'flight'\ndescription = 'Runs away.'",
    ] {
        let warnings = warnings(&[pack]);
        assert!(
            matches!(&warnings[..], [only] if only.contains("the base game")),
            "{pack}: {warnings:?}"
        );
    }
}

#[test]
fn a_change_is_no_collision() {
    for pack in [
        "[monster.kobold]\nspeed = 11",
        "[monster.kobold]\nname = 'imp'\nhp = 9",
        "[property.flight]\nname = 'levitation'",
        "[monster.goblin]\nextends = 'kobold'\nunset = []",
        "[status.haste]\nname = 'hurried'\ntone = 'good'\nunset = []",
    ] {
        assert_eq!(warnings(&[pack]), [""; 0], "{pack}");
    }
    for name in Pack::built_in_names() {
        let rules = load(&[Pack::built_in(name).unwrap()]).into_result().unwrap();
        assert!(rules.collisions().is_empty(), "{name}");
    }
}

#[test]
fn what_packs_add_and_change_is_listed() {
    let later = "monster.bull.hp = 9\nmonster.kobold.hp = 9\ntuning.time.stairs = 20";
    let loaded = load(&[FIRST, later].map(|text| Pack::from_text("pack.toml", text)));
    assert_eq!(loaded.added, ["ability.rush", "ability.stampede", "monster.bull"]);
    assert_eq!(loaded.changed, ["monster.kobold", "tuning.time"]);
}
