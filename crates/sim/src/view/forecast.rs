//! The time strip: what an action costs, and who gets to answer it.

use tickdelve_rules::effect::{EffectShape, Impact, MonsterChange, Movement};
use tickdelve_rules::schema::{ActionCosts, Aim, MonsterKind, Terrain, Usage};
use tickdelve_rules::{Energy, Id, ValueRange, prop};
use tickdelve_worldgen::Pos;

use super::View;
use super::danger::Danger;
use super::risk::Prediction;
use crate::action::Act;
use crate::actor::Actor;
use crate::time::{Deed, cost_span, gain_thousandths};
use crate::{ActorId, Awareness, Command, Duration, Refusal, SIGHT_RADIUS};

/// No foe is reckoned to act more often than this in answer to one action.
const MOST_ACTIONS: i32 = 1000;

#[derive(Clone, Debug, Default)]
pub struct Forecast {
    /// `None` for a command that takes no time.
    pub duration: Option<Duration>,
    /// One for each foe in view, the nearest first.
    pub answers: Vec<Answer>,
    /// The most damage that the foes in view, the terrain and the player's statuses could deal.
    pub worst: i32,
    /// Something unidentified, unseen or left to chance could make it wrong.
    pub uncertain: bool,
}

/// What one foe gets to do, if it lives.
#[derive(Clone, Copy, Debug)]
pub struct Answer {
    pub id: ActorId,
    pub kind: Id<MonsterKind>,
    /// It is hunting, or the action will rouse it. Any other spends its first action on noticing.
    pub alert: bool,
    /// The fewest and the most actions that it can take.
    pub actions: ValueRange,
    pub likely: i32,
    /// The most damage that it could deal.
    pub worst: i32,
}

/// An action, as the foes will find it.
#[derive(Clone, Copy)]
pub(super) struct Opening<'a> {
    pub(super) view: View<'a>,
    pub(super) act: &'a Act,
    pub(super) duration: Duration,
    /// Where the player will stand, and how many steps off that could be.
    pub(super) at: Pos,
    pub(super) stray: i32,
    /// How often one of the player's meters could come into another tier.
    pub(super) tier_changes: i32,
}

