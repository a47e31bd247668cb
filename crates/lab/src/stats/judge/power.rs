//! Power ratings: how they grow with depth, and how they fare in fights.

use std::ops::RangeInclusive;

use super::bands;
use crate::Share;
use crate::interval::{Estimate, total};
use crate::stats::table::Table;
use crate::stats::{EVERY_DEPTH, Sums};

/// The power of the weapons and armour in one band of depths.
pub(crate) struct BandPower {
    pub(crate) depths: RangeInclusive<u8>,
    pub(crate) median: Estimate,
    pub(crate) ninetieth: Estimate,
    pub(crate) highest: i32,
}

/// Leaves out the bands that have none.
pub(crate) fn by_band(sums: &Sums) -> Vec<BandPower> {
    let band = |depths: RangeInclusive<u8>| {
        let power = sums.histogram(Table::GearPower, depths.clone());
        let (median, ninetieth) = (power.quantile(0.5)?, power.quantile(0.9)?);
        Some(BandPower { depths, median, ninetieth, highest: *power.0.keys().next_back()? })
    };
    bands().filter_map(band).collect()
}

pub(crate) struct Fifth {
    pub(crate) power: RangeInclusive<i32>,
    pub(crate) wins: Share,
}

/// The duels by the weapon's power, from the weakest. Weapons of equal power stay together.
pub(crate) fn fifths(sums: &Sums) -> Option<Vec<Fifth>> {
    let duels = sums.by_number(Table::Duels, EVERY_DEPTH);
    let all = total(duels.values().map(|counts| counts[0])) as f64;
    let (mut fifths, mut seen): ([Option<Fifth>; 5], f64) = Default::default();
    for (power, [fights, wins]) in duels {
        let at = (5.0 * (seen + fights as f64 / 2.0) / all) as usize;
        seen += fights as f64;
        let empty = Fifth { power: power..=power, wins: Share { count: 0, of: 0 } };
        let fifth = fifths[at.min(4)].get_or_insert(empty);
        fifth.power = *fifth.power.start()..=power;
        fifth.wins =
            Share { count: total([fifth.wins.count, wins]), of: total([fifth.wins.of, fights]) };
    }
    fifths.into_iter().collect()
}
