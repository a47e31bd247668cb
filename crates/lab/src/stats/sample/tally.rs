//! One thread's running counts. They name content by index, which is quicker than by id.

use rustc_hash::FxHashMap;
use tickdelve_rules::{Depth, Id, Rules};

use crate::stats::sums::{Counts, Key, Sums, add};
use crate::stats::table::{Subject, Table};

#[derive(Default)]
pub(crate) struct Tally(FxHashMap<(Table, u8, i32), Counts>);

impl Tally {
    pub(super) fn add(&mut self, table: Table, depth: Depth, counts: Counts) {
        self.add_number(table, depth, 0, counts);
    }

    pub(super) fn add_content<T>(&mut self, table: Table, depth: Depth, id: Id<T>, counts: Counts) {
        self.add_number(table, depth, id.index() as i32, counts);
    }

    pub(super) fn add_number(&mut self, table: Table, depth: Depth, number: i32, counts: Counts) {
        add(self.0.entry((table, depth.0, number)).or_default(), counts);
    }

    pub(crate) fn merged(self, other: Self) -> Self {
        let (mut larger, smaller) =
            if self.0.len() < other.0.len() { (other, self) } else { (self, other) };
        for (key, counts) in smaller.0 {
            add(larger.0.entry(key).or_default(), counts);
        }
        larger
    }

    pub(crate) fn named(self, rules: &Rules) -> Sums {
        let mut sums = Sums::default();
        for ((table, depth, number), counts) in self.0 {
            let key = match table.shape().subject {
                Subject::Nothing => Key::Nothing,
                Subject::Number(_) => Key::Number(number),
                Subject::Content(kind) => {
                    let id = rules.keys_of(kind).and_then(|ids| ids.get(number as usize));
                    Key::Content(id.cloned().unwrap_or_default())
                }
            };
            sums.add(table, depth, key, counts);
        }
        sums
    }
}
