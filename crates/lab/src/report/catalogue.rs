//! The report's tables of every entry, shaded by where it is found.

use maud::{Markup, html};

use super::grouped;
use crate::Share;
use crate::interval::Estimate;
use crate::stats::judge::bands;
use crate::stats::judge::finds::{FindGroup, Finds, Sort};
use crate::stats::table::Table;
use crate::stats::{EVERY_DEPTH, Sums};

pub(super) fn section(sums: &Sums, find_groups: &[FindGroup]) -> Markup {
    html! {
        h2 { "Where everything is found" }
        p.note {
            "Finds per 100 floors in each band of depths, from the shallowest entry to the \
            deepest. Each row is shaded against its own peak, and pointing at a cell shows its \
            count and interval."
        }
        @for find_group in find_groups.iter().filter(|find_group| !find_group.entries.is_empty()) { (table(sums, find_group)) }
    }
}

fn table(sums: &Sums, find_group: &FindGroup) -> Markup {
    let floors: Vec<u64> = bands().map(|band| sums.floors(band)).collect();
    let [descents, _] = sums.total(Table::Descents, EVERY_DEPTH);
    let met = (find_group.sort == Sort::Artifacts && descents > 0)
        .then(|| sums.by_id(Table::DescentArtifacts, EVERY_DEPTH));
    let mut entries: Vec<&Finds> = find_group.entries.iter().collect();
    entries.sort_by(|a, b| mean_band(a).total_cmp(&mean_band(b)));
    html! {
        details open[find_group.sort == Sort::Themes] {
            summary { (find_group.sort.heading()) " " span.note { (entries.len()) } }
            div.wide { table.figures.heat {
                tr {
                    th {}
                    th { "Finds" }
                    @for band in bands() { th { (band.start()) "–" (band.end()) } }
                    @if met.is_some() { th { "Descents with it" } }
                }
                @for entry in entries {
                    tr {
                        td title=(entry.id) { (entry.name) }
                        td { (grouped(entry.count)) }
                        (rates(entry, &floors))
                        @if let Some(met) = &met {
                            @let count = met.get(&*entry.id).map_or(0, |counts| counts[0]);
                            td { (Share { count, of: descents }) }
                        }
                    }
                }
            } }
        }
    }
}

fn mean_band(entry: &Finds) -> f64 {
    let moment: f64 =
        entry.by_band.iter().zip(0..).map(|(&count, at)| count as f64 * f64::from(at)).sum();
    moment / entry.count.max(1) as f64
}

fn rates(entry: &Finds, floors: &[u64]) -> Markup {
    let rate = |(&count, &floors): (&u64, &u64)| {
        (count, Estimate::of_count(count).map(|count| 100.0 * count / floors.max(1) as f64))
    };
    let rates: Vec<_> = entry.by_band.iter().zip(floors).map(rate).collect();
    let peak = rates.iter().map(|(_, rate)| rate.value).fold(0.0, f64::max);
    html! {
        @for (count, rate) in rates {
            @if count == 0 { td {} } @else {
                // Two significant digits, or all of a whole number.
                @let digits = (1.0 - rate.value.log10().floor()).clamp(0.0, 6.0) as usize;
                td style=(format!("--heat:{:.2}", rate.value / peak)) title=(format!("{count} found: {rate:.digits$}")) {
                    (format!("{:.digits$}", rate.value))
                }
            }
        }
    }
}
