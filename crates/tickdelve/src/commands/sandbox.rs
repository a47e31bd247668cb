//! `sandbox`: a game for trying content out.

use anyhow::{Context, Result, anyhow};
use tickdelve_sim::SandboxEdit;
use tickdelve_store::Sandbox;
use tickdelve_worldgen::{Place, Seed};

use crate::flags::{CharacterFlags, FrontEndFlags, GlobalFlags, parse_seed, random_seed};
use crate::local;

#[derive(clap::Args)]
pub(crate) struct Flags {
    /// Start on the main dungeon's floor at this depth
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// A whole number or any text, which settles the dungeon
    #[arg(long, value_name = "S", value_parser = parse_seed, allow_negative_numbers = true)]
    seed: Option<Seed>,
    #[command(flatten)]
    front_end: FrontEndFlags,
    #[command(flatten)]
    character: CharacterFlags,
}

pub(crate) fn run(flags: &Flags, global: &GlobalFlags) -> Result<()> {
    let rules = flags.front_end.rules(global)?;
    let (seed, build) =
        (flags.seed.clone().unwrap_or_else(random_seed), flags.character.build(&rules)?);
    let mut game = Sandbox::new(rules.clone(), global.origins(), seed, &build)?;
    if let Some(depth) = flags.depth {
        let floors = || Place::all(&rules, Place::start(&rules).branch);
        let place = floors().find(|place| u32::from(place.depth(&rules).0) == depth).with_context(
            || {
                let depths: Vec<String> =
                    floors().map(|place| place.depth(&rules).to_string()).collect();
                format!("no floor is at depth {depth}; the depths are {}", depths.join(", "))
            },
        )?;
        game.edit(&SandboxEdit::GoTo(place)).map_err(|reason| anyhow!(reason))?;
    }
    if flags.front_end.web {
        local::sandbox(game, flags.front_end.browser(&rules, global)?);
    } else {
        local::sandbox(game, flags.front_end.terminal(global)?);
    }
    Ok(())
}
