//! The one way in which time passes on a floor.

use tickdelve_rules::schema::TriggerEvent;
use tickdelve_rules::{Aut, Rng, prop};

use crate::state::actor::DamageSource;
use crate::state::actor::monster::Awareness;
use crate::state::duration::Duration;
use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::systems::character::meters;
use crate::systems::combat::death;
use crate::systems::companion;
use crate::systems::context::FloorContext;
use crate::systems::effects::{self, Cause, delayed, statuses, triggers};
use crate::systems::items::{charges, meals};
use crate::systems::religion::worship;
use crate::systems::terrain::{auras, clouds, ground};
use crate::systems::time::energy;

/// On the turn clock, lets the time of a player's action pass. A free action has no duration.
pub(crate) fn pass_turn(
    ctx: &mut FloorContext<'_>,
    player: ActorIndex,
    duration: Option<Duration>,
) {
    if let Some(duration) = duration
        && ctx.floor.actors[player].present
    {
        let aut = duration.roll(&mut ctx.floor.rng);
        advance(
            ctx,
            aut,
            if ctx.floor.rng.is_steady() { Rounding::Exact } else { Rounding::Random },
        );
        end_action(ctx, player, aut);
    }
}

/// For when the time of a player's action has passed, on either clock.
#[inline]
pub(crate) fn end_action(ctx: &mut FloorContext<'_>, player: ActorIndex, length: Aut) {
    if let Some(delayed) = ctx.character_mut(player).delayed.take() {
        delayed::land(ctx, player, delayed);
    }
    triggers::trigger(ctx, player, TriggerEvent::Act, player, length.0.min(10_000) as i32, None);
    meals::eat_if_hungry(ctx, player);
}

pub(crate) fn advance(ctx: &mut FloorContext<'_>, aut: Aut, rounding: Rounding) {
    for slot in 0..ctx.floor.cache.players.len() {
        ctx.character_mut(ctx.floor.cache.players[slot]).totals.aut += u64::from(aut.0);
    }
    auras::update_auras(ctx);
    // Monsters answer before anything wears off, so that the forecast holds.
    energy::run_monsters(ctx, aut, rounding);
    let elapsed = ctx.floor.into_turn + aut.0;
    ctx.floor.into_turn = elapsed % Aut::TURN.0;
    for index in ctx.floor.actor_indexes() {
        for _ in 0..elapsed / Aut::TURN.0 {
            each_turn(ctx, index);
        }
        if ctx.floor.actors[index].present {
            age(ctx, index, aut);
        }
    }
    if !ctx.floor.clouds.is_empty() {
        clouds::age_clouds(ctx, aut, elapsed / Aut::TURN.0);
    }
}

#[inline]
fn each_turn(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    let actor = &ctx.floor.actors[index];
    let is_leaving = || actor.character().is_some_and(|character| character.floor_change.is_some());
    if actor.present && ctx.floor.cache.hazards.has(actor.pos) && !is_leaving() {
        let peril = ctx.floor.map.at(actor.pos).filter(|&terrain| !actor.can_enter(terrain));
        if let Some(terrain) = peril {
            ctx.interrupt(index);
            let cause = Cause::impersonal(
                DamageSource::Terrain(terrain),
                ctx.floor.actors[index].level(ctx.rules),
            );
            effects::apply(ctx, &ctx.rules[terrain].peril, &cause, index);
        }
    }
    if !ctx.floor.clouds.is_empty() {
        clouds::apply_cloud(ctx, index);
    }
    triggers::trigger(ctx, index, TriggerEvent::Turn, index, 0, None);
    let zone = ctx.floor.zone(ctx.rules);
    if !zone.haunts.is_empty() && ctx.floor.actors[index].character().is_some() {
        effects::apply(
            ctx,
            &zone.haunts,
            &Cause::impersonal(DamageSource::Terrain(zone.ground), ground::terrain_power(ctx)),
            index,
        );
    }
}

/// Everything about one actor that advances by aut.
#[inline]
pub(crate) fn age(ctx: &mut FloorContext<'_>, index: ActorIndex, aut: Aut) {
    let actor = &mut ctx.floor.actors[index];
    let before = actor.hp;
    if actor.hp < actor.max_hp() {
        let healing = actor.healing.saturating_add(actor.derived.regen.saturating_mul(aut.0));
        actor.hp = (actor.hp + (healing / 1000) as i32).min(actor.max_hp());
        actor.healing = healing % 1000;
    }
    let healed = actor.hp - before;
    if !actor.cooldowns.is_empty() {
        actor.cooldowns.retain(|_, left| {
            *left -= aut;
            *left > Aut::ZERO
        });
    }
    if !actor.statuses.is_empty() {
        statuses::age_statuses(ctx, index, aut);
    }
    let Some(monster) = ctx.floor.actors[index].monster_mut() else {
        return age_character(ctx, index, aut, healed);
    };
    monster.patience -= aut;
    if let Some(left) = &mut monster.lifespan {
        *left -= aut;
        if *left == Aut::ZERO {
            dismiss(ctx, index);
        }
    }
}

fn age_character(ctx: &mut FloorContext<'_>, index: ActorIndex, aut: Aut, healed: i32) {
    charges::recharge_devices(ctx, index, aut, 0);
    let actor = &ctx.floor.actors[index];
    let (max_mp, mana_percent) =
        (actor.get(prop::MAX_MP), 100 + actor.get(prop::MANA_REGEN).max(-100));
    let mana = &mut ctx.character_mut(index).mana;
    let thousandths = i64::from(mana.carry)
        + i64::from(aut.0) * i64::from(7 + max_mp / 2) * i64::from(mana_percent) / 100;
    let regained = (thousandths / 1000).min((max_mp - mana.points).into()) as i32;
    mana.points += regained;
    mana.carry = if mana.points < max_mp { (thousandths % 1000) as i32 } else { 0 };
    meters::drain_meters(ctx, index, aut, healed + regained.max(0));
    worship::age_faith(ctx, index, aut);
    companion::update_companion_level(ctx, index);
}

/// Lets the monsters of a floor that stood still recover for the time that it did.
pub(crate) fn catch_up(ctx: &mut FloorContext<'_>, aut: Aut) {
    clouds::age_clouds(ctx, aut, 0);
    for index in ctx.floor.actor_indexes() {
        let Some(monster) = ctx.floor.actors[index].monster_mut() else { continue };
        monster.windup = None;
        if monster.patience < aut
            && matches!(monster.awareness, Awareness::Hunting | Awareness::Searching)
        {
            monster.awareness = Awareness::Wandering;
        }
        age(ctx, index, aut);
    }
}

pub(crate) fn dismiss(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    ctx.show(index, |who| Event::Vanished { who });
    death::drop_carried_items(ctx, index);
    ctx.withdraw(index);
}

/// The one thing that the clocks do differently within a floor.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rounding {
    /// The turn clock keeps the mean by chance.
    Random,
    /// The frame clock carries every remainder over, as does a game without luck.
    Exact,
}

impl Rounding {
    #[inline]
    pub(crate) fn divide(
        self,
        numerator: u32,
        denominator: u32,
        carry: &mut u32,
        rng: &mut Rng,
    ) -> u32 {
        match self {
            Self::Random => rng.round(numerator, denominator),
            Self::Exact => {
                let total = numerator.saturating_add(*carry);
                *carry = total % denominator;
                total / denominator
            }
        }
    }
}
