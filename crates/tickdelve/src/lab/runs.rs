//! `lab runs`.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use clap::Args;
use tickdelve_lab::database::{Database, Results};
use tickdelve_lab::runs::Parameters;
use tickdelve_lab::{Lab, Shard};

use super::players::Players;
use super::results::Destination;
use super::{all_of, at_least_one, progress};
use crate::flags::GlobalFlags;

#[derive(Args)]
pub(super) struct Flags {
    /// How many games, in all the shards together
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = at_least_one())]
    games: u64,
    /// Write a recording of each game into this folder
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    /// Check the game's invariants after each command, and fail if one is broken
    #[arg(long)]
    soak: bool,
    /// Play only this part of them, for `lab merge`
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE)]
    shard: Shard,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    players: Players,
}

pub(super) fn run(flags: &Flags, lab: &Lab, global: &GlobalFlags) -> Result<()> {
    flags.destination.check()?;
    let (shard, own_games) = (flags.shard, flags.shard.share_of(flags.games));
    let parameters = Parameters {
        shard,
        record: flags.record.clone(),
        soak: flags.soak,
        ..flags.players.parameters(&lab.rules, flags.games)?
    };
    if let Some(folder) = &flags.record {
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    }
    let runs = progress::watch(
        lab,
        own_games,
        || Ok(lab.runs(&parameters)?),
        |runs| (runs.actions, "actions"),
    )?;
    flags.players.note_gaps(&parameters, &lab.rules);
    let mut unrecorded = runs.results.iter().filter_map(|run| run.recording_error.as_ref());
    let recorded = match unrecorded.next() {
        Some(why) => {
            Err(anyhow!("{} of the games could not be recorded: {why}", 1 + unrecorded.count()))
        }
        None => Ok(()),
    };
    let complete = runs.games == own_games;
    let database = Database::new(lab, parameters.flags(), shard, complete, Results::Runs(runs));
    all_of([flags.destination.deliver(&database, &lab.rules, global), recorded])
}
