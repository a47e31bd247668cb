//! The page for `outliers`.

use maud::html;

use super::chart::scatter;
use super::{command, grouped, page, totals};
use crate::database::Provenance;
use crate::outliers::Outliers;

pub fn outliers(provenance: &Provenance, outliers: &Outliers) -> String {
    let body = html! {
    (command(provenance))
    (totals([(grouped(outliers.found.len() as u64), "stand out"), (grouped(outliers.monsters.len() as u64), "monsters"), (grouped(outliers.affixes.len() as u64), "affixes"), (grouped(outliers.games), "games")]))
    @if !outliers.found.is_empty() { table.targets {
    tr { th { "Entry" } th { "Why" } }
    @for outlier in &outliers.found { tr { td { code { (outlier.kind) "." (outlier.id) } } td { (outlier.why) } } }
    } }
    h2 { "Everything that was measured" }
    p.note { "Point at a dot for its id." }
    div.charts {
    (scatter("Each monster's threat, beside the usual one at its depth", "depth", &outliers.monsters))
    (scatter("What fights cost without each affix, beside with it", "power rating", &outliers.affixes))
    } };
    page("What stands out", &body)
}
