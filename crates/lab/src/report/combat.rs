//! The pages for `fight` and `dummy`.

use maud::html;
use tickdelve_rules::Depth;

use super::bars::bars;
use super::chart::{Chart, Series};
use super::{command, grouped, page, totals};
use crate::Share;
use crate::database::Provenance;
use crate::dummy::Report;
use crate::fight::Record;
use crate::interval::Estimate;

pub fn fight(provenance: &Provenance, record: &Record) -> String {
    let share = |count| Share { count, of: record.trials };
    let outcomes = [
        ("won", record.wins),
        ("drawn", record.draws),
        ("lost", record.trials - record.wins - record.draws),
    ];
    let by_then = |label, ended: fn(&(u64, u64)) -> u64| {
        let sums = record.lengths.iter().scan(0, |sum, (&rounds, counts)| {
            *sum += ended(counts);
            Some((rounds as i32, share(*sum).estimate()?))
        });
        Series { label, points: sums.collect() }
    };
    let course = Chart {
        title: "Fights over by each round, in percent",
        across: "rounds",
        series: vec![by_then("won", |ended| ended.0), by_then("lost", |ended| ended.1)],
    };
    let body = html! {
        (command(provenance))
        (totals([(grouped(record.trials), "fights"), (format!("{:.1}%", share(record.wins).percent()), "won")]))
        h2 { "How they end" }
        div.charts {
            (bars("Outcomes, in percent", outcomes.into_iter().filter_map(|(what, count)| Some((what.to_owned(), share(count).estimate()?)))))
            (course.draw())
        }
    };
    page("Who wins", &body)
}

/// `by_depth` has the same drill at other depths.
pub fn dummy(provenance: &Provenance, report: &Report, by_depth: &[(Depth, Report)]) -> String {
    let own = |report: &Report| Estimate {
        value: report.damage_per_second,
        low: report.low,
        high: report.high,
    };
    let changes = report.comparison.iter().map(|other| {
        (
            other.change.clone(),
            Estimate { value: other.damage_per_second, low: other.low, high: other.high },
        )
    });
    let line_of = |(nth, label): (usize, &'static str)| {
        let point = |(depth, report): &(Depth, Report)| {
            let other = nth.checked_sub(1).and_then(|nth| report.comparison.get(nth));
            let figure = other.map_or(own(report), |other| Estimate {
                value: other.damage_per_second,
                low: other.low,
                high: other.high,
            });
            (depth.0.into(), figure)
        };
        Series { label, points: by_depth.iter().map(point).collect() }
    };
    let labels = ["as it is", "more speed", "one more attack", "more criticals"];
    let depths = Chart {
        title: "Damage a second",
        across: "depth",
        series: labels.into_iter().enumerate().map(line_of).collect(),
    };
    let body = html! {
        (command(provenance))
        (totals([
            (format!("{:.1}", report.damage_per_second), "damage a second"),
            (format!("{:.1}", report.damage_per_round), "damage a round"),
            (format!("{:.2}", report.attacks_per_round), "attacks a round"),
        ]))
        h2 { "What is worth most" }
        div.charts {
            (bars("Damage a second, at the chosen depth", [(labels[0].to_owned(), own(report))].into_iter().chain(changes)))
            (depths.draw())
        }
    };
    page("What this gear deals", &body)
}
