//! The article on a meter.

use super::numbers::{Draft, Viewer};
use super::{Article, Describer, labelled, names, sentence, when};
use crate::formula::Var;
use crate::grammar::{capitalised, counted, list};
use crate::schema::{Absorption, ChargeSiphon, Meter};
use crate::{Formula, Id, Rules};

pub fn meter(rules: &Rules, id: Id<Meter>, reader: Option<&Viewer>) -> Article {
    let (meter, draft) = (&rules[id], Draft::new(rules, reader));
    let describer = draft.describer();
    let mut article = Article::new(rules, id, &meter.description);
    let cost = |cause: &str, formula: &Formula| {
        let amount = describer.amount(formula);
        when(*formula != Formula::default(), format!("{cause} uses {amount} {}.", meter.unit()))
    };
    let most = meter.max.map(|_| {
        if let Some(scale) = &meter.scale {
            describer.span(scale);
        }
        let grows = when(meter.scale.is_some(), ", and more with each level");
        format!("It holds up to {}{grows}.", meter.capacity(describer.level.value as u8))
    });
    article.section([
        most.unwrap_or_else(|| "It has no upper limit.".to_owned()),
        cost("Each turn", &meter.drain),
        cost("Each point of health or mana that returns", &meter.recovery_cost),
        when(meter.spell_cost != Formula::default(), "Spells draw on it."),
    ]);
    for tier in meter.tiers.iter().rev() {
        let grants = describer.grants(&tier.props);
        let heading = format!(
            "{}{}.",
            capitalised(&tier.name),
            when(!grants.is_empty(), format!(": {grants}"))
        );
        let triggers = tier.triggers.iter().map(|trigger| describer.trigger(trigger, "you"));
        let siphons = tier.siphons.iter().map(|entry| siphon(describer, entry));
        article.section(
            [heading]
                .into_iter()
                .chain(triggers)
                .chain(siphons)
                .chain(describer.granted_abilities(&tier.abilities)),
        );
    }
    article.section(meter.absorbs.iter().flat_map(|absorbs| absorption(describer, absorbs)));
    draft.finish(article)
}

pub(super) fn siphon(describer: Describer<'_>, siphon: &ChargeSiphon) -> String {
    let charges = if siphon.charges.mentions(Var::Power) {
        "some of its charges".to_owned()
    } else {
        describer.counted(&siphon.charges, "charge")
    };
    format!(
        "When you use any {}{}, it has no effect, and you absorb {charges} for {} points each.",
        names(describer.rules, &siphon.classes, "or"),
        when(siphon.chance < 100, format!(" ({}% of the time)", siphon.chance)),
        siphon.worth
    )
}

fn absorption(describer: Describer<'_>, absorbs: &Absorption) -> Vec<String> {
    let Absorption { plus, magic, .. } = absorbs;
    let mut lines = vec![
        format!("Absorbing takes {}, and gives:", counted(absorbs.actions, "turn")),
        format!("Gear: {plus} for each magical plus, and {magic} if it has other helpful magic."),
        format!("An artifact: its plusses, and {magic} for each helpful property."),
    ];
    lines.extend(absorbs.classes.iter().map(|(class, class_yield)| {
        let parts = [
            (class_yield.each, ""),
            (class_yield.per_charge, " a charge"),
            (class_yield.per_capacity, " for each charge that it can hold"),
        ];
        let parts = parts
            .into_iter()
            .filter(|part| part.0 > 0)
            .map(|(points, unit)| format!("{points}{unit}"));
        labelled(&describer.rules[class].heading, list(parts, "and"))
    }));
    lines.push(
        "Hides, some jewellery and other things that are magical by nature can be absorbed too."
            .to_owned(),
    );
    lines.push(sentence("A cursed item", describer.effects(&absorbs.curse, "you")));
    lines
}
