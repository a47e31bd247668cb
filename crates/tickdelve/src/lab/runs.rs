//! `lab runs`.

use anyhow::Result;
use clap::Args;
use tickdelve_lab::database::{Database, Results};
use tickdelve_lab::runs::Parameters;
use tickdelve_lab::{Lab, Shard};

use super::page::provenance;
use super::players::Players;
use super::recordings::Recordings;
use super::results::Destination;
use super::{all_of, at_least_one, progress, recordings};
use crate::flags::GlobalFlags;

#[derive(Args)]
pub(super) struct Flags {
    /// How many games, in all the shards together
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = at_least_one())]
    games: u64,
    #[command(flatten)]
    recordings: Recordings,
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
    let mut parameters = Parameters {
        shard,
        soak: flags.soak,
        ..flags.players.parameters(&lab.rules, flags.games)?
    };
    if let Some(number) = flags.recordings.watch {
        return recordings::watch(lab, parameters, number, global);
    }
    flags.recordings.prepare(&mut parameters, "")?;
    let runs = progress::watch(
        lab,
        own_games,
        || Ok(lab.runs(&parameters)?),
        |runs| (runs.actions, "actions"),
    )?;
    flags.players.note_gaps(&parameters, &lab.rules);
    let (recorded, complete) = (recordings::failures([&runs]), runs.games == own_games);
    let database = Database::new(
        lab,
        provenance(&lab.rules),
        parameters.flags(),
        shard,
        complete,
        Results::Runs(runs),
    );
    all_of([flags.destination.deliver(&database, &lab.rules, global), recorded])
}
