//! The result of `stats` as one HTML page that needs no other file.

mod catalogue;
mod chart;
mod depths;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use tickdelve_rules::{Rules, grammar};

use crate::Shard;
use crate::database::Database;
use crate::stats::judge::finds::Shelf;
use crate::stats::judge::outliers;
use crate::stats::judge::verdict::Verdict;
use crate::stats::{Judgement, Sums};

const STYLE: &str = include_str!("style.css");

/// `sums` are the results in `database`, and `judgement` is of those.
pub fn page(rules: &Rules, database: &Database, sums: &Sums, judgement: &Judgement) -> String {
    let (origin, totals) = (&database.origin, sums.totals());
    let met = judgement.rows.iter().filter(|row| row.verdict.is_met()).count();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "What the dungeon holds" }
                style { (PreEscaped(STYLE)) }
            }
            body {
                h1 { "What the dungeon holds" }
                p.note {
                    code { "tickdelve lab stats " (origin.flags) " --seed " (origin.seed) }
                    " under version " (origin.game) " and rules " (origin.rules) "."
                    @if database.shard != Shard::WHOLE { strong { " This is only shard " (database.shard) "." } }
                    @if !database.complete { strong { " It was stopped early." } }
                }
                div.totals {
                    div { b { (met) " of " (judgement.rows.len()) } "targets met" }
                    @for (count, what) in [(totals.floors, "floors"), (totals.monsters, "monsters"), (totals.items, "items")] {
                        div { b { (grouped(count)) } (what) }
                    }
                }
                (targets(judgement))
                (depths::section(sums))
                (oddities(judgement))
                (catalogue::section(sums, &judgement.shelves))
                (method(rules))
            }
        }
    };
    page.into_string()
}

/// With commas between the thousands.
fn grouped(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

fn targets(judgement: &Judgement) -> Markup {
    let class = |verdict: Verdict| match verdict {
        Verdict::Unmeasured => "unmeasured",
        _ if verdict.is_met() => "met",
        _ => "missed",
    };
    html! {
        h2 { "Targets" }
        p.note {
            "Brackets hold 95% intervals. A verdict is " em { "within noise" }
            " when the interval allows the other one; more floors will settle it."
        }
        table.targets {
            tr { th { "Measure" } th { "Target" } th { "Measured" } th { "Verdict" } }
            @for row in &judgement.rows {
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

fn oddities(judgement: &Judgement) -> Markup {
    let absences = judgement.shelves.iter().filter_map(Shelf::absences);
    let list = |lines: &[String], otherwise: &str| {
        html! {
            @if lines.is_empty() { p { (otherwise) } } @else { ul { @for line in lines { li { (line) } } } }
        }
    };
    html! {
        h2 { "What never appears" }
        (list(&absences.collect::<Vec<_>>(), "Everything that floors are meant to hold was found."))
        h2 { "Outliers" }
        p.note { (outliers::criteria()) }
        (list(&judgement.outliers, "Nothing stands out."))
    }
}

fn method(rules: &Rules) -> Markup {
    let duels = &rules.tuning.targets.duels;
    let depths = duels.depths.iter().map(ToString::to_string);
    html! {
        h2 { "Method" }
        dl {
            dt { "Floors" }
            dd {
                "Whole floors from the game's generator, with all that their monsters carry. They \
                come in sweeps of one floor at each depth. A sweep holds each artifact once at \
                most, and has more floors than a game, so it meets them sooner. Figures for \
                weapons and armour leave out artifacts, jewellery and missiles. An item's affixes \
                are its magical ones, and the mundane ones that a plain item of its base lacks."
            }
            dt { "Descents" }
            dd {
                "The floors of a real game, from top to bottom, with every item on them collected. \
                An item is an upgrade if it has no curse and a higher power rating than all that \
                came before it in its slot, starting from the best plain gear of any background. \
                The first better weapon is the first such weapon or launcher."
            }
            dt { "Duels" }
            dd {
                "Each takes one weapon or launcher from depth " (grammar::list(depths, "or"))
                ". The default character wields it at level "
                (duels.level) ", with every skill at " (duels.skill)
                ", in one fight against a monster of level "
                (duels.foe_levels.0) " to " (duels.foe_levels.1) ". A draw is no win."
            }
            dt { "Rivals" }
            dd {
                "For each floor, one more weapon or piece of armour is drawn from the loot tables \
                at each of the two depths."
            }
        }
    }
}
