//! Meters: how they move, and what time, effort and the use of items do to them.

use tickdelve_rules::schema::{Class, Meter, Occasion, Siphon, Tier};
use tickdelve_rules::{Aut, Id, Rules, Vars};

use super::Character;
use crate::stage::Stage;
use crate::{Event, View};

impl Character {
    /// The tier that each of its meters is in.
    pub(crate) fn tiers<'r>(
        &self,
        rules: &'r Rules,
    ) -> impl Iterator<Item = (Id<Meter>, &'r Tier)> {
        self.meters.iter().map(|(id, gauge)| (id, rules[id].tier(gauge.points, self.level)))
    }

    fn siphon<'r>(&self, rules: &'r Rules, class: Id<Class>) -> Option<(Id<Meter>, &'r Siphon)> {
        self.tiers(rules).find_map(|(id, tier)| {
            Some((id, tier.siphons.iter().find(|siphon| siphon.classes.contains(&class))?))
        })
    }
}

impl<'a> View<'a> {
    /// What could take the charges of an item of this class, if it were used now.
    pub fn siphon(self, class: Id<Class>) -> Option<(Id<Meter>, &'a Siphon)> {
        self.character.siphon(self.rules, class)
    }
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
            self.trigger(index, Occasion::Tier, index, 0, None);
        }
    }

    /// To as far into the new tier as it was into the old.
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
        let tier = meter.tier_index(points, level);
        let (from, to) = (
            meter.bounds(tier, level),
            meter.bounds(tier.saturating_add_signed(by.into()).min(meter.tiers.len() - 1), level),
        );
        let into = i64::from(points.min(from.1) - from.0) * i64::from(to.1 - to.0)
            / i64::from(from.1 - from.0).max(1);
        self.shift_meter(index, id, to.0 + into as i32 - points);
    }

    /// Takes from each meter what `cost` says of it.
    pub(crate) fn tax_meters(&mut self, index: usize, cost: impl Fn(&Meter) -> i32) {
        let rules = self.rules;
        for &id in &rules[self.character(index).species].meters {
            self.shift_meter(index, id, -cost(&rules[id]).max(0));
        }
    }

    /// `recovered` is the health and the mana that came back in this time.
    #[inline]
    pub(crate) fn drain_meters(&mut self, index: usize, aut: Aut, recovered: i32) {
        let rules = self.rules;
        let vars = Vars { level: self.character(index).level.into(), ..Vars::default() };
        for &id in &rules[self.character(index).species].meters {
            let meter = &rules[id];
            let percent = 100
                + meter
                    .drain_percent
                    .map_or(0, |prop| self.floor.actors[index].get(prop))
                    .max(-100);
            let tenths = i64::from(aut.0) * i64::from(meter.drain.value(&vars))
                + 10 * i64::from(recovered) * i64::from(meter.recovery_cost.value(&vars));
            let gauge = self.character_mut(index).meters.entry(id);
            let thousandths =
                i64::from(gauge.carry).saturating_add(tenths.saturating_mul(percent.into()));
            gauge.carry = (thousandths % 1000) as i32;
            self.shift_meter(index, id, -(thousandths / 1000).clamp(-100_000, 100_000) as i32);
        }
    }

    /// True if a meter took charges in place of a use. Without an item, it takes the one that was to be used.
    pub(crate) fn siphon(&mut self, index: usize, class: Id<Class>, letter: Option<char>) -> bool {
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
