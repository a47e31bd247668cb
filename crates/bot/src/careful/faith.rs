//! Choosing a god, and what a worshipper does between fights.

use tickdelve_rules::effect::{Impact, ItemChange};
use tickdelve_rules::schema::{Affix, Boon, ConductKind, God, TriggerEvent};
use tickdelve_rules::{Id, Rng};
use tickdelve_sim::{Command, View};

use super::study;
use super::usable::{self, ANY_PRICE, best_for_self};
use crate::allowed;
use crate::purpose::Purpose;
use crate::worth::{self, is_caster};

/// What an ability or a trigger that the character has a use for adds to a god's appeal.
const BLESSING: i32 = 120;
/// The appeal that it holds out for at the top of the dungeon, and the least that it ever accepts.
const CHOOSY: i32 = 600;
const LEAST_APPEAL: i32 = 200;

/// For one with no god: toward the altar of one that suits, or the prayer there.
pub(super) fn seek_god(view: View<'_>) -> Option<Command> {
    if view.faith().is_some() {
        return None;
    }
    let bar = (CHOOSY - 30 * i32::from(view.depth().0)).max(LEAST_APPEAL);
    let altars = view.landmarks().iter().filter_map(|&pos| Some((view.altar_at(pos)?, pos)));
    let rated = altars.filter_map(|(god, pos)| Some((appeal(view, god)?, pos)));
    let (_, to) = rated.filter(|altar| altar.0 >= bar).max()?;
    allowed(
        view,
        if to == view.pos() { Command::Pray { force: false } } else { Command::Travel { to } },
    )
}

/// `None` for a god that would not have the character, or whose ways it could not keep.
fn appeal(view: View<'_>, id: Id<God>) -> Option<i32> {
    let (rules, god) = (view.rules(), &view.rules()[id]);
    let at_odds = god.dislikes.iter().any(|conduct| match &conduct.deed {
        ConductKind::Cast(banned) if is_caster(view) => {
            banned.is_empty() || study::schools(view).iter().any(|school| banned.contains(school))
        }
        _ => false,
    });
    if at_odds || rules.god_refusal(id, view.species()).is_some() {
        return None;
    }
    let boons: i32 = god.boons.iter().map(|boon| boon_worth(view, boon)).sum();
    // Each seed has its own leanings, so that all the gods get played.
    let leaning = 40 + Rng::derive(view.seed().number(), rules.key(id)) % 100;
    Some(boons.min(2 * CHOOSY) * leaning as i32 / 100)
}

fn boon_worth(view: View<'_>, boon: &Boon) -> i32 {
    let rules = view.rules();
    let (piety, power) = (i32::from(rules.tuning.religion.most_piety) * 2 / 3, 12);
    let abilities =
        boon.abilities.iter().map(|&id| Purpose::of_usage(view, &rules[id].usage, power, None));
    let triggers = boon.triggers.iter().map(|trigger| match trigger.on {
        TriggerEvent::Hit | TriggerEvent::Struck | TriggerEvent::Dodge => {
            Purpose::on_victim(view, &trigger.effects, piety, view.props())
        }
        _ => Purpose::on_self(view, &trigger.effects, piety),
    });
    let blessings = abilities.chain(triggers).chain([Purpose::on_self(view, &boon.then, piety)]);
    worth::of_grants(view, &boon.props, &view.own_vars(piety))
        + BLESSING * blessings.filter(Purpose::is_useful).count() as i32
}

/// Calls a companion that is not in view.
pub(super) fn call_companion(view: View<'_>) -> Option<Command> {
    let alone = view.creatures().all(|other| !other.is_companion());
    let mut calls = usable::having(view, ANY_PRICE, |impact| matches!(impact, Impact::Companion));
    calls.find_map(|usable| usable.allowed(view, None, None)).filter(|_| alone)
}

pub(super) fn mend_companion(view: View<'_>) -> Option<Command> {
    view.creatures().find(|ally| ally.is_companion() && ally.hp() * 5 < ally.max_hp() * 2)?;
    best_for_self(view, ANY_PRICE, |purpose, _| purpose.mends)
}

/// Whether the character's god has it put this affix on gear.
pub(super) fn imposes(view: View<'_>, affix: Id<Affix>) -> bool {
    let imbues = |impact: Impact<'_>| matches!(impact, Impact::ChosenItem(ItemChange::AddAffix(added)) if added == affix);
    view.abilities().any(|(id, _)| view.is_divine(id) && view.rules()[id].usage.has_impact(imbues))
}
