//! `play`: the game, in this terminal.

use anyhow::{Result, bail};
use clap::Args;
use tickdelve_worldgen::Seed;

use crate::flags::{GlobalFlags, OriginFlags, parse_seed};

#[derive(Args)]
pub(crate) struct Flags {
    /// A whole number or any text, which settles the dungeon
    #[arg(long, value_name = "S", value_parser = parse_seed, allow_negative_numbers = true)]
    seed: Option<Seed>,
    #[command(flatten)]
    origin: OriginFlags,
}

impl Flags {
    pub(crate) fn asks_for_new_game(&self) -> bool {
        self.seed.is_some() || self.origin.is_given()
    }
}

pub(crate) fn run(flags: &Flags, global: &GlobalFlags) -> Result<()> {
    let rules = global.rules()?;
    flags.origin.build(&rules)?;
    bail!("this build has no terminal game")
}
