//! The counts of a finished experiment, which name content by its string id.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::table::Table;
use crate::Share;
use crate::interval::{Estimate, Histogram};

/// In the order of a table's columns. The second is 0 where there is only one.
pub(crate) type Counts = [u64; 2];

pub(crate) fn add(sum: &mut Counts, more: Counts) {
    *sum = [sum[0].saturating_add(more[0]), sum[1].saturating_add(more[1])];
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Key {
    Nothing,
    Number(i32),
    Content(String),
}

#[derive(Debug, Default)]
pub struct Sums(BTreeMap<(Table, u8, Key), Counts>);

impl Sums {
    pub(crate) fn add(&mut self, table: Table, depth: u8, key: Key, counts: Counts) {
        add(self.0.entry((table, depth, key)).or_default(), counts);
    }

    pub(crate) fn absorb(&mut self, other: Self) {
        for ((table, depth, key), counts) in other.0 {
            self.add(table, depth, key, counts);
        }
    }

    /// By depth, and then by key.
    pub(crate) fn rows(
        &self,
        table: Table,
        depths: RangeInclusive<u8>,
    ) -> impl Iterator<Item = (u8, &Key, Counts)> {
        self.0
            .range((table, *depths.start(), Key::Nothing)..)
            .take_while(move |((row_table, depth, _), _)| {
                *row_table == table && depths.contains(depth)
            })
            .map(|((_, depth, key), counts)| (*depth, key, *counts))
    }

    pub(crate) fn total(&self, table: Table, depths: RangeInclusive<u8>) -> Counts {
        let mut sum = Counts::default();
        for row in self.rows(table, depths) {
            add(&mut sum, row.2);
        }
        sum
    }

    pub(crate) fn by_number(
        &self,
        table: Table,
        depths: RangeInclusive<u8>,
    ) -> BTreeMap<i32, Counts> {
        self.grouped(
            table,
            depths,
            |key| if let Key::Number(own) = key { Some(*own) } else { None },
        )
    }

    pub(crate) fn by_id(&self, table: Table, depths: RangeInclusive<u8>) -> BTreeMap<&str, Counts> {
        self.grouped(
            table,
            depths,
            |key| if let Key::Content(id) = key { Some(&**id) } else { None },
        )
    }

    fn grouped<'a, K: Ord>(
        &'a self,
        table: Table,
        depths: RangeInclusive<u8>,
        group: impl Fn(&'a Key) -> Option<K>,
    ) -> BTreeMap<K, Counts> {
        let mut groups = BTreeMap::new();
        for (group, counts) in
            self.rows(table, depths).filter_map(|row| Some((group(row.1)?, row.2)))
        {
            add(groups.entry(group).or_default(), counts);
        }
        groups
    }

    pub(crate) fn histogram(&self, table: Table, depths: RangeInclusive<u8>) -> Histogram {
        let bins = self.by_number(table, depths).into_iter();
        Histogram(bins.map(|(number, [count, _])| (number, count)).collect())
    }

    /// The second count as a share of the first.
    pub(crate) fn share(&self, table: Table, depths: RangeInclusive<u8>) -> Share {
        let [of, count] = self.total(table, depths);
        Share { count, of }
    }

    pub(crate) fn floors(&self, depths: RangeInclusive<u8>) -> u64 {
        self.total(Table::Floors, depths)[0]
    }

    /// Whether it has a floor at each of these depths.
    pub(crate) fn covers(&self, mut depths: RangeInclusive<u8>) -> bool {
        depths.all(|depth| self.floors(depth..=depth) > 0)
    }

    pub(crate) fn gold_per_floor(&self, depths: RangeInclusive<u8>) -> Option<Estimate> {
        let [coins, squares] = self.total(Table::Gold, depths.clone());
        Estimate::mean(self.floors(depths) as f64, coins as f64, squares as f64)
    }
}
