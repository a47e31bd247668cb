//! Which books to fetch, and which spells to learn, forget, train for and rely on.

use tickdelve_rules::schema::{Aim, Skill, Spell};
use tickdelve_rules::{Id, prop};
use tickdelve_sim::{CastingStats, Command, KnownItem, Refusal, View};

use crate::allowed;
use crate::purpose::Purpose;
use crate::worth::is_caster;

/// The highest chance of failure, in percent, at which a spell is learned or cast.
const RELIABLE: i32 = 30;
/// It trains toward a spell this many levels above the highest that it can cast.
const REACH: u8 = 3;
/// The least rating of a spell that has a hint.
const HINTED: i32 = 8;

/// Each memorised spell that can be counted on.
pub(super) fn reliable(view: View<'_>) -> impl Iterator<Item = (Id<Spell>, CastingStats)> {
    let known = view.spells().iter().map(move |&id| (id, view.casting_stats(id)));
    known.filter(|(_, mastery)| mastery.failure <= RELIABLE)
}

/// What a cast does toward winning a fight, in damage, and what else it is good for.
fn merits(view: View<'_>, id: Id<Spell>, power: i32) -> (i32, i32) {
    let usage = &view.rules()[id].usage;
    let purpose = Purpose::of_usage(view, usage, power, None);
    let sweeps = usage.radius > 0 || matches!(usage.aim, Aim::Beam | Aim::Foes);
    let force = purpose.damage * if sweeps { 5 } else { 4 } / 4 + purpose.summons - purpose.hurts;
    let support = purpose.heals
        + (purpose.boosts + purpose.hinders).max(0) / 10
        + purpose.removes / 2
        + 60 * i32::from(purpose.blinks || purpose.teleports);
    (force, support)
}

fn rating(view: View<'_>, id: Id<Spell>) -> i32 {
    let (force, support) = merits(view, id, view.casting_stats(id).power);
    // A hint says that it is good for something, though the bot cannot tell how much.
    (force + support).max(if view.rules()[id].usage.hint.is_some() { HINTED } else { i32::MIN })
}

/// Learns the best spell that it could cast, forgetting far poorer ones if that makes room.
pub(super) fn memorise(view: View<'_>) -> Option<Command> {
    // A boost that is in force would rate as nothing.
    if view.spells().is_empty() && !is_caster(view) || view.statuses().next().is_some() {
        return None;
    }
    let rules = view.rules();
    let rated = |spells: &[Id<Spell>]| {
        let mut rated: Vec<_> = spells.iter().map(|&id| (rating(view, id), id)).collect();
        rated.sort_by_key(|spell| spell.0);
        rated
    };
    let mut ready = view.unlearned_spells();
    ready.retain(|&id| view.casting_stats(id).failure <= RELIABLE);
    rated(&ready).into_iter().rev().filter(|new| new.0 > 0).find_map(|(merit, id)| {
        let learn = Command::Memorise { spell: rules.key(id).to_owned() };
        let Err(Refusal::MemoryFull { needed, .. }) = view.check(&learn) else {
            return allowed(view, learn);
        };
        let mut poor = rated(view.spells());
        poor.retain(|old| old.0 * 3 < merit * 2);
        let room: i32 = poor.iter().map(|old| i32::from(rules[old.1].level)).sum();
        let poorest = poor.first().filter(|_| room + view.free_spell_levels() >= needed.into())?;
        allowed(view, Command::Forget { spell: rules.key(poorest.1).to_owned() })
    })
}

pub(super) fn wants_book(view: View<'_>, item: &KnownItem<'_>) -> bool {
    let teaches = |id: &Id<Spell>| !view.spells().contains(id);
    is_caster(view)
        && item.entry().is_some_and(|entry| entry.spells.iter().any(teaches))
        && view.inventory().all(|held| held.item.kind != item.kind)
}

/// The schools of the strongest spell that it has in reach.
pub(super) fn schools<'a>(view: View<'a>) -> &'a [Id<Skill>] {
    let rules = view.rules();
    let highest = reliable(view).map(|(id, _)| rules[id].level).max().unwrap_or(1);
    let at_hand = view.spells().iter().copied().chain(view.unlearned_spells());
    let in_reach = at_hand.filter(|&id| {
        rules[id].level <= highest + REACH
            && rules[id].schools.iter().all(|&school| view.aptitude(school).is_some())
    });
    let promise = |&id: &Id<Spell>| {
        let CastingStats { power, failure, .. } = view.casting_stats(id);
        merits(view, id, power).0 * (130 - failure)
    };
    in_reach.max_by_key(promise).map_or(&[], |id| &rules[id].schools)
}

/// What is left of a character's strength once this much encumbrance has spoiled its spells.
pub(super) fn casting_factor(view: View<'_>, encumbrance: i32) -> f32 {
    let hindrance = encumbrance - view.props().get(prop::ARMOUR_TRAINING) / 3;
    if is_caster(view) { 1.0 / (1.0 + hindrance.max(0) as f32 / 14.0) } else { 1.0 }
}
