//! `lab energy`.

use anyhow::Result;
use clap::{Args, ValueEnum};
use tickdelve_lab::Lab;
use tickdelve_lab::energy::{Energies, MonsterActivity, Parameters};
use tickdelve_rules::{Aut, Energy};

use super::{at_least_one, progress};

#[derive(Args)]
pub(super) struct Flags {
    /// The monster that answers (see `list monsters`)
    #[arg(long, value_name = "ID")]
    monster: String,
    /// The length of the player's action; a turn is 10
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1000))]
    aut: u32,
    /// The energy that the monster holds beforehand
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true, value_parser = clap::value_parser!(i32).range(-1000..=1000))]
    start_energy: i32,
    /// What the monster is placed to do
    #[arg(long, value_enum, default_value_t = MonsterAction::Attack)]
    doing: MonsterAction,
    /// How many times to try it
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = at_least_one())]
    trials: u64,
}

#[derive(Clone, Copy, ValueEnum)]
enum MonsterAction {
    Attack,
    Move,
    Swim,
}

pub(super) fn run(flags: &Flags, lab: &Lab) -> Result<Energies> {
    let doing = match flags.doing {
        MonsterAction::Attack => MonsterActivity::Attack,
        MonsterAction::Move => MonsterActivity::Move,
        MonsterAction::Swim => MonsterActivity::Swim,
    };
    let (aut, start, trials) = (Aut(flags.aut), Energy(flags.start_energy), flags.trials);
    let parameters =
        Parameters { monster: lab.rules.find(&flags.monster)?, aut, start, doing, trials };
    progress::watch(
        lab,
        trials,
        || Ok(lab.energy(&parameters)?),
        |energies| (energies.actions.values().sum(), "trials"),
    )
}
