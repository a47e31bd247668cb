//! Setting off the triggers that an actor has.

use tickdelve_rules::Id;
use tickdelve_rules::schema::{Harm, TriggerEvent};
use tickdelve_worldgen::Pos;

use crate::state::actor::triggers::ActiveTrigger;
use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::systems::combat::melee;
use crate::systems::context::FloorContext;
use crate::systems::effects::{self, Cause, apply, statuses};
use crate::systems::items::discovery;

/// `other` is the other party, or the owner where there is none.
#[inline]
pub(crate) fn trigger(
    ctx: &mut FloorContext<'_>,
    owner: ActorIndex,
    event: TriggerEvent,
    other: ActorIndex,
    damage: i32,
    harm: Option<Id<Harm>>,
) {
    if ctx.floor.actors[owner].has_trigger(event) {
        fire_matching(ctx, owner, event, other, damage, harm);
    }
}

fn fire_matching(
    ctx: &mut FloorContext<'_>,
    owner: ActorIndex,
    event: TriggerEvent,
    other: ActorIndex,
    damage: i32,
    harm: Option<Id<Harm>>,
) {
    if ctx.floor.actors[owner].derived.has_ego {
        crate::systems::items::egos::judge(ctx, owner, event, other, damage);
    }
    let mut due = Vec::new();
    ctx.floor.actors[owner].each_trigger(ctx.rules, |active_trigger| {
        let trigger = active_trigger.trigger;
        let answers = harm.map_or(trigger.only.is_empty(), |harm| {
            !trigger.except.contains(&harm)
                && (trigger.only.is_empty() || trigger.only.contains(&harm))
        });
        if trigger.on == event
            && answers
            && ctx.floor.actors[other].props().satisfies(&trigger.has, &trigger.lacks)
        {
            due.push(active_trigger);
        }
    });
    statuses::end_statuses(ctx, owner, |_, status| status.ends_on.contains(&event));
    let target =
        if matches!(event, TriggerEvent::Kill | TriggerEvent::Stab) { owner } else { other };
    fire_triggers(ctx, owner, due, target, damage);
}

/// For after an actor has stepped by its own choice.
#[inline]
pub(crate) fn after_step(ctx: &mut FloorContext<'_>, index: ActorIndex, from: Pos) {
    let actor = &ctx.floor.actors[index];
    if actor.has_trigger(TriggerEvent::Pass) || actor.has_trigger(TriggerEvent::Approach) {
        for foe in Vec::from_iter(melee::foes_beside(ctx, index)) {
            let was_beside = ctx.floor.actors[foe].pos.distance(from) <= 1;
            trigger(
                ctx,
                index,
                if was_beside { TriggerEvent::Pass } else { TriggerEvent::Approach },
                foe,
                0,
                None,
            );
        }
    }
    trigger(ctx, index, TriggerEvent::Move, index, 0, None);
}

pub(crate) fn fire_triggers(
    ctx: &mut FloorContext<'_>,
    owner: ActorIndex,
    due: Vec<ActiveTrigger<'_>>,
    target: ActorIndex,
    damage: i32,
) {
    for ActiveTrigger { trigger, power, source, secret, .. } in due {
        if !ctx.floor.actors[owner].present || !ctx.floor.actors[target].present {
            continue;
        }
        // Each sees what the earlier ones have left.
        let damage =
            if trigger.on == TriggerEvent::BeforeHurt { ctx.pending_damage } else { damage };
        let own = ctx.cause(owner);
        let cause =
            Cause { power, damage, source: source.unwrap_or(own.source), is_reaction: true, ..own };
        let holds =
            |test| apply::roll(ctx, test, &apply::vars(ctx, &cause, target), &cause, target) > 0;
        if !trigger.when.as_ref().is_none_or(holds) || !ctx.floor.rng.percent(trigger.chance.into())
        {
            continue;
        }
        if let Some((letter, affix)) = secret {
            discovery::reveal_affixes(ctx, owner, letter, |item_affix| item_affix.id == affix);
        }
        effects::nested(ctx, |ctx| {
            if let Some(verb) = &trigger.verb {
                ctx.show(owner, |who| Event::Does { who, verb: verb.clone() });
            }
            for effect in &trigger.effects {
                apply::apply_one(ctx, effect, &cause, target);
            }
        });
    }
}
