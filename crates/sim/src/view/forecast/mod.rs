//! The forecast: what an action costs, and who gets to answer it.

pub(crate) mod danger;
pub(crate) mod planned_action;

use tickdelve_rules::effect::{EffectShape, Impact, Movement};
use tickdelve_rules::schema::MonsterKind;
use tickdelve_rules::{Id, ValueRange, prop};

use crate::state::action::Action;
use crate::state::actor::{Actor, ActorId};
use crate::state::duration::Duration;
use crate::view::View;
use crate::view::forecast::danger::Danger;
use crate::view::forecast::planned_action::{PlannedAction, is_defence};
use crate::view::prediction::Prediction;

#[derive(Clone, Debug, Default)]
pub struct Forecast {
    /// `None` for a command that takes no time.
    pub duration: Option<Duration>,
    /// One for each foe in view, the nearest first.
    pub answers: Vec<FoeResponse>,
    /// The most damage that the foes in view, the terrain and the player's statuses could deal.
    pub worst: i32,
    /// Something unidentified, unseen or left to chance could make it wrong.
    pub uncertain: bool,
}

/// What one foe gets to do, if it lives.
#[derive(Clone, Copy, Debug)]
pub struct FoeResponse {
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

impl View<'_> {
    pub(crate) fn forecast_action(self, action: &Action) -> Forecast {
        let Some(duration) = self.duration(action) else { return Forecast::default() };
        let astray = matches!(action, Action::Step(_)) && self.me.has(prop::CONFUSED);
        let prediction = Prediction::for_forecast(self, action);
        let at = if let (Action::Step(to), false) = (action, astray) { *to } else { self.pos() };
        let planned = PlannedAction {
            view: self,
            action,
            duration,
            at,
            stray: astray.into(),
            tier_changes: 0,
        };
        let mut foes: Vec<&Actor> = self.foes().map(|foe| foe.actor).collect();
        foes.sort_by_key(|foe| foe.pos.distance(self.pos()));
        let is_certain = matches!(*action, Action::Ability { id, .. } if self.rules[id].counts_as.is_none() && is_defence(self.rules, &self.rules[id].usage));
        let (view, tier_changes) = (prediction.view_after(), prediction.tier_changes);
        let after = PlannedAction { view, at: prediction.at, tier_changes, ..planned };
        let mut danger = Danger::assess(if is_certain { after } else { planned }, &foes);
        // The action may fail, so the player may be found either as they are or as it leaves them.
        if !is_certain && (prediction.body.is_some() || prediction.at != at && !astray) {
            danger.cover(Danger::assess(after, &foes));
        }
        let answers = foes
            .iter()
            .zip(&danger.by_foe)
            .filter_map(|(foe, &worst)| planned.answer(foe, worst, &danger));
        let unidentified = self.has_unknown_outcome(action);
        Forecast {
            duration: Some(duration),
            answers: answers.collect(),
            worst: danger.total.saturating_add(prediction.tier_damage),
            uncertain: unidentified
                || danger.is_unbounded
                || !foes.is_empty() && self.wears_hidden_trigger()
                || astray
                || self.may_strike_ally(action)
                || matches!(action, Action::Stairs(_))
                || self.unseen_attacker().is_some(),
        }
    }

    /// A confused blow can land on a neighbour, whose answer to it is not counted.
    fn may_strike_ally(self, action: &Action) -> bool {
        matches!(action, Action::Melee(_))
            && self.me.has(prop::CONFUSED)
            && self.creatures().any(|other| !other.is_foe() && other.distance() == 1)
    }

    fn wears_hidden_trigger(self) -> bool {
        let mut affixes = self.character.inventory.equipped().flat_map(|item| &item.affixes);
        self.me.has_unknown_affixes() && affixes.any(|affix| affix.has_hidden_trigger(self.rules))
    }

    /// Whether the action uses something unknown, or something that leaves to chance what it does.
    fn has_unknown_outcome(self, action: &Action) -> bool {
        let (usage, class) = match *action {
            Action::Use { letter, .. } => {
                let Some(item) = self.held(letter).map(|held| held.item) else { return false };
                if item.kind.is_none() {
                    return true;
                }
                (item.usage(), Some(item.class))
            }
            Action::Ability { id, .. } => (Some(&self.rules[id].usage), self.rules[id].counts_as),
            Action::Cast { id, .. } => (Some(&self.rules[id].usage), None),
            Action::Step(to) => {
                let tread = self
                    .terrain_at(to)
                    .and_then(|id| self.rules[id].step_trigger_for(self.props()));
                return tread.is_some_and(|tread| {
                    tread.usage.has_impact(|impact| {
                        matches!(impact, Impact::Movement(Movement::Fall | Movement::Teleport))
                    })
                });
            }
            Action::Absorb(_)
            | Action::Apply(_)
            | Action::Worship(_)
            | Action::Meld(_)
            | Action::Unmeld(_) => {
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

/// Which band a chance of death is in, from 0 to 3: under 1%, under 10%, under 33%, or more.
pub fn death_band(permille: u32) -> usize {
    [10, 100, 330].into_iter().filter(|&from| permille >= from).count()
}
