//! `lab floors`.

use anyhow::{Context, Result};
use clap::Args;
use tickdelve_lab::Lab;
use tickdelve_lab::floors::Picture;
use tickdelve_worldgen::Place;

use super::{at_least_one, progress, report};
use crate::flags::GlobalFlags;
use crate::output::Explained;

#[derive(Args)]
pub(super) struct Flags {
    /// How many to check, spread evenly over every floor of every branch
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = at_least_one())]
    floors: u64,
    /// Draw the seed's floor nearest to this depth instead
    #[arg(long, value_name = "DEPTH", conflicts_with = "floors")]
    show: Option<u8>,
    /// The branch that it is in [default: the first]
    #[arg(long, value_name = "ID", requires = "show")]
    branch: Option<String>,
}

pub(super) fn run(flags: &Flags, lab: &Lab, global: &GlobalFlags) -> Result<()> {
    let rules = &*lab.rules;
    let Some(depth) = flags.show else {
        let floors = progress::watch(
            lab,
            flags.floors,
            || Ok(lab.floors(flags.floors)),
            |floors| (floors.all.floors, "floors"),
        )?;
        report(&floors, global)?;
        return if floors.all.flawed == 0 { Ok(()) } else { Err(Explained.into()) };
    };
    let branch =
        flags.branch.as_deref().map_or(Ok(rules.tuning.start.branch), |id| rules.find(id))?;
    let place = Place::all(rules, branch).min_by_key(|place| place.depth(rules).0.abs_diff(depth));
    report(
        &Picture::new(rules, lab.seed.clone(), place.context("that branch has no floor")?),
        global,
    )
}
