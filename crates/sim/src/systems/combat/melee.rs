//! A round of blows.

use tickdelve_rules::{Vars, prop};
use tickdelve_worldgen::Pos;

use crate::state::actor::monster::Awareness;
use crate::state::actor::strike::{Strike, Weight};
use crate::state::event::{Event, Sound};
use crate::state::floor::ActorIndex;
use crate::systems::combat::strikes::resolve_strike;
use crate::systems::combat::{attacks, dummy};
use crate::systems::context::FloorContext;
use crate::systems::terrain::noise;

/// A plain round. Blows that the target does not live to take go to another enemy alongside.
pub(crate) fn melee(ctx: &mut FloorContext<'_>, index: ActorIndex, at: Pos) {
    round(ctx, index, at, Weight::PLAIN, true);
}

/// With `carries_on`, spare blows go to another enemy as they do in a plain round.
pub(super) fn round(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    at: Pos,
    weight: Weight,
    carries_on: bool,
) {
    let Some(mut target) = ctx.floor.actor_at(at).filter(|&target| target != index) else {
        return ctx.tell(index, Event::HitNothing);
    };
    let slept = ctx.floor.actors[target].awareness() == Awareness::Asleep;
    let count = ctx.floor.actors[index].strike(ctx.rules, 0).map_or(0, |strike| strike.count);
    for number in 0..count as usize {
        let victim = &ctx.floor.actors[target];
        let is_over = !carries_on && (!victim.present || victim.pos != at);
        if is_over || !blow(ctx, index, &mut target, number, weight) {
            break;
        }
    }
    finish_round(ctx, index, target, count, weight);
    if !slept || ctx.floor.actors[target].present {
        noise::noise(ctx, at, ctx.rules.tuning.combat.melee_noise, Sound::Fight);
    }
}

/// One blow of a round, at `target` or at whoever takes its place. False if there is nobody to strike.
#[inline]
pub(crate) fn blow(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    target: &mut ActorIndex,
    number: usize,
    weight: Weight,
) -> bool {
    let attacker = &ctx.floor.actors[index];
    let Some(strike) = attacker.strike(ctx.rules, number).filter(|_| attacker.present) else {
        return false;
    };
    let (strike, victim) = (Strike { weight, ..strike }, &ctx.floor.actors[*target]);
    if !victim.present || victim.pos.distance(attacker.pos) > strike.range {
        let Some(next) = foes_beside(ctx, index).next() else { return false };
        *target = next;
    }
    resolve_strike(ctx, index, *target, strike.scaled(100 + flanking(ctx, index, *target)));
    if strike.cleave > 0 {
        let others: Vec<ActorIndex> =
            foes_beside(ctx, index).filter(|other| other != target).collect();
        for other in others {
            resolve_strike(ctx, index, other, strike.scaled(strike.cleave));
        }
    }
    true
}

/// What follows the last of a round's `blows`.
#[inline]
pub(crate) fn finish_round(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    target: ActorIndex,
    blows: i32,
    weight: Weight,
) {
    if !ctx.floor.actors[index].statuses.is_empty() {
        follow_up(ctx, index, target, weight);
    }
    dummy::count_round(ctx, index, target, blows);
    attacks::after_round(ctx, index, target, weight);
}

/// The extra attacks that follow a round.
fn follow_up(ctx: &mut FloorContext<'_>, index: ActorIndex, target: ActorIndex, weight: Weight) {
    for (extra, strike) in ctx.floor.actors[index].extra_attacks(ctx.rules) {
        let character = ctx.character(index);
        let mut affixes =
            extra.affixes_from.and_then(|id| character.built.get(id)).cloned().unwrap_or_default();
        let vars = Vars { level: character.level.into(), ..Vars::default() };
        ctx.floor.rng.shuffle(&mut affixes);
        for number in 0..extra
            .strikes
            .roll(&vars, &mut ctx.floor.rng)
            .clamp(0, ctx.rules.tuning.time.most_blows.into())
        {
            let beside = |&other: &ActorIndex| {
                ctx.floor.actors[other].present
                    && ctx.floor.actors[other].pos.distance(ctx.floor.actors[index].pos) == 1
            };
            let Some(victim) =
                Some(target).filter(beside).or_else(|| foes_beside(ctx, index).next())
            else {
                return;
            };
            resolve_strike(
                ctx,
                index,
                victim,
                Strike { apart: Some(affixes.get(number as usize).copied()), weight, ..strike },
            );
        }
    }
}

pub(crate) fn foes_beside(
    ctx: &FloorContext<'_>,
    index: ActorIndex,
) -> impl Iterator<Item = ActorIndex> {
    let actor = &ctx.floor.actors[index];
    let beside = actor.pos.neighbours().filter_map(|pos| ctx.floor.actor_at(pos));
    beside.filter(|&other| {
        ctx.floor.actors[other].side != actor.side && actor.perceives(&ctx.floor.actors[other])
    })
}

fn flanking(ctx: &FloorContext<'_>, index: ActorIndex, target: ActorIndex) -> i32 {
    let bonus = ctx.floor.actors[index].get(prop::FLANKER);
    if bonus > 0 && foes_beside(ctx, target).any(|other| other != index) { bonus } else { 0 }
}
