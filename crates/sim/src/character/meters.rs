//! Meters: how they move, and what time, effort and the use of items do to them.

use tickdelve_rules::schema::{ChargeSiphon, ItemClass, Meter, MeterTier, TriggerEvent};
use tickdelve_rules::{Aut, Id, Rules, Vars};

use super::Character;
use crate::actor::Actor;
use crate::stage::Stage;
use crate::{Event, View};

impl Character {
    /// The tier that each of its meters is in.
    pub(crate) fn tiers<'r>(
        &self,
        rules: &'r Rules,
    ) -> impl Iterator<Item = (Id<Meter>, &'r MeterTier)> {
        self.meters.iter().map(|(id, gauge)| (id, rules[id].tier(gauge.points, self.level)))
    }

    fn siphon<'r>(
        &self,
        rules: &'r Rules,
        class: Id<ItemClass>,
    ) -> Option<(Id<Meter>, &'r ChargeSiphon)> {
        self.tiers(rules).find_map(|(id, tier)| {
            Some((id, tier.siphons.iter().find(|siphon| siphon.classes.contains(&class))?))
        })
    }
}

impl Actor {
    /// Puts a meter at the top of the tier below, on a copy that is only for looking ahead with.
    pub(crate) fn drop_a_tier(&mut self, rules: &Rules, id: Id<Meter>) {
        let Some(character) = self.character() else { return };
        let (meter, level) = (&rules[id], character.level);
        let points = character.meters.get(id).map_or(0, |gauge| gauge.points);
        let tier_begins = meter.bounds(meter.tier_index(points, level), level).0;
        self.set_meter(rules, id, (tier_begins - 1).max(0));
    }

    /// Moves a meter and sets nothing off, on a copy that is only for looking ahead with.
    pub(crate) fn set_meter(&mut self, rules: &Rules, id: Id<Meter>, points: i32) {
        if let Some(character) = self.character_mut() {
            character.meters.entry(id).points = points;
            self.refresh(rules);
        }
    }
}

impl<'a> View<'a> {
    /// What could take the charges of an item of this class, if it were used now.
    pub fn siphon(self, class: Id<ItemClass>) -> Option<(Id<Meter>, &'a ChargeSiphon)> {
        self.character.siphon(self.rules, class)
    }

    /// What a meter loses in `aut` while `recovered` health and mana come back, in thousandths of a point.
    #[inline]
    pub(crate) fn drain(self, meter: &Meter, aut: Aut, recovered: i32) -> i64 {
        let vars = Vars { level: self.level().into(), ..Vars::default() };
        let percent = 100 + meter.drain_percent.map_or(0, |prop| self.me.get(prop)).max(-100);
        let tenths = i64::from(aut.0) * i64::from(meter.drain.value(&vars))
            + 10 * i64::from(recovered) * i64::from(meter.recovery_cost.value(&vars));
        tenths.saturating_mul(percent.into())
    }

    /// The least time in which a meter could drain into the tier below, if it ever would.
    pub(crate) fn time_left_in_tier(self, id: Id<Meter>) -> Option<Aut> {
        let (meter, gauge) = (&self.rules[id], self.character.meters.get(id)?);
        let tier = meter.tier_index(gauge.points, self.level());
        let to_recover = self.max_hp() - self.hp() + self.max_mana() - self.mana();
        let left = 1000 * i64::from(gauge.points - meter.bounds(tier, self.level()).0 + 1)
            - i64::from(gauge.carry)
            - self.drain(meter, Aut::ZERO, to_recover);
        let each_aut = self.drain(meter, Aut(1), 0);
        if tier == 0 || each_aut <= 0 && left > 0 {
            return None;
        }
        Some(Aut((left / each_aut.max(1)).clamp(0, i32::MAX.into()) as u32))
    }
}

