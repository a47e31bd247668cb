//! The report's charts, and its table of the bands of depth.

use std::ops::RangeInclusive;

use maud::{Markup, html};

use super::chart::{Chart, Series};
use super::grouped;
use crate::interval::Estimate;
use crate::stats::judge::{bands, power, span};
use crate::stats::table::Table;
use crate::stats::{EVERY_DEPTH, Sums};

pub(super) fn section(sums: &Sums) -> Markup {
    html! {
        h2 { "By depth" }
        p.note { "Shading shows 95% intervals. Gear means weapons and armour that are not artifacts." }
        div.charts { @for chart in charts(sums) { (chart.draw()) } }
        (band_table(sums))
    }
}

fn by_depth(
    label: &'static str,
    figure: impl Fn(RangeInclusive<u8>) -> Option<Estimate>,
) -> Series<'static> {
    let points = EVERY_DEPTH.filter_map(|depth| Some((depth.into(), figure(depth..=depth)?)));
    Series { label, points: points.collect() }
}

fn charts(sums: &Sums) -> Vec<Chart<'static>> {
    let mean = |table| move |depths| sums.histogram(table, depths).mean();
    let share = |table| move |depths| sums.share(table, depths).estimate();
    let power =
        |fraction| move |depths| sums.histogram(Table::GearPower, depths).quantile(fraction);
    let affixes = |counts: RangeInclusive<i32>| {
        move |depths| {
            sums.histogram(Table::GearAffixes, depths)
                .share(|count| counts.contains(&count))
                .estimate()
        }
    };
    let fifths = power::fifths(sums).unwrap_or_default();
    let wins = (1..).zip(fifths).filter_map(|(at, fifth)| Some((at, fifth.wins.estimate()?)));
    let chart = |title, series| Chart { title, across: "depth", series };
    vec![
        chart(
            "Power of gear",
            vec![by_depth("median", power(0.5)), by_depth("90th percentile", power(0.9))],
        ),
        chart(
            "Gear by affixes, in percent",
            vec![
                by_depth("none", affixes(0..=0)),
                by_depth("1 or 2", affixes(1..=2)),
                by_depth("3", affixes(3..=3)),
                by_depth("4 or more", affixes(4..=i32::MAX)),
            ],
        ),
        chart("Magical gear, in percent", vec![by_depth("magical", share(Table::GearAffixes))]),
        chart(
            "Floors of a descent with an upgrade, in percent",
            vec![by_depth("upgrade", share(Table::Upgrades))],
        ),
        Chart {
            title: "Duels won, in percent",
            across: "fifth of the weapons, from the weakest",
            series: vec![Series { label: "won", points: wins.collect() }],
        },
        chart(
            "Monsters and items on a floor",
            vec![
                by_depth("monsters", mean(Table::MonsterCounts)),
                by_depth("items", mean(Table::ItemCounts)),
            ],
        ),
        chart("Affixes on a piece of gear", vec![by_depth("affixes", mean(Table::GearAffixes))]),
        chart("Gold on a floor", vec![by_depth("gold", |depths| sums.gold_per_floor(depths))]),
    ]
}

fn band_table(sums: &Sums) -> Markup {
    let cell = |figure: Option<Estimate>, digits: usize| {
        html! {
            td {
                @if let Some(Estimate { value, low, high }) = figure {
                    (format!("{value:.digits$} "))
                    span.note { (format!("({low:.digits$} to {high:.digits$})")) }
                }
            }
        }
    };
    html! {
        div.wide { table.figures {
            tr { @for heading in ["Depth", "Floors", "Monsters", "Items", "Gold", "Median power", "90th percentile"] { th { (heading) } } }
            @for band in bands().filter(|band| sums.floors(band.clone()) > 0) {
                @let power = sums.histogram(Table::GearPower, band.clone());
                tr {
                    td { (span(&band)) }
                    td { (grouped(sums.floors(band.clone()))) }
                    (cell(sums.histogram(Table::MonsterCounts, band.clone()).mean(), 1))
                    (cell(sums.histogram(Table::ItemCounts, band.clone()).mean(), 1))
                    (cell(sums.gold_per_floor(band), 0))
                    (cell(power.quantile(0.5), 0))
                    (cell(power.quantile(0.9), 0))
                }
            }
        } }
    }
}
