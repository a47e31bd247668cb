//! The page for `stats`.

use maud::{Markup, html};
use tickdelve_rules::{Rules, grammar};

use super::{catalogue, depths, grouped, page, provenance, targets, totals};
use crate::database::Database;
use crate::stats::judge::finds::FindGroup;
use crate::stats::judge::outliers;
use crate::stats::{Judgement, Sums};

/// `sums` are the results in `database`, and `judgement` is of those.
pub fn stats(rules: &Rules, database: &Database, sums: &Sums, judgement: &Judgement) -> String {
    let (counts, verdicts) = (sums.totals(), &judgement.verdicts);
    let body = html! {
        (provenance(database))
        (totals([
            (format!("{} of {}", verdicts.met(), verdicts.measured()), "measured targets met"),
            (grouped(counts.floors), "floors"),
            (grouped(counts.monsters), "monsters"),
            (grouped(counts.items), "items"),
        ]))
        (targets(verdicts))
        (depths::section(sums))
        (oddities(judgement))
        (catalogue::section(sums, &judgement.find_groups))
        (method(rules))
    };
    page("What the dungeon holds", &body)
}

fn oddities(judgement: &Judgement) -> Markup {
    let absences = judgement.find_groups.iter().filter_map(FindGroup::absences);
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
