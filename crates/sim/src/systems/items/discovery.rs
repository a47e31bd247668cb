//! Learning what gear is: the obvious on putting it on, and the rest when it first matters.

use tickdelve_rules::schema::Affix;
use tickdelve_rules::{Id, Prop, Rules};
use tickdelve_worldgen::{Item, ItemAffix};

use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::systems::context::FloorContext;

/// Shows the affixes of a carried item that pass `test`.
pub(crate) fn reveal_affixes(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    letter: char,
    test: impl Fn(&ItemAffix) -> bool,
) {
    let Some(carried) = ctx.character(index).inventory.get(letter) else { return };
    let mut item = carried.item.clone();
    let mut affixes: Vec<Id<Affix>> = Vec::new();
    for affix in item.affixes.iter_mut().filter(|affix| !affix.known && test(affix)) {
        affix.known = true;
        affixes.push(affix.id);
    }
    if affixes.is_empty() {
        return;
    }
    ctx.tell(index, Event::Learned { item: ctx.name_for(index, &item), affixes });
    if let Some(carried) = ctx.edit(index).inventory().get_mut(letter) {
        carried.item = item;
    }
}

/// A fight brings it out, so that the forecast is in doubt for one fight at most.
pub(crate) fn reveal_hidden_triggers(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    reveal_worn_affixes(ctx, index, |rules, affix| affix.has_hidden_trigger(rules));
}

/// One of these properties has just made a difference to an actor.
#[inline]
pub(crate) fn reveal_props(ctx: &mut FloorContext<'_>, index: ActorIndex, props: &[Prop]) {
    if !props.is_empty() {
        reveal_worn_affixes(ctx, index, |rules, affix| {
            affix.grants(rules).any(|grants| props.iter().any(|&prop| grants.get(prop).is_some()))
        });
    }
}

#[inline]
fn reveal_worn_affixes(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    test: impl Fn(&Rules, &ItemAffix) -> bool,
) {
    let (rules, actor) = (ctx.rules, &ctx.floor.actors[index]);
    let Some(character) = actor.character().filter(|_| actor.has_unknown_affixes()) else { return };
    let telling = character.inventory.iter().filter(|carried| {
        carried.slot.is_some()
            && carried.item.affixes.iter().any(|affix| !affix.known && test(rules, affix))
    });
    for letter in telling.map(|carried| carried.letter).collect::<Vec<_>>() {
        reveal_affixes(ctx, index, letter, |affix| test(rules, affix));
    }
}

pub(crate) fn identify(ctx: &mut FloorContext<'_>, index: ActorIndex, item: &Item) {
    if ctx.plan.appearance(item.kind).is_some()
        && ctx.character_mut(index).knowledge.identified.insert(item.kind)
    {
        ctx.tell(index, Event::Identified { item: ctx.name_for(index, item) });
    }
}
