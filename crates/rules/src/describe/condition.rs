//! What a status or a tier is doing to a character now, with its numbers worked out.

use super::meter::siphon;
use super::{Teller, labelled, names, when};
use crate::grammar::capitalised;
use crate::schema::{Status, Tier};
use crate::{Id, Prop, Props, Rules, Vars};

/// One paragraph. In `vars`, `power` is the number of doses. Given the `bearer`, it leaves out
/// what that one cancels.
pub fn condition(rules: &Rules, id: Id<Status>, vars: &Vars, bearer: Option<&Props>) -> String {
    let (status, teller) = (&rules[id], Teller::knowing(rules, vars));
    let extra = status.extra_attack.as_ref().map(|extra| {
        format!("{} with {}", teller.counted(&extra.strikes, "strike"), rules[extra.weapon].name)
    });
    let holds = |prop: Prop| !rules[prop].flag || bearer.is_none_or(|bearer| bearer.has(prop));
    let triggers = status.triggers.iter().map(|trigger| teller.trigger(trigger, "you"));
    paragraph(
        [status.description.clone(), sentence(&teller.grants_where(&status.props, holds))]
            .into_iter()
            .chain(triggers)
            .chain([
                labelled("Grants", names(rules, &status.abilities, "and")),
                labelled("After each round of melee", extra.unwrap_or_default()),
                labelled("Unarmed, you fight with", names(rules, status.unarmed.as_slice(), "")),
                when(status.ends_when_hurt, "Any damage ends it."),
                labelled("When it runs out", teller.effects(&status.then, "you")),
            ]),
    )
}

/// One paragraph, which is empty for a tier that does nothing.
pub fn tier(rules: &Rules, tier: &Tier, vars: &Vars) -> String {
    let teller = Teller::knowing(rules, vars);
    let triggers = tier.triggers.iter().map(|trigger| teller.trigger(trigger, "you"));
    let siphons = tier.siphons.iter().map(|own| siphon(teller, own));
    let abilities = labelled("Grants", names(rules, &tier.abilities, "and"));
    paragraph(
        [sentence(&teller.grants(&tier.props))]
            .into_iter()
            .chain(triggers)
            .chain(siphons)
            .chain([abilities]),
    )
}

fn sentence(phrases: &str) -> String {
    when(!phrases.is_empty(), capitalised(phrases) + ".")
}

fn paragraph(sentences: impl Iterator<Item = String>) -> String {
    sentences.filter(|sentence| !sentence.is_empty()).collect::<Vec<_>>().join(" ")
}
