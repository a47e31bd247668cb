//! Moving creatures and items about a floor, and changing its terrain.

use tickdelve_rules::schema::Terrain;
use tickdelve_rules::{Id, prop};
use tickdelve_worldgen::{Item, Pos};

use crate::state::actor::Actor;
use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::state::geometry::shot::{BareTerrain, Shot};
use crate::systems::context::FloorContext;
use crate::systems::items::discovery;
use crate::systems::perception;
use crate::systems::terrain::{auras, ground};
use crate::systems::time::windups;

/// How much further than it was shoved a creature can go, on slick ground.
pub(crate) const LONGEST_SLIDE: i32 = 3;

/// Every change of position goes through here, to keep the caches true.
pub(crate) fn place(ctx: &mut FloorContext<'_>, index: ActorIndex, to: Pos) {
    let from = std::mem::replace(&mut ctx.floor.actors[index].pos, to);
    ctx.floor.cache.occupied.set(from, false);
    ctx.floor.cache.occupied.set(to, true);
    perception::update_sight(ctx, index);
    auras::update_auras_after_move(ctx, index);
}

pub(crate) fn swap(ctx: &mut FloorContext<'_>, first: ActorIndex, second: ActorIndex) {
    let (here, there) = (ctx.floor.actors[first].pos, ctx.floor.actors[second].pos);
    place(ctx, first, there);
    ctx.floor.actors[second].pos = here;
    place(ctx, second, here);
}

pub(crate) fn set_terrain(ctx: &mut FloorContext<'_>, pos: Pos, terrain: Id<Terrain>) {
    ctx.floor.map.set(pos, terrain);
    update_terrain(ctx);
}

/// After a change to what blocks the way or the view.
pub(crate) fn update_terrain(ctx: &mut FloorContext<'_>) {
    ctx.floor.rebuild_terrain_cache(ctx.rules);
    for slot in 0..ctx.floor.cache.players.len() {
        perception::update_sight(ctx, ctx.floor.cache.players[slot]);
    }
}

pub(crate) fn teleport(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    let actor = &ctx.floor.actors[index];
    let rules = ctx.rules;
    let dry = !actor.is_bound_to_habitat(rules);
    let mut sites =
        ctx.floor.map.cells_where(|id| actor.can_enter(id) && (rules[id].walkable() || !dry));
    if dry {
        // Ice can make ground that nothing leads to.
        sites &= &ctx.floor.map.cells_where(|id| rules[id].walkable()).region(ctx.floor.entry);
    }
    sites &= &ctx.floor.cache.open;
    sites -= &ctx.floor.cache.occupied;
    let from = actor.pos;
    let to = (0..3)
        .filter_map(|_| sites.pick(&mut ctx.floor.rng))
        .max_by_key(|pos| pos.distance(from).min(20));
    jump(ctx, index, to);
}

pub(crate) fn blink(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    let actor = &ctx.floor.actors[index];
    let (from, side) = (actor.pos, actor.side);
    let is_safe = |pos: Pos| actor.character().is_none() || is_safe_landing(ctx, index, pos);
    let fits = |&pos: &Pos| {
        ctx.floor.is_free_for(actor, pos) && ctx.floor.has_shot(from, pos) && is_safe(pos)
    };
    let sites: Vec<Pos> =
        from.within(7).filter(|pos| pos.distance(from) > 1).filter(fits).collect();
    let tries: Vec<Pos> = (0..6).filter_map(|_| ctx.floor.rng.pick(&sites).copied()).collect();
    let foes = ctx.floor.actors.iter().filter(|other| other.present && other.side != side);
    let to =
        tries.into_iter().max_by_key(|pos| foes.clone().map(|foe| foe.pos.distance(*pos)).min());
    jump(ctx, index, to);
}

/// A player cannot choose where a blink ends, so it avoids every cell that could harm them.
fn is_safe_landing(ctx: &FloorContext<'_>, index: ActorIndex, pos: Pos) -> bool {
    let (rules, floor, actor) = (ctx.rules, &*ctx.floor, &ctx.floor.actors[index]);
    let Some(terrain) = floor.map.at(pos) else { return false };
    let is_aimed_at = |foe: &Actor| {
        let Some((ability, target)) = foe.monster().and_then(|monster| monster.windup) else {
            return false;
        };
        let shot = Shot::by(rules, foe, &rules[ability].usage, target);
        let path = shot.path(&BareTerrain(floor));
        path.contains(&pos) || shot.area(&path, &BareTerrain(floor)).contains(&pos)
    };
    let mut foes = floor.actors.iter().filter(|other| other.present && other.side != actor.side);
    !rules[terrain].endangers(actor.nature())
        && rules[terrain].step_trigger_for(actor.props()).is_none()
        && !actor.has_turn_trigger_in(rules, terrain, |_| true)
        && floor.harmful_cloud_at(rules, pos, actor).is_none()
        && !foes.any(is_aimed_at)
}

