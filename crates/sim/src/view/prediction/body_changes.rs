//! How an action could change the player's own gear, statuses and meters.

use tickdelve_rules::schema::{Meter, Status, TriggerEvent};
use tickdelve_rules::{Aut, Id};

use crate::state::actor::edit::ActorEdit;
use crate::state::actor::{ActiveStatus, DamageSource};
use crate::systems::character::meters::points_tiers_away;
use crate::view::prediction::{Prediction, Target};

impl<'a> Prediction<'a> {
    pub(crate) fn change_body(&mut self, change: impl FnOnce(&mut ActorEdit<'_>)) {
        if self.keeps_body {
            let body = self.body.get_or_insert_with(|| self.view.me.clone());
            change(&mut body.edit(self.view.rules));
        }
    }

    pub(crate) fn lose_item(&mut self, letter: char, count: u16) {
        if self.view.held(letter).is_some_and(|held| held.slot.is_some()) {
            self.change_body(|body| drop(body.inventory().take(letter, count)));
        }
    }

    pub(crate) fn take_status(&mut self, id: Id<Status>, turns: i32) {
        let (rules, left) = (self.view.rules, Aut::turns(turns.max(1)));
        self.change_body(|body| {
            body.statuses()
                .retain(|old| old.id == id || !rules[id].replaces(rules, &rules[old.id]));
            match body.statuses().iter_mut().find(|active| active.id == id) {
                Some(active) => active.left = active.left.max(left),
                None => {
                    body.statuses().push(ActiveStatus::new(id, left, 1, DamageSource::Player));
                }
            }
        });
    }

    pub(crate) fn end_statuses(&mut self, ends: impl Fn(Id<Status>, &Status) -> bool) {
        let rules = self.view.rules;
        let is_ended = |active: &ActiveStatus| ends(active.id, &rules[active.id]);
        if self.actor(Target::Player).statuses.iter().any(is_ended) {
            self.change_body(|body| body.statuses().retain(|active| !is_ended(active)));
        }
    }

    pub(crate) fn charge_meters(&mut self, cost: impl Fn(Id<Meter>) -> i32) -> i32 {
        let view = self.view;
        view.meters().fold(0, |sum: i32, (id, ..)| {
            sum.saturating_add(self.shift_meter(id, -cost(id).max(0)))
        })
    }

    pub(crate) fn points(&self, id: Id<Meter>) -> Option<i32> {
        Some(self.actor(Target::Player).character()?.meters.get(id)?.points)
    }

    pub(crate) fn shift_tiers(&mut self, id: Id<Meter>, by: i8) -> i32 {
        let Some(points) = self.points(id) else { return 0 };
        let after = points_tiers_away(&self.view.rules[id], points, self.view.level(), by);
        self.shift_meter(id, after - points)
    }

    pub(crate) fn shift_meter(&mut self, id: Id<Meter>, amount: i32) -> i32 {
        let (meter, level) = (&self.view.rules[id], self.view.level());
        let Some(before) = self.points(id) else { return 0 };
        let points = before.saturating_add(amount).clamp(0, meter.capacity(level));
        if meter.tier_index(points, level) == meter.tier_index(before, level) {
            return 0;
        }
        // The tier's triggers look at the player as they are in the new tier.
        self.keeps_body = true;
        self.change_body(|body| body.set_meter(id, points));
        self.tier_changes += 1;
        let earlier = self.tier_damage;
        let damage = self.trigger(TriggerEvent::Tier, Target::Player);
        self.tier_damage = earlier.saturating_add(damage);
        damage
    }
}
