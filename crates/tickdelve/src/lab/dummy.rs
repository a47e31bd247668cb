//! `lab dummy`.

use anyhow::Result;
use clap::{Args, value_parser};
use tickdelve_lab::Lab;
use tickdelve_lab::dummy::DummySetup;
use tickdelve_rules::Depth;

use super::page::{Page, provenance};
use super::{all_of, progress, report};
use crate::flags::{CharacterFlags, GlobalFlags};

#[derive(Args)]
pub(super) struct Flags {
    /// The depth, which sets the frames in a turn
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u8).range(0..=100))]
    depth: u8,
    /// In place of the character's speed bonus
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = value_parser!(i32).range(-50..=1000))]
    speed: Option<i32>,
    /// In place of the character's blows, or shots
    #[arg(long, value_name = "N", value_parser = value_parser!(i32).range(1..=1000))]
    blows: Option<i32>,
    /// In place of the weapon's delay
    #[arg(long, value_name = "AUT", value_parser = value_parser!(i32).range(1..=100))]
    delay: Option<i32>,
    /// Shoot, with a plain launcher unless one is wielded
    #[arg(long)]
    shoot: bool,
    /// How many rounds to measure
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = value_parser!(u64).range(1..=10_000_000))]
    rounds: u64,
    #[command(flatten)]
    page: Page,
    #[command(flatten)]
    character: CharacterFlags,
}

pub(super) fn run(flags: &Flags, lab: &Lab, global: &GlobalFlags) -> Result<()> {
    let Flags { speed, blows, delay, shoot, rounds, .. } = *flags;
    let build = flags.character.build(&lab.rules)?;
    flags.page.check()?;
    let setup = DummySetup { build, depth: Depth(flags.depth), speed, blows, delay, shoot, rounds };
    let found =
        progress::watch(lab, rounds, || Ok(lab.dummy(&setup)?), |_| (lab.finished(), "rounds"))?;
    let page = || {
        let mut by_depth = Vec::new();
        for depth in (0..=Depth::DEEPEST.0).step_by(10).map(Depth).take_while(|_| !lab.is_stopped())
        {
            by_depth.push((depth, lab.dummy(&DummySetup { depth, ..setup.clone() })?));
        }
        Ok(tickdelve_lab::report::dummy(&provenance(&lab.rules), &found, &by_depth))
    };
    all_of([report(&found, global), flags.page.write(page)])
}
