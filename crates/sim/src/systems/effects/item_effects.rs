//! Effects on what a character carries.

use tickdelve_rules::effect::ItemChange;
use tickdelve_rules::{Rng, Rules, Vars};
use tickdelve_worldgen::{Item, ItemAffix};

use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::systems::character_view::inventory::InventoryItem;
use crate::systems::companion::{self, can_feed_companion};
use crate::systems::context::FloorContext;
use crate::systems::items::cards::{self, cards_of};
use crate::systems::items::discovery;

/// What a thief can palm, in tenths of a kilogram.
const POCKET_WEIGHT: u16 = 10;

/// Judged on what is known of the item, so that the answer gives nothing away.
pub(crate) fn can_work_on(rules: &Rules, change: ItemChange<'_>, held: &InventoryItem<'_>) -> bool {
    let item = &held.item;
    match change {
        ItemChange::Identify => item.kind.is_none() || item.unknown_affix_count() > 0,
        ItemChange::Enchant { classes, up_to, .. } => {
            let other = item.affixes().find(|affix| affix.id == rules.tuning.items.enchantment);
            let most = up_to.unwrap_or(u8::MAX).min(rules.tuning.items.most_enchantment);
            item.feeling().is_some()
                && classes.contains(&item.class)
                && other.map_or(0, |enchantment| enchantment.value.saturating_add(enchantment.lost))
                    < most.into()
        }
        ItemChange::Recharge => {
            item.is_device()
                && item.entry().is_none_or(|entry| !entry.crumbles && entry.recharge.is_none())
        }
        ItemChange::RemoveCorrosion => item.corrosion() > 0,
        ItemChange::FeedToCompanion => held.slot.is_none() && can_feed_companion(rules, item),
        ItemChange::AddAffix(affix) => {
            held.slot.is_some()
                && item.feeling().is_some()
                && item.affixes().all(|item_affix| item_affix.id != affix)
        }
        ItemChange::DealCards(_) => {
            item.charges > Some(0) && item.usage().and_then(cards_of).is_some()
        }
        ItemChange::RestoreMagic(_) => item.affixes().any(|affix| affix.lost > 0),
    }
}

pub(crate) fn work_on_item(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    change: ItemChange<'_>,
    vars: &Vars,
    on: Option<char>,
) {
    let rules = ctx.rules;
    let Some(letter) = on.filter(|_| ctx.floor.actors[index].character().is_some()) else {
        return;
    };
    if ctx.character_view(index).held(letter).is_none_or(|held| !can_work_on(rules, change, &held))
    {
        return ctx.tell(index, Event::Fizzled);
    }
    match change {
        ItemChange::FeedToCompanion => companion::feed(ctx, index, letter),
        ItemChange::DealCards(count) => cards::deal(ctx, index, letter, count),
        ItemChange::Identify => {
            if let Some(carried) = ctx.character(index).inventory.get(letter) {
                discovery::identify(ctx, index, &carried.item.clone());
            }
            discovery::reveal_affixes(ctx, index, letter, |_| true);
        }
        ItemChange::Enchant { amount, up_to, .. } => improve(ctx, index, letter, |item, rng| {
            item.enchant(rules, amount.roll(vars, rng), up_to.unwrap_or(u8::MAX));
        }),
        ItemChange::RemoveCorrosion => improve(ctx, index, letter, |item, _| item.corrosion = 0),
        ItemChange::AddAffix(affix) => improve(ctx, index, letter, |item, _| {
            item.attach(rules, ItemAffix { known: true, ..ItemAffix::new(affix, 1) });
        }),
        ItemChange::RestoreMagic(steps) => {
            improve(ctx, index, letter, |item, rng| item.restore_magic(steps.roll(vars, rng)));
        }
        ItemChange::Recharge => improve(ctx, index, letter, |item, rng| {
            if let Some(charges) = &rules[item.kind].charges {
                let total = i32::from(item.charges) + charges.roll(vars, rng);
                item.charges = total.clamp(0, 999) as u16;
            }
        }),
    }
}

fn improve(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    letter: char,
    change: impl FnOnce(&mut Item, &mut Rng),
) {
    let mut edit = ctx.floor.actors[index].edit(ctx.rules);
    let Some(carried) = edit.inventory().get_mut(letter) else { return };
    change(&mut carried.item, &mut ctx.floor.rng);
    let item = carried.item.clone();
    drop(edit);
    ctx.tell(index, Event::Improved { item: ctx.name_for(index, &item) });
}

pub(crate) fn steal(ctx: &mut FloorContext<'_>, thief: ActorIndex, victim: ActorIndex) {
    let (rules, level) = (ctx.rules, ctx.floor.actors[thief].level(ctx.rules));
    let floor = &mut *ctx.floor;
    if floor.actors[thief].monster().is_none() {
        return;
    }
    let Some(character) = floor.actors[victim].character_mut() else { return };
    let coin = rules.items.iter().find(|(_, kind)| rules[kind.class].money).map(|(id, _)| id);
    let loot = if let Some(coin) = coin.filter(|_| character.gold > 0) {
        let amount = character.gold.min(20 + 10 * level as u32);
        character.gold -= amount;
        Some(Item::plain(rules, coin, amount as u16))
    } else {
        // What is never found as loot, as a prize is not, cannot be replaced.
        let unworn = character.inventory.iter().filter(|carried| {
            let kind = &rules[carried.item.kind];
            carried.slot.is_none() && kind.weight <= POCKET_WEIGHT && kind.found.is_some()
        });
        let letters: Vec<char> = unworn.map(|carried| carried.letter).collect();
        floor.rng.pick(&letters).and_then(|&letter| ctx.edit(victim).inventory().take(letter, 1))
    };
    let Some(loot) = loot else { return };
    ctx.tell(
        victim,
        Event::Stolen { by: ctx.who(victim, thief), item: ctx.name_for(victim, &loot) },
    );
    ctx.monster_mut(thief).carried.push(loot);
}
