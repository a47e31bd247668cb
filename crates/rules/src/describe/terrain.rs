//! The article on a kind of terrain.

use super::effect::aside;
use super::numbers::{Draft, Number, Viewer};
use super::{Article, Describer, has_any, labelled, sentence, when};
use crate::grammar::{capitalised, counted, indefinite, list};
use crate::schema::{StepTrigger, Terrain, TerrainReaction};
use crate::{Id, Rules};

pub fn terrain(rules: &Rules, id: Id<Terrain>, reader: Option<&Viewer>) -> Article {
    let (terrain, draft) = (&rules[id], Draft::new(rules, reader));
    let describer = draft.describer();
    let passage = match (terrain.solid, terrain.opaque) {
        (true, true) => "It blocks movement, missiles and sight.",
        (true, false) => "It blocks movement and missiles, but not sight.",
        (false, true) => "It blocks sight, but not movement.",
        (false, false) if terrain.walkable() => "It can be walked on.",
        (false, false) => "",
    };
    let eased = when(
        !terrain.eased_by.is_empty(),
        format!(", except for anyone who {}", has_any(rules, &terrain.eased_by)),
    );
    let becomes = |label, other: Option<Id<Terrain>>| {
        labelled(label, other.map(|other| indefinite(&rules[other].name)).unwrap_or_default())
    };
    let peril = describer.effects(&terrain.peril, describer.you_or("whoever is in it"));
    let mut article = Article::new(rules, id, &terrain.description);
    article.section([
        passage.to_owned(),
        sentence("It is safe only for someone who", has_any(rules, &terrain.needs)),
        sentence("Otherwise, each turn, it", peril),
        when(
            terrain.step_percent != 100,
            format!("A step into it takes {}% of the usual time{eased}.", terrain.step_percent),
        ),
        when(terrain.swallows, "Items that fall in are lost."),
        becomes("Opens to", terrain.opens_to),
        becomes("Closes to", terrain.closes_to),
        when(terrain.slick, "Whoever is shoved onto it slides on."),
    ]);
    article.section(terrain.tread.iter().map(|entry| tread(describer, entry)));
    article.section(terrain.reacts.iter().map(|entry| reaction(rules, entry)));
    let leads_to = rules.branches.iter().filter(|(_, branch)| {
        branch.entrance.as_ref().is_some_and(|entrance| entrance.terrain == id)
    });
    article.section(leads_to.flat_map(|(branch, _)| super::branch(rules, branch).lines));
    draft.finish(article)
}

fn tread(describer: Describer<'_>, tread: &StepTrigger) -> String {
    let rules = describer.rules;
    let value = rules.tuning.combat.terrain_power.value(&describer.vars()).clamp(1, 255);
    let power = Number { value, ..describer.depth };
    let describer = Describer { power, level: power, ..describer };
    let terms = [
        when(tread.chance < 100, format!("{}% of the time", tread.chance)),
        when(tread.leaves.is_some(), "once"),
        when(tread.usage.radius > 0, format!("out to {}", counted(tread.usage.radius, "cell"))),
        when(
            !tread.spares.is_empty(),
            format!("not for anyone who {}", has_any(rules, &tread.spares)),
        ),
    ];
    let effects = describer.effects(&tread.usage.effects, describer.you_or("the walker"));
    let lure = when(tread.trap, " A monster on the hunt does not look where it steps.");
    format!("Stepping on it {effects}{}.{lure}", aside(terms))
}

fn reaction(rules: &Rules, reaction: &TerrainReaction) -> String {
    let outcomes = [
        when(reaction.conducts > 0, format!("runs on for {}", counted(reaction.conducts, "cell"))),
        reaction
            .becomes
            .map(|next| format!("turns it to {}", rules[next].name))
            .unwrap_or_default(),
        reaction
            .cloud
            .map(|cloud| {
                format!("raises {}{}", rules[cloud].name, when(reaction.burst > 0, " all round"))
            })
            .unwrap_or_default(),
    ];
    let outcomes = list(outcomes.into_iter().filter(|outcome| !outcome.is_empty()), "and");
    format!("{} {outcomes}.", capitalised(&rules[reaction.to].name))
}
