//! When each creature in view will act, and the deadlines and openings that follow from that.

use serde::Serialize;
use tickdelve_rules::schema::{Status, TriggerEvent};
use tickdelve_rules::{Aut, Energy, Id, prop};

use crate::state::action::Action;
use crate::state::command::Command;
use crate::systems::time::energy::{MonsterAction, cost_range};
use crate::view::View;
use crate::view::creature::Creature;

const MOST_MOMENTS: usize = 40;

/// One thing that a monster is expected to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    /// From now.
    pub at: Aut,
    pub kind: MomentKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum MomentKind {
    /// It is too far off to attack.
    Step,
    /// It can attack, or use an ability.
    Attack,
    /// Its wind-up lands.
    Release,
}

impl Creature<'_> {
    /// How long it takes to gain this much energy. `None` if it never will.
    fn time_to_gain(self, energy: i32) -> Option<Aut> {
        let carried = self
            .actor
            .monster()
            .filter(|monster| monster.windup.is_some() || !self.view.has_luck())
            .map_or(0, |monster| monster.gain_carry);
        let lacking = energy.max(0).unsigned_abs().saturating_mul(1000).saturating_sub(carried);
        (self.speed() > 0).then(|| Aut(lacking.div_ceil(self.speed()).max(1)))
    }

    /// The time until its wind-up lands. An action of this length or more is struck by it.
    pub fn windup_left(self) -> Option<Aut> {
        let monster = self.actor.monster().filter(|monster| monster.windup.is_some())?;
        let held = if monster.windup_waits_for == Some(self.view.me.id) {
            self.view.character.frame_state.busy.0 * Aut::TURN.0 / self.view.floor.frames_per_turn
        } else {
            0
        };
        Some(self.time_to_gain((Energy::ACTION - monster.energy).0)? + Aut(held))
    }

    /// Whether its wind-up could land before an action of the player's is over.
    pub(crate) fn lands_during(self, action: &Action) -> bool {
        self.windup_left().is_some_and(|left| {
            self.view
                .duration(action)
                .is_some_and(|duration| duration.range().high.unsigned_abs() >= left.0)
        })
    }

    /// It can neither dodge nor block, and takes more damage.
    pub fn is_open(self) -> bool {
        self.actor.is_open(self.view.rules)
    }

    /// The status in which it waits to answer the next attack on it.
    pub fn stance(self) -> Option<Id<Status>> {
        self.statuses()
            .iter()
            .map(|active| active.id)
            .find(|&id| self.view.rules[id].ends_on.contains(&TriggerEvent::Attacked))
    }

    /// The time until it stops being open.
    pub fn open_for(self) -> Option<Aut> {
        let debt = i32::from(self.view.rules.tuning.combat.open_debt.get());
        if self.is_open() { self.time_to_gain(1 - debt - self.energy().0) } else { None }
    }

    /// When it is open or, if it is winding up, when it would be after missing.
    pub fn opening(self) -> Option<(Aut, Aut)> {
        let Some((id, _)) = self.actor.monster()?.windup else {
            return Some((Aut::ZERO, self.open_for()?));
        };
        let rules = self.view.rules;
        let beyond =
            i32::from(rules[id].recovery) + 1 - i32::from(rules.tuning.combat.open_debt.get());
        let end = self
            .time_to_gain((Energy::ACTION - self.energy()).0 + beyond)
            .filter(|_| beyond > 0)?;
        Some((self.windup_left()?, end))
    }

    /// When it would act within `span` if the player stood still, with each action at its usual cost.
    pub fn moments(self, span: Aut) -> Vec<Moment> {
        let (rules, mut moments) = (self.view.rules, Vec::new());
        let Some(monster) =
            self.actor.monster().filter(|_| self.is_hunting() && !self.actor.has(prop::HELPLESS))
        else {
            return moments;
        };
        let cost = |action| cost_range(&rules[monster.kind].costs, action).middle();
        let (mut steps, mut windup) = (self.distance() - self.reach(), monster.windup);
        let mut needed = (Energy::ACTION - monster.energy).0;
        while let Some(at) = windup
            .map_or_else(|| self.time_to_gain(needed), |_| self.windup_left())
            .filter(|&at| at <= span)
            && moments.len() < MOST_MOMENTS
        {
            let (kind, spent) = match windup.take() {
                Some((id, _)) => (
                    MomentKind::Release,
                    cost(MonsterAction::Ability) + i32::from(rules[id].recovery),
                ),
                None if steps > 0 => {
                    steps -= 1;
                    (MomentKind::Step, cost(MonsterAction::Step(100)))
                }
                None => (MomentKind::Attack, cost(MonsterAction::Attack)),
            };
            let is_idle = match kind {
                MomentKind::Step => self.actor.has(prop::ROOTED),
                MomentKind::Attack => rules[monster.kind].attacks.is_empty(),
                MomentKind::Release => false,
            };
            if is_idle {
                break;
            }
            moments.push(Moment { at, kind });
            needed += spent;
        }
        moments
    }
}

impl View<'_> {
    /// The time until the first wind-up lands or, with none in view, until a foe can first attack.
    pub fn next_deadline(self) -> Option<Aut> {
        let first_attack = |foe: Creature<'_>| {
            foe.moments(Aut::turns(10)).into_iter().find(|moment| moment.kind == MomentKind::Attack)
        };
        self.foes()
            .filter_map(Creature::windup_left)
            .min()
            .or_else(|| self.foes().filter_map(first_attack).map(|moment| moment.at).min())
    }

    /// The longest wait that is sure to end before `deadline`.
    pub fn wait_until(self, deadline: Aut) -> Option<Command> {
        let fits = |&aut: &u8| {
            self.duration(&Action::WaitFor(aut))
                .is_some_and(|duration| duration.range().high.unsigned_abs() < deadline.0)
        };
        (1..=Command::LONGEST_WAIT).rfind(fits).map(Command::WaitFor)
    }
}
