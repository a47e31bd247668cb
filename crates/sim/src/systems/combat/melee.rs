//! A round of blows, and what decides each strike.

use tickdelve_rules::schema::TriggerEvent;
use tickdelve_rules::{Props, Vars, prop};
use tickdelve_worldgen::Pos;

use crate::state::actor::Actor;
use crate::state::actor::monster::Awareness;
use crate::state::actor::strike::Strike;
use crate::state::actor::triggers::ActiveTrigger;
use crate::state::event::{AttackLine, Event};
use crate::state::floor::ActorIndex;
use crate::systems::combat::odds::{absorb, block_chance, strike_chance};
use crate::systems::combat::{damage, dummy};
use crate::systems::context::FloorContext;
use crate::systems::effects::{self, Cause, triggers};
use crate::systems::items::discovery;
use crate::systems::terrain::noise;

/// The extra damage of a blow on a sleeper.
pub(crate) fn stab_percent(attacker: &Actor) -> i32 {
    50 + 20 * attacker.get(prop::STAB).max(0)
}

/// Blows that the target does not live to take go to another enemy alongside.
pub(crate) fn melee(ctx: &mut FloorContext<'_>, index: ActorIndex, at: Pos) {
    let Some(mut target) = ctx.floor.actor_at(at).filter(|&target| target != index) else {
        return ctx.tell(index, Event::HitNothing);
    };
    let slept = ctx.floor.actors[target].awareness() == Awareness::Asleep;
    let count = ctx.floor.actors[index].strike(ctx.rules, 0).map_or(0, |strike| strike.count);
    for number in 0..count as usize {
        if !blow(ctx, index, &mut target, number) {
            break;
        }
    }
    finish_round(ctx, index, target, count);
    if !slept || ctx.floor.actors[target].present {
        noise::noise(ctx, at, ctx.rules.tuning.combat.melee_noise);
    }
}

/// One blow of a round, at `target` or at whoever takes its place. False if there is nobody to strike.
#[inline]
pub(crate) fn blow(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    target: &mut ActorIndex,
    number: usize,
) -> bool {
    let attacker = &ctx.floor.actors[index];
    let Some(strike) = attacker.strike(ctx.rules, number).filter(|_| attacker.present) else {
        return false;
    };
    let victim = &ctx.floor.actors[*target];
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
) {
    if !ctx.floor.actors[index].statuses.is_empty() {
        follow_up(ctx, index, target);
    }
    dummy::count_round(ctx, index, target, blows);
}

/// The extra attacks that follow a round.
fn follow_up(ctx: &mut FloorContext<'_>, index: ActorIndex, target: ActorIndex) {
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
                Strike { apart: Some(affixes.get(number as usize).copied()), ..strike },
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

/// The extra damage of a stab, in percent, and whether it cannot miss.
fn stab(
    ctx: &FloorContext<'_>,
    index: ActorIndex,
    target: ActorIndex,
    strike: &Strike<'_>,
) -> (i32, bool) {
    let (attacker, victim) = (&ctx.floor.actors[index], &ctx.floor.actors[target]);
    let bonus = stab_percent(attacker);
    match victim.awareness() {
        _ if attacker.character().is_none() || strike.is_missile || victim.has(prop::DUMMY) => {
            (0, false)
        }
        _ if victim.has(prop::HELPLESS) => (bonus, true),
        Awareness::Asleep => (bonus, true),
        Awareness::Wandering | Awareness::Searching => (bonus / 2, false),
        Awareness::Hunting | Awareness::Lurking => (0, false),
    }
}

/// `Some` if the attack is stopped, holding whether a block did it.
pub(crate) fn defend(ctx: &mut FloorContext<'_>, target: ActorIndex, chance: i32) -> Option<bool> {
    if !ctx.floor.rng.percent(chance) {
        return Some(false);
    }
    ctx.floor.rng.percent(block_chance(ctx.floor.actors[target].props())).then_some(true)
}

pub(crate) fn resolve_strike(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    target: ActorIndex,
    strike: Strike<'_>,
) {
    let (attacker, victim) = (&ctx.floor.actors[index], &ctx.floor.actors[target]);
    if !attacker.present || !victim.present || ctx.floor.forbids_harm(attacker, victim) {
        return;
    }
    let close = !strike.is_missile && attacker.pos.distance(victim.pos) == 1;
    let (from, to) = (attacker.pos, victim.pos);
    let line = |who, whom| AttackLine::seen_of((who, from), (whom, to));
    let chance = strike_chance(&strike, victim.props());
    let (strike, edge) = if let Some(affixes) = strike.apart {
        let mut edges = Props::new(ctx.rules);
        for affix in affixes.iter() {
            for grants in affix.grants(ctx.rules) {
                edges.grant(grants, &affix.vars());
            }
        }
        strike.with_best_bonus(ctx.rules, &edges, victim.props())
    } else if attacker.derived.has_edge {
        strike.with_best_bonus(ctx.rules, attacker.props(), victim.props())
    } else {
        (strike, None)
    };
    let (stab, sure) = stab(ctx, index, target, &strike);
    let cause = Cause { power: strike.power, ..ctx.cause(index) };
    if let Some(blocked) = if sure { None } else { defend(ctx, target, chance) } {
        ctx.show_pair(index, target, |who, whom| Event::Missed {
            who,
            whom,
            line: line(who, whom),
            blocked,
        });
        damage::provoke(ctx, target, &cause);
        if close && !blocked {
            triggers::trigger(ctx, target, TriggerEvent::Dodge, index, 0, None);
        }
        return;
    }

    let (strike, floor) = (strike.scaled(100 + stab), &mut *ctx.floor);
    let critical = floor.rng.percent(strike.critical);
    let roll = floor.rng.range(strike.least(), strike.damage) << u8::from(critical);
    let damage = absorb(ctx.rules, strike.harm, floor.actors[target].props(), roll, &mut floor.rng);
    let (with, stab, brand) = (strike.with, stab > 0, edge.and_then(|edge| ctx.rules[edge].brand));
    ctx.show_pair(index, target, |who, whom| Event::Hit {
        who,
        whom,
        line: line(who, whom),
        with,
        damage,
        critical,
        stab,
        brand,
    });
    discovery::reveal_props(ctx, index, edge.as_slice());
    damage::reveal_resistance(ctx, target, strike.harm);
    damage::take_damage(ctx, target, damage, strike.harm.or(brand), &cause);
    effects::apply(ctx, strike.effects, &Cause { damage, ..cause }, target);
    match strike.apart {
        None => triggers::trigger(ctx, index, TriggerEvent::Hit, target, damage, strike.harm),
        Some(own) => {
            let on_hit = own.iter().flat_map(|affix| {
                ctx.rules[affix.id]
                    .triggers
                    .iter()
                    .filter(|trigger| trigger.on == TriggerEvent::Hit)
                    .map(|trigger| (trigger, affix.value.into()))
            });
            let due = on_hit
                .map(|(trigger, power)| ActiveTrigger {
                    trigger,
                    power,
                    source: None,
                    secret: None,
                    of_status: false,
                })
                .collect();
            triggers::fire_triggers(ctx, index, due, target, damage);
        }
    }
    if close {
        triggers::trigger(ctx, target, TriggerEvent::Struck, index, damage, strike.harm);
    }
}
