//! `lab forecast`.

use anyhow::Result;
use clap::Args;
use tickdelve_lab::Lab;
use tickdelve_lab::forecast::ForecastCheck;

use super::players::Characters;
use super::{at_least_one, progress};

#[derive(Args)]
pub(super) struct Flags {
    /// How many games the careful bot plays. Unless you name a character, it takes the recommended starts in turn
    #[arg(long, value_name = "N", default_value_t = 40, value_parser = at_least_one())]
    games: u64,
    #[command(flatten)]
    characters: Characters,
}

pub(super) fn run(flags: &Flags, lab: &Lab) -> Result<ForecastCheck> {
    let starts = flags.characters.starts_or_recommended(&lab.rules)?;
    progress::watch(
        lab,
        flags.games,
        || Ok(lab.audit(&starts, flags.games)?),
        |audit| (audit.actions, "actions"),
    )
}
