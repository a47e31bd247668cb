//! The page for `sweep`.

use maud::html;

use super::bars::bars;
use super::chart::{Chart, Series};
use super::{entries, page, provenance};
use crate::database::Database;
use crate::interval::Estimate;
use crate::sweep::{Point, Sweep};

pub fn sweep(database: &Database, sweep: &Sweep) -> String {
    let chart = |title, figure: fn(&Point) -> Estimate, aim: Option<f64>| {
        let Some(points) = sweep.numbered() else {
            return bars(
                title,
                sweep.points.iter().map(|point| (point.value.to_string(), figure(point))),
            );
        };
        let measured = Series {
            label: "measured",
            points: points.iter().map(|&(value, point)| (value, figure(point))).collect(),
        };
        let level = |value| Series {
            label: "the aim",
            points: points
                .iter()
                .map(|point| (point.0, Estimate { value, low: value, high: value }))
                .collect(),
        };
        Chart {
            title,
            across: "value",
            series: [measured].into_iter().chain(aim.map(level)).collect(),
        }
        .draw()
    };
    let body = html! {
    (provenance(database))
    p { b { (sweep.conclusion()) } }
    div.charts { (chart("Games won, in percent", |point| point.wins, sweep.aim)) (chart("The deepest depth reached", |point| point.depth, None)) }
    table.figures {
    tr { th { "Value" } th { "Wins in " (sweep.games) " games, in percent" } th { "Deepest depth" } }
    @for point in &sweep.points { tr { td { (point.value) } td { (point.wins) } td { (point.depth) } } }
    }
    (entries(&sweep.usage))
    };
    page("What the value changes", &body)
}
