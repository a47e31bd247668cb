//! Which books to fetch, and which spells to learn, train for and rely on.

use tickdelve_rules::schema::{Aim, Skill, Spell};
use tickdelve_rules::{Id, Props, prop};
use tickdelve_sim::{Command, KnownItem, View};

use crate::allowed;
use crate::purpose::Purpose;

/// The highest chance of failure, in percent, at which a spell is learned or cast.
const RELIABLE: i32 = 25;

fn is_caster(view: View<'_>) -> bool {
    !view.spells().is_empty()
}

fn has_a_use(view: View<'_>, id: Id<Spell>) -> bool {
    let usage = &view.rules()[id].usage;
    let purpose = Purpose::of_usage(view, usage, view.mastery(id).power, &Props::new(view.rules()));
    if usage.aim == Aim::User {
        purpose.boosts > 0 || purpose.heals > 0 || purpose.blinks || purpose.summons
    } else {
        purpose.damage > 0 || purpose.hinders > 0
    }
}

/// Each memorised spell that can be counted on, with its power.
pub(super) fn reliable(view: View<'_>) -> impl Iterator<Item = (Id<Spell>, i32)> {
    let known = view.spells().iter().map(move |&id| (id, view.mastery(id)));
    known
        .filter(|(_, mastery)| mastery.failure <= RELIABLE)
        .map(|(id, mastery)| (id, mastery.power))
}

pub(super) fn memorise(view: View<'_>) -> Option<Command> {
    let unlearned = if is_caster(view) { view.unlearned_spells() } else { Vec::new() };
    let mut ready = unlearned
        .into_iter()
        .rev()
        .filter(|&id| view.mastery(id).failure <= RELIABLE && has_a_use(view, id));
    ready.find_map(|id| allowed(view, Command::Memorise { spell: view.rules().key(id).to_owned() }))
}

pub(super) fn wants_book(view: View<'_>, item: &KnownItem<'_>) -> bool {
    let is_book = item.entry().is_some_and(|entry| !entry.spells.is_empty());
    is_book && is_caster(view) && view.pack().all(|held| held.item.kind != item.kind)
}

/// Casting itself, and the schools of the highest spell that it knows.
pub(super) fn trains(view: View<'_>, skill: Id<Skill>) -> bool {
    let rules = view.rules();
    let Some(&highest) =
        view.spells().iter().max_by_key(|&&id| (rules[id].usage.aim != Aim::User, rules[id].level))
    else {
        return false;
    };
    rules[skill].props.get(prop::SPELLCRAFT).is_some() || rules[highest].schools.contains(&skill)
}

/// The share of its spells' attempts that would still work with this much encumbrance.
pub(super) fn fluency(view: View<'_>, encumbrance: i32) -> f32 {
    if view.spells().is_empty() { 1.0 } else { 1.0 / (1.0 + encumbrance.max(0) as f32 / 6.0) }
}
