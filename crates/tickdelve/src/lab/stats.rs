//! `lab stats`.

use std::ops::RangeInclusive;

use anyhow::Result;
use clap::Args;
use tickdelve_lab::database::{Database, Results};
use tickdelve_lab::stats::Parameters;
use tickdelve_lab::{Lab, Shard};
use tickdelve_rules::Depth;

use super::page::provenance;
use super::results::Destination;
use super::{at_least_one, progress};
use crate::flags::GlobalFlags;

#[derive(Args)]
pub(super) struct Flags {
    /// How many floors, in all the shards together
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = at_least_one())]
    floors: u64,
    /// The depths to spread them over
    #[arg(long, value_name = "A-B", default_value = "1-100", value_parser = depth_range)]
    depths: RangeInclusive<u8>,
    /// Make only this part of them, for `lab merge`
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE)]
    shard: Shard,
    #[command(flatten)]
    destination: Destination,
}

pub(super) fn run(flags: &Flags, lab: &Lab, global: &GlobalFlags) -> Result<()> {
    let Flags { floors, depths, shard, destination } = flags;
    destination.check()?;
    let thorough = destination.keeps_anything();
    let parameters =
        Parameters { floors: *floors, depths: depths.clone(), shard: *shard, thorough };
    let sums = progress::watch(
        lab,
        parameters.own_floors(),
        || Ok(lab.stats(&parameters)?),
        |sums| (sums.totals().floors, "floors"),
    )?;
    let complete = !lab.is_stopped();
    let database = Database::new(
        lab,
        provenance(&lab.rules),
        parameters.flags(),
        *shard,
        complete,
        Results::Stats(sums),
    );
    destination.deliver(&database, &lab.rules, global)
}

fn depth_range(text: &str) -> Result<RangeInclusive<u8>, String> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first @ 1..), Ok(last)) if first <= last && Depth(last) <= Depth::DEEPEST => {
            Ok(first..=last)
        }
        _ => Err(format!("write A-B, from shallow to deep, within 1 to {}", Depth::DEEPEST)),
    }
}
