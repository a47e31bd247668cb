//! The article on a branch of the dungeon.

use super::{Article, labelled, names, when};
use crate::grammar::counted;
use crate::schema::{Branch, MonsterKind};
use crate::{Id, Rules};

pub fn branch(rules: &Rules, id: Id<Branch>) -> Article {
    let branch = &rules[id];
    let (top, bottom) = (branch.depths[0], branch.depths[branch.depths.len() - 1]);
    let opening = branch.zone_at(top).map_or("", |zone| &rules[zone].description);
    let mut article = Article::new(rules, id, opening);
    let depths = if top == bottom {
        format!("at depth {top}")
    } else {
        format!("from depth {top} to {bottom}")
    };
    let entrance = branch.entrance.as_ref().map(|entrance| {
        let (first, last) = entrance.depths;
        let within = if first == last { first.to_string() } else { format!("{first} to {last}") };
        let rarity = when(entrance.chance < 100, format!(", in {}% of games", entrance.chance));
        let needs = entrance
            .needs
            .map(|item| format!(" It opens only to the bearer of the {}.", rules[item].name));
        let toll = when(!entrance.tolls.is_empty(), " It asks a toll in items.");
        format!("Its entrance is at depth {within}{rarity}.{}{toll}", needs.unwrap_or_default())
    });
    let finale = branch.finale.as_ref().map(|finale| {
        format!(
            "On its last floor {} holds the {}.",
            rules[finale.guardian].name, rules[finale.prize].name
        )
    });
    let seal = branch.seal.map(|seal| {
        format!(
            "Depth {} and below are sealed to anyone without {}.",
            seal.depth,
            counted(seal.count, &rules[seal.class].name)
        )
    });
    let size = format!("It has {}, {depths}.", counted(branch.depths.len() as i64, "floor"));
    article.section(
        [size].into_iter().chain(entrance).chain(finale).chain(seal).chain([when(
            branch.one_way,
            "No stairs go back up from one floor to the one before.",
        )]),
    );
    let is_native =
        |kind: &MonsterKind| kind.native_to.iter().any(|&zone| branch.zones.get(zone).is_some());
    let natives: Vec<_> = rules.monsters.ids().filter(|&kind| is_native(&rules[kind])).collect();
    article.section([labelled("Its natives", names(rules, &natives, "and"))]);
    article
}
