//! When a monster's ability is worth using.

use tickdelve_rules::effect::{EffectShape, Impact};
use tickdelve_rules::schema::{Ability, Aim, Effect, Usage};
use tickdelve_rules::{Id, Rules};

use crate::state::actor::{Actor, Side};
use crate::state::companion::LearnedAbility;
use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::state::geometry::shot::Shot;
use crate::systems::context::FloorContext;
use crate::systems::effects::{Cause, delivery};
use crate::systems::terrain::auras;
use crate::systems::time::windups;

/// How often a companion tries one of the spells or devices that it has eaten, in percent.
const LEARNED_ABILITY_CHANCE: i32 = 35;

/// True if it used one, or began to.
pub(crate) fn try_ability(ctx: &mut FloorContext<'_>, index: ActorIndex, foe: ActorIndex) -> bool {
    let rules = ctx.rules;
    for &id in &rules[ctx.monster(index).kind].abilities {
        if !could_use(ctx, index, id, foe)
            || !(ctx.floor.rng.is_steady() || ctx.floor.rng.percent(rules[id].chance.into()))
            || !would_land(ctx, index, &rules[id].usage, foe)
        {
            continue;
        }
        if ctx.floor.actors[index].props().has_any(&rules[id].blocked_by) {
            auras::show_prevention(ctx, index, Some(id), &rules[id].blocked_by);
            continue;
        }
        let target = ctx.floor.actors[foe].pos;
        delivery::start_cooldown(ctx, index, id);
        if rules[id].windup.is_some() {
            windups::begin(ctx, index, id, foe);
        } else {
            delivery::use_ability(ctx, index, id, target);
        }
        return true;
    }
    false
}

/// True if a companion used something that it has eaten.
pub(crate) fn try_learned_ability(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    foe: ActorIndex,
) -> bool {
    let (rules, floor) = (ctx.rules, &mut *ctx.floor);
    let Some(kept) = floor.actors[index].monster().and_then(|monster| monster.companion.as_ref())
    else {
        return false;
    };
    let Some(&ability) =
        floor.rng.pick(&kept.1.abilities).filter(|_| floor.rng.percent(LEARNED_ABILITY_CHANCE))
    else {
        return false;
    };
    let is_spell = matches!(ability, LearnedAbility::Spell(_));
    let muted = is_spell && floor.actors[index].props().has_any(&rules.tuning.magic.blocked_by);
    let Some(usage) =
        ability.usage(rules).filter(|usage| !muted && would_land(ctx, index, usage, foe))
    else {
        return false;
    };
    ctx.show(index, |who| Event::Does { who, verb: format!("use {}", ability.name(rules)) });
    delivery::deliver(
        ctx,
        usage,
        &Cause { announced: true, is_spell, ..ctx.cause(index) },
        index,
        ctx.floor.actors[foe].pos,
    );
    true
}

/// One that stands in an aura is let through even if it is prevented, so that this can be shown.
fn could_use(ctx: &FloorContext<'_>, index: ActorIndex, id: Id<Ability>, foe: ActorIndex) -> bool {
    let (actor, ability) = (&ctx.floor.actors[index], &ctx.rules[id]);
    actor.cooldowns.get(id).is_none()
        && (!actor.props().has_any(&ability.blocked_by) || !actor.auras.is_empty())
        && actor.hp * 100 <= actor.max_hp() * i32::from(ability.below_health)
        && actor.pos.distance(ctx.floor.actors[foe].pos) >= ability.min_range.into()
}

/// It would change something for whoever it is meant for, and a line would cross no friend.
/// An ally of the players spares its friends with bursts too.
pub(crate) fn would_land(
    ctx: &FloorContext<'_>,
    index: ActorIndex,
    usage: &Usage,
    foe: ActorIndex,
) -> bool {
    let actor = &ctx.floor.actors[index];
    let shot = Shot::by(ctx.rules, actor, usage, ctx.floor.actors[foe].pos);
    let area = shot.area(&shot.path(&*ctx.floor), &*ctx.floor);
    let victims = delivery::victims(ctx, usage, index, &area);
    let mut victims = victims.iter().map(|&victim| &ctx.floor.actors[victim]);
    let friendly = usage.aim.is_friendly();
    let careful = usage.aim == Aim::Beam || actor.side == Side::Players && !friendly;
    let crosses_friend = careful && victims.clone().any(|victim| victim.side == actor.side);
    !crosses_friend
        && victims.any(|victim| {
            (victim.side == actor.side) == friendly
                && would_change(ctx.rules, &usage.effects, victim)
        })
}

/// Whether effects would change anything for a target.
fn would_change(rules: &Rules, effects: &[Effect], target: &Actor) -> bool {
    let is_wasted = |impact: Impact<'_>| {
        matches!(impact, Impact::Healing(_) if target.hp >= target.max_hp())
            || matches!(impact, Impact::Status { id, .. }
                if target.status(id).is_some() || target.props().has_any(&rules[id].blocked_by))
            || matches!(impact, Impact::WindUp(_) if target.monster().is_none_or(|monster| monster.windup.is_some()))
            || matches!(impact, Impact::Cure(cured)
                if cured.iter().all(|&id| target.status(id).is_none()))
    };
    effects.iter().any(|effect| match effect.shape() {
        EffectShape::Simple(footprint) => !footprint.impacts().all(is_wasted),
        EffectShape::If(conditional) => {
            conditional.outcomes(target.props()).any(|effects| would_change(rules, effects, target))
        }
        EffectShape::OneOf(_)
        | EffectShape::OnUser(_)
        | EffectShape::Named(_)
        | EffectShape::Use(_)
        | EffectShape::Draw(_)
        | EffectShape::Miscast { .. } => true,
    })
}
