//! `scores`: the finished games, ranked.

use anyhow::Result;
use clap::{Args, ValueEnum};
use tickdelve_sim::Score;
use tickdelve_store::ScoreOrder;

use crate::flags::GlobalFlags;
use crate::output;

#[derive(Args)]
pub(crate) struct Flags {
    /// What to rank by
    #[arg(long, value_enum, default_value_t = By::Points)]
    by: By,
    /// Rank the games of this sprint, and not ordinary ones
    #[arg(long, value_name = "ID")]
    scenario: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum By {
    /// Every game, the highest score first
    Points,
    /// Wins, the fewest actions first
    Actions,
    /// Wins, the least game time first
    Aut,
}

pub(crate) fn run(flags: &Flags, global: &GlobalFlags) -> Result<()> {
    let scores = global.data_dir()?.scores()?;
    for error in &scores.unreadable {
        output::note(format_args!("warning: {error}"));
    }
    let (ranking, none) = match flags.by {
        By::Points => (ScoreOrder::Points, "No game has been finished yet."),
        By::Actions => (ScoreOrder::Actions, "No game has been won yet."),
        By::Aut => (ScoreOrder::Aut, "No game has been won yet."),
    };
    let sprint = flags
        .scenario
        .as_deref()
        .map(|id| {
            global.rules().and_then(|rules| Ok(rules.key(rules.scenarios.find(id)?).to_owned()))
        })
        .transpose()?;
    let ranked = scores.ranked(ranking, sprint.as_deref());
    if global.json {
        return output::json(&ranked);
    }
    if ranked.is_empty() {
        return output::print(none);
    }
    let heading = ["#", "points", "character", "level", "actions", "aut", "fate"];
    let mut rows = vec![heading.map(str::to_owned).into()];
    rows.extend(ranked.into_iter().zip(1..).map(row));
    output::table(&rows)
}

fn row((score, rank): (&Score, u32)) -> Vec<String> {
    vec![
        rank.to_string(),
        score.points.to_string(),
        score.character.clone(),
        score.level.to_string(),
        score.actions.to_string(),
        score.aut.to_string(),
        score.epitaph.clone(),
    ]
}
