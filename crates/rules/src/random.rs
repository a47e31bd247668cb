//! Randomness that is the same on every machine and in every version.
//!
//! Ranges, choices and shuffles are written here over `next_u64`, because those of the `rand`
//! crate change between its versions, which would change every seed's dungeon.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng as _, SeedableRng};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Rng {
    state: Xoshiro256PlusPlus,
    /// Every draw gives the middle of its range, so whatever has at least an even chance happens.
    #[serde(skip)]
    is_steady: bool,
}

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self { state: Xoshiro256PlusPlus::seed_from_u64(seed), is_steady: false }
    }

    pub fn steady_if(self, is_steady: bool) -> Self {
        Self { is_steady, ..self }
    }

    #[inline]
    pub fn is_steady(&self) -> bool {
        self.is_steady
    }

    /// A seed of its own for one purpose, so that drawing for that purpose disturbs no other.
    pub fn derive(seed: u64, purpose: impl AsRef<[u8]>) -> u64 {
        xxh3_64_with_seed(purpose.as_ref(), seed)
    }

    pub fn stream(seed: u64, purpose: impl AsRef<[u8]>) -> Self {
        Self::new(Self::derive(seed, purpose))
    }

    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.state.next_u64()
    }

    /// A number in `0..bound`, or 0 for a bound of 0.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        if self.is_steady {
            return bound.saturating_sub(1) / 2;
        }
        ((u128::from(self.next_u64()) * u128::from(bound)) >> 64) as u64
    }

    #[inline]
    pub fn index(&mut self, len: usize) -> usize {
        self.below(len as u64) as usize
    }

    /// A number in `low..=high`, or `low` if that range is empty.
    #[inline]
    pub fn range(&mut self, low: i32, high: i32) -> i32 {
        if high <= low {
            return low;
        }
        (i64::from(low) + self.below(u64::from(high.abs_diff(low)) + 1) as i64) as i32
    }

    /// True `percent` times in a hundred. A certain outcome draws nothing.
    #[inline]
    pub fn percent(&mut self, percent: i32) -> bool {
        percent >= 100 || (percent > 0 && self.below(100) < percent as u64)
    }

    #[inline]
    pub fn one_in(&mut self, count: u32) -> bool {
        self.below(u64::from(count)) == 0
    }

    /// `numerator / denominator`, rounded up or down at random so that its mean is exact.
    #[inline]
    pub fn round(&mut self, numerator: u32, denominator: u32) -> u32 {
        let remainder = numerator % denominator;
        let up = remainder != 0 && self.below(u64::from(denominator)) < u64::from(remainder);
        numerator / denominator + u32::from(up)
    }

    pub fn pick<'a, T>(&mut self, options: &'a [T]) -> Option<&'a T> {
        options.get(self.index(options.len()))
    }

    pub fn weighted<T>(&mut self, options: impl Iterator<Item = (T, u64)> + Clone) -> Option<T> {
        let total = options.clone().map(|(_, weight)| weight).sum();
        let mut left = self.below(total);
        for (option, weight) in options {
            match left.checked_sub(weight) {
                Some(rest) => left = rest,
                None => return Some(option),
            }
        }
        None
    }

    pub fn shuffle<T>(&mut self, things: &mut [T]) {
        for last in (1..things.len()).rev() {
            things.swap(last, self.index(last + 1));
        }
    }
}
