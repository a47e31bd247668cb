//! What the generator makes.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tickdelve_rules::schema::{Affix, AffixRole};
use tickdelve_rules::{Depth, Id, Rng, Rules};
use tickdelve_worldgen::{DungeonOptions, DungeonPlan, Item, ItemAffix, Place, generate};

use crate::{ROOM, RULES, Scenario, assert_near, id, item, rules_with};

fn sample(rules: &Rules, base: &str, depth: u8, count: usize) -> Vec<Item> {
    let (kind, mut rng) = (rules.find(base).unwrap(), Rng::new(depth.into()));
    (0..count).map(|_| Item::roll(rules, kind, Depth(depth), &mut rng)).collect()
}

fn value_of(item: &Item, affix: Id<Affix>) -> Option<i16> {
    item.affixes.iter().find(|item_affix| item_affix.id == affix).map(|affix| affix.value)
}

/// Its titles at counts 0, 1 and 2, as a player would read them.
fn titles(item: &Item) -> [String; 3] {
    let mut scenario = Scenario::new(ROOM);
    scenario.arena.add_item(scenario.at('A'), item.clone());
    let mut known = scenario.view().pile(scenario.at('A')).next().unwrap();
    assert!(known.name().chars().count() <= 76, "{}", known.name());
    [0, 1, 2].map(|count| {
        known.count = count;
        known.title()
    })
}

fn assert_well_formed(item: &Item) {
    let roles: Vec<AffixRole> = item.affixes.iter().map(|affix| RULES.role(affix.id)).collect();
    assert_eq!(roles[..3], AffixRole::MUNDANE, "{item:?}");
    assert!(roles[3..].iter().all(|role| role.is_magical()), "{item:?}");
    for (number, first) in item.affixes.iter().enumerate() {
        let clashes = |second: &ItemAffix| {
            first.id == second.id || RULES.exclude_each_other(first.id, second.id)
        };
        assert!(
            !item.affixes[number + 1..].iter().any(clashes),
            "{}: {item:?}",
            RULES.key(first.id)
        );
    }
    assert_well_named(item);
}

fn assert_well_named(item: &Item) {
    let [none, one, two] = titles(item);
    let (article, noun) = one.split_once(' ').unwrap();
    let vowel = noun.starts_with(['a', 'e', 'i', 'o', 'u']) && !noun.starts_with("uni")
        || noun.starts_with("hour")
        || noun.starts_with("heir");
    assert_eq!(
        article,
        if item.artifact.is_some() {
            "the"
        } else if vowel {
            "an"
        } else {
            "a"
        },
        "{one}"
    );
    assert!(
        none.strip_prefix("no ") == two.strip_prefix("2 ") && !two.ends_with(&format!(" {noun}")),
        "{two}"
    );
    assert!(!one.contains("  ") && !one.contains(" of of "), "{one}");

    // Without one prefix and one suffix, nothing but the base is left.
    let naming = item.name_parts(&RULES);
    let suffix = item.artifact.map(|artifact| &*RULES[artifact].name).or(naming.suffix);
    let bare = suffix.map_or(noun, |suffix| noun.strip_suffix(suffix).unwrap().trim_end());
    let bare =
        naming.prefix.map_or(bare.to_owned(), |prefix| bare.replacen(&format!("{prefix} "), "", 1));
    assert_eq!(bare, RULES[item.kind].name);
}

proptest! {
    #![proptest_config(Config { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_gear_has_one_material_make_and_quality_no_excluded_pair_and_a_proper_name(seed: u64, depth in 1..=100u8, known: bool) {
        let mut item = Item::loot(&RULES, Depth(depth), &mut Rng::new(seed), |kind| kind.slot.is_some()).unwrap();
        prop_assert!(item.affixes[..3].iter().all(|affix| affix.known) && item.magical_affixes(&RULES).all(|affix| !affix.known));
        if known {
            item.reveal();
        }
        assert_well_formed(&item);
    }
}

#[test]
fn every_affix_reads_well_on_every_base_that_it_occurs_on() {
    for (kind, _) in RULES.items.iter().filter(|(_, kind)| kind.slot.is_some()) {
        for affix in RULES
            .affixes
            .ids()
            .filter(|&affix| RULES.affix_table(kind).occurrence(&RULES, affix).is_some())
        {
            let mut item = Item::plain(&RULES, kind, 1);
            item.attach(&RULES, ItemAffix { known: true, ..ItemAffix::new(affix, 2) });
            assert_well_named(&item);
        }
    }
}

