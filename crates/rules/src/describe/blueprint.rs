//! The article on a blueprint.

use super::numbers::{Draft, Viewer};
use super::{Article, labelled, names, sentence, status, when};
use crate::grammar::{indefinite, list, plural};
use crate::schema::{Blueprint, ItemRequirement};
use crate::{Id, Rules, Vars};

/// `7 daggers with a brand`, `an artifact weapon of Long Blades`.
pub fn item_requirement(rules: &Rules, material: &ItemRequirement, count: u8) -> String {
    let base = match (material.item, material.skill) {
        (Some(item), _) => rules[item].name.clone(),
        (None, skill) => format!("weapon of {}", names(rules, skill.as_slice(), "")),
    };
    let noun = when(material.artifact, "artifact ") + &base;
    let things = if count == 1 { indefinite(&noun) } else { format!("{count} {}", plural(&noun)) };
    let group = material.group.map(|group| format!(" with {}", indefinite(&rules[group].name)));
    things
        + &group.unwrap_or_default()
        + &when(material.plus > 0, format!(" enchanted to +{} or more", material.plus))
}

/// `beside lava`, or nothing for one that can be made anywhere.
pub fn blueprint_location(rules: &Rules, blueprint: &Blueprint) -> String {
    let places = [("beside", &blueprint.beside), ("in", &blueprint.within)];
    list(
        places
            .into_iter()
            .filter(|place| !place.1.is_empty())
            .map(|(word, terrains)| format!("{word} {}", names(rules, terrains, "or"))),
        "and",
    )
}

pub fn blueprint(rules: &Rules, id: Id<Blueprint>, reader: Option<&Viewer>) -> Article {
    let blueprint = &rules[id];
    let mut article = Article::new(rules, id, &blueprint.description);
    let materials = blueprint
        .materials
        .iter()
        .map(|material| item_requirement(rules, material, material.count));
    let gold = (blueprint.gold > 0).then(|| format!("{} gold", blueprint.gold));
    let vars = Vars { level: 1, ..Vars::default() };
    let able = rules.species.iter().filter(|(_, species)| {
        species.props.get(blueprint.needs).is_some_and(|amount| amount.value(&vars) > 0)
    });
    article.section([
        labelled("Materials", list(materials.chain(gold), "and")),
        labelled("Made only", blueprint_location(rules, blueprint)),
        labelled("For", list(able.map(|(_, species)| species.name.clone()), "or")),
        "Applying it uses up the blueprint and the materials, and cannot be undone.".to_owned(),
    ]);
    article.section(blueprint_effects(rules, id, reader));
    article
}

/// What applying it does, in paragraphs.
pub fn blueprint_effects(rules: &Rules, id: Id<Blueprint>, reader: Option<&Viewer>) -> Vec<String> {
    let one_dose =
        reader.map(|viewer| Viewer { vars: Vars { power: 1, ..viewer.vars }, ..viewer.clone() });
    let told = rules[id].effects.iter().flat_map(|effect| match effect.status() {
        Some(id) => status(rules, id, one_dose.as_ref()).lines,
        None => {
            let draft = Draft::new(rules, reader);
            let clause = draft.describer().effects(std::slice::from_ref(effect), "you");
            vec![sentence("It also", clause), draft.note()]
        }
    });
    told.filter(|line| !line.is_empty() && !line.starts_with("Time does not")).collect()
}
