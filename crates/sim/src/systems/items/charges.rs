//! The charges of devices, some of which fill up again by themselves.

use tickdelve_rules::Aut;
use tickdelve_worldgen::Item;

use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::systems::context::FloorContext;

/// Takes charges from a device, or so many from a stack of anything else.
pub(crate) fn spend_charges(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    letter: char,
    count: u16,
) {
    let rules = ctx.rules;
    let mut edit = ctx.edit(index);
    let inventory = edit.inventory();
    let lasts = |item: &Item| {
        rules[item.kind].charges.is_some() && (item.charges > count || !rules[item.kind].crumbles)
    };
    match inventory.get_mut(letter).filter(|device| lasts(&device.item)) {
        Some(device) => device.item.charges = device.item.charges.saturating_sub(count),
        None => drop(inventory.take(letter, count)),
    }
}

pub(crate) fn recharge_devices(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    aut: Aut,
    kills: u32,
) {
    let rules = ctx.rules;
    for item in ctx.character_mut(index).recharge_devices(rules, aut, kills) {
        ctx.tell(index, Event::Recharged { item: ctx.name_for(index, &item) });
    }
}
