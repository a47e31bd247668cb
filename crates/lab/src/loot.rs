//! What did this pack do to the loot?

use std::collections::BTreeSet;
use std::fmt;
use std::ops::RangeInclusive;

use distrs::Normal;
use serde::Serialize;

use crate::stats::table::Table;
use crate::stats::{EVERY_DEPTH, Parameters, Sums, SweepError};
use crate::{Lab, Shard};

/// The chance that anything at all is listed when nothing has changed.
const FALSE_ALARMS: f64 = 0.05;
/// The two sides take turns in this many parts, so that a stop leaves both with floors.
const PARTS: u32 = 10;
const KINDS: [(&str, Table); 4] = [
    ("item", Table::Items),
    ("affix", Table::Affixes),
    ("theme", Table::Themes),
    ("artifact", Table::Artifacts),
];
pub(crate) const THIRDS: [RangeInclusive<u8>; 3] = [1..=33, 34..=66, 67..=100];

#[derive(Serialize)]
pub struct LootComparison {
    /// On each side.
    pub floors: u64,
    /// Only those beyond noise, the surest first.
    pub changes: Vec<Change>,
    #[serde(skip)]
    pub(crate) sums: [Sums; 2],
}

/// Finds on a floor. `low` and `high` bound `changed - base`, and hold for all entries at once.
#[derive(Debug, Serialize)]
pub struct Change {
    pub kind: &'static str,
    pub id: String,
    pub base: f64,
    pub changed: f64,
    pub low: f64,
    pub high: f64,
    /// `base` and `changed` in each third of the dungeon.
    pub thirds: [[f64; 2]; 3],
    #[serde(skip)]
    pub(crate) table: Table,
}

impl Lab {
    /// This lab has the changed rules.
    pub fn compare_loot(&self, base: &Self, floors: u64) -> Result<LootComparison, SweepError> {
        let mut sums = [Sums::default(), Sums::default()];
        for shard in (1..=PARTS)
            .filter_map(|part| Shard::new(part, PARTS))
            .take_while(|_| !self.is_stopped())
        {
            let parameters = Parameters { floors, depths: 1..=100, shard, thorough: false };
            sums[0].absorb(base.stats(&parameters)?);
            sums[1].absorb(self.stats(&parameters)?);
        }
        let entries = Vec::from_iter(KINDS.into_iter().flat_map(|(kind, table)| {
            let ids = BTreeSet::from_iter(
                sums.iter().flat_map(|sums| sums.by_id(table, EVERY_DEPTH).into_keys()),
            );
            ids.into_iter().map(move |id| (kind, table, id))
        }));
        let z = Normal::ppf(1.0 - FALSE_ALARMS / 2.0 / entries.len().max(1) as f64, 0.0, 1.0);
        let totals = KINDS.map(|(_, table)| {
            [EVERY_DEPTH]
                .into_iter()
                .chain(THIRDS)
                .map(|depths| {
                    sums.each_ref().map(|sums| {
                        (
                            sums.by_id(table, depths.clone()),
                            sums.floors(depths.clone()).max(1) as f64,
                        )
                    })
                })
                .collect::<Vec<_>>()
        });
        let mut changes = Vec::from_iter(entries.into_iter().filter_map(|(kind, table, id)| {
            let bands = &totals[KINDS.iter().position(|own| own.0 == kind)?];
            let finds = |band: usize| {
                bands[band].each_ref().map(|(counts, floors)| {
                    (counts.get(id).map_or(0, |counts| counts[0]) as f64, *floors)
                })
            };
            let rates = |band| finds(band).map(|(count, floors)| count / floors);
            // Finds are counted as independent events. One imagined find keeps a zero from passing for certainty.
            let spread = z * finds(0)
                .iter()
                .map(|(count, floors)| (count + 1.0) / (floors * floors))
                .sum::<f64>()
                .sqrt();
            let [base, changed] = rates(0);
            let (low, high) = (changed - base - spread, changed - base + spread);
            (low > 0.0 || high < 0.0).then(|| Change {
                kind,
                id: id.to_owned(),
                base,
                changed,
                low,
                high,
                thirds: [1, 2, 3].map(rates),
                table,
            })
        }));
        let sureness =
            |change: &Change| (change.changed - change.base).abs() / (change.high - change.low);
        changes.sort_by(|a, b| sureness(b).total_cmp(&sureness(a)));
        Ok(LootComparison {
            floors: sums[1].floors(EVERY_DEPTH).min(sums[0].floors(EVERY_DEPTH)),
            changes,
            sums,
        })
    }
}

impl Change {
    pub(crate) fn direction(&self) -> &'static str {
        if self.base == 0.0 {
            "came"
        } else if self.changed == 0.0 {
            "went"
        } else if self.changed > self.base {
            "rose"
        } else {
            "fell"
        }
    }

    /// For each third of the dungeon: `1.20 to 2.41`, in finds on a hundred floors.
    pub(crate) fn by_third(&self) -> [String; 3] {
        self.thirds.map(|[base, changed]| format!("{:.1} to {:.1}", 100.0 * base, 100.0 * changed))
    }
}

impl fmt::Display for LootComparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.changes.is_empty() {
            return write!(
                f,
                "In {} floors on each side, no change in the loot is beyond noise.",
                self.floors
            );
        }
        write!(
            f,
            "Finds on 100 floors, from {} floors on each side\n{:<40}{:<16}{:<16}67 to 100",
            self.floors, "", "depth 1 to 33", "34 to 66"
        )?;
        self.changes.iter().try_for_each(|change| {
            let [first, second, third] = change.by_third();
            write!(
                f,
                "\n{:<6}{:<34}{first:<16}{second:<16}{third}",
                change.direction(),
                format!("{}.{}", change.kind, change.id)
            )
        })
    }
}
