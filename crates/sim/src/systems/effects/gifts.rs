//! Gifts, chosen to suit whoever gets them.

use tickdelve_rules::schema::{AffixRole, Gift, ItemKind};
use tickdelve_rules::{Id, Loot, prop};
use tickdelve_worldgen::Item;

use crate::state::character::usefulness::has_use_for;
use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::systems::context::FloorContext;
use crate::systems::terrain::movement;

/// A gift is the best of this many that would suit.
const CANDIDATES: usize = 3;

const MOST_DRAWS: usize = 200;

/// How much more than what is worn a gift of armour may encumber.
const HEAVIER: i32 = 4;

pub(crate) fn give(ctx: &mut FloorContext<'_>, index: ActorIndex, gift: &Gift, deeper: i32) {
    if ctx.floor.actors[index].character().is_none() {
        return;
    }
    let rules = ctx.rules;
    let depth = rules.tuning.items.loot_depth(ctx.depth(), deeper);
    let mut candidates = Vec::new();
    for _ in 0..MOST_DRAWS {
        let rng = &mut ctx.floor.rng;
        let kind = match rng.pick(&gift.items) {
            Some(&kind) => kind,
            None => match rng
                .pick(&gift.classes)
                .and_then(|&class| rules.loot_table(class).draw(depth, rng))
            {
                Some(Loot::Item(kind)) => kind,
                _ => continue,
            },
        };
        if would_suit(ctx, index, kind) {
            candidates.push(Item::roll(rules, kind, depth, &mut ctx.floor.rng));
        }
        if candidates.len() == CANDIDATES {
            break;
        }
    }
    for item in candidates.iter_mut() {
        item.affixes.retain(|affix| rules.role(affix.id) != AffixRole::Curse);
    }
    let Some(mut item) = candidates.into_iter().max_by_key(|item| item.power(rules)) else {
        return;
    };
    item.reveal();
    ctx.character_mut(index).knowledge.identified.insert(item.kind);
    ctx.tell(index, Event::Gift { item: ctx.name_for(index, &item) });
    movement::place_item(ctx, ctx.floor.actors[index].pos, item);
    ctx.interrupt(index);
}

pub(crate) fn would_suit(ctx: &FloorContext<'_>, index: ActorIndex, id: Id<ItemKind>) -> bool {
    let (rules, actor, character, kind) =
        (ctx.rules, &ctx.floor.actors[index], ctx.character(index), &ctx.rules[id]);
    let skill_in = |kind: &ItemKind| {
        kind.weapon
            .as_ref()
            .and_then(|weapon| weapon.skill)
            .map_or(0, |skill| character.skill(skill))
    };
    let best_skill = || {
        rules
            .items
            .iter()
            .filter(|(_, other)| other.slot.is_some())
            .map(|(_, other)| skill_in(other))
            .max()
    };
    let owned = !kind.spells.is_empty()
        && character.inventory.iter().any(|carried| carried.item.kind == id);
    has_use_for(rules, &rules[character.species], actor.nature(), id)
        && !owned
        && (kind.weapon.is_none() || kind.slot.is_none() || Some(skill_in(kind)) == best_skill())
        && kind.armour.as_ref().is_none_or(|armour| {
            i32::from(armour.encumbrance) <= actor.get(prop::ENCUMBRANCE) + HEAVIER
        })
}
