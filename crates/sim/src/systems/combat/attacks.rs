//! What rounds of blows and rounds of shots have in common.

use tickdelve_rules::prop;
use tickdelve_rules::schema::TriggerEvent;

use crate::state::actor::strike::Weight;
use crate::state::floor::ActorIndex;
use crate::state::geometry::shot::Shot;
use crate::systems::combat::{melee, missile};
use crate::systems::context::FloorContext;
use crate::systems::effects::triggers;

/// A round that an effect makes, if the user's weapon reaches the target.
pub(crate) fn attack(
    ctx: &mut FloorContext<'_>,
    user: ActorIndex,
    target: ActorIndex,
    weight: Weight,
    is_reaction: bool,
) {
    let (attacker, at) = (&ctx.floor.actors[user], ctx.floor.actors[target].pos);
    let Some(strike) = attacker.strike(ctx.rules, 0) else { return };
    let is_able =
        !attacker.has(prop::HELPLESS) && (strike.is_missile || !attacker.has(prop::AFRAID));
    let is_in_reach =
        attacker.pos.distance(at) <= strike.range && ctx.floor.has_shot(attacker.pos, at);
    // Two counter-attacks could answer each other for ever.
    if !is_able || !is_in_reach || is_reaction && ctx.is_in_reaction {
        return;
    }
    let was_in_reaction = ctx.is_in_reaction;
    ctx.is_in_reaction |= is_reaction;
    if !strike.is_missile {
        // A monster's blow stays on the cell that it marked.
        let carries_on = ctx.floor.actors[user].character().is_some();
        melee::round(ctx, user, at, weight, carries_on);
    } else if Shot::missile(ctx.floor.actors[user].pos, at, strike.range).path(&*ctx.floor).last()
        == Some(&at)
    {
        missile::shoot(ctx, user, at, weight);
    }
    ctx.is_in_reaction = was_in_reaction;
}

/// Sets off the triggers of both parties. A round that a trigger made sets off none of these.
#[inline]
pub(crate) fn after_round(
    ctx: &mut FloorContext<'_>,
    attacker: ActorIndex,
    target: ActorIndex,
    weight: Weight,
) {
    if !ctx.is_in_reaction {
        triggers::trigger(ctx, attacker, TriggerEvent::Attack, target, weight.percent, None);
        triggers::trigger(ctx, target, TriggerEvent::Attacked, attacker, weight.percent, None);
    }
}
