//! Spells, talents, items and gods that the bots never choose, or always do.

use tickdelve_rules::schema::{God, ItemKind, Species, Spell, Talent};
use tickdelve_rules::{ContentKind, Id, Rules};
use tickdelve_worldgen::Item;

use super::Outlier;
use crate::runs::{Run, Runs};

/// Each kind, what using one is called, and the fewest games that must have had one to hand.
const KINDS: [(&str, &str, usize); 4] = [
    (Spell::KIND, "cast", 10),
    (Talent::KIND, "chosen", 12),
    (ItemKind::KIND, "used", 20),
    (God::KIND, "joined", 40),
];

pub(super) fn watched(rules: &Rules) -> Vec<String> {
    KINDS
        .into_iter()
        .flat_map(|(kind, ..)| {
            rules.keys_of(kind).into_iter().flatten().map(move |id| format!("{kind}.{id}"))
        })
        .collect()
}

pub(super) fn find(rules: &Rules, runs: &Runs) -> Vec<Outlier> {
    let mut found = Vec::new();
    for (kind, verb, fewest) in KINDS {
        for id in rules.keys_of(kind).into_iter().flatten() {
            if kind == ItemKind::KIND && is_a_drawback(rules, id) {
                continue;
            }
            let entry = format!("{kind}.{id}");
            let rivals = if kind == ItemKind::KIND { same_skill(rules, id) } else { Vec::new() };
            let could_choose = |run: &&Run| {
                rivals.is_empty()
                    || rivals.iter().any(|rival| {
                        run.entries
                            .get(rival)
                            .is_some_and(|count| count.is_some_and(|count| count.used > 0))
                    })
            };
            let counts = runs
                .results
                .iter()
                .filter(|run| kind != ItemKind::KIND || is_open_to(rules, id, &run.species))
                .filter(could_choose)
                .filter_map(|run| *run.entries.get(&entry)?)
                .filter(|count| count.met > 0);
            let (met, used) =
                (counts.clone().count(), counts.filter(|count| count.used > 0).count());
            // Nothing else is given up for a spell or an item, so using one every time is not odd.
            let excludes_others = kind == Talent::KIND || kind == God::KIND;
            let how_often = match used {
                _ if met < fewest => continue,
                0 => "never",
                _ if used == met && excludes_others => "always",
                _ => continue,
            };
            found.push(Outlier {
                kind,
                id: id.clone(),
                why: format!("It was to hand in {met} games, and was {how_often} {verb}."),
            });
        }
    }
    found
}

/// The wielded weapons that share this one's skill. Someone who used none of them has not turned this one down.
fn same_skill(rules: &Rules, item: &str) -> Vec<String> {
    let skill =
        |id: Id<ItemKind>| rules[id].weapon.as_ref().filter(|_| rules[id].slot.is_some())?.skill;
    let Some(own) = rules.find(item).ok().and_then(skill) else { return Vec::new() };
    rules
        .items
        .ids()
        .filter(|&id| skill(id) == Some(own))
        .map(|id| format!("{}.{}", ItemKind::KIND, rules.key(id)))
        .collect()
}

/// A blueprint has not been turned down by a species that could never apply it.
fn is_open_to(rules: &Rules, item: &str, species: &str) -> bool {
    let blueprint = rules.find::<ItemKind>(item).ok().and_then(|id| rules[id].blueprint);
    let both = blueprint.zip(rules.find::<Species>(species).ok());
    both.is_none_or(|(blueprint, species)| {
        rules[species].props.get(rules[blueprint].needs).is_some()
    })
}

/// Such an item is meant to be turned down by nearly everyone.
fn is_a_drawback(rules: &Rules, item: &str) -> bool {
    rules.find(item).is_ok_and(|id| Item::plain(rules, id, 1).power(rules) < 0)
}
