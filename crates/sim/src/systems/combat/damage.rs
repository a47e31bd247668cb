//! Losing health.

use tickdelve_rules::schema::{Harm, TriggerEvent};
use tickdelve_rules::{Id, prop};

use crate::state::actor::Side;
use crate::state::actor::monster::Awareness;
use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::systems::ai::awareness;
use crate::systems::combat::death;
use crate::systems::combat::odds::{absorb, share_of, unguarded_percent};
use crate::systems::context::FloorContext;
use crate::systems::effects::{Cause, delivery, statuses, triggers};
use crate::systems::items::discovery;
use crate::systems::terrain::ground;
use crate::systems::time::windups;

/// Damage from anything but a strike, before armour and resistance.
pub(crate) fn deal_damage(
    ctx: &mut FloorContext<'_>,
    target: ActorIndex,
    amount: i32,
    harm: Option<Id<Harm>>,
    cause: &Cause,
) {
    let floor = &mut *ctx.floor;
    let victim = &floor.actors[target];
    let mut damage = absorb(ctx.rules, harm, victim.props(), amount, &mut floor.rng);
    if cause.announced && cause.user.is_some_and(|user| floor.actors[user].side != victim.side) {
        let extra =
            if victim.is_open(ctx.rules) { ctx.rules.tuning.combat.open_percent.into() } else { 0 };
        damage = share_of(
            damage,
            (100 + extra) * unguarded_percent(victim.props()) / 100,
            &mut floor.rng,
        );
    }
    let damage = after_prevention(ctx, target, damage, harm);
    if damage > 0 || cause.announced {
        let is_player = ctx.floor.actors[target].character().is_some();
        let is_seen = |user| user == target || is_player && ctx.sees(target, user);
        let by = (cause.source.is_impersonal() || cause.user.is_none_or(is_seen))
            .then_some(cause.source);
        ctx.show(target, |who| Event::Hurt { who, damage, harm, by });
    }
    reveal_resistance(ctx, target, harm);
    take_damage(ctx, target, damage, harm, cause);
}

/// What is left of some damage once the target's `before-hurt` triggers have answered it.
#[inline]
pub(crate) fn after_prevention(
    ctx: &mut FloorContext<'_>,
    target: ActorIndex,
    damage: i32,
    harm: Option<Id<Harm>>,
) -> i32 {
    // Damage that such a trigger deals its own owner is not answered again.
    if damage <= 0
        || !ctx.floor.actors[target].has_trigger(TriggerEvent::BeforeHurt)
        || ctx.preventing == Some(target)
    {
        return damage;
    }
    let outer =
        (ctx.preventing.replace(target), std::mem::replace(&mut ctx.pending_damage, damage));
    triggers::trigger(ctx, target, TriggerEvent::BeforeHurt, target, damage, harm);
    let damage = ctx.pending_damage;
    (ctx.preventing, ctx.pending_damage) = outer;
    damage
}

/// Being harmed shows any resistance to that harm, or any weakness.
pub(crate) fn reveal_resistance(
    ctx: &mut FloorContext<'_>,
    target: ActorIndex,
    harm: Option<Id<Harm>>,
) {
    discovery::reveal_props(
        ctx,
        target,
        harm.and_then(|harm| ctx.rules[harm].resistance).as_slice(),
    );
}

pub(crate) fn take_damage(
    ctx: &mut FloorContext<'_>,
    target: ActorIndex,
    damage: i32,
    harm: Option<Id<Harm>>,
    cause: &Cause,
) {
    record_attacker(ctx, target, cause);
    let victim = &ctx.floor.actors[target];
    if let Some(harm) = harm.filter(|_| ctx.floor.cache.reactive.has(victim.pos)) {
        // Fire that a player set on a monster is still theirs, when it spreads from that.
        let claim = victim.monster().and_then(|monster| monster.claim).filter(|_| ctx.floor.shared);
        ground::touch_terrain(
            ctx,
            [victim.pos],
            harm,
            ground::responsible_player(ctx, cause).or(claim),
        );
        if let Some(user) = cause.user {
            delivery::trace_area_effect(ctx, user);
        }
    }
    let actor = &mut ctx.floor.actors[target];
    // One whose own death is still playing out cannot die again.
    if actor.hp <= 0 || !actor.present {
        return;
    }
    if actor.has(prop::DUMMY) {
        let striker = cause.user.and_then(|user| ctx.floor.actors[user].character_mut());
        if let Some(striker) = striker {
            striker.dummy_totals.damage =
                striker.dummy_totals.damage.saturating_add(damage.unsigned_abs());
        }
        return;
    }
    // Nothing kills in the town.
    let spared = ctx.floor.safe && actor.character().is_some()
        || harm.is_some_and(|harm| ctx.rules[harm].never_fatal);
    actor.hp = (actor.hp - damage).max(i32::from(spared));
    if actor.hp == 0 {
        return death::die(ctx, target, harm, cause);
    }
    if damage > 0 {
        if actor.hp * 2 < actor.max_hp() {
            ctx.interrupt(target);
        }
        statuses::end_statuses(ctx, target, |_, status| status.ends_when_hurt);
        windups::note_damage(ctx, target, damage, cause.user);
    }
    provoke(ctx, target, cause);
    if damage > 0 {
        triggers::trigger(ctx, target, TriggerEvent::Hurt, target, damage, harm);
    }
}

fn record_attacker(ctx: &mut FloorContext<'_>, target: ActorIndex, cause: &Cause) {
    let claim = cause
        .user
        .map(|user| &ctx.floor.actors[user])
        .filter(|user| user.side == Side::Players)
        .and_then(|user| user.owning_player());
    let victim = &mut ctx.floor.actors[target];
    if let (Some(_), Side::Dungeon, Some(monster)) = (claim, victim.side, victim.monster_mut()) {
        monster.claim = claim;
    }
}

/// Makes a creature aware that it is under attack.
pub(crate) fn provoke(ctx: &mut FloorContext<'_>, target: ActorIndex, cause: &Cause) {
    record_attacker(ctx, target, cause);
    let actors = &ctx.floor.actors;
    let Some(user) = cause.user.filter(|&user| actors[user].side != actors[target].side) else {
        return;
    };
    let from = actors[user].pos;
    if !actors[target].present || actors[target].has(prop::DUMMY) {
        return;
    }
    if actors[target].monster().is_some() {
        return awareness::alert(ctx, target, Awareness::Hunting, from);
    }
    ctx.interrupt(target);
    if !ctx.sees(target, user) && from.distance(ctx.floor.actors[target].pos) == 1 {
        ctx.character_mut(target).knowledge.unseen_attacker = Some(from);
    }
}
