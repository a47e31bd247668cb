//! What a monster does with one action.

pub(crate) mod awareness;
pub(crate) mod monster_abilities;
pub(crate) mod steering;

use tickdelve_rules::{Aut, prop};
use tickdelve_worldgen::Dir;

use crate::state::actor::Side;
use crate::state::actor::monster::{AllyOrder, Awareness};
use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::systems::combat::melee;
use crate::systems::context::FloorContext;
use crate::systems::effects::creatures;
use crate::systems::time::energy::MonsterAction;
use crate::systems::time::windups;

/// A hunter keeps its trail round a corner while its quarry stays this near to the end of it.
const TRACKING_DISTANCE: i32 = 3;

pub(crate) fn monster_acts(ctx: &mut FloorContext<'_>, index: ActorIndex) -> MonsterAction {
    if ctx.monster(index).windup.is_some() {
        windups::cancel_if_prevented(ctx, index);
        let Some((ability, target)) = ctx.monster_mut(index).windup.take() else {
            return MonsterAction::Wait;
        };
        windups::release(ctx, index, ability, target);
        return MonsterAction::Ability;
    }
    if ctx.floor.actors[index].props().has_any(&[prop::HELPLESS, prop::DUMMY]) {
        return MonsterAction::Wait;
    }
    let foe = awareness::nearest_foe(ctx, index);
    if let Some(order) = ctx.monster(index).order
        && let Some(action) = obey(ctx, index, order, foe)
    {
        return action;
    }
    if foe.is_some_and(|foe| is_won_over(ctx, index, foe)) {
        creatures::change_sides(ctx, index);
        ctx.monster_mut(index).claim = foe.and_then(|foe| ctx.floor.actors[foe].owning_player());
        return MonsterAction::Wait;
    }
    match (ctx.monster(index).awareness, foe) {
        (Awareness::Hunting, Some(foe)) => fight(ctx, index, foe),
        (Awareness::Hunting, None) if ctx.floor.actors[index].side == Side::Players => {
            escort(ctx, index)
        }
        (_, Some(foe)) if awareness::notices(ctx, index, foe) => {
            awareness::alert(ctx, index, Awareness::Hunting, ctx.floor.actors[foe].pos);
            MonsterAction::Wait
        }
        (Awareness::Asleep | Awareness::Lurking, _) => MonsterAction::Wait,
        (Awareness::Wandering, _) => steering::wander(ctx, index),
        (Awareness::Hunting | Awareness::Searching, _) => track(ctx, index),
    }
}

/// `None` if it is to act as it would without the order.
fn obey(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    order: AllyOrder,
    nearest: Option<ActorIndex>,
) -> Option<MonsterAction> {
    let (floor, actor) = (&*ctx.floor, &ctx.floor.actors[index]);
    if actor.side != Side::Players || actor.has(prop::CONFUSED) || actor.is_fleeing() {
        return None;
    }
    let in_reach = nearest.filter(|&foe| floor.actors[foe].pos.distance(actor.pos) == 1);
    Some(match order {
        AllyOrder::Attack(id) => {
            let Some(foe) = floor
                .index_of(id)
                .filter(|&foe| floor.actors[foe].present && floor.actors[foe].side != actor.side)
            else {
                ctx.monster_mut(index).order = None;
                return None;
            };
            let target = floor.actors[foe].pos;
            if !actor.perceives(&floor.actors[foe]) {
                return None;
            }
            if floor.has_sight(actor.pos, target) {
                fight(ctx, index, foe)
            } else {
                steering::approach(ctx, index, target)?
            }
        }
        AllyOrder::Follow => match (escort(ctx, index), in_reach) {
            (MonsterAction::Wait, Some(foe)) => fight(ctx, index, foe),
            (action, _) => action,
        },
        AllyOrder::Wait => match (in_reach, nearest) {
            (Some(foe), _) if actor.get(prop::KEEPS_DISTANCE) == 0 => fight(ctx, index, foe),
            (_, Some(foe)) if monster_abilities::try_ability(ctx, index, foe) => {
                MonsterAction::Ability
            }
            _ => MonsterAction::Wait,
        },
    })
}

fn is_won_over(ctx: &FloorContext<'_>, index: ActorIndex, foe: ActorIndex) -> bool {
    let (rules, actor, foe) = (ctx.rules, &ctx.floor.actors[index], &ctx.floor.actors[foe]);
    let kin = |&prop: &tickdelve_rules::Prop| {
        foe.has(prop) && rules[prop].befriends.is_some_and(|kin| actor.has(kin))
    };
    rules.befriending_props().iter().any(kin)
        && !actor.is_unique(rules)
        && ctx.monster(index).lifespan.is_none()
}

