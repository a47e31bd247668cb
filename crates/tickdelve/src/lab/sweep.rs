//! `lab sweep`.

use anyhow::{Result, ensure};
use tickdelve_lab::database::{Database, MOST_SIDES, Results};
use tickdelve_lab::runs::Parameters;
use tickdelve_lab::sides::{Question, Side};
use tickdelve_lab::{Lab, Shard};

use super::page::provenance;
use super::players::Players;
use super::recordings::{self, Recordings};
use super::results::Destination;
use super::{all_of, at_least_one, progress};
use crate::flags::{GlobalFlags, origin_of_setting, rules_under};

#[derive(clap::Args)]
pub(super) struct Flags {
    /// The value to vary, and what to try for it
    #[arg(long, value_name = "KIND.ID.FIELD=A,B,C")]
    vary: String,
    /// Find the value that gives this share of wins
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    aim: Option<f64>,
    /// How many games for each value, in all the shards together
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = at_least_one())]
    games: u64,
    /// Check the game's invariants after each command, and fail if one is broken
    #[arg(long)]
    soak: bool,
    /// Play only this part of them, for `lab merge`
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE)]
    shard: Shard,
    #[command(flatten)]
    recordings: Recordings,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    players: Players,
}

pub(super) fn run(flags: &Flags, lab: &Lab, global: &GlobalFlags) -> Result<()> {
    flags.destination.check()?;
    ensure!(
        flags.recordings.watch.is_none(),
        "to watch a game, give `lab runs` one of the values with --set"
    );
    let (path, values) = flags.vary.split_once('=').unwrap_or_default();
    let values = split_values(values);
    ensure!(
        !values.is_empty(),
        "write --vary KIND.ID.FIELD=A,B,C, as in --vary monster.rat.hp=5,10,20"
    );
    ensure!(values.len() <= MOST_SIDES, "a sweep has at most {MOST_SIDES} values");
    let mut sides = Vec::new();
    for (number, &value) in (1..).zip(&values) {
        let rules = rules_under(
            &[global.origins(), vec![origin_of_setting(&format!("{path}={value}"))]].concat(),
        )?;
        let mut parameters = Parameters {
            shard: flags.shard,
            soak: flags.soak,
            ..flags.players.parameters(&rules, flags.games)?
        };
        flags.recordings.prepare(&mut parameters, number.to_string())?;
        sides.push(Side { label: value.to_owned(), lab: lab.under(rules), parameters });
    }
    let own_games = flags.shard.share_of(flags.games);
    let results = progress::watch(
        lab,
        own_games,
        || Ok(lab.play_sides(&sides, Question::Sweep { aim: flags.aim })?),
        |results| (results.actions(), "actions"),
    )?;
    flags.players.note_gaps(&sides[0].parameters, &sides[0].lab.rules);
    let asked = format!(
        "{} --vary {}={}, aim {:?}",
        sides[0].parameters.flags(),
        path.trim(),
        values.join(","),
        flags.aim
    );
    let (recorded, complete) = (
        recordings::failures(results.sides.iter().map(|side| &side.1)),
        results.games() == own_games,
    );
    let database = Database::new(
        lab,
        provenance(&lab.rules),
        asked,
        flags.shard,
        complete,
        Results::Sides(results),
    );
    all_of([flags.destination.deliver(&database, &lab.rules, global), recorded])
}

/// A comma inside brackets or quotes belongs to its value, as in `min(level, 3),[1, 9]`.
fn split_values(text: &str) -> Vec<&str> {
    let (mut depth, mut is_quoted) = (0, false);
    let is_between = |sign: char| {
        match sign {
            '"' => is_quoted = !is_quoted,
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            _ => {}
        }
        sign == ',' && depth <= 0 && !is_quoted
    };
    text.split(is_between).map(str::trim).filter(|value| !value.is_empty()).collect()
}

fn percent(text: &str) -> Result<f64, &'static str> {
    text.trim()
        .trim_end_matches('%')
        .trim()
        .parse()
        .ok()
        .filter(|percent| (0.0..=100.0).contains(percent))
        .ok_or("write a number from 0 to 100")
}
