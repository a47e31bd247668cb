//! `lab outliers`.

use anyhow::Result;
use tickdelve_lab::Lab;
use tickdelve_lab::runs::Starts;

use super::page::{Page, provenance};
use super::players::Players;
use super::{all_of, progress, report};
use crate::flags::GlobalFlags;

#[derive(clap::Args)]
pub(super) struct Flags {
    /// How many games show what is never chosen. With 0 only monsters and affixes are measured
    #[arg(long, value_name = "N", default_value_t = 240, value_parser = clap::value_parser!(u64).range(..=1_000_000))]
    games: u64,
    #[command(flatten)]
    page: Page,
    #[command(flatten)]
    players: Players,
}

pub(super) fn run(flags: &Flags, lab: &Lab, global: &GlobalFlags) -> Result<()> {
    flags.page.check()?;
    let mut parameters = flags.players.parameters(&lab.rules, flags.games)?;
    if !flags.players.names_characters() {
        parameters.starts = Starts::all(&lab.rules);
    }
    let outliers = progress::watch(
        lab,
        flags.games,
        || Ok(lab.outliers(parameters)?),
        |outliers| (outliers.games, "games"),
    )?;
    all_of([
        report(&outliers, global),
        flags
            .page
            .write(|| Ok(tickdelve_lab::report::outliers(&provenance(&lab.rules), &outliers))),
    ])
}
