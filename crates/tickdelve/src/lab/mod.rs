//! The lab's commands. The experiments themselves are in the `lab` crate.

mod compare;
mod dummy;
mod energy;
mod fight;
mod floors;
mod forecast;
mod items;
mod load;
mod merge;
mod outliers;
mod page;
mod pillar;
mod players;
mod progress;
mod recordings;
mod results;
mod runs;
mod stats;
mod sweep;
mod weapons;

use std::fmt::Display;

use anyhow::{Context, Result};
use clap::{Args, Subcommand};
use serde::Serialize;
use tickdelve_lab::Lab;
use tickdelve_worldgen::Seed;

use crate::flags::{CharacterFlags, GlobalFlags, parse_seed};
use crate::output;

#[derive(Args)]
pub(crate) struct Flags {
    #[command(subcommand)]
    experiment: Experiment,
    /// Equal seeds give equal results
    #[arg(id = "lab-seed", long = "seed", value_name = "S", default_value = "1", value_parser = parse_seed, allow_negative_numbers = true, global = true)]
    seed: Seed,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024), global = true)]
    threads: Option<u16>,
}

#[derive(Subcommand)]
enum Experiment {
    /// What are this character's numbers?
    Sheet(CharacterFlags),
    /// After an action of this length, how often does that monster act?
    Energy(energy::Flags),
    /// What damage does this gear do in real time, and is more speed, a blow or criticals worth most?
    Dummy(dummy::Flags),
    /// Who wins, this character or that monster?
    Fight(fight::Flags),
    /// Which weapons kill that monster in the fewest actions, and which in the least time?
    Weapons(weapons::Flags),
    /// How often does circling a pillar open a gap before that monster lands a blow?
    Pillar(pillar::Flags),
    /// How far does a bot get with this start, and what kills it?
    Runs(runs::Flags),
    /// What did this pack change, or how do two starts differ?
    Compare(compare::Flags),
    /// How do wins change with one value, and which value meets an aim?
    Sweep(sweep::Flags),
    /// Which monsters, affixes, spells, talents, items and gods are broken or useless?
    Outliers(outliers::Flags),
    /// Show a sample of the weapons and armour that drop at a depth
    Items(items::Flags),
    /// What does the dungeon hold, by depth?
    Stats(stats::Flags),
    /// Is every floor fit to play on, and what does one look like?
    Floors(floors::Flags),
    /// Does what happens stay within the forecast?
    Forecast(forecast::Flags),
    /// What is the best solution of this puzzle?
    Solve {
        /// The puzzle (see `list puzzles`)
        #[arg(long, value_name = "ID")]
        scenario: String,
        /// Give up after this many positions
        #[arg(long, value_name = "N", default_value_t = tickdelve_lab::solve::MOST_POSITIONS as u32, value_parser = clap::value_parser!(u32).range(1..=200_000))]
        positions: u32,
    },
    /// How does a server bear up under a crowd of bots?
    Load(load::Flags),
    /// Join the shards of `stats`, `runs`, `compare` or `sweep`
    Merge(merge::Flags),
}

pub(crate) fn run(flags: &Flags, global: &GlobalFlags) -> Result<()> {
    let lab = Lab::new(global.rules()?, flags.seed.clone());
    let threads = rayon::ThreadPoolBuilder::new().num_threads(flags.threads.unwrap_or(0).into());
    threads.build_global().context("cannot start the threads")?;
    match &flags.experiment {
        Experiment::Sheet(character) => report(&lab.sheet(&character.build(&lab.rules)?)?, global),
        Experiment::Energy(flags) => report(&energy::run(flags, &lab)?, global),
        Experiment::Dummy(flags) => dummy::run(flags, &lab, global),
        Experiment::Fight(flags) => fight::run(flags, &lab, global),
        Experiment::Floors(flags) => floors::run(flags, &lab, global),
        Experiment::Forecast(flags) => report(&forecast::run(flags, &lab)?, global),
        Experiment::Solve { scenario, positions } => {
            report(&lab.solve(lab.rules.find(scenario)?, *positions as usize)?, global)
        }
        Experiment::Load(flags) => load::run(flags, &lab, global),
        Experiment::Runs(flags) => runs::run(flags, &lab, global),
        Experiment::Compare(flags) => compare::run(flags, &lab, global),
        Experiment::Sweep(flags) => sweep::run(flags, &lab, global),
        Experiment::Outliers(flags) => outliers::run(flags, &lab, global),
        Experiment::Weapons(flags) => report(&weapons::run(flags, &lab)?, global),
        Experiment::Pillar(flags) => report(&pillar::run(flags, &lab)?, global),
        Experiment::Stats(flags) => stats::run(flags, &lab, global),
        Experiment::Merge(flags) => merge::run(flags, &lab, global),
        Experiment::Items(flags) => items::run(flags, &lab, global),
    }
}

fn report(result: &(impl Serialize + Display), global: &GlobalFlags) -> Result<()> {
    if global.json { output::json(result) } else { output::print(result) }
}

/// For the steps that hand over a result, each of which is tried whatever became of the others.
/// Tells of every failure.
fn all_of(outcomes: impl IntoIterator<Item = Result<()>>) -> Result<()> {
    let mut failures = outcomes.into_iter().filter_map(Result::err).collect::<Vec<_>>();
    // A reader that has gone is no failure, and must not hide one.
    failures.sort_by_key(|failure| !output::is_closed_pipe(failure));
    let Some(last) = failures.pop() else { return Ok(()) };
    failures.iter().for_each(output::explain);
    Err(last)
}

/// For a number of trials.
fn at_least_one() -> clap::builder::RangedU64ValueParser {
    clap::value_parser!(u64).range(1..=1_000_000_000_000)
}
