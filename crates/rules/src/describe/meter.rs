//! The article on a meter.

use super::{Article, Teller, labelled, names, when};
use crate::grammar::{capitalised, counted, list};
use crate::schema::{Absorption, Meter, Siphon};
use crate::{Formula, Id, Rules};

pub fn meter(rules: &Rules, id: Id<Meter>) -> Article {
    let (meter, teller) = (&rules[id], Teller::in_general(rules, "level"));
    let mut article = Article::new(rules, id, &meter.description);
    let cost = |label: &str, formula: &Formula| {
        when(*formula != Formula::default(), labelled(label, teller.amount(formula)))
    };
    article.section([
        meter.max.map_or("It has no ceiling.".to_owned(), |max| {
            format!(
                "It holds {max}{}.",
                when(meter.scale.is_some(), " at first, and more with each level")
            )
        }),
        cost("Lost each turn", &meter.drain),
        cost("Lost for each point of health or mana that returns", &meter.recovery_cost),
        when(meter.spell_cost != Formula::default(), "Spells draw on it, less with skill."),
    ]);
    for tier in meter.tiers.iter().rev() {
        let grants = teller.grants(&tier.props);
        let heading = format!(
            "{}{}.",
            capitalised(&tier.name),
            when(!grants.is_empty(), format!(": {grants}"))
        );
        let triggers = tier.triggers.iter().map(|trigger| teller.trigger(trigger, "you"));
        let siphons = tier.siphons.iter().map(|own| siphon(teller, own));
        article.section(
            [heading]
                .into_iter()
                .chain(triggers)
                .chain(siphons)
                .chain(teller.granted_abilities(&tier.abilities)),
        );
    }
    article.section(meter.absorbs.iter().flat_map(|absorbs| absorption(teller, absorbs)));
    article
}

pub(super) fn siphon(teller: Teller<'_>, siphon: &Siphon) -> String {
    format!(
        "Using any {}{} only feeds you {} of it, for {} each.",
        names(teller.rules, &siphon.classes, "or"),
        when(siphon.chance < 100, format!(", {}% of the time,", siphon.chance)),
        teller.counted(&siphon.charges, "charge"),
        siphon.worth
    )
}

fn absorption(teller: Teller<'_>, absorbs: &Absorption) -> Vec<String> {
    let Absorption { plus, magic, .. } = absorbs;
    let mut lines = vec![
        format!("Absorbing takes {}, and gives:", counted(absorbs.actions, "turn")),
        format!("Gear: {plus} for each magical plus, and {magic} if it has other helpful magic."),
        format!("An artifact: its plusses, and {magic} for each helpful property."),
    ];
    lines.extend(absorbs.classes.iter().map(|(class, draught)| {
        let parts = [
            (draught.each, ""),
            (draught.per_charge, " a charge"),
            (draught.per_capacity, " for each charge that it can hold"),
        ];
        let parts = parts
            .into_iter()
            .filter(|part| part.0 > 0)
            .map(|(points, unit)| format!("{points}{unit}"));
        labelled(&teller.rules[class].heading, list(parts, "and"))
    }));
    lines.push(labelled("A cursed item", teller.effects(&absorbs.curse, "you")));
    lines
}
