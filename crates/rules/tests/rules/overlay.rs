//! A pack can add an entry, change one, or derive one from another.

use tickdelve_rules::schema::MonsterKind;
use tickdelve_rules::{Rules, prop};

use crate::{assert_says, errors_in, rules_with};

const MOLE: &str = r##"
    [monster.mole]
    name = "mole"
    description = "It digs."
    glyph = "r"
    colour = "#806040"
    level = 2
    hp = 9
    props = { ac = 3, flanker = 10 }
    attacks = [{ verb = "nip", damage = 2 }]
    found = { depths = [1, 4] }
"##;

fn monster<'a>(rules: &'a Rules, key: &str) -> &'a MonsterKind {
    &rules[rules.find::<MonsterKind>(key).unwrap()]
}

#[test]
fn a_pack_adds_an_entry() {
    let (base, rules) = (rules_with(&[]), rules_with(&[MOLE]));
    assert_eq!(monster(&rules, "mole").hp, 9);
    assert_eq!(rules.monsters.count(), base.monsters.count() + 1);
    assert_ne!(rules.fingerprint(), base.fingerprint());
}

#[test]
fn a_change_merges_tables_replaces_lists_and_leaves_the_rest() {
    let change = "[monster.mole]\nprops.ac = 5\nattacks = [{ verb = \"dig\", damage = 7 }]";
    let rules = rules_with(&[MOLE, change]);
    let props = rules.monster_props(rules.find("mole").unwrap());
    assert_eq!((props.get(prop::AC), props.get(prop::FLANKER)), (5, 10));
    let mole = monster(&rules, "mole");
    assert_eq!((mole.hp, mole.attacks.len(), mole.attacks[0].damage), (9, 1, 7));
}

#[test]
fn append_extends_a_list_and_unset_removes_a_field() {
    let change = r#"
        [monster.mole]
        append.attacks = [{ verb = "dig", damage = 7 }]
        unset = ["found", "props.flanker"]
    "#;
    let rules = rules_with(&[MOLE, change]);
    let mole = monster(&rules, "mole");
    assert_eq!(Vec::from_iter(mole.attacks.iter().map(|attack| attack.damage)), [2, 7]);
    assert!(mole.found.is_none() && mole.props.get(prop::FLANKER).is_none());
}

#[test]
fn a_derived_entry_follows_later_changes_to_its_parent_but_keeps_its_own() {
    let derived = "[monster.big-mole]\nextends = \"mole\"\nhp = 30";
    let rules = rules_with(&[MOLE, derived, "[monster.mole]\nhp = 1\nspeed = 4"]);
    let big = monster(&rules, "big-mole");
    assert_eq!((big.hp, big.speed, monster(&rules, "mole").hp), (30, 4, 1));
}

#[test]
fn a_template_is_not_in_the_game_but_its_heirs_are() {
    let change = "[monster.mole]\ntemplate = true\n[monster.heir]\nextends = \"mole\"";
    let rules = rules_with(&[MOLE, change]);
    assert!(rules.find::<MonsterKind>("mole").is_err());
    assert_eq!(monster(&rules, "heir").hp, 9);
}

#[test]
fn the_last_pack_has_the_last_word() {
    let rules = rules_with(&["tuning.time.step = 7", "tuning.time.step = 8"]);
    assert_eq!((rules.tuning.time.step, rules.tuning.time.wait), (8, 10));
}

#[test]
fn mistakes_in_overlaying_are_named() {
    for (pack, words) in [
        ("[monster.a]\nextends = \"kobolt\"", "did you mean `kobold`"),
        ("[monster.a]\nextends = \"b\"\n[monster.b]\nextends = \"a\"", "extends itself"),
        ("[monster.kobolt]\nhp = 3", "did you mean to change `kobold`"),
        ("[monster.kobold]\nunset = \"fuond\"", "did you mean `found`"),
        ("[monster.kobold]\nappend = [1]", "append.FIELD"),
        ("[monstr.kobold]\nhp = 3", "did you mean `monster`"),
        ("[monster]\nhp = 3", "outside any entry"),
        ("[property.speed]\ntemplate = true", "the engine needs the property `speed`"),
        ("[tuning]\ntemplate = true", "cannot be a `template`"),
    ] {
        assert_says(&errors_in(pack), words);
    }
}

#[test]
fn the_base_game_has_one_fingerprint_however_it_is_loaded() {
    let [quick, checked] = [tickdelve_rules::load_base(), tickdelve_rules::load(&[])];
    assert_eq!(quick.rules.unwrap().fingerprint(), checked.rules.unwrap().fingerprint());
}
