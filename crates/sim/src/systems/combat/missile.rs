//! Shooting and throwing.

use tickdelve_worldgen::Pos;

use crate::state::actor::strike::{Strike, Weight};
use crate::state::event::{AttackKind, Event, Sound};
use crate::state::floor::ActorIndex;
use crate::state::geometry::shot::Shot;
use crate::systems::combat::{attacks, dummy, strikes};
use crate::systems::context::FloorContext;
use crate::systems::terrain::{movement, noise};

pub(crate) fn shoot(ctx: &mut FloorContext<'_>, index: ActorIndex, target: Pos, weight: Weight) {
    let Some(strike) = ctx.floor.actors[index].strike(ctx.rules, 0) else { return };
    let (strike, victim) = (Strike { weight, ..strike }, ctx.floor.actor_at(target));
    for _ in 0..strike.count {
        fire_missile(ctx, index, target, strike);
        if !ctx.floor.cache.occupied.has(target) || !ctx.floor.actors[index].present {
            break;
        }
    }
    if let Some(victim) = victim {
        dummy::count_round(ctx, index, victim, strike.count);
        attacks::after_round(ctx, index, victim, weight);
    }
}

pub(crate) fn throw(ctx: &mut FloorContext<'_>, index: ActorIndex, letter: char, target: Pos) {
    let Some(carried) = ctx.character(index).inventory.get(letter) else { return };
    let strike = ctx.floor.actors[index].throw(ctx.rules, &carried.item);
    let Some(item) = ctx.edit(index).inventory().take(letter, 1) else { return };
    let victim = ctx.floor.actor_at(target);
    let end = strike.map_or(target, |strike| fire_missile(ctx, index, target, strike));
    if let Some(victim) = victim {
        attacks::after_round(ctx, index, victim, Weight::PLAIN);
    }
    let breaks = ctx.rules[item.kind].weapon.as_ref().map_or(0, |weapon| weapon.breaks);
    if !ctx.floor.rng.percent(breaks.into()) {
        movement::drop_item_at(ctx, index, end, item);
    }
}

/// Returns where the missile comes down.
pub(crate) fn fire_missile(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    target: Pos,
    strike: Strike<'_>,
) -> Pos {
    let from = ctx.floor.actors[index].pos;
    let path = Shot::missile(from, target, strike.range).path(&*ctx.floor);
    let end = path.last().copied().unwrap_or(from);
    if let AttackKind::Weapon(kind) = strike.with {
        let colour = ctx.rules[kind].colour.unwrap_or(ctx.rules[ctx.rules[kind].class].colour);
        ctx.show_cells(&path, |cells| Event::Flash { cells, colour, burst: false });
    }
    if let Some(victim) = ctx.floor.actor_at(end).filter(|&victim| victim != index) {
        strikes::resolve_strike(
            ctx,
            index,
            victim,
            strike.at_distance(ctx.rules, from.distance(end)),
        );
    }
    let silent = matches!(strike.with, AttackKind::Weapon(kind) if ctx.rules[kind].weapon.as_ref().is_some_and(|weapon| weapon.silent));
    if !silent {
        noise::noise(ctx, end, ctx.rules.tuning.combat.missile_noise, Sound::Fight);
    }
    end
}
