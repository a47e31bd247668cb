//! `lab fight`.

use anyhow::Result;
use clap::Args;
use tickdelve_bot::BotKind;
use tickdelve_lab::Lab;
use tickdelve_lab::fight::{Fighter, MOST_MONSTERS, Policy};
use tickdelve_rules::{Rules, UnknownId};

use super::page::{Page, provenance};
use super::{all_of, at_least_one, progress, report};
use crate::flags::{CHARACTER_FLAGS, CharacterFlags, GlobalFlags};

#[derive(Args)]
pub(super) struct Flags {
    /// The opponent (see `list monsters`). For a group, repeat it or put commas between the ids
    #[arg(long, value_name = "ID", required = true, value_delimiter = ',')]
    monster: Vec<String>,
    /// A monster to fight in the character's place
    #[arg(long, value_name = "ID", conflicts_with_all = CHARACTER_FLAGS)]
    against: Option<String>,
    /// How the character fights: swing, careful, expert, or only one move, such as jab or heavy-blow
    #[arg(long, value_name = "POLICY", default_value = "swing", conflicts_with = "against")]
    policy: String,
    /// How many fights
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = at_least_one())]
    trials: u64,
    #[command(flatten)]
    page: Page,
    #[command(flatten)]
    character: CharacterFlags,
}

pub(super) fn run(flags: &Flags, lab: &Lab, global: &GlobalFlags) -> Result<()> {
    anyhow::ensure!(
        flags.monster.len() <= MOST_MONSTERS,
        "a group has at most {MOST_MONSTERS} monsters"
    );
    let monsters =
        flags.monster.iter().map(|id| lab.rules.find(id.trim())).collect::<Result<Vec<_>, _>>()?;
    let fighter = match &flags.against {
        Some(id) => Fighter::Monster(lab.rules.find(id)?),
        None => Fighter::Character(flags.character.build(&lab.rules)?),
    };
    let policy = policy(&lab.rules, &flags.policy)?;
    flags.page.check()?;
    let record = progress::watch(
        lab,
        flags.trials,
        || Ok(lab.fight(&fighter, policy, &monsters, flags.trials)?),
        |record| (record.trials, "fights"),
    )?;
    all_of([
        report(&record, global),
        flags.page.write(|| Ok(tickdelve_lab::report::fight(&provenance(&lab.rules), &record))),
    ])
}

fn policy(rules: &Rules, word: &str) -> Result<Policy, UnknownId> {
    let named = [
        ("swing", Policy::Swing),
        ("careful", Policy::Bot(BotKind::Careful)),
        ("expert", Policy::Bot(BotKind::Expert)),
    ];
    let moves = rules.tuning.character.moves.iter().map(|&id| (rules.key(id), Policy::Move(id)));
    let (words, policies): (Vec<_>, Vec<_>) = named.into_iter().chain(moves).unzip();
    let found = words.iter().position(|known| known.eq_ignore_ascii_case(word.trim()));
    found.map(|at| policies[at]).ok_or_else(|| UnknownId::new("policy", word, &words))
}
