//! `lab compare`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use tickdelve_lab::Lab;

use super::page::{Page, command_line};
use super::players::Players;
use super::{all_of, at_least_one, progress, report};
use crate::flags::{GlobalFlags, rules_under};

#[derive(Args)]
pub(super) struct Flags {
    /// How many seeds are played, each with and without the packs
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = at_least_one())]
    games: u64,
    /// Compare with the game under this pack, and not with the base game (repeatable)
    #[arg(long, value_name = "DIR")]
    baseline: Vec<PathBuf>,
    #[command(flatten)]
    page: Page,
    #[command(flatten)]
    players: Players,
}

pub(super) fn run(flags: &Flags, lab: &Lab, global: &GlobalFlags) -> Result<()> {
    ensure!(!global.packs.is_empty(), "there is nothing to compare: give a --pack");
    flags.page.check()?;
    let mut parameters = flags.players.parameters(&lab.rules, flags.games)?;
    let base =
        Lab { stop: lab.stop.clone(), ..Lab::new(rules_under(&flags.baseline)?, lab.seed.clone()) };
    let mut base_question = (flags.players.parameters(&base.rules, flags.games))
        .context("the character must exist without the packs too; try it with `lab runs`")?;
    // A pack can add starts and take them away, and each pair must have the same one.
    parameters.starts =
        parameters.starts.shared_with(&lab.rules, &base_question.starts, &base.rules);
    base_question.starts =
        base_question.starts.shared_with(&base.rules, &parameters.starts, &lab.rules);
    ensure!(!parameters.starts.is_empty(), "no start exists both with and without the packs");
    let comparison = progress::watch(
        lab,
        flags.games,
        || Ok(lab.compare(&parameters, &base, &base_question)?),
        |found| (found.base.actions + found.changed.actions, "actions"),
    )?;
    flags.players.note_gaps(&parameters, &lab.rules);
    all_of([
        report(&comparison, global),
        flags.page.write(|| Ok(tickdelve_lab::report::comparison(&command_line(), &comparison))),
    ])
}
