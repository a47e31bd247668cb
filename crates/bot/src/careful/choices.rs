//! Which talent to take, and which of the abilities or the items on offer.

use tickdelve_rules::schema::Ability;
use tickdelve_rules::{Id, Rng};
use tickdelve_sim::{Command, Refusal, Risk, View};

use crate::allowed;
use crate::purpose::Purpose;

pub(super) fn choose(view: View<'_>) -> Option<Command> {
    let rules = view.rules();
    // No talent of a pair is simply the better, so the seed picks, and many games try them all.
    let talent = view.talent_choices().first().and_then(|choice| {
        Rng::stream(view.seed().number(), rules.key(choice[0]))
            .pick(choice)
            .map(|&id| rules.key(id))
    });
    let merit = |&id: &Id<Ability>| {
        let purpose = Purpose::of_usage(view, &rules[id].usage, view.ability_power(id), None);
        purpose.gains + purpose.boosts - purpose.hurts
    };
    let offered = view
        .offers()
        .filter_map(|offer| offer.iter().copied().max_by_key(merit))
        .map(|id| rules.key(id));
    let items = view.item_offers().filter_map(|offer| {
        offer.into_iter().max_by(|a, b| {
            super::gear::rating(view, &a.1).total_cmp(&super::gear::rating(view, &b.1))
        })
    });
    talent.into_iter().chain(items.map(|(affix, _)| rules.key(affix))).chain(offered).find_map(
        |id| {
            let command = Command::Choose { id: id.to_owned() };
            // A sacrifice can only do harm, and is made all the same.
            if view.check(&command) == Err(Refusal::Confirm(Risk::OnlyHarm)) {
                Some(command.forced())
            } else {
                allowed(view, command)
            }
        },
    )
}
