//! Wind-ups: a monster announces an ability, and releases it with its next action.
//!
//! The time until then is the energy that it lacks, so whatever changes its speed or its energy
//! moves the deadline too.

use tickdelve_rules::schema::{Ability, TriggerEvent};
use tickdelve_rules::{Energy, Id, prop};
use tickdelve_worldgen::Pos;

use crate::state::actor::monster::Awareness;
use crate::state::actor::{Actor, ActorId};
use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::state::geometry::shot::Shot;
use crate::systems::ai::{awareness, monster_abilities};
use crate::systems::context::FloorContext;
use crate::systems::effects::{delivery, triggers};
use crate::systems::terrain::auras;

pub(crate) fn begin(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    id: Id<Ability>,
    foe: ActorIndex,
) {
    let (target, foe_id, length) =
        (ctx.floor.actors[foe].pos, ctx.floor.actors[foe].id, ctx.rules[id].windup_aut);
    let monster = ctx.monster_mut(index);
    monster.windup = Some((id, target));
    // However fast it is, its target gets an action in which to answer.
    monster.windup_waits_for = Some(foe_id);
    monster.energy = monster.energy.min(Energy(0)) + Energy::ACTION - Energy(length.into());
    (monster.windup_damage, monster.gain_carry) = (0, 0);
    ctx.show(index, |who| Event::WindsUp { who, ability: id });
    ctx.interrupt(foe);
}

/// For the effect that makes a monster wind up, if it is able to and has a foe that it would reach.
pub(crate) fn begin_if_able(ctx: &mut FloorContext<'_>, index: ActorIndex, id: Id<Ability>) {
    let (actor, ability) = (&ctx.floor.actors[index], &ctx.rules[id]);
    let is_able = actor
        .monster()
        .is_some_and(|monster| monster.windup.is_none() && monster.awareness == Awareness::Hunting)
        && !is_prevented(actor, ability)
        && !actor.has(prop::CONFUSED);
    if let Some(foe) = awareness::nearest_foe(ctx, index)
        .filter(|&foe| is_able && monster_abilities::would_land(ctx, index, &ability.usage, foe))
    {
        begin(ctx, index, id, foe);
    }
}

fn is_prevented(actor: &Actor, ability: &Ability) -> bool {
    actor.has(prop::HELPLESS) || actor.props().has_any(&ability.blocked_by)
}

/// The ability has already been taken out of the monster's `windup`.
pub(crate) fn release(ctx: &mut FloorContext<'_>, index: ActorIndex, id: Id<Ability>, target: Pos) {
    let Some(defender) = parrying(ctx, index, id, target) else {
        return delivery::use_ability(ctx, index, id, target);
    };
    ctx.show_pair(defender, index, |who, whom| Event::Parried { who, whom });
    // The cost of the action is still to be taken.
    ctx.monster_mut(index).energy =
        Energy::ACTION - Energy(ctx.rules.tuning.combat.parry_debt.into());
    triggers::trigger(ctx, defender, TriggerEvent::Parry, index, 0, None);
}

/// Whoever would be hit, and parries.
fn parrying(
    ctx: &FloorContext<'_>,
    index: ActorIndex,
    id: Id<Ability>,
    target: Pos,
) -> Option<ActorIndex> {
    let (ability, actor) = (&ctx.rules[id], &ctx.floor.actors[index]);
    if !ability.is_parryable() {
        return None;
    }
    let shot = Shot::by(ctx.rules, actor, &ability.usage, target);
    let victims = delivery::victims(
        ctx,
        &ability.usage,
        index,
        &shot.area(&shot.path(&*ctx.floor), &*ctx.floor),
    );
    victims.into_iter().find(|&victim| {
        ctx.floor.actors[victim].side != actor.side && ctx.floor.actors[victim].has(prop::PARRY)
    })
}

/// Ends a wind-up that can be stopped. One that was begun during the current action is too new.
pub(crate) fn interrupt(ctx: &mut FloorContext<'_>, index: ActorIndex, by: Option<ActorIndex>) {
    let actor = &ctx.floor.actors[index];
    let Some(monster) =
        actor.monster().filter(|monster| actor.present && monster.windup_waits_for.is_none())
    else {
        return;
    };
    if monster.windup.is_none_or(|(id, _)| ctx.rules[id].unstoppable) {
        return;
    }
    cancel(ctx, index);
    if let Some(by) = by {
        triggers::trigger(ctx, by, TriggerEvent::Interrupt, index, 0, None);
    }
}

/// Enough damage during a wind-up interrupts it.
#[inline]
pub(crate) fn note_damage(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    damage: i32,
    by: Option<ActorIndex>,
) {
    let enough =
        ctx.floor.actors[index].max_hp() * i32::from(ctx.rules.tuning.combat.interrupt_percent);
    let Some(monster) =
        ctx.floor.actors[index].monster_mut().filter(|monster| monster.windup.is_some())
    else {
        return;
    };
    monster.windup_damage = monster.windup_damage.saturating_add(damage).min(1_000_000);
    if monster.windup_damage * 100 >= enough {
        interrupt(ctx, index, by);
    }
}

/// Silence ends a chant, and nothing helpless goes on winding up.
pub(crate) fn cancel_if_prevented(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    let (rules, actor) = (ctx.rules, &ctx.floor.actors[index]);
    if let Some((id, _)) = actor
        .monster()
        .and_then(|monster| monster.windup)
        .filter(|&(id, _)| is_prevented(actor, &rules[id]))
    {
        auras::show_prevention(ctx, index, Some(id), &rules[id].blocked_by);
        cancel(ctx, index);
    }
}

/// The monster still loses the action that it was waiting for, so it never acts sooner for this.
fn cancel(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    let monster = ctx.monster_mut(index);
    (monster.windup, monster.windup_waits_for) = (None, None);
    monster.energy -= Energy::ACTION;
    ctx.show(index, |who| Event::Interrupted { who });
}

/// Lets the wind-ups that wait for an actor's action begin to count.
pub(crate) fn stop_waiting_for(ctx: &mut FloorContext<'_>, target: ActorId) {
    for monster in ctx.floor.actors.iter_mut().filter_map(Actor::monster_mut) {
        monster.windup_waits_for.take_if(|id| *id == target);
    }
}
