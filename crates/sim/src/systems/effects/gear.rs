//! Effects that harm, free or reveal gear without one piece being chosen.

use tickdelve_rules::schema::GearDamage;
use tickdelve_worldgen::Item;

use crate::state::character::inventory::fits;
use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::systems::context::FloorContext;
use crate::systems::items::{discovery, equipment};

/// Takes off whatever the body has changed too much, for good, to wear.
pub(crate) fn remove_unfit_gear(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    let (rules, actor) = (ctx.rules, &ctx.floor.actors[index]);
    let worn = actor.character().into_iter().flat_map(|character| character.inventory.iter());
    let unfit = worn.filter(|carried| {
        carried.slot.is_some_and(|slot| !fits(rules, actor.nature(), carried.item.kind, slot))
    });
    for letter in unfit.map(|carried| carried.letter).collect::<Vec<_>>() {
        equipment::set_slot(ctx, index, letter, None);
    }
}

pub(crate) fn wear_gear(ctx: &mut FloorContext<'_>, index: ActorIndex, wear: GearDamage) {
    let (rules, floor) = (ctx.rules, &mut *ctx.floor);
    let Some(character) = floor.actors[index].character() else { return };
    let exposed = character
        .inventory
        .iter()
        .filter(|carried| carried.slot.is_some() && carried.item.can_be_damaged_by(rules, wear));
    let letters: Vec<char> = exposed.map(|carried| carried.letter).collect();
    let Some(&letter) = floor.rng.pick(&letters) else { return };
    let mut edit = floor.actors[index].edit(rules);
    let Some(carried) = edit.inventory().get_mut(letter) else { return };
    let harmed = carried.item.apply_damage(rules, wear, &mut floor.rng);
    let item = carried.item.clone();
    drop(edit);
    ctx.tell(index, Event::Wear { item: ctx.name_for(index, &item), wear, harmed });
    discovery::reveal_affixes(ctx, index, letter, |affix| rules[affix.id].proof.contains(&wear));
}

pub(crate) fn uncurse(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    let rules = ctx.rules;
    if ctx.floor.actors[index].character().is_none() {
        return;
    }
    let mut freed = Vec::new();
    for item in ctx.edit(index).inventory().items_mut() {
        if item.break_curses(rules) {
            freed.push(item.clone());
        }
    }
    if freed.is_empty() {
        ctx.tell(index, Event::Fizzled);
    }
    for item in freed.iter() {
        ctx.tell(index, Event::Uncursed { item: ctx.name_for(index, item) });
    }
}

pub(crate) fn detect_magic(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    let (rules, floor) = (ctx.rules, &mut *ctx.floor);
    let Some(character) = floor.actors[index].character_mut() else { return };
    let (memory, mut count) = (&mut character.knowledge.here, 0);
    for (&pos, pile) in &floor.piles {
        let magical: Vec<Item> =
            pile.iter().filter(|item| item.is_magical(rules)).cloned().collect();
        if let Some(terrain) = floor.map.at(pos).filter(|_| !magical.is_empty()) {
            count += magical.len();
            memory.map.set(pos, terrain);
            memory.piles.entry(pos).or_insert(magical);
        }
    }
    character.events.push(Event::Detected { count });
}