impl View<'_> {
    /// What a command's first action would cost and risk, with any risk accepted.
    pub fn forecast(self, command: &Command) -> Result<Forecast, Refusal> {
        // Force can change the way that a command takes, so it is added only where it is needed.
        let intent = self.intend(command).or_else(|_| self.intend(&command.clone().forced()))?;
        Ok(self.forecast_act(&intent.act))
    }

    pub(crate) fn forecast_act(self, act: &Act) -> Forecast {
        let Some(duration) = self.duration(act) else { return Forecast::default() };
        let astray = matches!(act, Act::Step(_)) && self.me.has(prop::CONFUSED);
        let prediction = Prediction::for_forecast(self, act);
        let at = if let (Act::Step(to), false) = (act, astray) { *to } else { self.pos() };
        let opening =
            Opening { view: self, act, duration, at, stray: astray.into(), tier_changes: 0 };
        let mut foes: Vec<&Actor> = self.foes().map(|foe| foe.actor).collect();
        foes.sort_by_key(|foe| foe.pos.distance(self.pos()));
        let mut danger = Danger::assess(opening, &foes);
        // The action may fail, so the player may be found either as they are or as it leaves them.
        if prediction.body.is_some() || prediction.at != at && !astray {
            let (view, tier_changes) = (prediction.view_after(), prediction.tier_changes);
            let after = Opening { view, at: prediction.at, tier_changes, ..opening };
            danger.cover(Danger::assess(after, &foes));
        }
        let answers = foes
            .iter()
            .zip(&danger.by_foe)
            .filter_map(|(foe, &worst)| opening.answer(foe, worst, &danger));
        let unidentified = self.is_a_gamble(act);
        Forecast {
            duration: Some(duration),
            answers: answers.collect(),
            worst: danger.total.saturating_add(prediction.tier_damage),
            uncertain: unidentified
                || danger.is_unbounded
                || !foes.is_empty() && self.wears_what_stirs()
                || astray
                || matches!(act, Act::Stairs(_))
                || self.unseen_attacker().is_some(),
        }
    }

    fn wears_what_stirs(self) -> bool {
        let mut affixes = self.character.pack.equipped().flat_map(|item| &item.affixes);
        self.me.has_secrets() && affixes.any(|own| own.has_hidden_trigger(self.rules))
    }

    /// Whether the action uses something unknown, or something that leaves to chance what it does.
    fn is_a_gamble(self, act: &Act) -> bool {
        let (usage, class) = match *act {
            Act::Use { letter, .. } => {
                let Some(item) = self.held(letter).map(|held| held.item) else { return false };
                if item.kind.is_none() {
                    return true;
                }
                (item.usage(), Some(item.class))
            }
            Act::Ability { id, .. } => (Some(&self.rules[id].usage), self.rules[id].counts_as),
            Act::Cast { id, .. } => (Some(&self.rules[id].usage), None),
            Act::Step(to) => {
                let tread = self
                    .terrain_at(to)
                    .and_then(|id| self.rules[id].step_trigger_for(self.props()));
                return tread.is_some_and(|tread| {
                    tread.usage.has_impact(|impact| {
                        matches!(impact, Impact::Movement(Movement::Fall | Movement::Teleport))
                    })
                });
            }
            Act::Absorb(_) | Act::Apply(_) | Act::Worship(_) | Act::Meld(_) | Act::Unmeld(_) => {
                return true;
            }
            _ => return false,
        };
        let chancy = |shape: EffectShape<'_>| match shape {
            EffectShape::Simple(footprint) => footprint.impacts().any(Impact::is_unbounded),
            EffectShape::Draw(_) | EffectShape::Named(_) => true,
            EffectShape::If(_)
            | EffectShape::OneOf(_)
            | EffectShape::OnUser(_)
            | EffectShape::Use(_)
            | EffectShape::Miscast { .. } => false,
        };
        usage.is_some_and(|usage| usage.contains(chancy))
            || class.is_some_and(|class| self.siphon(class).is_some())
    }
}

