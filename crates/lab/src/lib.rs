//! Experiments that run the game's own generator and simulation, never a model of them.
//!
//! Internal to Tickdelve: this interface may change in any release.

pub mod compare;
pub mod database;
pub mod dummy;
pub mod energy;
pub mod fight;
pub mod floors;
pub mod forecast;
mod interval;
pub mod items;
pub mod pillar;
pub mod report;
pub mod runs;
mod shard;
pub mod sheet;
pub mod stats;
mod verdict;
pub mod weapons;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use rayon::prelude::*;
use tickdelve_rules::{Rng, Rules};
use tickdelve_worldgen::Seed;

pub use interval::Share;
pub use shard::Shard;
pub use verdict::Verdicts;

/// What every experiment starts from. Each trial has a seed of its own, so the number of threads
/// changes nothing.
pub struct Lab {
    pub rules: Arc<Rules>,
    pub seed: Seed,
    /// The trials that are finished, for whoever shows progress.
    pub finished: AtomicU64,
    /// Once set, no further trial is begun, and the result holds those that were.
    pub stop: Arc<AtomicBool>,
}

impl Lab {
    pub fn new(rules: Arc<Rules>, seed: Seed) -> Self {
        Self { rules, seed, finished: AtomicU64::new(0), stop: Arc::default() }
    }

    fn trial_seed(&self, number: u64) -> u64 {
        Rng::derive(self.seed.number(), number.to_le_bytes())
    }

    /// Sums trials on the current thread pool. `merge` is given the earlier part first.
    fn sum<T: Default + Send>(
        &self,
        trials: u64,
        trial: impl Fn(&mut T, u64) + Sync,
        merge: impl Fn(T, T) -> T + Sync + Send,
    ) -> T {
        let add = |mut total: T, number: u64| {
            if !self.stop.load(Ordering::Relaxed) {
                trial(&mut total, number);
                self.finished.fetch_add(1, Ordering::Relaxed);
            }
            total
        };
        (0..trials).into_par_iter().fold(T::default, add).reduce(T::default, merge)
    }
}

/// Merges lists of trials, for [`Lab::sum`].
fn joined<T>(mut earlier: Vec<T>, later: Vec<T>) -> Vec<T> {
    earlier.extend(later);
    earlier
}
