//! `play`: the game, in this terminal or in a browser.

use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use tickdelve_rules::Rules;
use tickdelve_sim::World;
use tickdelve_ui::NewGame;
use tickdelve_worldgen::Seed;

use crate::flags::{FrontEndFlags, GlobalFlags, ModeFlags, OriginFlags, parse_seed};
use crate::local::{Exit, Host, Opening};

#[derive(Args)]
pub(crate) struct Flags {
    /// A whole number or any text, which settles the dungeon
    #[arg(long, value_name = "S", value_parser = parse_seed, allow_negative_numbers = true)]
    seed: Option<Seed>,
    #[command(flatten)]
    pub(crate) front_end: FrontEndFlags,
    #[command(flatten)]
    origin: OriginFlags,
    #[command(flatten)]
    mode: ModeFlags,
}

impl Flags {
    pub(crate) fn asks_for_new_game(&self) -> bool {
        self.seed.is_some() || self.origin.is_given() || self.mode.is_given()
    }
}

pub(crate) fn run(flags: &Flags, global: &GlobalFlags) -> Result<()> {
    let (rules, dir) = (flags.front_end.rules(global)?, global.data_dir()?);
    let build = flags.mode.apply(&rules, flags.origin.build(&rules)?, flags.origin.is_given())?;
    let opening = match build.options.scenario {
        Some(id) if !rules[id].has_luck() => Opening::Attempt(id),
        _ if flags.asks_for_new_game() => {
            // A character that cannot be made is bad input, and is told as such.
            World::solo(rules.clone(), Seed::from(0), &build)?;
            Opening::Game(NewGame { build, seed: flags.seed.clone() })
        }
        _ => Opening::Menu,
    };
    let in_browser = |rules: Arc<Rules>, opening| {
        let browser = flags.front_end.browser(&rules, global)?;
        Host::play(global.data_dir()?, rules, browser, opening).map(drop)
    };
    if flags.front_end.web {
        return in_browser(rules, opening);
    }
    match Host::play(dir, rules, flags.front_end.terminal(global)?, opening)? {
        Exit::Quit => Ok(()),
        Exit::ToBrowser => in_browser(global.rules_with_art()?, Opening::Menu),
    }
}
