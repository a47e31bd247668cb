//! What a status or a tier is doing to a character now, with its numbers worked out.

use super::effect::{DOSES, early_end};
use super::meter::siphon;
use super::numbers::{Draft, Viewer};
use super::{labelled, names, paragraph, sentence};
use crate::grammar::{capitalised, with_full_stop};
use crate::schema::{MeterTier, Status};
use crate::{Id, Prop, Props, Rules};

/// One paragraph. The reader's power is the number of doses. Given the `bearer`, it leaves out
/// what that one cancels.
pub fn active_status(
    rules: &Rules,
    id: Id<Status>,
    reader: &Viewer,
    bearer: Option<&Props>,
) -> String {
    let (status, draft) = (&rules[id], Draft::new(rules, Some(reader)));
    let describer = draft.describer_at(DOSES);
    let holds = |prop: Prop| !rules[prop].flag || bearer.is_none_or(|bearer| bearer.has(prop));
    let grants = with_full_stop(&capitalised(&describer.grants_where(&status.props, holds)));
    let triggers = status.triggers.iter().map(|trigger| describer.trigger(trigger, "you"));
    paragraph([status.description.clone(), grants].into_iter().chain(triggers).chain([
        labelled("Grants", names(rules, &status.abilities, "and")),
        describer.extra_attack(status),
        labelled("Unarmed, you fight with", names(rules, status.unarmed.as_slice(), "")),
        early_end(status),
        sentence("When it runs out, it", describer.effects(&status.then, "you")),
    ]))
}

/// One paragraph, which is empty for a tier that does nothing.
pub fn tier(rules: &Rules, tier: &MeterTier, reader: &Viewer) -> String {
    let draft = Draft::new(rules, Some(reader));
    let describer = draft.describer();
    let grants = with_full_stop(&capitalised(&describer.grants(&tier.props)));
    let triggers = tier.triggers.iter().map(|trigger| describer.trigger(trigger, "you"));
    let siphons = tier.siphons.iter().map(|entry| siphon(describer, entry));
    let abilities = labelled("Grants", names(rules, &tier.abilities, "and"));
    paragraph([grants].into_iter().chain(triggers).chain(siphons).chain([abilities]))
}
