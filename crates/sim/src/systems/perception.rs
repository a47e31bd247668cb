//! Keeps a player's knowledge up with what is in view.

use tickdelve_rules::{Depth, prop};
use tickdelve_worldgen::{BitGrid, StairKind};

use crate::state::actor::ActorId;
use crate::state::actor::monster::Awareness;
use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::state::geometry::sight::{SIGHT_RADIUS, Sight};
use crate::state::known_item::KnownItem;
use crate::systems::character_view::CharacterView;
use crate::systems::context::FloorContext;
use crate::systems::items::discovery;

/// A staircase that goes down further than this is announced with the depth that it leads to.
const USUAL_DROP: Depth = Depth(4);

/// After a player has moved, or terrain has changed.
pub(crate) fn update_sight(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    let floor = &mut *ctx.floor;
    let (pos, radius) = (floor.actors[index].pos, floor.actors[index].sight_radius());
    let Some(character) = floor.actors[index].character_mut() else { return };
    let sight = Sight::new(pos, radius, &floor.cache.opaque, &floor.cache.solid);
    let memory = &mut character.knowledge.here;
    let (top, rows) = sight.rows();
    if memory.up_to_date.0 != floor.cache.terrain_changes {
        memory.up_to_date = (floor.cache.terrain_changes, BitGrid::EMPTY);
    }
    let up_to_date = memory.up_to_date.1.rows_from_mut(top);
    let is_new = |(row, cells): (&u128, &u128)| cells & !row != 0;
    if let Some(first) = up_to_date.iter().zip(&rows).position(is_new)
        && let Some(last) = up_to_date.iter().zip(&rows).rposition(is_new)
    {
        let known = memory.known.rows_from_mut(top);
        for y in first..=last {
            character.totals.cells_seen += (rows[y] & !known[y]).count_ones();
            known[y] |= rows[y];
            up_to_date[y] |= rows[y];
        }
        memory.map.copy_rows(&floor.map, top + first, &rows[first..=last]);
    }
    character.knowledge.sight = sight;
}

/// Everyone knows their way about the town.
pub(crate) fn show_town(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    let floor = &mut *ctx.floor;
    let Some(character) = floor.actors[index].character_mut() else { return };
    let memory = &mut character.knowledge.here;
    (memory.map, memory.known, memory.landmarks) =
        (floor.map.clone(), floor.map.bounds(), floor.landmarks.clone());
}

/// Works out a loaded player's sight again, without adding to what they know.
pub(crate) fn restore_sight(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    let floor = &mut *ctx.floor;
    let (pos, radius) = (floor.actors[index].pos, floor.actors[index].sight_radius());
    if let Some(character) = floor.actors[index].character_mut() {
        character.knowledge.sight =
            Sight::new(pos, radius, &floor.cache.opaque, &floor.cache.solid);
    }
}

/// Notes the creatures, items and stairs in view, and tells of those that are new.
pub(crate) fn observe(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    if ctx.character(index).knowledge.sight.radius() != ctx.floor.actors[index].sight_radius() {
        update_sight(ctx, index);
    }
    observe_creatures(ctx, index);
    observe_things(ctx, index);
}

/// Makes a creature known to those who see it, before they are told what it does.
/// One that is `announced` is told of as a new sight.
pub(crate) fn introduce(ctx: &mut FloorContext<'_>, index: ActorIndex, announced: bool) {
    let id = ctx.floor.actors[index].id;
    for slot in 0..ctx.floor.cache.players.len() {
        let player = ctx.floor.cache.players[slot];
        if ctx.sees(player, index) && ctx.character_mut(player).knowledge.here.met.insert(id) {
            if announced {
                ctx.tell(player, Event::Sighted { who: ctx.who(player, index) });
            }
            ctx.interrupt(player);
        }
    }
}

fn observe_creatures(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    let mut in_view: Vec<ActorId> = std::mem::take(&mut ctx.character_mut(index).knowledge.in_view);
    in_view.clear();
    let origin = ctx.character(index).knowledge.sight.origin();
    for other in ctx.floor.actor_indexes() {
        let is_far = ctx.floor.actors[other].pos.distance(origin) > SIGHT_RADIUS;
        if is_far || other == index || !ctx.floor.actors[other].present || !ctx.sees(index, other) {
            continue;
        }
        let actor = &ctx.floor.actors[other];
        let (id, pos, hunting) = (actor.id, actor.pos, actor.awareness() == Awareness::Hunting);
        in_view.push(id);
        if actor.side == ctx.floor.actors[index].side || actor.has(prop::DUMMY) {
            continue;
        }
        if actor.has(prop::INVISIBLE) {
            discovery::reveal_props(ctx, index, &[prop::SEE_INVISIBLE]);
        }
        let who = ctx.who(index, other);
        let memory = &mut ctx.character_mut(index).knowledge.here;
        match memory.avoided.get_mut(&id) {
            Some(last_seen) if !hunting => *last_seen = pos,
            _ => {
                memory.avoided.remove(&id);
                memory.last_foe_pos = Some(pos);
            }
        }
        if memory.met.insert(id) {
            ctx.tell(index, Event::Sighted { who });
            ctx.interrupt(index);
        }
    }
    // One that lurks drops out of view at a distance, though its cell stays in sight.
    let is_lurking = |id: &ActorId| {
        ctx.floor
            .index_of(*id)
            .is_some_and(|foe| ctx.floor.actors[foe].awareness() == Awareness::Lurking)
    };
    let lurkers = Vec::from_iter(
        ctx.character(index).knowledge.here.avoided.keys().copied().filter(is_lurking),
    );
    let knowledge = &mut ctx.character_mut(index).knowledge;
    let (sight, memory) = (&knowledge.sight, &mut knowledge.here);
    memory
        .avoided
        .retain(|id, pos| in_view.contains(id) || !sight.has(*pos) || lurkers.contains(id));
    memory.last_foe_pos.take_if(|lead| {
        sight.has(*lead) && (in_view.is_empty() || lead.distance(sight.origin()) <= 1)
    });
    knowledge.in_view = in_view;
}

