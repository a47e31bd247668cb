//! The article on a kind of terrain.

use super::effect::{TARGET, quoted};
use super::{Article, Teller, labelled, when};
use crate::grammar::indefinite;
use crate::schema::Terrain;
use crate::{Id, Rules};

pub fn terrain(rules: &Rules, id: Id<Terrain>) -> Article {
    let terrain = &rules[id];
    let passage = match (terrain.solid, terrain.opaque) {
        (true, true) => "It blocks movement, missiles and sight.",
        (true, false) => "It blocks movement and missiles, but not sight.",
        (false, true) => "It blocks sight, but not movement.",
        (false, false) if terrain.needs.is_empty() => "It can be walked on.",
        (false, false) => "",
    };
    let eased = when(
        !terrain.eased_by.is_empty(),
        format!(", except with {}", quoted(rules, &terrain.eased_by)),
    );
    let becomes = |label, other: Option<Id<Terrain>>| {
        labelled(label, other.map(|other| indefinite(&rules[other].name)).unwrap_or_default())
    };
    let peril = Teller::in_general(rules, "power").effects(&terrain.peril, TARGET);
    let mut article = Article::new(rules, id, &terrain.description);
    article.section([
        passage.to_owned(),
        labelled("Safe only with", quoted(rules, &terrain.needs)),
        labelled("Otherwise, each turn", peril),
        when(
            terrain.step_percent != 100,
            format!("A step into it takes {}% of the usual time{eased}.", terrain.step_percent),
        ),
        when(terrain.swallows, "Items that fall in are lost."),
        becomes("Opens to", terrain.opens_to),
        becomes("Closes to", terrain.closes_to),
    ]);
    article
}
