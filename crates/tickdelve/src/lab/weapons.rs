//! `lab weapons`.

use anyhow::Result;
use clap::Args;
use tickdelve_lab::Lab;
use tickdelve_lab::weapons::{Parameters, Ranking};

use super::{at_least_one, progress};
use crate::flags::CharacterFlags;

#[derive(Args)]
pub(super) struct Flags {
    /// What is killed (see `list monsters`)
    #[arg(long, value_name = "ID")]
    monster: String,
    /// The character's level in each weapon's own skill
    #[arg(long, value_name = "N", default_value_t = 0)]
    mastery: u8,
    /// How many kills, with each weapon
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = at_least_one())]
    trials: u64,
    #[command(flatten)]
    character: CharacterFlags,
}

pub(super) fn run(flags: &Flags, lab: &Lab) -> Result<Ranking> {
    let parameters = Parameters {
        build: flags.character.build(&lab.rules)?,
        monster: lab.rules.find(&flags.monster)?,
        mastery: flags.mastery,
        trials: flags.trials,
    };
    let kills = flags.trials * lab.all_weapons().len() as u64;
    progress::watch(lab, kills, || Ok(lab.weapons(&parameters)?), |_| (lab.finished(), "kills"))
}
