//! `lab compare`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use tickdelve_lab::database::{Database, Results};
use tickdelve_lab::runs::Substitute;
use tickdelve_lab::sides::{Question, Side};
use tickdelve_lab::{Lab, Shard};
use tickdelve_rules::Rules;

use super::page::provenance;
use super::players::Players;
use super::recordings::{self, Recordings};
use super::results::Destination;
use super::{all_of, at_least_one, progress, report};
use crate::flags::{CHARACTER_FLAGS, GlobalFlags, rules_under};

const GAMES: u64 = 200;
const MOST_GAMES_UNTIL_SURE: u64 = 2000;

#[derive(clap::Args)]
pub(super) struct Flags {
    /// How many seeds are played on each side [default: 200, or at most 2000 with --until-sure]
    #[arg(long, value_name = "N", value_parser = at_least_one())]
    games: Option<u64>,
    /// Compare with the game under this pack, and not with the base game (repeatable)
    #[arg(long, value_name = "PACK")]
    baseline: Vec<PathBuf>,
    /// Compare with the same character but for this: species=ID, background=ID or god=ID
    #[arg(long, value_name = "KIND=ID")]
    vs: Option<String>,
    /// Stop as soon as it is known whether the change is stronger, weaker or much the same
    #[arg(long, conflicts_with = "shard")]
    until_sure: bool,
    /// Compare the loot of floors, and play no games
    #[arg(long, conflicts_with_all = ["games", "vs", "until_sure", "shard", "db", "record", "watch", "bot", "clock", "party", "recommended", "all_starts", "all_gods"], conflicts_with_all = CHARACTER_FLAGS)]
    loot: bool,
    /// With --loot: how many floors on each side
    #[arg(long, value_name = "N", default_value_t = 50_000, value_parser = at_least_one(), requires = "loot")]
    floors: u64,
    /// Play only this part of the games, for `lab merge`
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
    ensure!(
        !global.origins().is_empty() || flags.vs.is_some(),
        "there is nothing to compare: give a --pack, a --set or a --vs"
    );
    flags.destination.check()?;
    // Two starts are compared under the same packs.
    let base = lab.under(if flags.vs.is_some() && flags.baseline.is_empty() {
        lab.rules.clone()
    } else {
        rules_under(&flags.baseline)?
    });
    if flags.loot {
        return compare_loot(flags, lab, &base, global);
    }
    let [mut base, mut changed] = sides(flags, lab, base)?;
    if let Some(number) = flags.recordings.watch {
        return recordings::watch(lab, changed.parameters, number, global);
    }
    flags.recordings.prepare(&mut base.parameters, "base")?;
    flags.recordings.prepare(&mut changed.parameters, "changed")?;
    let asked = format!(
        "{}, against {} under rules {:016x}",
        changed.parameters.flags(),
        base.parameters.flags(),
        base.lab.rules.fingerprint()
    );
    let (own_games, sides) = (flags.shard.share_of(changed.parameters.games), [base, changed]);
    let question = Question::Compare { until_sure: flags.until_sure };
    let results = progress::watch(
        lab,
        own_games,
        || Ok(lab.play_sides(&sides, question)?),
        |results| (results.actions(), "actions"),
    )?;
    flags.players.note_gaps(&sides[1].parameters, &lab.rules);
    let recorded = recordings::failures(results.sides.iter().map(|side| &side.1));
    let complete = results.games() == own_games || !lab.is_stopped();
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

fn sides(flags: &Flags, lab: &Lab, base: Lab) -> Result<[Side; 2]> {
    let games = flags.games.unwrap_or(if flags.until_sure { MOST_GAMES_UNTIL_SURE } else { GAMES });
    let mut parameters = flags.players.parameters(&lab.rules, games)?;
    let mut base_parameters = flags.players.parameters(&base.rules, games).context("the character must exist without the packs too; compare it with another by --vs, as in --vs species=ID")?;
    let mut labels = ["base".to_owned(), "changed".to_owned()];
    if let Some(typed) = &flags.vs {
        let substitute = substitute(&base.rules, typed)?;
        ensure!(
            !matches!(substitute, Substitute::Species(_))
                || parameters.starts.species().count() == 1,
            "--vs species=ID needs one --species to compare it with"
        );
        let (rules, own) =
            (&*lab.rules, parameters.starts.for_game(0).context("there is no start")?);
        labels = match substitute {
            Substitute::Species(id) => [base.rules.key(id), rules.key(own.species)],
            Substitute::Background(id) => [
                base.rules.key(id),
                if parameters.starts.games_to_play_all() > 1 {
                    "the others"
                } else {
                    rules.key(own.background)
                },
            ],
            Substitute::God(id) => [
                base.rules.key(id),
                own.god
                    .filter(|_| !parameters.starts.has_gods())
                    .map_or("the others", |god| rules.key(god)),
            ],
        }
        .map(str::to_owned);
        base_parameters.starts = base_parameters.starts.with(substitute);
    } else {
        // A pack can add starts and take them away, and each pair must have the same one.
        parameters.starts =
            parameters.starts.shared_with(&lab.rules, &base_parameters.starts, &base.rules);
        base_parameters.starts =
            base_parameters.starts.shared_with(&base.rules, &parameters.starts, &lab.rules);
        ensure!(!parameters.starts.is_empty(), "no start exists both with and without the packs");
        base_parameters.watched.clear();
    }
    (parameters.shard, base_parameters.shard) = (flags.shard, flags.shard);
    let [base_label, label] = labels;
    Ok([
        Side { label: base_label, lab: base, parameters: base_parameters },
        Side { label, lab: lab.under(lab.rules.clone()), parameters },
    ])
}

fn substitute(rules: &Rules, typed: &str) -> Result<Substitute> {
    let (kind, id) = typed.split_once('=').unwrap_or_default();
    Ok(match kind.trim().to_lowercase().as_str() {
        "species" => Substitute::Species(rules.find(id.trim())?),
        "background" => Substitute::Background(rules.find(id.trim())?),
        "god" => Substitute::God(rules.find(id.trim())?),
        _ => bail!("write --vs species=ID, --vs background=ID or --vs god=ID"),
    })
}

fn compare_loot(flags: &Flags, lab: &Lab, base: &Lab, global: &GlobalFlags) -> Result<()> {
    let loot = progress::watch(
        lab,
        flags.floors,
        || Ok(lab.compare_loot(base, flags.floors)?),
        |loot| (2 * loot.floors, "floors"),
    )?;
    all_of([
        report(&loot, global),
        flags
            .destination
            .page
            .write(|| Ok(tickdelve_lab::report::loot(&provenance(&lab.rules), &loot))),
    ])
}
