//! Articles say what the data says.

use tickdelve_rules::describe::{self, all, lookup};
use tickdelve_rules::schema::ItemKind;
use tickdelve_rules::{Rules, Vars, prop};

use crate::rules_with;

fn text(rules: &Rules, name: &str) -> String {
    lookup(rules, name).unwrap()[0].lines.join("\n")
}

#[test]
fn every_article_is_tidy_and_is_found_by_its_id_and_title() {
    let rules = rules_with(&[]);
    let articles = all(&rules);
    assert!(articles.len() > rules.monsters.count() + rules.items.count());
    for article in articles {
        let text = article.lines.join("\n");
        assert!(!text.is_empty() && text == text.trim(), "{article:?}");
        for blemish in ["  ", "\n\n\n", " .", "..", "()", ": \n"] {
            assert!(!text.contains(blemish), "{blemish:?} in {article:?}");
        }
        assert!(lookup(&rules, &article.id).unwrap().contains(&article));
        assert!(lookup(&rules, &article.title.to_uppercase()).unwrap().contains(&article));
    }
}

#[test]
fn a_weapon_gives_its_delays_and_the_skill_that_reaches_the_minimum() {
    let club = text(&rules_with(&[]), "club");
    assert!(club.contains("Base delay 1.3 turns, down to a minimum of 0.6 at Maces and Whips 14"));
}

#[test]
fn a_monster_gives_its_speed_and_unusual_costs() {
    let juggernaut = text(&rules_with(&[]), "juggernaut");
    assert!(juggernaut.contains("Speed 15"), "{juggernaut}");
    assert!(juggernaut.contains("Attacking costs 450%: 3.0 turns"), "{juggernaut}");
}

#[test]
fn another_name_finds_an_article_and_a_mistyped_one_gets_a_suggestion() {
    let rules = rules_with(&["[monster.kobold]\naka = [\"Little Nuisance\"]"]);
    assert_eq!(lookup(&rules, " little nuisance ").unwrap()[0].id, "kobold");
    assert!(lookup(&rules, "kobolt").unwrap_err().to_string().contains("did you mean `kobold`"));
}

#[test]
fn what_is_known_is_worked_out_and_the_rest_is_named() {
    let rules = rules_with(&[r#"
        [item.bread]
        use.effects = [{ heal = "2d(power + 1) + max_hp/4" }]
    "#]);
    let usage = rules[rules.find::<ItemKind>("bread").unwrap()].usage.as_ref().unwrap();
    let say =
        |power, max_hp| describe::usage(&rules, usage, &Vars { power, max_hp, ..Vars::default() });
    assert_eq!(say(5, 40), "Heals the user by 12-22.");
    assert_eq!(say(5, 0), "Heals the user by (2d6 + full health/4).");
    assert_eq!(say(0, 0), "Heals the user by (2d(power + 1) + full health/4).");
}

#[test]
fn properties_read_as_amounts_flags_or_immunities() {
    let rules = rules_with(&[]);
    let say = |prop, amount| describe::property(&rules, prop, amount);
    assert_eq!(say(prop::HP_PERCENT, -10), "health -10%");
    assert_eq!(say(prop::INVISIBLE, 1), "invisible");
    assert_eq!(say(rules.find("r-fire").unwrap(), 4), "immune to fire");
}

#[test]
fn an_ability_that_uses_itself_is_described_once() {
    let rules = rules_with(&[r#"
        [ability.echo]
        name = "echo"
        verb = "echo"
        use.effects = [{ use = "echo" }]
    "#]);
    assert_eq!(text(&rules, "echo"), "Uses echo (uses echo).");
}

#[test]
fn a_god_gives_the_range_of_its_abilities_and_what_its_wrath_does() {
    let rules = rules_with(&[]);
    let article = text(&rules, "slowness");
    assert!(article.contains("Drag. At every enemy within 2 cells"), "{article}");
    assert!(article.contains("Arrears. At every enemy in sight"), "{article}");
    assert!(article.contains("leave you slowed"), "{article}");
}
