//! The pages for `runs` and `compare`.

use maud::{Markup, html};

use super::bars::bars;
use super::chart::{Chart, Series};
use super::{command, grouped, page, provenance, targets, totals};
use crate::Verdicts;
use crate::compare::Comparison;
use crate::database::Database;
use crate::runs::{Grouping, Runs};

const KILLERS_SHOWN: usize = 15;
const CAUTION: &str = "Bots are not people. Use their results to compare starts and packs.";

/// `runs` are the results in `database`, and `verdicts` are of those.
pub fn runs(database: &Database, runs: &Runs, verdicts: Option<&Verdicts>) -> String {
    let body = html! {
        (provenance(database))
        (totals([
            (grouped(runs.games), "games"),
            (format!("{:.1}%", runs.all().wins().percent()), "won"),
            (grouped(runs.stuck), "stuck"),
            (grouped(runs.actions), "actions"),
        ]))
        h2 { "How far it gets" }
        p.note { (CAUTION) " Brackets, bands and whiskers hold 95% intervals." }
        div.charts {
            (survival(&[("games", runs)]))
            (killers("Causes of death, in percent", runs))
            (wins("Wins by species, in percent", runs, Grouping::Species))
            (wins("Wins by god, in percent", runs, Grouping::God))
            (wins("Wins by start, in percent", runs, Grouping::Start))
        }
        (species_against_god(runs))
        @if let Some(verdicts) = verdicts { (targets(verdicts)) }
    };
    page("How the bot fares", &body)
}

pub fn comparison(line: &str, comparison: &Comparison) -> String {
    let Comparison { games, measures, base, changed, .. } = comparison;
    let body = html! {
        (command(line))
        p { b { (comparison.conclusion()) } }
        p { (comparison.players()) }
        table.figures {
            tr { th { "Mean of " (grouped(*games)) " pairs" } th { "Base" } th { "Changed" } th { "Difference" } th { "Verdict" } }
            @for measure in measures {
                tr {
                    td { (measure.meaning) " " code.note { (measure.name) } }
                    td { (format!("{:.1}", measure.base)) }
                    td { (format!("{:.1}", measure.changed)) }
                    td { (measure.difference()) }
                    td { span.verdict.(if measure.significant { "met" } else { "unmeasured" }) { (measure.verdict()) } }
                }
            }
        }
        p.note {
            "Each seed is played with and without the packs. The intervals of the differences hold all at \
            once, so a pack that changes nothing is flagged once in twenty tries at most. " (CAUTION)
        }
        h2 { "How far it gets" }
        div.charts { (survival(&[("base", base), ("changed", changed)])) }
        div.charts {
            (killers("Causes of death in the base game, in percent", base))
            (killers("Causes of death with the change, in percent", changed))
            (wins("Wins by species in the base game, in percent", base, Grouping::Species))
            (wins("Wins by species with the change, in percent", changed, Grouping::Species))
        }
    };
    page("What the pack changes", &body)
}

fn survival(sets: &[(&'static str, &Runs)]) -> Markup {
    let series = sets.iter().map(|&(label, runs)| Series { label, points: runs.all().survival() });
    Chart {
        title: "Games that reach each depth, in percent",
        across: "depth",
        series: series.collect(),
    }
    .draw()
}

fn killers(title: &str, runs: &Runs) -> Markup {
    let killers = runs.all().killers().into_iter().take(KILLERS_SHOWN);
    bars(title, killers.filter_map(|(killer, share)| Some((killer.to_owned(), share.estimate()?))))
}

/// Nothing, if there is only one group.
fn wins(title: &str, runs: &Runs, grouping: Grouping) -> Markup {
    let groups = runs.all().by(grouping);
    let several = groups.iter().filter(|_| groups.len() > 1);
    bars(title, several.filter_map(|(name, group)| Some((name.clone(), group.wins().estimate()?))))
}

fn species_against_god(runs: &Runs) -> Markup {
    let gods = Vec::from_iter(runs.all().by(Grouping::God).into_keys());
    html! {
        h2 { "Species against god" }
        p.note {
            "Wins out of games, by the god at the end; point at a cell for its interval. A bot that dies \
            early has had no time to find one, so give " code { "--all-gods" } " to compare gods fairly."
        }
        div.wide { table.figures.heat {
            tr { th { "Species" } @for god in &gods { th { (god) } } }
            @for (species, group) in runs.all().by(Grouping::Species) {
                @let by_god = group.by(Grouping::God);
                tr {
                    th { (species) }
                    @for god in &gods {
                        @if let Some(wins) = by_god.get(god).map(|group| group.wins()) {
                            td title=(wins) style={ "--heat:" (format!("{:.2}", wins.percent() / 100.0)) } { (wins.count) "/" (wins.of) }
                        } @else { td {} }
                    }
                }
            }
        } }
    }
}
