//! How a monster picks its next cell. Each way returns `None` if there is none to pick.

use tickdelve_rules::prop;
use tickdelve_worldgen::Pos;

use crate::state::actor::Side;
use crate::state::actor::monster::Awareness;
use crate::state::event::{Event, PerceivedActor, Sound};
use crate::state::floor::ActorIndex;
use crate::state::geometry::path;
use crate::state::geometry::sight::rays;
use crate::systems::context::FloorContext;
use crate::systems::effects::triggers;
use crate::systems::terrain::{ground, movement, noise};
use crate::systems::time::energy::MonsterAction;

/// The longest way that a monster works out, and how far it goes round others that are in its way.
const LONGEST_WAY: usize = 40;

const LONGEST_DETOUR: usize = 5;

/// How often a monster balks at the edge of a cloud that would harm it, in percent.
const CLOUD_AVOIDANCE: i32 = 60;

/// Steps to a neighbouring cell, or opens it.
pub(crate) fn step_to(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    to: Pos,
) -> Option<MonsterAction> {
    let actor = &ctx.floor.actors[index];
    if ctx.floor.cache.occupied.has(to) || actor.has(prop::ROOTED) {
        return None;
    }
    let terrain = &ctx.rules[ctx.floor.map.at(to).filter(|&terrain| actor.can_enter(terrain))?];
    if let Some(opened) = terrain.opens_to {
        movement::set_terrain(ctx, to, opened);
        ctx.show_cells(&[to], |_| Event::Door { who: PerceivedActor::Unseen, open: true });
        noise::tell_players(ctx, to, 0, Sound::Door);
        return Some(MonsterAction::Wait);
    }
    let action = MonsterAction::step_into(terrain, actor.props());
    let fumes = |pos: Pos| ctx.floor.harmful_cloud_at(ctx.rules, pos, actor).is_some();
    if fumes(to) && !fumes(actor.pos) && ctx.floor.rng.percent(CLOUD_AVOIDANCE) {
        return None;
    }
    let from = actor.pos;
    movement::place(ctx, index, to);
    ctx.show_step(index, from);
    ground::trigger_terrain(ctx, index);
    triggers::after_step(ctx, index, from);
    Some(action)
}

pub(crate) fn wander(ctx: &mut FloorContext<'_>, index: ActorIndex) -> MonsterAction {
    let roll = ctx.floor.rng.below(16) as i32;
    let (side, drift) = (1 - 2 * (roll & 1), i32::from(roll < 4));
    let (pos, heading) =
        (ctx.floor.actors[index].pos, ctx.monster(index).heading.rotated(side * drift));
    for turn in [0, 1, -1, 2, -2, 3, -3, 4] {
        let dir = heading.rotated(side * turn);
        let blocked = ctx.floor.cache.walls.has(pos + dir) || ctx.floor.cache.traps.has(pos + dir);
        if !blocked && let Some(action) = step_to(ctx, index, pos + dir) {
            ctx.monster_mut(index).heading = dir;
            return action;
        }
    }
    MonsterAction::Wait
}

pub(crate) fn retreat(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    from: Pos,
) -> Option<MonsterAction> {
    let actor = &ctx.floor.actors[index];
    let room = |pos: Pos| pos.neighbours().filter(|&next| ctx.floor.cache.open.has(next)).count();
    let further = actor
        .pos
        .neighbours()
        .filter(|&pos| pos.distance_squared(from) > actor.pos.distance_squared(from));
    let free = further.filter(|&pos| ctx.floor.is_free_for(actor, pos) && pos.distance(from) > 1);
    let to = free.max_by_key(|&pos| (pos.distance(from), room(pos)))?;
    step_to(ctx, index, to)
}

pub(crate) fn approach(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    goal: Pos,
) -> Option<MonsterAction> {
    let (floor, actor) = (&*ctx.floor, &ctx.floor.actors[index]);
    let (from, distance) = (actor.pos, actor.pos.distance(goal));
    if actor.has(prop::ROOTED) {
        return None;
    }
    // Only a foe on the hunt is too eager to look out for traps.
    let is_heedless = actor.side == Side::Dungeon && actor.awareness() == Awareness::Hunting;
    let is_open = |pos| {
        if is_heedless { floor.is_open_to(actor, pos) } else { floor.is_free_for(actor, pos) }
    };
    // Most chases are in the open, where the straight way is a shortest one.
    let easy = |pos: Pos| floor.cache.open.has(pos) && !floor.cache.hazards.has(pos);
    let straight =
        rays(from, goal).into_iter().find(|ray| ray.clone().take(distance as usize).all(easy));
    if let Some(dir) = straight.and_then(|mut ray| from.direction_to(ray.next()?)) {
        let nearer = [0, 1, -1]
            .map(|turn| from + dir.rotated(turn))
            .into_iter()
            .filter(|pos| pos.distance(goal) < distance);
        if let Some(to) = nearer.into_iter().find(|&pos| is_open(pos)) {
            return step_to(ctx, index, to);
        }
    }
    let passable = floor
        .map
        .cells_where(|id| actor.can_enter(id) && (is_heedless || !ctx.rules[id].is_trap()));
    let Some(mut way) = path::route_to(&passable, from, goal, LONGEST_WAY) else {
        // With no way there, it still comes as near as it can.
        let nearer = from.neighbours().filter(|&pos| {
            pos.distance_squared(goal) < from.distance_squared(goal)
                && floor.is_free_for(actor, pos)
        });
        let to = nearer.min_by_key(|pos| pos.distance_squared(goal))?;
        return step_to(ctx, index, to);
    };
    if way.last().is_some_and(|&next| floor.cache.occupied.has(next)) {
        way = path::route_to(
            &(&passable - &floor.cache.occupied),
            from,
            goal,
            way.len() + LONGEST_DETOUR,
        )
        .unwrap_or(way);
    }
    Some(step_to(ctx, index, *way.last()?).unwrap_or(MonsterAction::Wait))
}