#[test]
fn an_unremarkable_item_is_steel_human_and_average_unless_its_base_says_otherwise() {
    for (base, material) in [("dagger", "steel"), ("quarterstaff", "wood"), ("whip", "leather")] {
        let plain = item(base);
        assert_eq!(
            plain.affixes.iter().map(|affix| RULES.key(affix.id)).collect::<Vec<_>>(),
            [material, "human", "average"]
        );
        assert_eq!(titles(&plain)[1], format!("a {base}"));

        let mut scenario = Scenario::new(ROOM);
        let letter = scenario.give(base);
        let description = scenario.view().held(letter).unwrap().item.details(None).join(" ");
        assert!(
            [material, "human", "average"].iter().all(|word| description.contains(word)),
            "{description}"
        );
    }
}

#[test]
fn the_data_says_what_is_magical() {
    let magical = ["sharp", "keen", "durable", "enchanted"]
        .map(|affix| item(&format!("dagger+{affix}")).is_magical(&RULES));
    assert_eq!(magical, [false, true, true, true]);
}

#[test]
fn enchantment_grows_with_depth_up_to_15_for_accuracy_and_damage_or_for_armour() {
    let values = |rules: &Rules, depth| -> Vec<i16> {
        sample(rules, "longsword", depth, 6000)
            .iter()
            .filter_map(|item| value_of(item, id("enchanted")))
            .collect()
    };
    let means = [5, 30, 60, 100].map(|depth| values(&RULES, depth)).map(|values| {
        values.iter().map(|&value| usize::from(value as u8)).sum::<usize>() * 10 / values.len()
    });
    assert!(means.is_sorted_by(|shallow, deep| shallow < deep), "{means:?}");
    assert_eq!(values(&RULES, 100).into_iter().max(), Some(15));

    let (sword, mail) = (
        item("longsword+enchanted=4").bonuses(&RULES),
        item("chain-mail+enchanted=4").bonuses(&RULES),
    );
    assert_eq!(
        [sword.accuracy, sword.damage, sword.armour, mail.accuracy, mail.damage, mail.armour],
        [4, 4, 0, 0, 0, 4]
    );
}

const TIDAL: &str = r#"
[affix.tidal]
name = "tidal"
word = "of the tide"
group = "movement"
props.ev = "power"
on.boots = { weight = 2000, value = "1d2" }
on.armour = { depths = [50, 100], weight = 100, value = "2 + 1d2" }
on.melee = { weight = 100, one-in = 1000000 }

[theme.lighthouse]
name = "lighthouse"
word = "of the lighthouse"
on.boots = { weight = 100 }
core = ["tidal", "speed"]
"#;

#[test]
fn one_affix_has_its_own_frequency_depths_and_values_on_each_kind_of_item() {
    let rules = rules_with(TIDAL);
    let tidal = rules.find("tidal").unwrap();
    let values = |base, depth| -> Vec<i16> {
        sample(&rules, base, depth, 3000).iter().filter_map(|item| value_of(item, tidal)).collect()
    };
    let distinct = |values: Vec<i16>| values.into_iter().collect::<BTreeSet<_>>();
    assert!(values("boots", 70).len() > 4 * values("chain-mail", 70).len());
    assert_eq!(
        (distinct(values("boots", 70)), distinct(values("chain-mail", 70))),
        ([1, 2].into(), [3, 4].into())
    );
    assert!(values("chain-mail", 49).is_empty() && !values("boots", 49).is_empty());

    let weight = |base: &str| {
        let weights =
            rules.affix_table(rules.find(base).unwrap()).weights(AffixRole::Magic, Depth(70));
        weights.iter().find(|option| option.0 == tidal).unwrap().1
    };
    assert_eq!(weight("chain-mail"), 1_000_000 * weight("dagger"));
}

fn descent(rules: &Rules, plan: &DungeonPlan) -> Vec<Item> {
    let places = std::iter::successors(Some(Place::start(rules)), |place| place.below(rules));
    let floors = places.map(|place| generate(rules, plan, place, 0));
    floors
        .flat_map(|floor| {
            floor
                .items
                .into_iter()
                .map(|(_, item)| item)
                .chain(floor.monsters.into_iter().flat_map(|monster| monster.carried))
        })
        .collect()
}