fn jump(ctx: &mut FloorContext<'_>, index: ActorIndex, to: Option<Pos>) {
    discovery::reveal_props(ctx, index, &[prop::NO_TELEPORT]);
    match to.filter(|_| !ctx.floor.actors[index].has(prop::NO_TELEPORT)) {
        Some(to) => {
            ctx.show(index, |who| Event::Teleported { who });
            place(ctx, index, to);
            ctx.interrupt(index);
        }
        None => ctx.show(index, |who| Event::Unaffected { who }),
    }
}

/// Slides a creature, which may end up in terrain that it would never have entered.
pub(crate) fn shove(
    ctx: &mut FloorContext<'_>,
    by: ActorIndex,
    index: ActorIndex,
    steps: i32,
    next: impl Fn(Pos) -> Option<Pos>,
) {
    let start = ctx.floor.actors[index].pos;
    let bound = ctx.floor.actors[index].is_bound_to_habitat(ctx.rules);
    if ctx.floor.actors[index].has(prop::IMMOVABLE) || bound {
        return discovery::reveal_props(ctx, index, &[prop::IMMOVABLE]);
    }
    for step in 0..steps + LONGEST_SLIDE {
        let from = ctx.floor.actors[index].pos;
        let is_sliding =
            || step > 0 && ctx.floor.map.at(from).is_some_and(|id| ctx.rules[id].slick);
        let Some(to) =
            next(from).filter(|&to| ctx.floor.is_free(to) && (step < steps || is_sliding()))
        else {
            break;
        };
        place(ctx, index, to);
    }
    if ctx.floor.actors[index].pos != start {
        ctx.show(index, |who| Event::Shoved { who });
        ctx.interrupt(index);
        windups::interrupt(ctx, index, Some(by));
        ground::trigger_terrain(ctx, index);
    }
}

/// Lets go of a player's item above a cell, whose terrain may swallow it.
pub(crate) fn drop_item_at(ctx: &mut FloorContext<'_>, index: ActorIndex, pos: Pos, item: Item) {
    let swallowed = ctx.floor.map.at(pos).is_some_and(|terrain| ctx.rules[terrain].swallows);
    if swallowed && !ctx.rules.is_prize(item.kind) {
        ctx.tell(index, Event::Sank { item: ctx.name_for(index, &item) });
    } else {
        place_item(ctx, pos, item);
    }
}

/// Lays an item down, on the nearest ground that will hold it.
pub(crate) fn place_item(ctx: &mut FloorContext<'_>, near: Pos, mut item: Item) {
    // A floe or an islet may be out of reach, and no game can do without a prize.
    let mainland = ctx
        .rules
        .is_prize(item.kind)
        .then(|| ctx.floor.map.cells_where(|id| ctx.rules[id].walkable()).region(ctx.floor.entry));
    let holds = |pos: &Pos| {
        let terrain = ctx.floor.map.at(*pos).map(|id| &ctx.rules[id]);
        terrain.is_some_and(|terrain| !terrain.solid && !terrain.swallows && terrain.walkable())
            && mainland.as_ref().is_none_or(|land| land.has(*pos))
    };
    let pos = (0..16).find_map(|radius| near.within(radius).find(holds)).unwrap_or(ctx.floor.entry);
    // What one player writes is not for others to read, who may have muted them.
    item.inscription.take_if(|_| ctx.floor.shared);
    let pile = ctx.floor.piles.entry(pos).or_default();
    // On the ground a kit is kept apart, so that others can take the rest.
    let kit = item.split_off(item.kit_count());
    for part in [kit, item].into_iter().filter(|part| part.count > 0) {
        let is_alike = |other: &&mut Item| {
            other.stacks_with(&part, ctx.rules) && other.kit_owner() == part.kit_owner()
        };
        match pile.iter_mut().find(is_alike) {
            Some(other) => {
                other.merge(&part);
                other.is_litter = false;
            }
            None => pile.push(Item { is_litter: false, ..part }),
        }
    }
}
