//! The page for `compare --loot`.

use maud::{Markup, html};

use super::chart::{Chart, Series};
use super::{command, grouped, page, totals};
use crate::database::Provenance;
use crate::interval::Estimate;
use crate::loot::{Change, LootComparison};
use crate::stats::Sums;

const CHARTS: usize = 8;
const DEPTHS_IN_A_POINT: u8 = 10;

pub fn loot(provenance: &Provenance, loot: &LootComparison) -> String {
    let count = |direction| {
        loot.changes.iter().filter(|change| change.direction() == direction).count() as u64
    };
    let body = html! {
    (command(provenance))
    (totals([(grouped(loot.floors), "floors on each side")].into_iter().chain(["rose", "fell", "came", "went"].map(|direction| (grouped(count(direction)), direction)))))
    @if loot.changes.is_empty() { p { b { "No change is beyond noise." } } } @else {
    h2 { "The surest changes, in finds on 100 floors" }
    div.charts { @for change in loot.changes.iter().take(CHARTS) { (by_depth(loot, change)) } }
    h2 { "Every change beyond noise, in finds on 100 floors" }
    table.figures {
    tr { th { "Entry" } th { "Change" } th { "Depth 1 to 33" } th { "34 to 66" } th { "67 to 100" } }
    @for change in &loot.changes { tr { td { code { (change.kind) "." (change.id) } } td { (change.direction()) } @for third in change.by_third() { td { (third) } } } }
    } } };
    page("What happened to the loot", &body)
}

fn by_depth(loot: &LootComparison, change: &Change) -> Markup {
    let line = |label, sums: &Sums| {
        let point = |first: u8| {
            let depths = first..=first + DEPTHS_IN_A_POINT - 1;
            let (floors, finds) = (
                sums.floors(depths.clone()),
                sums.by_id(change.table, depths).get(&change.id[..]).map_or(0, |counts| counts[0]),
            );
            (floors > 0).then(|| {
                (
                    i32::from(first + DEPTHS_IN_A_POINT / 2 - 1),
                    Estimate::of_count(finds).map(|finds| 100.0 * finds / floors as f64),
                )
            })
        };
        Series {
            label,
            points: (1..=100).step_by(DEPTHS_IN_A_POINT.into()).filter_map(point).collect(),
        }
    };
    let title = format!("{}.{}", change.kind, change.id);
    Chart {
        title: &title,
        across: "depth",
        series: vec![line("base", &loot.sums[0]), line("changed", &loot.sums[1])],
    }
    .draw()
}
