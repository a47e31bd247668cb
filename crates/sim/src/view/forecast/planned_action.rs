//! An action that the player might take, and how often each foe could act during it.

use tickdelve_rules::effect::{EffectShape, Impact, MonsterChange};
use tickdelve_rules::schema::{Ability, ActionCosts, Aim, Terrain, Trigger, TriggerEvent, Usage};
use tickdelve_rules::{Energy, Id, Rules, ValueRange, Vars, prop};
use tickdelve_worldgen::Pos;

use crate::state::action::Action;
use crate::state::actor::Actor;
use crate::state::actor::monster::Awareness;
use crate::state::duration::Duration;
use crate::state::geometry::sight::SIGHT_RADIUS;
use crate::systems::time::energy::{MonsterAction, cost_range, gain_thousandths};
use crate::view::View;
use crate::view::forecast::FoeResponse;
use crate::view::forecast::danger::Danger;

/// No foe is reckoned to act more often than this in answer to one action.
const MOST_ACTIONS: i32 = 1000;

/// An action, as the foes will find it.
#[derive(Clone, Copy)]
pub(crate) struct PlannedAction<'a> {
    pub(crate) view: View<'a>,
    pub(crate) action: &'a Action,
    pub(crate) duration: Duration,
    /// Where the player will stand, and how many steps off that could be.
    pub(crate) at: Pos,
    pub(crate) stray: i32,
    /// How often one of the player's meters could come into another tier.
    pub(crate) tier_changes: i32,
}

