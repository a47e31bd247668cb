//! `lab runs`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use tickdelve_bot::BotKind;
use tickdelve_lab::database::{Database, Results};
use tickdelve_lab::runs::{Question, all_starts, recommended, with_every_god};
use tickdelve_lab::{Lab, Shard};

use super::results::Destination;
use super::{at_least_one, progress};
use crate::flags::{CHARACTER_FLAGS, CharacterFlags, GlobalFlags};

#[derive(Args)]
pub(super) struct Flags {
    /// Who plays
    #[arg(long, value_enum, default_value_t = Bot::Careful)]
    bot: Bot,
    /// How many games, in all the shards together
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = at_least_one())]
    games: u64,
    /// Write a recording of each game into this folder
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    /// Play only this part of them, for `lab merge`
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE)]
    shard: Shard,
    /// Write the result to this SQLite file
    #[arg(long, value_name = "FILE")]
    db: Option<PathBuf>,
    /// Take every recommended species and background in turn
    #[arg(long, conflicts_with_all = CHARACTER_FLAGS)]
    recommended: bool,
    /// Take every species with every background that is open to it, in turn
    #[arg(long, conflicts_with_all = CHARACTER_FLAGS, conflicts_with = "recommended")]
    all_starts: bool,
    /// Take each start with every god that would have it, in turn
    #[arg(long, conflicts_with = "god")]
    all_gods: bool,
    #[command(flatten)]
    character: CharacterFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Bot {
    /// Steps at random, for at most 5,000 actions
    Wander,
    /// Explores and attacks
    Reckless,
    /// Also retreats, and uses corridors, consumables, spells, gods and better gear
    Careful,
}

pub(super) fn run(flags: &Flags, lab: &Lab, global: &GlobalFlags) -> Result<()> {
    let destination = Destination::without_report(flags.db.clone());
    destination.check()?;
    let bot = match flags.bot {
        Bot::Wander => BotKind::Wander,
        Bot::Reckless => BotKind::Reckless,
        Bot::Careful => BotKind::Careful,
    };
    let mut starts = if flags.recommended {
        recommended(&lab.rules)
    } else if flags.all_starts {
        all_starts(&lab.rules)
    } else {
        vec![flags.character.build(&lab.rules)?]
    };
    anyhow::ensure!(!starts.is_empty(), "no species recommends a background");
    if flags.all_gods {
        starts = with_every_god(&lab.rules, &starts);
        anyhow::ensure!(!starts.is_empty(), "no god would have this character");
    }
    if let Some(folder) = &flags.record {
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    }
    let (shard, own_games) = (flags.shard, flags.shard.share_of(flags.games));
    let question =
        Question { bot, starts, games: flags.games, shard, record: flags.record.clone() };
    let runs = progress::watch(
        lab,
        own_games,
        || Ok(lab.runs(&question)?),
        |runs| (runs.actions, "actions"),
    )?;
    let complete = runs.games == own_games;
    let database = Database::new(lab, question.flags(), shard, complete, Results::Runs(runs));
    destination.deliver(&database, &lab.rules, global)
}
