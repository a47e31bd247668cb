//! The article on a spell.

use super::numbers::{Draft, Example, Viewer};
use super::{Article, labelled, names};
use crate::grammar::list;
use crate::schema::Spell;
use crate::{Id, Rules};

pub fn spell(rules: &Rules, id: Id<Spell>, reader: Option<&Viewer>) -> Article {
    let (spell, draft) = (&rules[id], Draft::new(rules, reader));
    // About what someone has who has just become able to cast it.
    let value = 2 + 3 * i32::from(spell.level);
    let describer =
        draft.describer_at(Example { name: "spell power", pattern: "spell power {}", value });
    let mut article = Article::new(rules, id, &spell.description);
    article.section([
        format!("Level {}, in {}.", spell.level, names(rules, &spell.schools, "and")),
        spell.cost.as_ref().map_or(String::new(), |cost| {
            format!("Its cost in mana is {}.", describer.spelled_out(cost))
        }),
        describer.usage(&spell.usage),
    ]);
    let books = rules.items.iter().filter(|(_, kind)| kind.spells.contains(&id));
    article
        .section([labelled("Written in", list(books.map(|(_, kind)| kind.name.clone()), "and"))]);
    draft.finish(article)
}
