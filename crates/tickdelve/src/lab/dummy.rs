//! `lab dummy`.

use anyhow::Result;
use clap::{Args, value_parser};
use tickdelve_lab::Lab;
use tickdelve_lab::dummy::{Drill, Report};
use tickdelve_rules::Depth;

use crate::flags::CharacterFlags;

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
    character: CharacterFlags,
}

pub(super) fn run(flags: &Flags, lab: &Lab) -> Result<Report> {
    let Flags { speed, blows, delay, shoot, rounds, .. } = *flags;
    let build = flags.character.build(&lab.rules)?;
    Ok(lab.dummy(&Drill {
        build,
        depth: Depth(flags.depth),
        speed,
        blows,
        delay,
        shoot,
        rounds,
    })?)
}
