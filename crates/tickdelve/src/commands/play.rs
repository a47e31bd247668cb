//! `play`: the game, in this terminal.

use anyhow::Result;
use clap::Args;
use tickdelve_ui::NewGame;
use tickdelve_worldgen::Seed;

use crate::flags::{GlobalFlags, OriginFlags, parse_seed};
use crate::terminal;

#[derive(Args)]
pub(crate) struct Flags {
    /// A whole number or any text, which settles the dungeon
    #[arg(long, value_name = "S", value_parser = parse_seed, allow_negative_numbers = true)]
    seed: Option<Seed>,
    /// Tell everything in lines of text, for a screen reader
    #[arg(long)]
    pub(crate) plain: bool,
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
    let game = NewGame { build: flags.origin.build(&rules)?, seed: flags.seed.clone() };
    terminal::play(
        global.data_dir()?,
        rules,
        flags.asks_for_new_game().then_some(game),
        flags.plain,
    )
}
