//! One thread's running counts. They name content by index, which is quicker than by id.

use rustc_hash::FxHashMap;
use tickdelve_rules::{Depth, Id, Rules};

use crate::stats::sums::{Counts, Key, Sums, add};
use crate::stats::table::{Subject, Table};

#[derive(Default)]
pub(crate) struct Tally {
    by_number: FxHashMap<(Table, u8, i32), Counts>,
    /// Most of the counting is of content, so it has a list for each table and depth.
    by_content: FxHashMap<(Table, u8), Vec<Counts>>,
}

impl Tally {
    pub(super) fn add(&mut self, table: Table, depth: Depth, counts: Counts) {
        self.add_number(table, depth, 0, counts);
    }

    pub(super) fn add_content<T>(&mut self, table: Table, depth: Depth, id: Id<T>, counts: Counts) {
        add(grown_to(self.by_content.entry((table, depth.0)).or_default(), id.index()), counts);
    }

    pub(super) fn add_number(&mut self, table: Table, depth: Depth, number: i32, counts: Counts) {
        add(self.by_number.entry((table, depth.0, number)).or_default(), counts);
    }

    pub(crate) fn merged(mut self, other: Self) -> Self {
        for (key, counts) in other.by_number {
            add(self.by_number.entry(key).or_default(), counts);
        }
        for (key, list) in other.by_content {
            let own = self.by_content.entry(key).or_default();
            for (index, counts) in list.into_iter().enumerate() {
                add(grown_to(own, index), counts);
            }
        }
        self
    }

    fn into_entries(self) -> impl Iterator<Item = ((Table, u8, i32), Counts)> {
        let of_content = self.by_content.into_iter().flat_map(|((table, depth), list)| {
            (0..).zip(list).map(move |(index, counts)| ((table, depth, index), counts))
        });
        of_content.filter(|entry| entry.1 != Counts::default()).chain(self.by_number)
    }

    pub(crate) fn named(self, rules: &Rules) -> Sums {
        let mut sums = Sums::default();
        for ((table, depth, number), counts) in self.into_entries() {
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

fn grown_to(list: &mut Vec<Counts>, index: usize) -> &mut Counts {
    if list.len() <= index {
        list.resize(index + 1, Counts::default());
    }
    &mut list[index]
}
