//! How common something is at each depth, and the tables that draw by it.

use std::sync::OnceLock;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Depth, Rng, WeightedTable};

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

/// Draws things by their [`Frequency`].
#[derive(Debug)]
pub struct DepthTable<T> {
    things: Vec<(T, Frequency)>,
    tables: ByDepth<WeightedTable<T>>,
}

/// A value for each depth, worked out when it is first needed so that the game starts quickly.
#[derive(Debug)]
pub(crate) struct ByDepth<T>(OnceLock<Vec<OnceLock<T>>>);

impl<T> Default for ByDepth<T> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<T> ByDepth<T> {
    #[inline]
    pub(crate) fn get(&self, depth: Depth, work_out: impl FnOnce() -> T) -> &T {
        let all =
            self.0.get_or_init(|| (0..=Depth::DEEPEST.0 + 1).map(|_| OnceLock::new()).collect());
        // Nothing is found below the deepest floor, so all such depths share the last place.
        all[usize::from(depth.0).min(all.len() - 1)].get_or_init(work_out)
    }
}

impl<T: Copy> DepthTable<T> {
    pub fn new(things: impl IntoIterator<Item = (T, Frequency)>) -> Self {
        Self { things: things.into_iter().collect(), tables: ByDepth::default() }
    }

    pub fn draw(&self, depth: Depth, rng: &mut Rng) -> Option<T> {
        let depth = depth.min(Depth::DEEPEST);
        let table = self.tables.get(depth, || {
            let weights =
                self.things.iter().map(|&(thing, frequency)| (thing, frequency.at(depth)));
            weights.filter(|&(_, weight)| weight > 0).collect()
        });
        if table.is_empty() { None } else { table.draw(rng) }
    }
}
