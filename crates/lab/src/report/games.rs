//! The pages for `runs` and `compare`.

use maud::{Markup, html};

use super::bars::bars;
use super::chart::{Chart, Series};
use super::{entries, grouped, page, provenance, targets, totals};
use crate::Verdicts;
use crate::compare::Comparison;
use crate::database::Database;
use crate::runs::{Grouping, Runs};

const KILLERS_SHOWN: usize = 15;
const DEATHS_LISTED: usize = 60;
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
            @if let Some(objection) = runs.usage.objection() { p { b { (objection) } } }
    (entries(&runs.usage))
    h2 { "How far it gets" }
    p.note { (CAUTION) }
            div.charts {
                (survival(&[("games", runs)]))
                (killers("Causes of death, in percent", runs))
                (wins("Wins by species, in percent", runs, Grouping::Species))
                (wins("Wins by god, in percent", runs, Grouping::God))
                (wins("Wins by start, in percent", runs, Grouping::Start))
            }
            (deaths(database, runs))
    (species_against_god(runs))
            @if let Some(verdicts) = verdicts { (targets(verdicts)) }
        };
    page("How the bot fares", &body)
}

pub fn comparison(database: &Database, comparison: &Comparison<'_>) -> String {
    let Comparison { games, measures, base, changed, labels: [base_label, changed_label], .. } =
        comparison;
    let body = html! {
            (provenance(database))
            p { b { (comparison.conclusion()) } }
            p { (comparison.players()) }
            table.figures {
                tr { th { "Mean of " (grouped(*games)) " pairs" } th { (base_label) } th { (changed_label) } th { "Difference" } th { "Verdict" } }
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
                "Each seed is played on both sides. The intervals of the differences hold all at \
                once, so a pack that changes nothing is flagged once in twenty tries at most. " (CAUTION)
            }
            (entries(&comparison.usage))
    h2 { "How far it gets" }
    div.charts { (survival(&[(base_label, base), (changed_label, changed)])) }
            div.charts {
                (killers(&format!("Causes of death: {base_label}, in percent"), base))
                (killers(&format!("Causes of death: {changed_label}, in percent"), changed))
                (wins(&format!("Wins by species: {base_label}, in percent"), base, Grouping::Species))
                (wins(&format!("Wins by species: {changed_label}, in percent"), changed, Grouping::Species))}
    (deaths(database, changed))
        };
    page("What differs", &body)
}

/// Where they died and of what, and the games themselves.
fn deaths(database: &Database, runs: &Runs) -> Markup {
    let deaths = runs.all().deaths();
    let sources = deaths
        .damage_in_last_fights()
        .into_iter()
        .take(KILLERS_SHOWN)
        .map(|(source, share)| (source.to_owned(), share));
    let places = deaths
        .places_of_death()
        .into_iter()
        .take(KILLERS_SHOWN)
        .filter_map(|(place, share)| Some((place, share.estimate()?)));
    let games =
        Vec::from_iter(runs.results.iter().filter_map(|run| Some((run, run.death.as_ref()?))));
    let command =
        database.provenance.as_ref().filter(|_| !database.origin.flags.contains("--clock frame"));
    html! { @if !games.is_empty() {
    h2 { "Why it dies" }
    div.charts { (bars("Damage in the last fight, in percent", sources)) (bars("Where it died, in percent", places)) }
    @if games.len() > DEATHS_LISTED { p.note { "These are the first " (DEATHS_LISTED) " of " (grouped(games.len() as u64)) " deaths." } }
    div.wide { table.deaths {
    tr { th { "Game" } th { "Start" } th { "Where" } th { "Damage in its last fight" } @if command.is_some() { th { "To watch it" } } }
    @for (run, death) in games.iter().take(DEATHS_LISTED) { tr {
    td { (run.number) } td { (Grouping::Start.of(run)) } td { (death.branch) ", depth " (death.depth) } td { (death.causes()) }
    @if let Some(provenance) = command { td { code { (provenance.command) " --watch " (run.number) } } }
    } } } } } }
}

pub(super) fn survival(sets: &[(&str, &Runs)]) -> Markup {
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
