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
pub mod loot;
pub mod outliers;
pub mod pillar;
pub mod report;
pub mod runs;
pub mod sequential;
mod shard;
pub mod sheet;
pub mod sides;
pub mod solve;
pub mod stats;
pub mod sweep;
mod verdict;
pub mod weapons;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

pub use interval::Share;
use rayon::prelude::*;
pub use shard::Shard;
use tickdelve_rules::{Rng, Rules};
use tickdelve_worldgen::Seed;
pub use verdict::Verdicts;

/// What every experiment starts from. Each trial has a seed of its own, so the number of threads
/// changes nothing.
pub struct Lab {
    pub rules: Arc<Rules>,
    pub seed: Seed,
    /// The trials that are finished, for whoever shows progress.
    pub finished: AtomicU64,
    /// Once set, long trials are given up and no more are begun. The result holds the finished ones.
    pub stop: Arc<AtomicBool>,
}

impl Lab {
    pub fn new(rules: Arc<Rules>, seed: Seed) -> Self {
        Self { rules, seed, finished: AtomicU64::new(0), stop: Arc::default() }
    }

    fn trial_seed(&self, number: u64) -> u64 {
        Rng::derive(self.seed.number(), number.to_le_bytes())
    }

    /// A lab under other rules, which stops when this one does.
    pub fn under(&self, rules: Arc<Rules>) -> Self {
        Self { stop: self.stop.clone(), ..Self::new(rules, self.seed.clone()) }
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    pub fn finished(&self) -> u64 {
        self.finished.load(Ordering::Relaxed)
    }

    fn count_finished(&self, count: u64) {
        self.finished.fetch_add(count, Ordering::Relaxed);
    }

    /// Sums trials on the current thread pool. `merge` is given the earlier part first.
    fn sum<T: Default + Send>(
        &self,
        trials: u64,
        trial: impl Fn(&mut T, u64) + Sync,
        merge: impl Fn(T, T) -> T + Sync + Send,
    ) -> T {
        let counted = |total: &mut T, number| {
            trial(total, number);
            self.count_finished(1);
        };
        self.sum_long(trials, counted, merge)
    }

    /// As [`Self::sum`], for trials that watch for a stop and count what they finish by themselves.
    fn sum_long<T: Default + Send>(
        &self,
        trials: u64,
        trial: impl Fn(&mut T, u64) + Sync,
        merge: impl Fn(T, T) -> T + Sync + Send,
    ) -> T {
        let add = |mut total: T, number: u64| {
            trial(&mut total, number);
            total
        };
        let numbers = (0..trials).into_par_iter().take_any_while(|_| !self.is_stopped());
        numbers.fold(T::default, add).reduce(T::default, merge)
    }

    /// Plays games until one fails. `play` gives `None` for a game that it gave up on a stop.
    fn play_games<T: Send, E: Send>(
        &self,
        games: u64,
        play: impl Fn(u64) -> Result<Option<T>, E> + Sync,
    ) -> Result<Vec<T>, E> {
        let trial = |played: &mut Vec<Result<T, E>>, number: u64| {
            let Some(outcome) = play(number).transpose() else { return };
            match outcome {
                Ok(_) => self.count_finished(1),
                Err(_) => self.stop.store(true, Ordering::Relaxed),
            }
            played.push(outcome);
        };
        self.sum_long(games, trial, joined).into_iter().collect()
    }
}

/// Merges lists of trials, for [`Lab::sum`].
fn joined<T>(mut earlier: Vec<T>, later: Vec<T>) -> Vec<T> {
    earlier.extend(later);
    earlier
}