impl PlannedAction<'_> {
    /// Whether the action may be aimed at, or catch, this foe.
    pub(crate) fn touches(&self, foe: &Actor) -> bool {
        match *self.action {
            Action::Melee(target) => foe.pos == target || foe.pos.distance(self.at) == 1,
            Action::Shoot { target, .. } => foe.pos.distance(self.at) <= target.distance(self.at),
            Action::Use { letter, .. } => {
                let reaches_out = |usage: &Usage| {
                    usage.aim != Aim::User
                        || usage.contains(|shape| {
                            matches!(shape, EffectShape::Use(_) | EffectShape::Draw(_))
                        })
                };
                self.view.held(letter).and_then(|held| held.item.usage()).is_none_or(reaches_out)
            }
            Action::Ability { id, target, .. } => match &self.view.rules[id].usage {
                usage if usage.aim != Aim::Weapon => !is_defence(self.view.rules, usage),
                usage if usage.radius > 0 || usage.delayed => {
                    foe.pos == target
                        || foe.pos.distance(self.at)
                            <= target.distance(self.at) + i32::from(usage.radius) + 1
                }
                _ => foe.pos.distance(self.at) <= target.distance(self.at),
            },
            Action::Cast { id, .. } => self.view.rules[id].usage.aim != Aim::User,
            _ => false,
        }
    }

    /// Whether it is a spell, an item or an ability that may do more than attack or defend.
    pub(crate) fn is_special(&self) -> bool {
        match *self.action {
            Action::Ability { id, .. } => {
                let usage = &self.view.rules[id].usage;
                usage.aim != Aim::Weapon && !is_defence(self.view.rules, usage)
            }
            Action::Use { .. } | Action::Cast { .. } => true,
            _ => false,
        }
    }

    /// Whether the action is known to bring the player an ally, who may then strike at once.
    pub(crate) fn brings_ally(&self) -> bool {
        let (view, rules) = (self.view, self.view.rules);
        let usage = match *self.action {
            Action::Use { letter, .. } => view.held(letter).and_then(|held| held.item.usage()),
            Action::Ability { id, .. } => Some(&rules[id].usage),
            Action::Cast { id, .. } => Some(&rules[id].usage),
            _ => None,
        };
        usage.is_some_and(|usage| {
            usage.has_impact(|impact| {
                matches!(
                    impact,
                    Impact::Summon { .. }
                        | Impact::Companion
                        | Impact::Monster(MonsterChange::ChangesSides)
                )
            })
        })
    }

    pub(crate) fn is_alert(&self, foe: &Actor) -> bool {
        foe.awareness() == Awareness::Hunting || self.touches(foe)
    }

    /// The energy that a foe can hold once the action's time has passed.
    pub(crate) fn energy(&self, foe: &Actor) -> ValueRange {
        let (held, aut) =
            (foe.monster().map_or(0, |monster| monster.energy.0), self.duration.range());
        let gain = |aut: i32| gain_thousandths(self.view.rules, foe, aut as u32);
        if let Some(monster) = foe.monster().filter(|monster| monster.windup.is_some()) {
            let exactly = |aut| held + (gain(aut).saturating_add(monster.gain_carry) / 1000) as i32;
            return ValueRange { low: exactly(aut.low), high: exactly(aut.high) };
        }
        ValueRange {
            low: held + (gain(aut.low) / 1000) as i32,
            high: held + gain(aut.high).div_ceil(1000) as i32,
        }
    }

    /// What a step can cost on the terrain that a foe could get to.
    pub(crate) fn step_cost(&self, foe: &Actor, costs: &ActionCosts) -> ValueRange {
        let radius = (self.energy(foe).high / 6).clamp(1, 8);
        let (x, y) = (i32::from(foe.pos.x), i32::from(foe.pos.y));
        let columns = (u128::MAX >> (127 - 2 * radius)) << (x - radius).max(0);
        let near = self.view.map().layers().filter(|&(id, cells)| {
            foe.can_enter(id) && (y - radius..=y + radius).any(|y| cells.row(y) & columns != 0)
        });
        // What it stands among may burn, freeze or be trodden away before it moves.
        let rules = self.view.rules;
        let changes =
            |id: Id<Terrain>| rules[id].reacts.iter().filter_map(|reaction| reaction.becomes);
        let possible = near.flat_map(|(id, _)| [id].into_iter().chain(changes(id)));
        let spans =
            possible.map(|id| cost_range(costs, MonsterAction::step_into(&rules[id], foe.props())));
        spans.reduce(cover).unwrap_or_else(|| cost_range(costs, MonsterAction::Step(100)))
    }

    /// What a step can cost on any ground, if a foe could walk onto some that is unseen, or be thrown there.
    fn unseen_step_cost(
        &self,
        foe: &Actor,
        costs: &ActionCosts,
        cheapest: i32,
    ) -> Option<ValueRange> {
        let energy = self.energy(foe).high;
        if foe.has(prop::ROOTED) || energy <= Energy::ACTION.0 {
            return None;
        }
        let possible = self.view.rules.terrains.iter().filter(|&(id, _)| foe.can_enter(id));
        let cost = possible
            .map(|(_, terrain)| cost_range(costs, MonsterAction::step_into(terrain, foe.props())))
            .reduce(cover)?;
        // Only the cost of an action before the last can change how many there are.
        let steps = (actions(energy, cheapest.min(cost.low)) - 1).min(SIGHT_RADIUS);
        let may_be_thrown = self.is_special() && self.touches(foe);
        (may_be_thrown || foe.pos.within(steps).any(|pos| !self.view.seen().has(pos)))
            .then_some(cost)
    }

    /// Whether another monster's ability could take its energy, or make it wind up.
    fn could_lose_energy_to_another(&self, foe: &Actor) -> bool {
        let rules = self.view.rules;
        let takes_energy = |id: Id<Ability>| {
            let usage = &rules[id].usage;
            usage.aim != Aim::User
                && usage
                    .has_impact(|impact| matches!(impact, Impact::Energy(_) | Impact::WindUp(_)))
        };
        self.view
            .creatures()
            .filter(|other| other.id() != foe.id)
            .filter_map(|other| other.actor.monster())
            .any(|other| {
                other.windup.is_some_and(|(id, _)| takes_energy(id))
                    || rules[other.kind]
                        .abilities
                        .iter()
                        .any(|&id| rules[id].windup.is_none() && takes_energy(id))
            })
    }

    pub(crate) fn answer(&self, foe: &Actor, worst: i32, danger: &Danger) -> Option<FoeResponse> {
        let (rules, monster) = (self.view.rules, foe.monster()?);
        let kind = &rules[monster.kind];
        let cost = |action: MonsterAction| cost_range(&kind.costs, action);
        let (energy, steps) = (self.energy(foe), (foe.pos.distance(self.at) - foe.reach()).max(0));
        let wavers = [
            prop::HELPLESS,
            prop::CONFUSED,
            prop::ERRATIC,
            prop::AFRAID,
            prop::COWARDLY,
            prop::KEEPS_DISTANCE,
        ];
        let engaged = foe.pos.distance(self.at) == 1
            && foe.awareness() == Awareness::Hunting
            && !kind.attacks.is_empty();
        let steady = engaged
            && !danger.is_disrupted
            && self.stray == 0
            && !foe.props().has_any(&wavers)
            && self.view.creatures().all(|other| other.is_foe());

        let mut costs = if kind.attacks.is_empty() {
            cost(MonsterAction::Wait)
        } else {
            cost(MonsterAction::Attack)
        };
        if !kind.abilities.is_empty() || monster.windup.is_some() {
            costs = cover(costs, cost(MonsterAction::Ability));
        }
        let step = if steady { costs } else { self.step_cost(foe, &kind.costs) };
        if !steady {
            costs = cover(cover(costs, cost(MonsterAction::Wait)), step);
            costs =
                self.unseen_step_cost(foe, &kind.costs, costs.low).into_iter().fold(costs, cover);
        }
        let may_pause = rules.has_rhythm(monster.kind) || monster.windup.is_some();
        let winds_up_out_of_turn = |trigger: &Trigger| {
            trigger.on != TriggerEvent::Attack
                && trigger
                    .effects
                    .iter()
                    .any(|effect| effect.has_impact(|impact| matches!(impact, Impact::WindUp(_))))
        };
        let may_be_stopped = danger.delays
            || kind.triggers.iter().any(winds_up_out_of_turn)
            || self.could_lose_energy_to_another(foe)
            || monster.windup.is_some()
                && (danger.is_disrupted
                    || self.touches(foe)
                    || self.at != self.view.pos()
                    || self.view.creatures().nth(1).is_some());
        let fewest = if may_be_stopped || danger.may_be_parted || danger.slows && self.touches(foe)
        {
            0
        } else {
            actions(energy.low, costs.high)
        };
        let range = ValueRange {
            low: if may_pause { fewest.min(1) } else { fewest },
            high: actions(energy.high, costs.low),
        };

        let gain = u64::from(gain_thousandths(rules, foe, 1)) * u64::from(self.duration.mean().0);
        let expected = monster.energy.0 + ((gain + 50_000) / 100_000) as i32;
        let walking = actions(expected, step.middle()).min(steps);
        let likely = walking
            + actions(
                expected - walking * step.middle(),
                if kind.attacks.is_empty() { 10 } else { cost(MonsterAction::Attack).middle() },
            );
        let (alert, likely) = (self.is_alert(foe), likely.clamp(range.low, range.high));
        Some(FoeResponse { id: foe.id, kind: monster.kind, alert, actions: range, likely, worst })
    }
}

/// How often a monster holding `energy` acts, if each action takes `cost`.
pub(crate) fn actions(energy: i32, cost: i32) -> i32 {
    if energy < Energy::ACTION.0 {
        0
    } else {
        (1 + (energy - Energy::ACTION.0) / cost.max(1)).min(MOST_ACTIONS)
    }
}

pub(crate) fn cover(first: ValueRange, second: ValueRange) -> ValueRange {
    ValueRange { low: first.low.min(second.low), high: first.high.max(second.high) }
}

/// Whether all that it does is give its user statuses for the one action, as a guard does.
pub(crate) fn is_defence(rules: &Rules, usage: &Usage) -> bool {
    let is_brief = |impact| matches!(impact, Impact::Status { id, turns, power, contested: false } if rules[id].ends_on == [TriggerEvent::Act] && [turns, power].iter().all(|amount| amount.range(&Vars::default()).low > 0));
    usage.aim == Aim::User
        && !usage.delayed
        && usage.effects.iter().all(|effect| effect.impacts().any(is_brief))
}
