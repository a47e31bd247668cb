//! `lab fight`.

use anyhow::Result;
use clap::Args;
use tickdelve_lab::Lab;
use tickdelve_lab::fight::Fighter;

use super::page::{Page, command_line};
use super::{all_of, at_least_one, progress, report};
use crate::flags::{CHARACTER_FLAGS, CharacterFlags, GlobalFlags};

#[derive(Args)]
pub(super) struct Flags {
    /// The opponent (see `list monsters`)
    #[arg(long, value_name = "ID")]
    monster: String,
    /// A monster to fight in the character's place
    #[arg(long, value_name = "ID", conflicts_with_all = CHARACTER_FLAGS)]
    against: Option<String>,
    /// How many fights
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = at_least_one())]
    trials: u64,
    #[command(flatten)]
    page: Page,
    #[command(flatten)]
    character: CharacterFlags,
}

pub(super) fn run(flags: &Flags, lab: &Lab, global: &GlobalFlags) -> Result<()> {
    let monster = lab.rules.find(&flags.monster)?;
    let fighter = match &flags.against {
        Some(id) => Fighter::Monster(lab.rules.find(id)?),
        None => Fighter::Character(flags.character.build(&lab.rules)?),
    };
    flags.page.check()?;
    let record = progress::watch(
        lab,
        flags.trials,
        || Ok(lab.fight(&fighter, monster, flags.trials)?),
        |record| (record.trials, "fights"),
    )?;
    all_of([
        report(&record, global),
        flags.page.write(|| Ok(tickdelve_lab::report::fight(&command_line(), &record))),
    ])
}
