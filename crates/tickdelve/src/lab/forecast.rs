//! `lab forecast`.

use anyhow::{Result, ensure};
use clap::Args;
use tickdelve_lab::Lab;
use tickdelve_lab::forecast::Audit;
use tickdelve_lab::runs::Starts;

use super::{at_least_one, progress};

#[derive(Args)]
pub(super) struct Flags {
    /// How many games the careful bot plays, taking the recommended starts in turn
    #[arg(long, value_name = "N", default_value_t = 40, value_parser = at_least_one())]
    games: u64,
}

pub(super) fn run(&Flags { games }: &Flags, lab: &Lab) -> Result<Audit> {
    let starts = Starts::recommended(&lab.rules);
    ensure!(!starts.is_empty(), "no species recommends a background");
    progress::watch(
        lab,
        games,
        || Ok(lab.audit(&starts, games)?),
        |audit| (audit.actions, "actions"),
    )
}
