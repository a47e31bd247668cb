//! The article on a spell.

use super::{Article, Teller, labelled, names};
use crate::grammar::list;
use crate::schema::Spell;
use crate::{Id, Rules};

pub fn spell(rules: &Rules, id: Id<Spell>) -> Article {
    let spell = &rules[id];
    let mut article = Article::new(rules, id, &spell.description);
    article.section([
        format!("Level {}, in {}.", spell.level, names(rules, &spell.schools, "and")),
        Teller::in_general(rules, "spell power").usage(&spell.usage),
    ]);
    let books = rules.items.iter().filter(|(_, kind)| kind.spells.contains(&id));
    article
        .section([labelled("Written in", list(books.map(|(_, kind)| kind.name.clone()), "and"))]);
    article
}
