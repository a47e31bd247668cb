//! The article on a talent.

use super::numbers::{Draft, Viewer};
use super::{Article, labelled, names, when};
use crate::schema::Talent;
use crate::{Id, Rules};

pub fn talent(rules: &Rules, id: Id<Talent>, reader: Option<&Viewer>) -> Article {
    let (talent, draft) = (&rules[id], Draft::new(rules, reader));
    let describer = draft.describer();
    let owner = describer.you_or("its owner");
    let mut article = Article::new(rules, id, &talent.description);
    article.section(describer.traits(&talent.props, |_| true));
    article.section(talent.triggers.iter().map(|trigger| describer.trigger(trigger, owner)));
    article.section(describer.granted_abilities(&talent.abilities));
    let others =
        rules.talents.ids().filter(|&other| other != id && rules[other].is_in_same_choice(talent));
    article.section([
        format!(
            "It is offered at level {} of {}.",
            talent.level,
            names(rules, &talent.skills, "or")
        ),
        when(talent.needs_weapon, "It works only with a weapon of one of those skills."),
        labelled("Choosing it rules out", names(rules, &Vec::from_iter(others), "and")),
    ]);
    draft.finish(article)
}
