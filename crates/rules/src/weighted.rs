//! A list of things with weights, for one that is drawn from many times.

use crate::Rng;

/// It draws just as [`Rng::weighted`] would from the same list, but by a binary search.
#[derive(Clone, Debug)]
pub struct WeightedTable<T> {
    /// Each with the sum of the weights up to and including its own.
    entries: Vec<(T, u64)>,
}

impl<T> Default for WeightedTable<T> {
    fn default() -> Self {
        Self { entries: Vec::new() }
    }
}

impl<T> FromIterator<(T, u64)> for WeightedTable<T> {
    fn from_iter<I: IntoIterator<Item = (T, u64)>>(things: I) -> Self {
        let mut total = 0;
        let add = |(thing, weight)| {
            total += weight;
            (thing, total)
        };
        Self { entries: things.into_iter().map(add).collect() }
    }
}

impl<T: Copy> WeightedTable<T> {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    #[inline]
    pub fn draw(&self, rng: &mut Rng) -> Option<T> {
        let roll = rng.below(self.total_before(self.entries.len()));
        self.entries.get(self.entries.partition_point(|entry| entry.1 <= roll)).map(|entry| entry.0)
    }

    /// Each thing with its weight.
    pub fn iter(&self) -> impl Iterator<Item = (T, u64)> {
        self.entries
            .iter()
            .enumerate()
            .map(|(at, &(thing, total))| (thing, total - self.total_before(at)))
    }

    /// For a table that is in order. It does nothing if `thing` is not there.
    pub fn change_weight(&mut self, thing: T, change: impl FnOnce(u64) -> u64)
    where
        T: Ord,
    {
        if let Ok(at) = self.entries.binary_search_by_key(&thing, |entry| entry.0) {
            let old = self.entries[at].1 - self.total_before(at);
            let new = change(old);
            for (_, total) in &mut self.entries[at..] {
                *total = *total - old + new;
            }
        }
    }

    #[inline]
    fn total_before(&self, at: usize) -> u64 {
        at.checked_sub(1).map_or(0, |last| self.entries[last].1)
    }
}
