//! The tiers that a character's meters are in.

use tickdelve_rules::schema::{Absorption, ChargeSiphon, ItemClass, Meter, MeterTier};
use tickdelve_rules::{Id, Rules};

use crate::state::character::Character;

impl Character {
    pub(crate) fn absorbs<'r>(&self, rules: &'r Rules) -> Option<(Id<Meter>, &'r Absorption)> {
        rules[self.species].meters.iter().find_map(|&id| Some((id, rules[id].absorbs.as_ref()?)))
    }

    /// Adds thousandths of a point to what time has drained from a meter. Returns the whole points.
    pub(crate) fn carry_drain(&mut self, id: Id<Meter>, drained: i64) -> i32 {
        let gauge = self.meters.get_mut_unrefreshed().entry(id);
        let thousandths = i64::from(gauge.carry).saturating_add(drained);
        gauge.carry = (thousandths % 1000) as i32;
        (thousandths / 1000).clamp(-100_000, 100_000) as i32
    }

    /// The tier that each of its meters is in.
    pub(crate) fn tiers<'r>(
        &self,
        rules: &'r Rules,
    ) -> impl Iterator<Item = (Id<Meter>, &'r MeterTier)> {
        self.meters.iter().map(|(id, gauge)| (id, rules[id].tier(gauge.points, self.level)))
    }

    pub(crate) fn siphon<'r>(
        &self,
        rules: &'r Rules,
        class: Id<ItemClass>,
    ) -> Option<(Id<Meter>, &'r ChargeSiphon)> {
        self.tiers(rules).find_map(|(id, tier)| {
            Some((id, tier.siphons.iter().find(|siphon| siphon.classes.contains(&class))?))
        })
    }
}
