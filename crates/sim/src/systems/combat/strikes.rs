//! What decides one blow or shot, and what follows from it.

use tickdelve_rules::schema::TriggerEvent;
use tickdelve_rules::{Prop, Props, Rng, Rules, prop};

use crate::state::actor::Actor;
use crate::state::actor::monster::Awareness;
use crate::state::actor::strike::Strike;
use crate::state::actor::triggers::ActiveTrigger;
use crate::state::event::{AttackLine, Event};
use crate::state::floor::ActorIndex;
use crate::systems::combat::damage;
use crate::systems::combat::odds::{
    StrikeOdds, absorb, block_chance, share_of, strike_chance, unguarded_percent,
};
use crate::systems::context::FloorContext;
use crate::systems::effects::{self, Cause, triggers};
use crate::systems::items::discovery;

/// The extra damage of a blow on a sleeper.
pub(crate) fn stab_percent(attacker: &Actor) -> i32 {
    50 + 20 * attacker.get(prop::STAB).max(0)
}

/// A strike as it is against a foe that is asleep, unaware or helpless. `None` against any other.
pub(crate) fn as_stab<'r>(
    rules: &Rules,
    attacker: &Actor,
    victim: &Actor,
    strike: Strike<'r>,
) -> Option<Strike<'r>> {
    let bonus = stab_percent(attacker);
    let (bonus, is_sure) = match victim.awareness() {
        _ if attacker.character().is_none() || strike.is_missile || victim.has(prop::DUMMY) => {
            return None;
        }
        _ if victim.has(prop::HELPLESS) => (bonus, true),
        Awareness::Asleep => (bonus, true),
        Awareness::Wandering | Awareness::Searching => (bonus / 2, false),
        Awareness::Hunting | Awareness::Lurking => return None,
    };
    let steadiness = (100 * attacker.get(prop::STAB)
        / i32::from(rules.tuning.combat.sure_stab.get()))
    .clamp(0, 100);
    Some(Strike { is_sure: is_sure || strike.is_sure, steadiness, ..strike.scaled(100 + bonus) })
}

/// `Some` if the attack is stopped, holding whether a block did it.
pub(crate) fn defend(ctx: &mut FloorContext<'_>, target: ActorIndex, chance: i32) -> Option<bool> {
    if ctx.floor.rng.is_steady() {
        return None;
    }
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
    // A light attack brings its other effects less often, or two of them would bring twice as much.
    let effect_chance = strike.weight.percent;
    let (strike, edge) = with_edge(ctx.rules, strike.against(ctx.rules, victim), attacker, victim);
    let stab = as_stab(ctx.rules, attacker, victim, strike);
    let strike = stab.unwrap_or(strike);
    let cause = Cause { power: strike.power, ..ctx.cause(index) };
    let chance = strike_chance(&strike, victim.props());
    let mean = ctx
        .floor
        .cache
        .uses_averages
        .then(|| StrikeOdds::new(ctx.rules, &strike, victim.props()).mean);
    let mean = mean.map(|mean| ctx.floor.rng.round(mean.unsigned_abs(), 100) as i32);
    if let Some(blocked) = if strike.is_sure { None } else { defend(ctx, target, chance) } {
        ctx.show_pair(index, target, |who, whom| Event::Missed {
            who,
            whom,
            line: line(who, whom),
            blocked,
        });
        if let Some(mean) = mean {
            damage::take_damage(ctx, target, mean, strike.harm, &cause);
        }
        damage::provoke(ctx, target, &cause);
        if close {
            triggers::trigger(
                ctx,
                target,
                if blocked { TriggerEvent::Block } else { TriggerEvent::Dodge },
                index,
                0,
                None,
            );
        }
        return;
    }
    let floor = &mut *ctx.floor;
    let (damage, critical) = mean.map_or_else(
        || roll_damage(ctx.rules, &strike, floor.actors[target].props(), &mut floor.rng),
        |mean| (mean, false),
    );
    let (with, stab, brand) =
        (strike.with, stab.is_some(), edge.and_then(|edge| ctx.rules[edge].brand));
    let damage = damage::after_prevention(ctx, target, damage, strike.harm.or(brand));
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
    if stab {
        triggers::trigger(ctx, index, TriggerEvent::Stab, target, damage, None);
    }
    if ctx.floor.rng.percent(effect_chance) {
        apply_hit_effects(ctx, index, target, &strike, &Cause { damage, ..cause });
    }
    if close {
        triggers::trigger(ctx, target, TriggerEvent::Struck, index, damage, strike.harm);
    }
}

/// With the best bane or brand that it carries.
fn with_edge<'r>(
    rules: &Rules,
    strike: Strike<'r>,
    attacker: &Actor,
    victim: &Actor,
) -> (Strike<'r>, Option<Prop>) {
    if let Some(affixes) = strike.apart {
        let mut edges = Props::new(rules);
        for affix in affixes.iter() {
            for grants in affix.grants(rules) {
                edges.grant(grants, &affix.vars());
            }
        }
        strike.with_best_bonus(rules, &edges, victim.props())
    } else if attacker.derived.has_edge {
        strike.with_best_bonus(rules, attacker.props(), victim.props())
    } else {
        (strike, None)
    }
}

/// The damage of a hit, and whether it is critical.
/// The odds of a strike in a game without luck.
pub(crate) fn steady_odds(rules: &Rules, strike: &Strike<'_>, defender: &Props) -> StrikeOdds {
    let (damage, _) = roll_damage(rules, strike, defender, &mut Rng::new(0).steady_if(true));
    StrikeOdds {
        hit: 100,
        damage: tickdelve_rules::ValueRange { low: damage, high: damage },
        mean: 100 * damage,
    }
}

fn roll_damage(rules: &Rules, strike: &Strike<'_>, defender: &Props, rng: &mut Rng) -> (i32, bool) {
    let critical = rng.percent(strike.critical);
    let roll = rng.range(strike.least(), strike.damage) << u8::from(critical);
    let through = absorb(rules, strike.harm, defender, roll, rng);
    (share_of(through, strike.weight.percent * unguarded_percent(defender) / 100, rng), critical)
}

fn apply_hit_effects(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    target: ActorIndex,
    strike: &Strike<'_>,
    cause: &Cause,
) {
    effects::apply(ctx, strike.effects, &Cause { is_reaction: true, ..*cause }, target);
    let Some(affix) = strike.apart else {
        return triggers::trigger(ctx, index, TriggerEvent::Hit, target, cause.damage, strike.harm);
    };
    let rules = ctx.rules;
    let on_hit = affix.iter().flat_map(|affix| {
        rules[affix.id]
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
    triggers::fire_triggers(ctx, index, due, target, cause.damage);
}
