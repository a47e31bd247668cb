//! `lab pillar`.

use anyhow::Result;
use clap::Args;
use tickdelve_lab::Lab;
use tickdelve_lab::pillar::Chases;

use super::{at_least_one, progress};
use crate::flags::CharacterFlags;

#[derive(Args)]
pub(super) struct Flags {
    /// The pursuer (see `list monsters`)
    #[arg(long, value_name = "ID")]
    monster: String,
    /// How many chases
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = at_least_one())]
    trials: u64,
    #[command(flatten)]
    character: CharacterFlags,
}

pub(super) fn run(flags: &Flags, lab: &Lab) -> Result<Chases> {
    let (build, monster) = (flags.character.build(&lab.rules)?, lab.rules.find(&flags.monster)?);
    progress::watch(
        lab,
        flags.trials,
        || Ok(lab.pillar(&build, monster, flags.trials)?),
        |chases| (chases.trials, "chases"),
    )
}