/// The points that are as far into another tier as `points` are into theirs.
pub(crate) fn points_tiers_away(meter: &Meter, points: i32, level: u8, by: i8) -> i32 {
    let tier = meter.tier_index(points, level);
    let other = tier.saturating_add_signed(by.into()).min(meter.tiers.len() - 1);
    let (from, to) = (meter.bounds(tier, level), meter.bounds(other, level));
    let into = i64::from(points.min(from.1) - from.0) * i64::from(to.1 - to.0)
        / i64::from(from.1 - from.0).max(1);
    to.0 + into as i32
}

impl Stage<'_> {
    /// Does nothing to a creature that has no such meter.
    #[inline]
    pub(crate) fn shift_meter(&mut self, index: usize, id: Id<Meter>, amount: i32) {
        let meter = &self.rules[id];
        let Some(character) = self.floor.actors[index].character_mut().filter(|_| amount != 0)
        else {
            return;
        };
        let (level, Some(gauge)) = (character.level, character.meters.get_mut(id)) else { return };
        let before = meter.tier_index(gauge.points, level);
        gauge.points = gauge.points.saturating_add(amount).clamp(0, meter.capacity(level));
        let tier = meter.tier_index(gauge.points, level);
        if tier != before {
            self.refresh(index);
            self.tell(index, Event::Tier { meter: id, tier });
            if !meter.tiers[tier].quiet && tier < before {
                self.interrupt(index);
            }
            self.trigger(index, TriggerEvent::Tier, index, 0, None);
        }
    }

    pub(crate) fn shift_tiers(&mut self, index: usize, id: Id<Meter>, by: i8) {
        let (meter, Some(character)) = (&self.rules[id], self.floor.actors[index].character())
        else {
            return;
        };
        let (level, Some(points)) =
            (character.level, character.meters.get(id).map(|gauge| gauge.points))
        else {
            return;
        };
        self.shift_meter(index, id, points_tiers_away(meter, points, level, by) - points);
    }

    /// Takes from each meter what `cost` says of it.
    pub(crate) fn tax_meters(&mut self, index: usize, cost: impl Fn(View<'_>, &Meter) -> i32) {
        let rules = self.rules;
        for &id in &rules[self.character(index).species].meters {
            if self.floor.actors[index].present {
                self.shift_meter(index, id, -cost(self.view(index), &rules[id]).max(0));
            }
        }
    }

    /// `recovered` is the health and the mana that came back in this time.
    #[inline]
    pub(crate) fn drain_meters(&mut self, index: usize, aut: Aut, recovered: i32) {
        let rules = self.rules;
        for &id in &rules[self.character(index).species].meters {
            let drained = self.view(index).drain(&rules[id], aut, recovered);
            let gauge = self.character_mut(index).meters.entry(id);
            let thousandths = i64::from(gauge.carry).saturating_add(drained);
            gauge.carry = (thousandths % 1000) as i32;
            self.shift_meter(index, id, -(thousandths / 1000).clamp(-100_000, 100_000) as i32);
        }
    }

    /// True if a meter took charges in place of a use. Without an item, it takes the one that was to be used.
    pub(crate) fn siphon(
        &mut self,
        index: usize,
        class: Id<ItemClass>,
        letter: Option<char>,
    ) -> bool {
        let rules = self.rules;
        let Some((meter, siphon)) = self.character(index).siphon(rules, class) else {
            return false;
        };
        if !self.floor.rng.percent(siphon.chance.into()) {
            return false;
        }
        let held =
            letter.and_then(|letter| self.view(index).held(letter)?.item.charges).unwrap_or(1);
        let vars = Vars {
            level: self.character(index).level.into(),
            power: held.into(),
            ..Vars::default()
        };
        let charges =
            siphon.charges.roll(&vars, &mut self.floor.rng).min(held.into()).max(1) as u16;
        letter.into_iter().for_each(|letter| self.spend_charges(index, letter, charges));
        let points = i32::from(charges.min(1000)) * i32::from(siphon.worth);
        self.tell(index, Event::Siphoned { meter, charges, points });
        self.shift_meter(index, meter, points);
        true
    }
}
