//! How common something is at each depth, and the tables that draw by it.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Depth, Rng};

/// Most common at `peak`, thinning to a quarter of that at both ends of `depths`.
/// Without a peak, it is equally common throughout.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Frequency {
    #[serde(default = "every_depth")]
    pub depths: (Depth, Depth),
    pub peak: Option<Depth>,
    #[serde(default = "ordinary_weight")]
    pub weight: u32,
}

pub(crate) fn every_depth() -> (Depth, Depth) {
    (Depth(1), Depth::DEEPEST)
}

fn ordinary_weight() -> u32 {
    100
}

impl Frequency {
    /// In thousandths of `weight`, so that thinning never rounds a rare thing away.
    #[inline]
    pub fn at(&self, depth: Depth) -> u64 {
        let (first, last) = self.depths;
        if depth < first || depth > last {
            return 0;
        }
        let thinning = self.peak.filter(|&peak| peak != depth).map_or(0, |peak| {
            let end = if depth < peak { first } else { last };
            750 * u32::from(depth.0.abs_diff(peak.0)) / u32::from(end.0.abs_diff(peak.0))
        });
        u64::from(self.weight) * u64::from(1000 - thinning)
    }

    pub(crate) fn fault(&self) -> Option<String> {
        let (first, last) = self.depths;
        if first > last || last > Depth::DEEPEST {
            Some(format!("`depths` must run from shallow to deep, within 0 to {}", Depth::DEEPEST))
        } else if self.peak.is_some_and(|peak| peak < first || peak > last) {
            Some(format!("`peak` must lie within depths {first} to {last}"))
        } else {
            None
        }
    }
}

/// Draws things by their [`Frequency`]. The running totals for each depth are built once.
#[derive(Debug)]
pub struct DepthTable<T>(Vec<Vec<(u64, T)>>);

impl<T: Copy> DepthTable<T> {
    pub fn new(things: impl IntoIterator<Item = (T, Frequency)>) -> Self {
        let mut rows: Vec<Vec<(u64, T)>> = vec![Vec::new(); usize::from(Depth::DEEPEST.0) + 1];
        for (thing, frequency) in things.into_iter().filter(|(_, frequency)| frequency.weight > 0) {
            for depth in frequency.depths.0.0..=frequency.depths.1.min(Depth::DEEPEST).0 {
                let row = &mut rows[usize::from(depth)];
                let before = row.last().map_or(0, |last| last.0);
                row.push((before + frequency.at(Depth(depth)), thing));
            }
        }
        Self(rows)
    }

    pub fn draw(&self, depth: Depth, rng: &mut Rng) -> Option<T> {
        let row = &self.0[usize::from(depth.min(Depth::DEEPEST).0)];
        let roll = rng.below(row.last()?.0);
        row.get(row.partition_point(|entry| entry.0 <= roll)).map(|entry| entry.1)
    }
}
