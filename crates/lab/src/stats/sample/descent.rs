//! One game's floors from top to bottom, and the upgrades that they hold.

use std::iter::successors;

use tickdelve_rules::schema::{AffixRole, ItemKind, Slot};
use tickdelve_rules::{Depth, Id, IdMap, Rules};
use tickdelve_worldgen::{DungeonPlan, Item, Place, generate};

use super::{Tally, items_of};
use crate::Lab;
use crate::stats::table::Table;

/// Stands for the depth of the first better weapon, in a descent that holds none.
pub(crate) const NO_WEAPON: i32 = -1;

impl Lab {
    pub(crate) fn sample_descent(&self, number: u64, tally: &mut Tally) {
        let rules = &*self.rules;
        let plan = DungeonPlan::new(rules, self.sample_seed("descent", number).into());
        let mut best = BestGear::of_starting_kits(rules);
        let (mut first_weapon, mut last_upgrade) = (None, Depth(0));
        for place in successors(Some(Place::start(rules)), |place| place.below(rules)) {
            let (floor, depth) = (generate(rules, &plan, place, 0), place.depth(rules));
            let mut upgraded = false;
            for (item, _) in items_of(&floor) {
                if let Some(artifact) = item.artifact {
                    tally.add_content(Table::DescentArtifacts, depth, artifact, [1, 0]);
                }
                if best.takes(rules, item) {
                    (upgraded, last_upgrade) = (true, depth);
                    if rules[item.kind].weapon.is_some() {
                        first_weapon.get_or_insert(i32::from(depth.0));
                    }
                }
            }
            tally.add(Table::Upgrades, depth, [1, upgraded.into()]);
        }
        tally.add_number(Table::Descents, last_upgrade, first_weapon.unwrap_or(NO_WEAPON), [1, 0]);
    }
}

/// The highest power so far in each slot.
#[derive(Default)]
struct BestGear(IdMap<Slot, Option<i32>>);

impl BestGear {
    /// The best of every background's plain gear, so that an upgrade is one for them all.
    fn of_starting_kits(rules: &Rules) -> Self {
        let kits = rules.backgrounds.iter().flat_map(|(_, background)| &background.kit);
        let plain = |kind: Id<ItemKind>| Item::plain(rules, kind, 1);
        let mut outfit = Self::default();
        for kit in kits {
            outfit.takes(rules, &plain(kit.item));
        }
        outfit
    }

    /// Whether `item` is an upgrade. One with a curse never is.
    fn takes(&mut self, rules: &Rules, item: &Item) -> bool {
        let cursed = || item.affixes.iter().any(|affix| rules.role(affix.id) == AffixRole::Curse);
        let Some(slot) = rules[item.kind].slot.filter(|_| !cursed()) else { return false };
        let (best, power) = (self.0.entry(slot), Some(item.power(rules)));
        let better = power > *best;
        *best = power.max(*best);
        better
    }
}
