//! How much of the best gear has no magic, from items that are rolled for the purpose.

use tickdelve_rules::{Depth, Rng, Rules};
use tickdelve_worldgen::Item;

use crate::interval::Share;

const ROLLS_OF_EACH_BASE: usize = 300;

/// Of the best tenth of each weapon and armour that is found at `depth`, those without magic.
pub(super) fn among_the_best(rules: &Rules, depth: Depth) -> Share {
    let mut share = Share { count: 0, of: 0 };
    for (id, kind) in rules.items.iter() {
        let is_gear = kind.slot.is_some() && (kind.weapon.is_some() || kind.armour.is_some());
        if !is_gear || kind.found.is_none_or(|found| found.at(depth) == 0) {
            continue;
        }
        let mut rng = Rng::stream(depth.0.into(), rules.key(id));
        let rolled = (0..ROLLS_OF_EACH_BASE).map(|_| Item::roll(rules, id, depth, &mut rng));
        let mut rated =
            Vec::from_iter(rolled.map(|item| (item.power(rules), item.is_magical(rules))));
        rated.sort_unstable();
        for &(_, is_magical) in rated.iter().rev().take(ROLLS_OF_EACH_BASE / 10) {
            share.count += u64::from(!is_magical);
            share.of += 1;
        }
    }
    share
}
