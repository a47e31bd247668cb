//! `lab load`: how a server bears up under a crowd.

use std::time::Duration;

use anyhow::Result;
use clap::{Args, value_parser};
use tickdelve_lab::Lab;
use tickdelve_server::load::{Crowd, measure};

use super::{all_of, progress, report};
use crate::flags::GlobalFlags;
use crate::output;

#[derive(Args)]
pub(crate) struct Flags {
    /// How many bots join
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = value_parser!(u16).range(1..=5000))]
    players: u16,
    /// How many more bots each keep a private run open
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u16).range(0..=5000))]
    private_runs: u16,
    /// For how long to measure, once they all have
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = value_parser!(u32).range(1..=86_400))]
    seconds: u32,
}

pub(super) fn run(
    &Flags { players, private_runs, seconds }: &Flags,
    lab: &Lab,
    global: &GlobalFlags,
) -> Result<()> {
    progress::stop_on_ctrl_c(lab)?;
    let crowd = Crowd { players: players.into(), private_runs: private_runs.into() };
    output::note(format_args!(
        "Signing up {} bots, then measuring for {seconds} s.",
        players + private_runs
    ));
    let (length, mut printed) = (Duration::from_secs(seconds.into()), Ok(()));
    let ended = measure(lab.rules.clone(), lab.seed.clone(), crowd, length, &lab.stop, |load| {
        if lab.is_stopped() {
            output::note(format_args!("Stopped early, after measuring for {:.1} s.", load.seconds));
        }
        printed = report(load, global);
    });
    all_of([printed, ended])
}
