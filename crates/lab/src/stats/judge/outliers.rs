//! What breaks no target, but deserves a look.

use super::finds::{FindGroup, Sort};
use super::{bands, power, span};
use crate::Share;
use crate::interval::{Estimate, total};
use crate::stats::table::Table;
use crate::stats::{EVERY_DEPTH, Sums};

/// A mean that is this many times its neighbour's.
const JUMP: f64 = 1.25;
/// An item with this many times the 90th percentile of its band's power.
const FREAK: f64 = 4.0;
/// An entry with this share of its sort's finds in a band, in percent.
const DOMINANT: f64 = 100.0 / 3.0;
/// An entry with fewer finds than this.
const SCARCE: u64 = 5;

pub(crate) fn criteria() -> String {
    format!(
        "A mean that changes {JUMP} times from one depth to the next, an item with {FREAK} times the \
         90th percentile of its band's power, an entry with over {DOMINANT:.0}% of its sort's finds \
         in a band, or one found fewer than {SCARCE} times."
    )
}

pub(super) fn find(sums: &Sums, find_groups: &[FindGroup]) -> Vec<String> {
    let mean = |table| move |depth| sums.histogram(table, depth..=depth).mean();
    let mut found = jumps("Monsters", mean(Table::MonsterCounts));
    found.extend(jumps("Items", mean(Table::ItemCounts)));
    found.extend(jumps("Coins", |depth| sums.gold_per_floor(depth..=depth)));
    for band in power::by_band(sums) {
        if f64::from(band.highest) > FREAK * band.ninetieth.high {
            found.push(format!(
                "At depth {}, the strongest item has power {}, against a 90th percentile of {:.0}.",
                span(&band.depths),
                band.highest,
                band.ninetieth.value
            ));
        }
    }
    // The plain material, make and quality are meant to be everywhere.
    found.extend(
        find_groups.iter().filter(|find_group| find_group.sort != Sort::Craft).flat_map(dominant),
    );
    found.extend(find_groups.iter().filter_map(scarce));
    found
}

fn jumps(what: &str, mean: impl Fn(u8) -> Option<Estimate>) -> Vec<String> {
    let jump = |depth: u8| {
        let (above, here) = (mean(depth.checked_sub(1)?)?, mean(depth)?);
        (here.low > above.high * JUMP || above.low > here.high * JUMP)
            .then(|| format!("{what} on a floor go from {above} to {here} at depth {depth}."))
    };
    EVERY_DEPTH.filter_map(jump).collect()
}

/// For each entry, the band that it dominates most.
fn dominant(find_group: &FindGroup) -> Vec<String> {
    let bands: Vec<_> = bands()
        .enumerate()
        .map(|(at, band)| (band, total(find_group.entries.iter().map(|entry| entry.by_band[at]))))
        .collect();
    let sort = find_group.sort.heading().to_lowercase();
    let found = find_group.entries.iter().filter_map(|entry| {
        let (band, share) = (bands.iter().zip(&entry.by_band))
            .filter_map(|((band, of), &count)| Some((band, Share { count, of: *of }.estimate()?)))
            .filter(|(_, share)| share.low > DOMINANT)
            .max_by(|a, b| a.1.value.total_cmp(&b.1.value))?;
        Some(format!("At depth {}, {} is {share} percent of the {sort}.", span(band), entry.id))
    });
    found.collect()
}

fn scarce(find_group: &FindGroup) -> Option<String> {
    let scarce = find_group.entries.iter().filter(|entry| (1..SCARCE).contains(&entry.count));
    let ids: Vec<&str> = scarce.map(|entry| &*entry.id).collect();
    (!ids.is_empty()).then(|| {
        format!(
            "{} found fewer than {SCARCE} times: {}.",
            find_group.sort.heading(),
            ids.join(", ")
        )
    })
}
