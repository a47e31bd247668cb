//! Spells and abilities that land at the end of their action.

use tickdelve_rules::schema::Usage;
use tickdelve_rules::{Rules, prop};
use tickdelve_worldgen::Pos;

use crate::state::character::{Delayed, SpellOrAbility};
use crate::state::event::{Event, StopReason};
use crate::state::floor::ActorIndex;
use crate::state::geometry::shot::Shot;
use crate::systems::context::FloorContext;
use crate::systems::effects::{Cause, delivery};

/// Delivers a player's spell or ability, or keeps it for later if it is delayed.
pub(crate) fn deliver_or_delay(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    what: SpellOrAbility,
    cause: &Cause,
    at: Pos,
) {
    let usage = usage_of(ctx.rules, what);
    if !usage.delayed {
        return delivery::deliver(ctx, usage, cause, index, at);
    }
    // A burst stays where it was aimed, or its target could carry it back to the player.
    let target =
        ctx.floor.actor_at(at).filter(|&target| usage.radius == 0 && ctx.sees(index, target));
    let target = target.map(|target| ctx.floor.actors[target].id);
    ctx.character_mut(index).delayed = Some(Delayed { what, at, target, power: cause.power });
}

fn usage_of(rules: &Rules, what: SpellOrAbility) -> &Usage {
    match what {
        SpellOrAbility::Spell(id) => &rules[id].usage,
        SpellOrAbility::Ability(id) => &rules[id].usage,
    }
}

pub(crate) fn land(ctx: &mut FloorContext<'_>, index: ActorIndex, delayed: Delayed) {
    let (rules, actor, Delayed { what, at, target, power }) =
        (ctx.rules, &ctx.floor.actors[index], delayed);
    let (blocked_by, is_spell) = match what {
        SpellOrAbility::Spell(_) => (&rules.tuning.magic.blocked_by, true),
        SpellOrAbility::Ability(id) => (&rules[id].blocked_by, false),
    };
    if !actor.present {
        return;
    }
    let target = target
        .and_then(|id| ctx.floor.index_of(id))
        .filter(|&target| ctx.floor.actors[target].present && ctx.sees(index, target));
    let (usage, at) =
        (usage_of(rules, what), target.map_or(at, |target| ctx.floor.actors[target].pos));
    if actor.has(prop::HELPLESS)
        || actor.props().has_any(blocked_by)
        || would_hit_a_friend(ctx, index, usage, at, target)
    {
        return ctx.tell(
            index,
            Event::Stopped { why: StopReason::Because("You have to break off.".to_owned()) },
        );
    }
    if let SpellOrAbility::Ability(ability) = what {
        ctx.show(index, |who| Event::Ability { who, ability });
    }
    let cause = Cause { power, potency: power, announced: true, is_spell, ..ctx.cause(index) };
    delivery::deliver(ctx, usage, &cause, index, at);
}

/// The player could not know who would come into the way, so nobody on their side is hit unasked.
fn would_hit_a_friend(
    ctx: &FloorContext<'_>,
    index: ActorIndex,
    usage: &Usage,
    at: Pos,
    target: Option<ActorIndex>,
) -> bool {
    let actor = &ctx.floor.actors[index];
    let shot = Shot::by(ctx.rules, actor, usage, at);
    let victims =
        delivery::victims(ctx, usage, index, &shot.area(&shot.path(&*ctx.floor), &*ctx.floor));
    !usage.aim.is_friendly()
        && victims
            .into_iter()
            .any(|victim| ctx.floor.actors[victim].side == actor.side && Some(victim) != target)
}