impl Opening<'_> {
    /// Whether the action may be aimed at, or catch, this foe.
    pub(super) fn touches(&self, foe: &Actor) -> bool {
        match *self.act {
            Act::Melee(target) => foe.pos == target || foe.pos.distance(self.at) == 1,
            Act::Shoot { target, .. } => foe.pos.distance(self.at) <= target.distance(self.at),
            Act::Use { letter, .. } => {
                let reaches_out = |usage: &Usage| {
                    usage.aim != Aim::User
                        || usage.contains(|shape| {
                            matches!(shape, EffectShape::Use(_) | EffectShape::Draw(_))
                        })
                };
                self.view.held(letter).and_then(|held| held.item.usage()).is_none_or(reaches_out)
            }
            Act::Ability { .. } => true,
            Act::Cast { id, .. } => self.view.rules[id].usage.aim != Aim::User,
            _ => false,
        }
    }

    /// Whether the action is known to bring the player an ally, who may then strike at once.
    pub(super) fn recruits(&self) -> bool {
        let (view, rules) = (self.view, self.view.rules);
        let usage = match *self.act {
            Act::Use { letter, .. } => view.held(letter).and_then(|held| held.item.usage()),
            Act::Ability { id, .. } => Some(&rules[id].usage),
            Act::Cast { id, .. } => Some(&rules[id].usage),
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

    pub(super) fn is_alert(&self, foe: &Actor) -> bool {
        foe.awareness() == Awareness::Hunting || self.touches(foe)
    }

    /// The energy that a foe can hold once the action's time has passed.
    pub(super) fn energy(&self, foe: &Actor) -> ValueRange {
        let (held, aut) =
            (foe.monster().map_or(0, |monster| monster.energy.0), self.duration.span());
        let gain = |aut: i32| gain_thousandths(self.view.rules, foe, aut as u32);
        ValueRange {
            low: held + (gain(aut.low) / 1000) as i32,
            high: held + gain(aut.high).div_ceil(1000) as i32,
        }
    }

    /// What a step can cost on the terrain that a foe could get to.
    pub(super) fn step_cost(&self, foe: &Actor, costs: &ActionCosts) -> ValueRange {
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
        let spans = possible.map(|id| cost_span(costs, Deed::step_into(&rules[id], foe.props())));
        spans.reduce(cover).unwrap_or_else(|| cost_span(costs, Deed::Step(100)))
    }

    /// What a step can cost on ground that the player has never seen, if a foe has time to take one.
    fn unseen_step_cost(
        &self,
        foe: &Actor,
        costs: &ActionCosts,
        cheapest: i32,
    ) -> Option<ValueRange> {
        // Only the cost of an action before the last can change how many there are.
        let steps = (actions(self.energy(foe).high, cheapest) - 1).min(SIGHT_RADIUS);
        if foe.has(prop::ROOTED) || foe.pos.within(steps).all(|pos| self.view.seen().has(pos)) {
            return None;
        }
        let possible = self.view.rules.terrains.iter().filter(|&(id, _)| foe.can_enter(id));
        possible
            .map(|(_, terrain)| cost_span(costs, Deed::step_into(terrain, foe.props())))
            .reduce(cover)
    }

    fn answer(&self, foe: &Actor, worst: i32, danger: &Danger) -> Option<Answer> {
        let (rules, monster) = (self.view.rules, foe.monster()?);
        let kind = &rules[monster.kind];
        let cost = |deed: Deed| cost_span(&kind.costs, deed);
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
            && !danger.unsettled
            && self.stray == 0
            && !foe.props().has_any(&wavers)
            && self.view.creatures().all(|other| other.is_foe());

        let mut costs = if kind.attacks.is_empty() { cost(Deed::Wait) } else { cost(Deed::Attack) };
        if !kind.abilities.is_empty() {
            costs = cover(costs, cost(Deed::Ability));
        }
        let step = if steady { costs } else { self.step_cost(foe, &kind.costs) };
        if !steady {
            costs = cover(cover(costs, cost(Deed::Wait)), step);
            costs =
                self.unseen_step_cost(foe, &kind.costs, costs.low).into_iter().fold(costs, cover);
        }
        let winds_up = kind.abilities.iter().any(|&id| rules[id].windup.is_some());
        let fewest = if danger.jostles || danger.slows && self.touches(foe) {
            0
        } else {
            actions(energy.low, costs.high)
        };
        let range = ValueRange {
            low: if winds_up { fewest.min(1) } else { fewest },
            high: actions(energy.high, costs.low),
        };

        let gain = u64::from(gain_thousandths(rules, foe, 1)) * u64::from(self.duration.mean().0);
        let expected = monster.energy.0 + ((gain + 50_000) / 100_000) as i32;
        let walking = actions(expected, step.middle()).min(steps);
        let likely = walking
            + actions(
                expected - walking * step.middle(),
                if kind.attacks.is_empty() { 10 } else { cost(Deed::Attack).middle() },
            );
        let (alert, likely) = (self.is_alert(foe), likely.clamp(range.low, range.high));
        Some(Answer { id: foe.id, kind: monster.kind, alert, actions: range, likely, worst })
    }
}

/// How often a monster holding `energy` acts, if each action takes `cost`.
pub(super) fn actions(energy: i32, cost: i32) -> i32 {
    if energy < Energy::ACTION.0 {
        0
    } else {
        (1 + (energy - Energy::ACTION.0) / cost.max(1)).min(MOST_ACTIONS)
    }
}

fn cover(first: ValueRange, second: ValueRange) -> ValueRange {
    ValueRange { low: first.low.min(second.low), high: first.high.max(second.high) }
}
