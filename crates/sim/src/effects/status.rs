//! Statuses, meters, healing and lasting gains.

use tickdelve_rules::schema::{Meter, Status, Tone};
use tickdelve_rules::{Aut, Id, Prop, prop};

use super::Cause;
use crate::stage::Stage;
use crate::{ActiveStatus, Event};

/// The chance that a contested status takes hold, in percent.
pub(crate) fn contest_chance(potency: i32, will: i32) -> i32 {
    (65 + 5 * (potency - will)).clamp(0, 95)
}

impl Stage<'_> {
    pub(super) fn throws_off(&mut self, target: usize, status: Id<Status>, cause: &Cause) -> bool {
        let actor = &self.floor.actors[target];
        let immune = actor.props().has_any(&self.rules[status].blocked_by);
        let resisted = !immune
            && !self.floor.rng.percent(contest_chance(cause.potency, actor.get(prop::WILL)));
        if resisted && cause.announced {
            self.show(target, |who| Event::Resisted { who });
        }
        resisted
    }

    /// A further dose adds its power, and lasts as long as the longer of the two.
    pub(crate) fn inflict(
        &mut self,
        target: usize,
        id: Id<Status>,
        turns: i32,
        power: i32,
        cause: &Cause,
    ) {
        let (status, actor) = (&self.rules[id], &mut self.floor.actors[target]);
        if actor.props().has_any(&status.blocked_by) {
            if cause.announced {
                self.show(target, |who| Event::Unaffected { who });
            }
            return self.matters(target, &status.blocked_by);
        }
        if turns <= 0 || power <= 0 {
            return;
        }
        let (left, power) = (Aut::turns(turns), power.min(status.stacks.into()) as u16);
        match actor.statuses.iter_mut().find(|active| active.id == id) {
            Some(active) => {
                active.left = active.left.max(left);
                active.power = active.power.saturating_add(power).min(status.stacks);
            }
            None => {
                actor.statuses.push(ActiveStatus { id, left, power, source: cause.source });
                self.show(target, |who| Event::Status { who, status: id });
                if status.tone == Tone::Bad {
                    self.interrupt(target);
                }
            }
        }
        self.refresh(target);
    }

    /// Ends statuses early, without what would follow their running out.
    pub(crate) fn end_statuses(
        &mut self,
        index: usize,
        ends: impl Fn(Id<Status>, &Status) -> bool,
    ) {
        let rules = self.rules;
        self.remove_statuses(index, |active| ends(active.id, &rules[active.id]));
    }

    pub(crate) fn age_statuses(&mut self, index: usize, aut: Aut) {
        self.floor.actors[index].statuses.iter_mut().for_each(|active| active.left -= aut);
        for ended in self.remove_statuses(index, |active| active.left == Aut::ZERO) {
            let cause =
                Cause { power: ended.power.into(), source: ended.source, ..self.cause(index) };
            self.apply(&self.rules[ended.id].then, &cause, index);
        }
    }

    fn remove_statuses(
        &mut self,
        index: usize,
        ends: impl FnMut(&mut ActiveStatus) -> bool,
    ) -> Vec<ActiveStatus> {
        let ended: Vec<ActiveStatus> =
            self.floor.actors[index].statuses.extract_if(.., ends).collect();
        if !ended.is_empty() {
            self.refresh(index);
            ended.iter().for_each(|active| {
                self.show(index, |who| Event::StatusEnded { who, status: active.id })
            });
        }
        ended
    }

    /// Does nothing to a creature that has no such meter.
    #[inline]
    pub(crate) fn shift_meter(&mut self, index: usize, id: Id<Meter>, amount: i32) {
        let meter = &self.rules[id];
        let character = self.floor.actors[index].character_mut();
        let Some(gauge) = character.and_then(|character| character.meters.get_mut(id)) else {
            return;
        };
        let before = meter.tier_index(gauge.points);
        gauge.points = gauge.points.saturating_add(amount).clamp(0, meter.max.into());
        let tier = meter.tier_index(gauge.points);
        if tier != before {
            self.refresh(index);
            self.tell(index, Event::Tier { meter: id, tier });
            if !meter.tiers[tier].quiet {
                self.interrupt(index);
            }
        }
    }

    pub(super) fn heal(&mut self, index: usize, amount: i32, announced: bool) {
        let actor = &mut self.floor.actors[index];
        let amount = amount.min(actor.max_hp() - actor.hp).max(0);
        actor.hp += amount;
        if amount > 0 && announced {
            self.show(index, |who| Event::Healed { who, amount });
        }
    }

    pub(crate) fn gain(&mut self, index: usize, prop: Prop, amount: i32) {
        let Some(character) = self.floor.actors[index].character_mut() else { return };
        let gained = character.gained.entry(prop);
        *gained = (i32::from(*gained) + amount).clamp(-20_000, 20_000) as i16;
        character.events.push(Event::Gained { prop, amount });
        self.refresh(index);
    }
}
