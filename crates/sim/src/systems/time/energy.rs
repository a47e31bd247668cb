//! Monsters gain energy as time passes, and act for as long as they hold enough.

use tickdelve_rules::schema::{ActionCosts, Terrain, TriggerEvent};
use tickdelve_rules::{Aut, Energy, Props, Rules, ValueRange, prop};

use crate::state::actor::Actor;
use crate::state::actor::monster::Awareness;
use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::state::geometry::sight::SIGHT_RADIUS;
use crate::state::trace::TraceEntry;
use crate::systems::ai;
use crate::systems::context::FloorContext;
use crate::systems::effects::triggers;
use crate::systems::time::clock::Rounding;
use crate::systems::time::{energy_effects, windups};

/// In percent. Even with the most that a move can be let off, every action costs something.
const CHEAPEST_ACTION: u32 = 20;

/// The kinds of thing that a monster spends energy on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MonsterAction {
    /// Holds how long terrain and statuses make it, in percent.
    Step(u32),
    Swim(u32),
    Attack,
    Ability,
    Wait,
}

impl MonsterAction {
    pub(crate) fn step_into(terrain: &Terrain, props: &Props) -> Self {
        let drag = terrain.step_percent_for(props)
            * (10 + props.get(prop::STEP_DELAY)).clamp(1, 100) as u32
            / 10;
        if terrain.water { Self::Swim(drag) } else { Self::Step(drag) }
    }

    fn percent(self, costs: &ActionCosts) -> u32 {
        let dragged = |cost: u16, drag: u32| u32::from(cost).saturating_mul(drag) / 100;
        let percent = match self {
            Self::Step(drag) => dragged(costs.step, drag),
            Self::Swim(drag) => dragged(costs.swim, drag),
            Self::Attack => costs.attack.into(),
            Self::Ability => costs.ability.into(),
            Self::Wait => 100,
        };
        percent.clamp(CHEAPEST_ACTION, 100_000)
    }

    fn varies(self) -> bool {
        matches!(self, Self::Step(_) | Self::Swim(_))
    }
}

/// The least and the most energy that an action can cost.
pub(crate) fn cost_range(costs: &ActionCosts, action: MonsterAction) -> ValueRange {
    let (percent, spread) = (action.percent(costs), i32::from(action.varies()));
    ValueRange { low: (percent / 10) as i32 - spread, high: percent.div_ceil(10) as i32 + spread }
}

/// The energy that `aut` gives a monster, in thousandths.
#[inline]
pub(crate) fn gain_thousandths(rules: &Rules, actor: &Actor, aut: u32) -> u32 {
    let speed = actor.monster().map_or(0, |monster| u32::from(rules[monster.kind].speed));
    (speed * actor.derived.multiplier).saturating_mul(aut)
}

pub(crate) fn run_monsters(ctx: &mut FloorContext<'_>, aut: Aut, rounding: Rounding) {
    let mut ready: Vec<(i32, ActorIndex)> = Vec::new();
    for index in ctx.floor.actor_indexes() {
        let Some(monster) =
            ctx.floor.actors[index].monster().filter(|_| ctx.floor.actors[index].present)
        else {
            continue;
        };
        if monster.windup.is_some() {
            windups::cancel_if_prevented(ctx, index);
        }
        let actor = &ctx.floor.actors[index];
        let players = ctx.floor.cache.players.iter().map(|&player| &ctx.floor.actors[player]);
        let distance = players.map(|player| player.pos.distance(actor.pos)).min().unwrap_or(0);
        // One that could only go on lying there needs no energy.
        if distance > SIGHT_RADIUS
            && matches!(actor.awareness(), Awareness::Asleep | Awareness::Lurking)
        {
            continue;
        }
        let (id, thousandths) = (actor.id, gain_thousandths(ctx.rules, actor, aut.0));
        let floor = &mut *ctx.floor;
        let Some(monster) = floor.actors[index].monster_mut() else { continue };
        // A deadline is exact on both clocks.
        let rounding = match monster.windup {
            None => rounding,
            Some(_) if monster.windup_waits_for.is_some() => continue,
            Some(_) => Rounding::Exact,
        };
        let energy =
            Energy(
                rounding.divide(thousandths, 1000, &mut monster.gain_carry, &mut floor.rng) as i32
            );
        monster.energy += energy;
        if monster.energy >= Energy::ACTION {
            ready.push((distance, index));
        }
        floor.trace(TraceEntry::Gained { who: id, energy });
    }

    // The nearest go first, so that a file of pursuers moves as one.
    ready.sort_unstable();
    while !ready.is_empty() {
        ready.retain(|&(_, index)| {
            let players = &ctx.floor.cache.players;
            if !players.is_empty()
                && players.iter().all(|&player| !ctx.floor.actors[player].present)
            {
                return false;
            }
            let can_act = |ctx: &FloorContext<'_>| {
                ctx.floor.actors[index].present && ctx.monster(index).energy >= Energy::ACTION
            };
            if can_act(ctx) {
                let action = ai::monster_acts(ctx, index);
                spend(ctx, index, action, rounding);
                triggers::trigger(ctx, index, TriggerEvent::Act, index, Energy::ACTION.0, None);
            }
            can_act(ctx)
        });
    }
}

fn spend(ctx: &mut FloorContext<'_>, index: ActorIndex, action: MonsterAction, rounding: Rounding) {
    let floor = &mut *ctx.floor;
    let who = floor.actors[index].id;
    let Some(monster) = floor.actors[index].monster_mut() else { return };
    let hundredths = Energy::ACTION.0 as u32 * action.percent(&ctx.rules[monster.kind].costs);
    let mut cost =
        Energy(rounding.divide(hundredths, 100, &mut monster.cost_carry, &mut floor.rng) as i32);
    if action.varies() {
        cost += Energy(floor.rng.range(-1, 1));
    }
    // A wind-up sets its own time.
    if monster.windup.is_none() {
        monster.energy -= cost;
    }
    energy_effects::restore_allowance(&mut floor.actors[index], cost.0.unsigned_abs());
    floor.trace(TraceEntry::Acted { who, cost });
    if !action.varies() && floor.actors[index].is_open(ctx.rules) && floor.actors[index].present {
        ctx.show(index, |who| Event::Opened { who });
    }
}
