//! Results as HTML pages that need no other file.

mod bars;
mod catalogue;
mod chart;
mod combat;
mod depths;
mod games;
mod loot;
mod outliers;
mod stats;
mod sweep;

pub use combat::{dummy, fight};
pub use games::{comparison, runs};
pub use loot::loot;
use maud::{DOCTYPE, Markup, PreEscaped, html};
pub use outliers::outliers;
pub use stats::stats;
pub use sweep::sweep;

use crate::database::{Database, Provenance};
use crate::runs::EntryUse;
use crate::verdict::Verdict;
use crate::{Shard, Verdicts};

const STYLE: &str = include_str!("style.css");

fn page(title: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(STYLE)) }
            }
            body { h1 { (title) } (body) }
        }
    };
    page.into_string()
}

fn provenance(database: &Database) -> Markup {
    let origin = &database.origin;
    html! {
    @match &database.provenance {
    Some(provenance) => (command(provenance)),
    None => p.note { code { "tickdelve lab " (database.results.experiment()) " " (origin.flags) " --seed " (origin.seed) } },
    }
    p.note {
    "It ran under version " (origin.game) " and rules " (origin.rules) "."
    @if database.shard != Shard::WHOLE { strong { " This is only shard " (database.shard) "." } }
    @if !database.complete { strong { " It was stopped early." } }
    }}
}

fn command(provenance: &Provenance) -> Markup {
    html! { p.note {
    code { (provenance.command) } br;
    @if provenance.packs.is_empty() { "It used no packs." } @else { "Packs: " (provenance.packs) "." }
    " Brackets, bands and whiskers hold 95% intervals."
    } }
}

/// Nothing, if no entry was watched.
fn entries(usage: &EntryUse) -> Markup {
    html! { @if !usage.entries.is_empty() {
    h2 { "What the packs add or change" }
    table.figures {
    tr { th { "Entry" } th { "Met" } th { "Used" } }
    @for (entry, count) in usage.rows() { tr {
    td { code { (entry) } @if usage.unused.contains(entry) { " " span.verdict.missed { "never used" } } }
    @match count { Some(count) => { td { (grouped(count.met)) } td { (grouped(count.used)) } }, None => td.note colspan="2" { "not counted" } }
    } } } } }
}

fn totals(figures: impl IntoIterator<Item = (String, &'static str)>) -> Markup {
    html! { div.totals { @for (figure, what) in figures { div { b { (figure) } (what) } } } }
}

/// With commas between the thousands.
fn grouped(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

fn targets(verdicts: &Verdicts) -> Markup {
    let class = |verdict: Verdict| match verdict {
        Verdict::Unmeasured => "unmeasured",
        _ if verdict.is_met() => "met",
        _ => "missed",
    };
    html! {
        h2 { "Targets" }
        p.note {
            "Brackets hold 95% intervals. A verdict is " em { "within noise" }
            " when the interval allows the other one; more trials will settle it."
        }
        table.targets {
            tr { th { "Measure" } th { "Target" } th { "Measured" } th { "Verdict" } }
            @for row in &verdicts.0 {
                tr {
                    td { (row.measure) " " code.note { (row.key) } }
                    td { (row.target) }
                    td { @for figure in &row.figures { div { (figure) } } }
                    td { span.verdict.(class(row.verdict)) { (row.verdict.words()) } }
                }
            }
        }
    }
}
