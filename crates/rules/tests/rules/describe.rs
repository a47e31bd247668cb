//! Articles say what the data says.

use tickdelve_rules::describe::{self, Viewer, all, lookup};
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
fn a_reader_gets_their_own_numbers_and_anyone_else_a_named_example() {
    let rules = rules_with(&[r#"
        [item.bread]
        use.effects = [{ heal = "2d(power + 1) + max_hp/4" }]
    "#]);
    let bread = rules.find::<ItemKind>("bread").unwrap();
    let reader = Viewer { vars: Vars { level: 5, max_hp: 40, ..Vars::default() }, meters: vec![] };
    let own = describe::item(&rules, bread, Some(&reader)).lines.join("\n");
    assert!(own.contains("it heals you by 12-22.") && !own.contains("example"), "{own}");
    let general = text(&rules, "bread");
    assert!(general.contains("by 27-47 (for a creature with 100 health, and more"), "{general}");
    assert!(general.ends_with("They are examples, for level 10."), "{general}");
}

#[test]
fn shares_and_conditions_are_put_into_words() {
    let rules = rules_with(&[]);
    for (name, words) in [
        ("slowness", "only if it is the faster"),
        ("inky", "if health is 32% or less"),
        ("necromancy", "equal to 50% of its remaining health"),
        ("charge", "no stealth"),
    ] {
        let all: Vec<String> =
            lookup(&rules, name).unwrap().into_iter().flat_map(|article| article.lines).collect();
        assert!(all.join("\n").contains(words), "no {words:?} in {all:#?}");
    }
}

/// Each description that has numbers, as this character would read it.
fn as_read_by(rules: &Rules, reader: &Viewer) -> Vec<describe::Article> {
    let reader = Some(reader);
    let mut articles = Vec::new();
    macro_rules! add {
        ($($table:ident: $write:ident),*) => {
            $(articles.extend(rules.$table.ids().map(|id| describe::$write(rules, id, reader)));)*
        };
    }
    add!(
        species: species, gods: god, blueprints: blueprint, skills: skill, monsters: monster,
        items: item, spells: spell, abilities: ability, statuses: status, meters: meter,
        clouds: cloud, terrains: terrain
    );
    articles
}

/// Run with `--nocapture` to read them.
#[test]
fn no_description_shows_a_formula_or_a_word_of_the_engine() {
    let rules = rules_with(&[]);
    let mut articles = all(&rules);
    for article in articles.iter() {
        println!("{} {}: {}", article.kind, article.title, article.lines.join(" | "));
    }
    for (level, power, max_hp) in [(1, 1, 12), (27, 30, 250)] {
        let vars = Vars { level, power, depth: level, hp: max_hp, max_hp, ..Vars::default() };
        let own =
            as_read_by(&rules, &Viewer { vars, meters: rules.meters.ids().take(1).collect() });
        for article in &own {
            assert!(!article.lines.join(" ").contains("They are examples"), "{article:?}");
        }
        articles.extend(own);
    }
    let engine_words =
        ["aut", "effort", "tier", "meter", "prop", "props", "hp", "lead", "x", "min", "max"];
    for article in articles {
        let text = article.lines.join("\n");
        for mark in ["_", "*", "/", " + ", " - ", "--", "+-", "((", "the trait", ", it.", "  "] {
            assert!(!text.contains(mark), "{mark:?} in {article:?}");
        }
        for word in text.split(|letter: char| !letter.is_alphanumeric()) {
            let is_dice =
                word.starts_with(|first: char| first.is_ascii_digit()) && word.contains('d');
            assert!(!is_dice, "{word:?} in {article:?}");
        }
        // The flavour that opens an article may use these words in their everyday senses.
        let derived = article.lines.iter().skip(usize::from(article.kind != "ability"));
        for word in derived.flat_map(|line| line.split(|letter: char| !letter.is_alphanumeric())) {
            assert!(!engine_words.contains(&word), "{word:?} in {article:?}");
        }
    }
}

#[test]
fn a_search_takes_everyday_words_plurals_and_either_spelling() {
    let rules = rules_with(&[r#"item.bread.keywords = ["baguette"]"#]);
    let finds = |typed: &str, id: &str| {
        describe::search(&rules, typed).iter().any(|article| article.id == id)
    };
    for (typed, id) in [
        ("shield", "buckler"),
        ("Shields", "buckler"),
        ("armor", "robe"),
        ("leather armor", "leather-armour"),
        ("necklace", "torc"),
        ("jewelry", "signet-ring"),
        ("sword", "falchion"),
        ("knives", "dagger"),
        ("saber", "sabre"),
        ("specter", "silent-spectre"),
        ("shrine", "altar-war"),
        ("store", "smithy"),
        ("baguette", "bread"),
    ] {
        assert!(finds(typed, id), "{typed} does not find {id}");
    }
    assert!(!finds("shield", "robe") && !finds("boots", "gloves"));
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
        [ability.recur]
        name = "recur"
        verb = "echo"
        use.effects = [{ use = "recur" }]
    "#]);
    assert_eq!(text(&rules, "recur"), "It uses recur (uses recur).");
}

#[test]
fn a_god_gives_the_range_of_its_abilities_and_what_its_wrath_does() {
    let rules = rules_with(&[]);
    let article = text(&rules, "slowness");
    assert!(article.contains("Drag. It hits every enemy within 2 cells"), "{article}");
    assert!(article.contains("Arrears. It hits every enemy in sight"), "{article}");
    assert!(article.contains("leave you slowed"), "{article}");
}
