//! `lab runs`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use tickdelve_bot::BotKind;
use tickdelve_lab::Lab;
use tickdelve_lab::runs::{Question, Runs, recommended};

use super::{at_least_one, progress};
use crate::flags::{CHARACTER_FLAGS, CharacterFlags};

#[derive(Args)]
pub(super) struct Flags {
    /// Who plays
    #[arg(long, value_enum, default_value_t = Bot::Careful)]
    bot: Bot,
    /// How many games
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = at_least_one())]
    games: u64,
    /// Write a recording of each game into this folder
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    /// Take every recommended species and background in turn
    #[arg(long, conflicts_with_all = CHARACTER_FLAGS)]
    recommended: bool,
    #[command(flatten)]
    character: CharacterFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Bot {
    /// Steps at random, for at most 5,000 actions
    Wander,
    /// Explores and attacks
    Reckless,
    /// Also retreats, and uses corridors, consumables, abilities and better gear
    Careful,
}

pub(super) fn run(flags: &Flags, lab: &Lab) -> Result<Runs> {
    let bot = match flags.bot {
        Bot::Wander => BotKind::Wander,
        Bot::Reckless => BotKind::Reckless,
        Bot::Careful => BotKind::Careful,
    };
    let starts = if flags.recommended {
        recommended(&lab.rules)
    } else {
        vec![flags.character.build(&lab.rules)?]
    };
    anyhow::ensure!(!starts.is_empty(), "no species recommends a background");
    if let Some(folder) = &flags.record {
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    }
    let question = Question { bot, starts, games: flags.games, record: flags.record.clone() };
    progress::watch(lab, flags.games, || Ok(lab.runs(&question)?), |runs| (runs.actions, "actions"))
}