#[test]
fn a_pack_of_a_few_lines_adds_an_affix_and_a_theme_that_drop() {
    let rules = rules_with(TIDAL);
    let mut loot: Vec<Item> =
        (0..10).flat_map(|seed| descent(&rules, &DungeonPlan::new(&rules, seed.into()))).collect();
    for item in loot.iter_mut() {
        item.reveal();
    }
    for suffix in ["of the tide", "of the lighthouse"] {
        assert!(loot.iter().any(|item| item.noun(&rules).ends_with(suffix)), "{suffix}");
    }
}

#[test]
fn affixes_exclude_require_and_favour_each_other() {
    let affix = |key: &str, weight: u32, more: &str| {
        format!(
            "[affix.{key}]\nname = \"{key}\"\ngroup = \"stat\"\nworth = 30\non.melee.weight = {weight}\n{more}\n"
        )
    };
    let pack = [
        affix("sun", 9000, "favours.dawn = 5000\nexcludes = [\"moon\"]"),
        affix("moon", 9000, ""),
        affix("dawn", 50, ""),
        affix("noon", 9000, "requires = [\"sun\"]"),
    ];
    let rules = rules_with(&pack.concat());
    let swords = sample(&rules, "longsword", 60, 4000);
    let with = |keys: &[&str]| {
        swords
            .iter()
            .filter(|item| keys.iter().all(|key| item.has(rules.find(key).unwrap())))
            .count()
    };
    assert!(with(&["sun"]) > 500 && with(&["moon"]) > 500 && with(&["sun", "moon"]) == 0);
    assert!(with(&["noon"]) > 500 && with(&["noon"]) == with(&["noon", "sun"]));
    assert!(with(&["dawn", "sun"]) > 5 * with(&["dawn", "moon"]));
}

#[test]
fn slay_orc_with_slay_troll_leans_to_strength_or_dexterity_and_one_time_in_six_adds_a_free_sustain()
{
    // Sustains that the budget can never pay for can only have come free.
    let is_sustain = |rules: &Rules, affix: Id<Affix>| rules.key(rules[affix].group) == "sustain";
    let dear = RULES
        .affixes
        .ids()
        .filter(|&affix| is_sustain(&RULES, affix))
        .map(|affix| format!("{}.worth = 900000\n", RULES.key(affix)));
    let common = ["slay-orc", "slay-troll"].map(|key| {
        format!("{key}.unset = [\"on\"]\n{key}.on.melee = {{ weight = 9000, value = 1 }}\n")
    });
    let rules = rules_with(&format!("[affix]\n{}{}", dear.collect::<String>(), common.concat()));
    let (swords, theme) = (sample(&rules, "longsword", 50, 30_000), rules.find("marchwarden").ok());
    let share = |items: &[&Item], test: &dyn Fn(&ItemAffix) -> bool| {
        items.iter().filter(|item| item.affixes.iter().any(test)).count() as f64
            / items.len() as f64
    };

    let themed: Vec<&Item> = swords.iter().filter(|item| item.theme == theme).collect();
    assert!(themed.len() > 2000, "{}", themed.len());
    assert_near(share(&themed, &|own| is_sustain(&rules, own.id)), 1.0 / 6.0, 0.025);

    let stat = |affix: &ItemAffix| {
        affix.grants(&rules).any(|grants| {
            [tickdelve_rules::prop::STR, tickdelve_rules::prop::DEX]
                .iter()
                .any(|&prop| grants.get(prop).is_some())
        })
    };
    let has_both = |item: &&Item| {
        item.has(rules.find("slay-orc").unwrap()) && item.has(rules.find("slay-troll").unwrap())
    };
    let (both, others): (Vec<&Item>, Vec<&Item>) =
        swords.iter().filter(|item| item.is_magical(&rules)).partition(has_both);
    assert!(share(&both, &stat) > 1.5 * share(&others, &stat));
}

