//! How far does a bot get with this start, and what kills it?

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use serde::Serialize;
use tickdelve_bot::{Bot, BotKind, Ending, Watchdog};
use tickdelve_rules::{Depth, Rng, Rules, prop};
use tickdelve_sim::{Build, BuildError, Outcome, Refusal, View, World};
use tickdelve_store::{Recorder, StoreError};
use tickdelve_worldgen::Seed;

use crate::interval::total;
use crate::{Lab, Shard, Share, joined};

const KILLERS_SHOWN: usize = 10;

pub struct Question {
    pub bot: BotKind,
    /// Taken in turn.
    pub starts: Vec<Build>,
    /// In all the shards together.
    pub games: u64,
    pub shard: Shard,
    /// The folder that gets a recording of each game, named by its number.
    pub record: Option<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error(transparent)]
    Build(#[from] BuildError),
    #[error(transparent)]
    Recording(#[from] StoreError),
    #[error("in the game with seed {0}, the bot gave a command that was refused: {1}")]
    Refused(Seed, Refusal),
}

#[derive(Debug, Serialize)]
pub struct Runs {
    pub games: u64,
    pub wins: u64,
    pub stuck: u64,
    pub actions: u64,
    pub aut: u64,
    pub results: Vec<Run>,
}

#[derive(Debug, Serialize)]
pub struct Run {
    /// From 1.
    #[serde(skip)]
    pub(crate) number: u64,
    pub seed: Seed,
    pub species: String,
    pub background: String,
    pub won: bool,
    pub stuck: bool,
    /// The deepest reached.
    pub depth: Depth,
    pub actions: u64,
    pub aut: u64,
    pub killer: Option<String>,
    /// These four are as they were at the end.
    pub level: u8,
    pub speed: i32,
    pub blows: i32,
    pub god: Option<String>,
    /// Those that were applied.
    pub blueprints: Vec<String>,
    pub tiers: TierTimes,
}

/// By meter, for each third of the descent, the aut spent in each tier.
pub type TierTimes = BTreeMap<String, [BTreeMap<String, u64>; 3]>;

/// Times a game's meters, without making a string for each action.
#[derive(Default)]
struct TierClock {
    /// By meter, third and tier.
    aut: BTreeMap<(usize, usize, usize), u64>,
    counted: u64,
}

impl TierClock {
    /// The time since the last call goes to the tiers and the third that the player is now in.
    fn tick(&mut self, view: View<'_>) {
        let passed = view.tally().aut - std::mem::replace(&mut self.counted, view.tally().aut);
        let third = usize::from(view.depth().0.saturating_sub(1) / 33).min(2);
        for (nth, (id, points, _)) in view.meters().enumerate().filter(|_| passed > 0) {
            let tier = view.rules()[id].tier_index(points, view.level());
            *self.aut.entry((nth, third, tier)).or_default() += passed;
        }
    }

    fn times(self, view: View<'_>) -> TierTimes {
        let (rules, mut times) = (view.rules(), TierTimes::new());
        for ((nth, third, tier), aut) in self.aut {
            let Some((meter, ..)) = view.meters().nth(nth) else { continue };
            times.entry(rules.key(meter).to_owned()).or_default()[third]
                .insert(rules[meter].tiers[tier].id.clone(), aut);
        }
        times
    }
}

impl Question {
    /// What two parts must agree on, besides the rules and the seed.
    pub fn flags(&self) -> String {
        let (bot, starts) = (format!("{:?}", self.bot), format!("{:?}", self.starts));
        let characters = Rng::derive(0, starts);
        format!("--bot {} --games {}, characters {characters:016x}", bot.to_lowercase(), self.games)
    }
}

/// Every species, with each background that it recommends.
pub fn recommended(rules: &Rules) -> Vec<Build> {
    let starts = rules.species.iter().flat_map(|(id, species)| {
        species.recommended.iter().map(move |&background| Build::new(id, background))
    });
    starts.collect()
}

/// Every species, with each background that is open to it.
pub fn all_starts(rules: &Rules) -> Vec<Build> {
    let (species, backgrounds): (Vec<_>, Vec<_>) =
        (rules.species.ids().collect(), rules.backgrounds.ids().collect());
    // By diagonals, so that even a few games have many species and many backgrounds.
    let pairs = (0..species.len()).flat_map(|shift| {
        let turns = species.iter().cycle().skip(shift);
        turns.zip(&backgrounds).map(|(&species, &background)| Build::new(species, background))
    });
    pairs.filter(|start| rules.allows(start.species, start.background)).collect()
}

/// Each start, with each god that would have it.
pub fn with_every_god(rules: &Rules, starts: &[Build]) -> Vec<Build> {
    let faithful = starts.iter().flat_map(|start| {
        let willing = rules.gods.ids().filter(|&god| rules.objection(god, start.species).is_none());
        willing.map(|god| Build { god: Some(god), ..start.clone() })
    });
    faithful.collect()
}

impl Lab {
    pub fn runs(&self, question: &Question) -> Result<Runs, RunError> {
        let trial = |played: &mut Vec<Result<Run, RunError>>, nth: u64| {
            played.extend(self.run(question, question.shard.trial(nth)).transpose())
        };
        let played = self.sum(question.shard.share_of(question.games), trial, joined);
        Ok(Runs::new(played.into_iter().collect::<Result<_, _>>()?))
    }

    fn run(&self, question: &Question, number: u64) -> Result<Option<Run>, RunError> {
        let Some(build) = question.starts.get(number as usize % question.starts.len().max(1))
        else {
            return Ok(None);
        };
        let seed = Seed::new(&format!("{}-{}", self.seed, number + 1));
        let (mut world, player) = World::solo(self.rules.clone(), seed.clone(), build)?;
        let (mut bot, mut watchdog) =
            (Bot::new(question.bot, seed.number()), Watchdog::new(question.bot));
        let mut recorder = question.record.as_ref().map(|_| Recorder::new(&world, player, build));
        let mut clock = TierClock::default();
        let ending = loop {
            if let Some(ending) = watchdog.ending(world.view(player)) {
                break ending;
            }
            let command = bot.decide(world.view(player));
            world
                .act(player, &command)
                .map_err(|refusal| RunError::Refused(seed.clone(), refusal))?;
            clock.tick(world.view(player));
            if let Some(recorder) = &mut recorder {
                recorder.record(&world, &command);
            }
        };
        if let Some((folder, mut recorder)) = question.record.as_ref().zip(recorder) {
            recorder.write(&world, &folder.join(format!("{}.recording", number + 1)))?;
        }
        Ok(Some(Run::new(number + 1, world.view(player), ending, clock)))
    }
}

impl Run {
    fn new(number: u64, view: View<'_>, ending: Ending, clock: TierClock) -> Self {
        let (rules, tally) = (view.rules(), view.tally());
        let killer =
            if let Ending::Over(Outcome::Died(source)) = ending { source.key(rules) } else { None };
        Self {
            number,
            seed: view.seed().clone(),
            species: rules.key(view.species()).to_owned(),
            background: rules.key(view.background()).to_owned(),
            won: ending == Ending::Over(Outcome::Won),
            stuck: ending == Ending::Stuck,
            depth: tally.deepest,
            actions: tally.actions,
            aut: tally.aut,
            killer: killer.map(str::to_owned),
            level: view.level(),
            speed: view.props().get(prop::SPEED),
            blows: view.profile().strike.map_or(0, |strike| strike.count),
            god: view.faith().map(|faith| rules.key(faith.god).to_owned()),
            blueprints: view.built().map(|id| rules.key(id).to_owned()).collect(),
            tiers: clock.times(view),
        }
    }
}

impl Runs {
    pub(crate) fn new(mut results: Vec<Run>) -> Self {
        results.sort_by_key(|run| run.number);
        let sum = |count: fn(&Run) -> u64| total(results.iter().map(count));
        Self {
            games: results.len() as u64,
            wins: sum(|run| run.won.into()),
            stuck: sum(|run| run.stuck.into()),
            actions: sum(|run| run.actions),
            aut: sum(|run| run.aut),
            results,
        }
    }

    fn write_wins(
        &self,
        f: &mut fmt::Formatter<'_>,
        heading: &str,
        key: fn(&Run) -> String,
    ) -> fmt::Result {
        let mut groups: BTreeMap<String, Vec<&Run>> = BTreeMap::new();
        self.results.iter().for_each(|run| groups.entry(key(run)).or_default().push(run));
        write!(f, "\n\n{heading:<32}{:>6}  {:<24}median depth", "games", "  wins")?;
        groups.into_iter().try_for_each(|(group, runs)| {
            let wins = Share {
                count: runs.iter().filter(|run| run.won).count() as u64,
                of: runs.len() as u64,
            };
            write!(
                f,
                "\n{group:<32}{:>6}  {wins:<24}{}",
                runs.len(),
                median(runs.iter().map(|run| run.depth.0.into()))
            )
        })
    }

    /// Only for one species, since the tiers of several would add up to nothing that anyone lives.
    fn write_tiers(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.results.windows(2).any(|pair| pair[0].species != pair[1].species) {
            return Ok(());
        }
        let mut meters: BTreeMap<&str, BTreeMap<&str, [u64; 3]>> = BTreeMap::new();
        for (meter, thirds) in self.results.iter().flat_map(|run| &run.tiers) {
            for (third, tiers) in thirds.iter().enumerate() {
                for (tier, &aut) in tiers {
                    let sum = &mut meters.entry(meter).or_default().entry(tier).or_default()[third];
                    *sum = sum.saturating_add(aut);
                }
            }
        }
        for (meter, tiers) in meters {
            let heading = format!("Time by {meter}, at depth");
            write!(f, "\n\n{heading:<32}{:>10}{:>10}{:>10}", "1 to 33", "34 to 66", "67 to 100")?;
            for (tier, thirds) in &tiers {
                write!(f, "\n  {tier:<30}")?;
                for (third, &aut) in thirds.iter().enumerate() {
                    let whole = total(tiers.values().map(|thirds| thirds[third])).max(1);
                    write!(f, "{:>9.0}%", aut as f64 * 100.0 / whole as f64)?;
                }
            }
        }
        Ok(())
    }

    fn write_deaths(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let deaths: Vec<(&str, Depth)> = self
            .results
            .iter()
            .filter_map(|run| Some((run.killer.as_deref()?, run.depth)))
            .collect();
        let share = |count: usize| Share { count: count as u64, of: deaths.len() as u64 };
        if deaths.is_empty() {
            return Ok(());
        }
        write!(f, "\n\nDeaths by deepest depth")?;
        for (from, to) in [(1, 1), (2, 10), (11, 33), (34, 66), (67, 100)] {
            let count = deaths.iter().filter(|death| (from..=to).contains(&death.1.0)).count();
            write!(
                f,
                "\n  {:<24}{count:>6}  {}",
                if from == to { from.to_string() } else { format!("{from} to {to}") },
                share(count)
            )?;
        }
        let mut killers: BTreeMap<&str, usize> = BTreeMap::new();
        deaths.iter().for_each(|death| *killers.entry(death.0).or_default() += 1);
        let mut killers: Vec<(&str, usize)> = killers.into_iter().collect();
        killers.sort_by_key(|killer| std::cmp::Reverse(killer.1));
        write!(f, "\n\nDeaths by killer")?;
        killers.into_iter().take(KILLERS_SHOWN).try_for_each(|(killer, count)| {
            write!(f, "\n  {killer:<24}{count:>6}  {}", share(count))
        })
    }
}

impl fmt::Display for Runs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} games, {} actions, {} stuck\nWins {}",
            self.games,
            self.actions,
            self.stuck,
            Share { count: self.wins, of: self.games }
        )?;
        let winners = || self.results.iter().filter(|run| run.won);
        if self.wins > 0 {
            let (actions, speed) = (
                median(winners().map(|run| run.actions as i64)),
                median(winners().map(|run| run.speed.into())),
            );
            let (level, blows) = (
                median(winners().map(|run| run.level.into())),
                median(winners().map(|run| run.blows.into())),
            );
            write!(
                f,
                "\nThe median winner: {actions} actions, level {level}, speed {speed:+}, {blows} blows"
            )?;
        }
        self.write_wins(f, "Start", |run| format!("{} {}", run.species, run.background))?;
        if self.results.iter().any(|run| run.god.is_some()) {
            self.write_wins(f, "God at the end", |run| run.god.clone().unwrap_or("none".into()))?;
        }
        match self.results.iter().filter(|run| !run.blueprints.is_empty()).count() {
            0 => {}
            count => write!(f, "\n\nGames with a blueprint applied: {count}")?,
        }
        self.write_tiers(f)?;
        self.write_deaths(f)
    }
}

fn median(values: impl Iterator<Item = i64>) -> i64 {
    let mut values: Vec<i64> = values.collect();
    values.sort_unstable();
    values.get(values.len() / 2).copied().unwrap_or(0)
}
