//! `lab merge`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use tickdelve_lab::Lab;
use tickdelve_lab::database::Database;

use super::results::Destination;
use crate::flags::GlobalFlags;

#[derive(Args)]
pub(super) struct Flags {
    /// The database of every shard, in any order
    #[arg(value_name = "PART", required = true)]
    parts: Vec<PathBuf>,
    #[command(flatten)]
    destination: Destination,
}

pub(super) fn run(flags: &Flags, lab: &Lab, global: &GlobalFlags) -> Result<()> {
    flags.destination.check()?;
    flags.destination.deliver(&Database::merge(&flags.parts)?, &lab.rules, global)
}