#[test]
fn mundane_affixes_give_the_prefix_magical_ones_the_suffix_and_the_rest_are_counted() {
    let name = |spec: &str| {
        let mut scenario = Scenario::new(ROOM);
        let letter = scenario.give(spec);
        scenario.view().held(letter).unwrap().item.name()
    };
    let orcs = RULES[id::<Affix>("slay-orc")].word.as_ref().unwrap();
    assert!(name("dagger+sharp+slay-orc").starts_with(&format!("a sharp dagger {orcs} (")));
    assert!(name("dagger+sharp+silver+slay-orc+slay-troll+durable").ends_with("{3 more}"));
    assert_eq!(name("dagger+enchanted=3"), "a dagger (+3,+3)");
    assert!(name("boots+speed").starts_with("a pair of boots of"));
}

#[test]
fn any_two_of_slay_evil_undead_and_demon_give_the_prefix_holy() {
    let prefix = |slays: &str| item(&format!("dagger+sharp+{slays}")).name_parts(&RULES).prefix;
    for slays in [
        "slay-evil+slay-undead",
        "slay-evil+slay-demon",
        "slay-undead+slay-demon",
        "slay-evil+slay-undead+slay-demon",
    ] {
        assert_eq!(prefix(slays), Some("holy"));
    }
    assert_eq!([prefix("slay-evil"), prefix("slay-evil+slay-orc")], [Some("sharp"); 2]);
}

fn artifacts(seed: u64, random_artifacts: bool) -> Vec<Item> {
    let plan = DungeonPlan::with_options(
        &RULES,
        seed.into(),
        DungeonOptions { random_artifacts, ..DungeonOptions::default() },
    );
    descent(&RULES, &plan).into_iter().filter(|item| item.artifact.is_some()).collect()
}

#[test]
fn an_artifact_appears_once_in_a_game_however_often_it_is_drawn() {
    let (common, artifact) = RULES.artifacts.iter().next().unwrap();
    let rules = rules_with(&format!(
        "[artifact.{}]\nunset = [\"found\"]\nfound.weight = 100000",
        RULES.key(common)
    ));
    for seed in 0..5 {
        let plan = DungeonPlan::new(&rules, seed.into());
        let loot = descent(&rules, &plan);
        assert_eq!(loot.iter().filter(|item| item.artifact == Some(common)).count(), 1);
        assert!(loot.iter().filter(|item| item.kind == artifact.base).count() > 5);
        assert!(
            generate(&rules, &plan, Place::start(&rules), 1)
                .items
                .iter()
                .all(|(_, item)| item.artifact.is_none())
        );
    }
}

#[test]
fn random_artifacts_lie_in_the_same_places_and_only_then_differ() {
    let (written, rerolled): (Vec<Item>, Vec<Item>) = (
        (0..8).flat_map(|seed| artifacts(seed, false)).collect(),
        (0..8).flat_map(|seed| artifacts(seed, true)).collect(),
    );
    assert!(
        written.len() > 8
            && written
                .iter()
                .map(|item| item.artifact)
                .eq(rerolled.iter().map(|item| item.artifact))
    );
    assert!(
        written.iter().all(|item| *item == Item::artifact(&RULES, item.artifact.unwrap(), None))
    );
    assert_ne!(written, rerolled);
}

#[test]
fn a_reroll_keeps_the_famous_whole_and_changes_some_of_the_others_at_like_power() {
    let mut ratios = Vec::new();
    for (id, artifact) in RULES.artifacts.iter() {
        let mut written = Item::artifact(&RULES, id, None);
        for seed in 0..10 {
            let rerolled = Item::artifact(&RULES, id, Some(&mut Rng::new(seed)));
            assert_eq!(
                rerolled == written,
                artifact.famous || artifact.lesser.is_empty(),
                "{}",
                artifact.name
            );
            assert!(
                artifact
                    .affixes
                    .iter()
                    .all(|(affix, &value)| value_of(&rerolled, affix) == Some(value))
            );
            assert!(
                artifact.lesser.iter().filter(|(affix, _)| rerolled.has(*affix)).count()
                    >= artifact.lesser.iter().count() / 2
            );
            assert_well_formed(&rerolled);
            ratios.push(f64::from(rerolled.power(&RULES)) / f64::from(written.power(&RULES)));
        }
        written.reveal();
        assert_well_formed(&written);
    }
    assert_near(ratios.iter().sum::<f64>() / ratios.len() as f64, 1.0, 0.03);
    assert!(ratios.iter().all(|ratio| (0.7..1.3).contains(ratio)), "{ratios:?}");
}
