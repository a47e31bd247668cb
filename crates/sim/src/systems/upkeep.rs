//! What is brought up to date for each actor between actions, and never during one.

use tickdelve_rules::Frames;

use crate::state::actor::{Actor, ActorId};
use crate::state::floor::ActorIndex;
use crate::systems::context::FloorContext;
use crate::systems::effects::statuses;

#[inline]
pub(crate) fn update_actors(ctx: &mut FloorContext<'_>) {
    for index in ctx.floor.actor_indexes() {
        if let Some(monster) = ctx.floor.actors[index].monster_mut() {
            monster.energy += std::mem::take(&mut monster.energy_due);
            if let Some(target) = monster.windup_waits_for
                && !is_busy(ctx, target)
            {
                ctx.monster_mut(index).windup_waits_for = None;
            }
        }
        if ctx.floor.actors[index].derived.has_holds {
            release_holds(ctx, index);
        }
        let actor = &mut ctx.floor.actors[index];
        if actor.derived.has_live_grants && actor.present {
            actor.update_live_grants(ctx.rules);
        }
    }
}

/// Only a player on the frame clock is ever in the middle of an action when the floor settles.
fn is_busy(ctx: &FloorContext<'_>, id: ActorId) -> bool {
    let actor =
        ctx.floor.index_of(id).map(|index| &ctx.floor.actors[index]).filter(|actor| actor.present);
    actor.and_then(Actor::character).is_some_and(|character| character.frame_state.busy > Frames(0))
}

/// Ends the statuses whose giver is no longer alongside.
fn release_holds(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    let (floor, actor) = (&*ctx.floor, &ctx.floor.actors[index]);
    let is_near = |id| {
        floor.index_of(id).is_some_and(|holder| floor.actors[holder].pos.distance(actor.pos) <= 1)
    };
    let parted =
        actor.statuses.iter().filter(|active| active.holder.is_some_and(|holder| !is_near(holder)));
    let parted = Vec::from_iter(parted.map(|active| active.id));
    statuses::end_statuses(ctx, index, |id, _| parted.contains(&id));
}