/// Notes the piles in view that have changed. True if one holds something new that is worth stopping for.
fn observe_piles(ctx: &mut FloorContext<'_>, index: ActorIndex) -> bool {
    let (view, here) = (ctx.character_view(index), ctx.floor.actors[index].pos);
    let (mut changed, mut found, mut planted) = (Vec::new(), Vec::new(), Vec::new());
    for (&pos, pile) in ctx.floor.piles.range(here.offset(-8, -8)..=here.offset(8, 8)) {
        let before = view.memory().piles.get(&pos);
        if !view.in_sight(pos) || before == Some(pile) {
            continue;
        }
        for item in pile.iter().skip(before.map_or(0, Vec::len)) {
            if pos != here && is_notable(view, &view.known(item)) {
                found.push(Event::Found { item: view.known(item).name() });
            }
            let mut unseen = ctx.plan.plantings().iter().enumerate().filter(|(number, _)| {
                !planted.contains(number)
                    && !view.character.knowledge.seen_plantings.contains(number)
            });
            let same = unseen
                .find(|(_, planting)| planting.place == view.place() && planting.item == *item);
            planted.extend(same.map(|(number, _)| number));
        }
        changed.push((pos, pile.clone()));
    }
    if changed.is_empty() {
        return false;
    }
    let (character, is_remarkable) = (ctx.character_mut(index), !found.is_empty());
    character.knowledge.here.piles.extend(changed);
    character.knowledge.seen_plantings.extend(planted);
    character.events.extend(found);
    is_remarkable
}

fn is_notable(view: CharacterView<'_>, item: &KnownItem<'_>) -> bool {
    let class = &view.rules[item.class];
    let is_special = item.artifact().is_some() || view.rules[item.item.kind].blueprint.is_some();
    let is_junk = || {
        view.is_worse_gear(item)
            && view.absorption(item).is_none()
            && !view.could_meld(item)
            && !view.is_wanted_material(item)
    };
    !view.ignores(item) && (is_special || !class.auto_pickup && !class.money && !is_junk())
}

fn observe_things(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    let mut remarkable = observe_piles(ctx, index);
    let floor = &mut *ctx.floor;
    let here = floor.actors[index].pos;
    let Some(character) = floor.actors[index].character_mut() else { return };
    let (sight, memory) = (&character.knowledge.sight, &mut character.knowledge.here);
    memory.piles.retain(|pos, _| !sight.has(*pos) || floor.piles.contains_key(pos));
    if let Some(prize) = floor.place.prize(ctx.rules) {
        // It is sensed wherever its guardian fell.
        for (&pos, pile) in floor.piles.iter().filter(|pile| !sight.has(*pile.0)) {
            let prizes = Vec::from_iter(pile.iter().filter(|item| item.kind == prize).cloned());
            if let Some(terrain) = floor.map.at(pos).filter(|_| !prizes.is_empty()) {
                memory.map.set(pos, terrain);
                let known = memory.piles.entry(pos).or_default();
                if known.iter().all(|item| item.kind != prize) {
                    known.extend(prizes);
                }
            }
        }
    }
    memory.discards.retain(|pos| memory.piles.contains_key(pos));

    let place = floor.place;
    let leads_to = |pos| {
        let stair = floor.stairs.iter().find(|stair| stair.pos == pos)?;
        let depth = stair.depth_below(ctx.rules, place)?;
        let is_usual = stair.way == StairKind::Down && depth - place.depth(ctx.rules) <= USUAL_DROP;
        if is_usual { None } else { Some(depth) }
    };
    for stair in &floor.stairs {
        if memory.known.has(stair.pos) && !memory.stairs.contains(stair) {
            memory.stairs.push(*stair);
            if let Some(terrain) = floor
                .map
                .at(stair.pos)
                .filter(|_| stair.pos != here && sight.has(stair.pos) && stair.branch.is_none())
            {
                character.events.push(Event::Landmark { terrain, leads_to: leads_to(stair.pos) });
            }
        }
    }
    for &pos in floor.landmarks.iter().filter(|&&pos| sight.has(pos)) {
        if !memory.landmarks.contains(&pos) {
            memory.landmarks.push(pos);
            character.events.extend(
                floor
                    .map
                    .at(pos)
                    .map(|terrain| Event::Landmark { terrain, leads_to: leads_to(pos) }),
            );
            remarkable = true;
        }
    }
    if let Some(shop) = floor.shops.iter().find(|shop| shop.pos == here) {
        memory.shops.retain(|known| known.pos != here);
        memory.shops.push(shop.clone());
    }
    character.activity.take_if(|activity| remarkable && activity.stops_for_finds());
}
