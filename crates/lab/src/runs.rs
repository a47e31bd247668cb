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
    /// These three are as they were at the end.
    pub level: u8,
    pub speed: i32,
    pub blows: i32,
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
        let ending = loop {
            if let Some(ending) = watchdog.ending(world.view(player)) {
                break ending;
            }
            let command = bot.decide(world.view(player));
            world
                .act(player, &command)
                .map_err(|refusal| RunError::Refused(seed.clone(), refusal))?;
            if let Some(recorder) = &mut recorder {
                recorder.record(&world, &command);
            }
        };
        if let Some((folder, mut recorder)) = question.record.as_ref().zip(recorder) {
            recorder.write(&world, &folder.join(format!("{}.recording", number + 1)))?;
        }
        Ok(Some(Run::new(number + 1, world.view(player), ending)))
    }
}

impl Run {
    fn new(number: u64, view: View<'_>, ending: Ending) -> Self {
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

    fn write_starts(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut starts: BTreeMap<String, Vec<&Run>> = BTreeMap::new();
        self.results.iter().for_each(|run| {
            starts.entry(format!("{} {}", run.species, run.background)).or_default().push(run)
        });
        write!(f, "\n\n{:<26}{:>6}  {:<24}median depth", "Start", "games", "  wins")?;
        starts.into_iter().try_for_each(|(start, runs)| {
            let wins = Share {
                count: runs.iter().filter(|run| run.won).count() as u64,
                of: runs.len() as u64,
            };
            write!(
                f,
                "\n{start:<26}{:>6}  {wins:<24}{}",
                runs.len(),
                median(runs.iter().map(|run| run.depth.0.into()))
            )
        })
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
        self.write_starts(f)?;
        self.write_deaths(f)
    }
}

fn median(values: impl Iterator<Item = i64>) -> i64 {
    let mut values: Vec<i64> = values.collect();
    values.sort_unstable();
    values.get(values.len() / 2).copied().unwrap_or(0)
}
