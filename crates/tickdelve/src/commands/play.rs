//! `play`: the game, in this terminal or in a browser.

use crate::flags::FrontEndFlags;
use anyhow::Result;
use clap::Args;
use tickdelve_ui::NewGame;
use tickdelve_worldgen::Seed;

use crate::flags::{GlobalFlags, OriginFlags, parse_seed};
use crate::local::{Exit, Host};
use std::sync::Arc;
use tickdelve_rules::Rules;
use tickdelve_sim::World;

#[derive(Args)]
pub(crate) struct Flags {
    /// A whole number or any text, which settles the dungeon
    #[arg(long, value_name = "S", value_parser = parse_seed, allow_negative_numbers = true)]
    seed: Option<Seed>,
    #[command(flatten)]
    pub(crate) front_end: FrontEndFlags,
    #[command(flatten)]
    origin: OriginFlags,
}

impl Flags {
    pub(crate) fn asks_for_new_game(&self) -> bool {
        self.seed.is_some() || self.origin.is_given()
    }
}

pub(crate) fn run(flags: &Flags, global: &GlobalFlags) -> Result<()> {
    let (rules, dir) = (flags.front_end.rules(global)?, global.data_dir()?);
    let game = NewGame { build: flags.origin.build(&rules)?, seed: flags.seed.clone() };
    let game = flags.asks_for_new_game().then_some(game);
    if let Some(game) = &game {
        // A character that cannot be made is bad input, and is told as such.
        World::solo(rules.clone(), Seed::from(0), &game.build)?;
    }
    let in_browser = |rules: Arc<Rules>, game| {
        let browser = flags.front_end.browser(&rules, global)?;
        Host::play(global.data_dir()?, rules, browser, game).map(drop)
    };
    if flags.front_end.web {
        return in_browser(rules, game);
    }
    match Host::play(dir, rules, flags.front_end.terminal(global)?, game)? {
        Exit::Quit => Ok(()),
        Exit::ToBrowser => in_browser(global.rules_with_art()?, None),
    }
}