fn fight(ctx: &mut FloorContext<'_>, index: ActorIndex, foe: ActorIndex) -> MonsterAction {
    let target = ctx.floor.actors[foe].pos;
    awareness::alert(ctx, index, Awareness::Hunting, target);
    let actor = &ctx.floor.actors[index];
    let (distance, keeps, fleeing) =
        (actor.pos.distance(target), actor.get(prop::KEEPS_DISTANCE), actor.is_fleeing());
    let armed = !ctx.rules[ctx.monster(index).kind].attacks.is_empty();
    let in_reach =
        distance == 1 || distance <= actor.reach() && ctx.floor.has_shot(actor.pos, target);
    let (confused, erratic) = (actor.has(prop::CONFUSED), actor.get(prop::ERRATIC));

    if confused && ctx.floor.rng.percent(50) || ctx.floor.rng.percent(erratic) {
        return random_step(ctx, index, confused);
    }
    if (fleeing || distance < keeps && ctx.floor.rng.percent(50))
        && let Some(action) = steering::retreat(ctx, index, target)
    {
        return action;
    }
    if !confused
        && (monster_abilities::try_ability(ctx, index, foe)
            || monster_abilities::try_learned_ability(ctx, index, foe))
    {
        return MonsterAction::Ability;
    }
    if armed && in_reach {
        melee::melee(ctx, index, target);
        return MonsterAction::Attack;
    }
    if fleeing || distance <= keeps.max(1) {
        return MonsterAction::Wait;
    }
    steering::approach(ctx, index, target).unwrap_or(MonsterAction::Wait)
}

fn track(ctx: &mut FloorContext<'_>, index: ActorIndex) -> MonsterAction {
    let Some(monster) = ctx.floor.actors[index].monster() else { return MonsterAction::Wait };
    let (mut trail, actor) = (monster.trail, &ctx.floor.actors[index]);
    if monster.awareness == Awareness::Hunting {
        let players = ctx.floor.cache.players.iter().map(|&player| &ctx.floor.actors[player]);
        let near = players
            .filter(|player| player.present && actor.perceives(player))
            .map(|player| player.pos);
        trail = near
            .min_by_key(|pos| pos.distance(trail))
            .filter(|pos| pos.distance(trail) <= TRACKING_DISTANCE)
            .unwrap_or(trail);
    }
    let gives_up = monster.patience == Aut::ZERO || actor.pos == trail;
    let action = match (gives_up, actor.is_fleeing(), actor.has(prop::CONFUSED)) {
        (true, ..) => None,
        (_, _, true) => Some(random_step(ctx, index, true)),
        (_, true, _) => Some(steering::retreat(ctx, index, trail).unwrap_or(MonsterAction::Wait)),
        _ => steering::approach(ctx, index, trail),
    };
    ctx.monster_mut(index).trail = trail;
    action.unwrap_or_else(|| {
        ctx.monster_mut(index).awareness = Awareness::Wandering;
        steering::wander(ctx, index)
    })
}

fn escort(ctx: &mut FloorContext<'_>, index: ActorIndex) -> MonsterAction {
    let pos = ctx.floor.actors[index].pos;
    let players = ctx.floor.cache.players.iter().map(|&player| &ctx.floor.actors[player]);
    let leader = players
        .min_by_key(|leader| {
            (leader.owning_player() != ctx.monster(index).claim, leader.pos.distance(pos))
        })
        .map(|leader| leader.pos)
        .filter(|leader| leader.distance(pos) > 1);
    leader.and_then(|leader| steering::approach(ctx, index, leader)).unwrap_or(MonsterAction::Wait)
}

/// A step in any direction. One that is confused hits whatever it blunders into.
fn random_step(ctx: &mut FloorContext<'_>, index: ActorIndex, confused: bool) -> MonsterAction {
    let to = ctx.floor.actors[index].pos + Dir::ALL[ctx.floor.rng.index(8)];
    if confused && ctx.floor.cache.occupied.has(to) {
        ctx.show(index, |who| Event::Stumbled { who });
        melee::melee(ctx, index, to);
        return MonsterAction::Attack;
    }
    steering::step_to(ctx, index, to).unwrap_or(MonsterAction::Wait)
}
