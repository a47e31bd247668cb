//! How far does a bot get with this start, and what kills it?

mod counters;
mod groups;
mod judge;
mod observer;
mod soak;
mod starts;
mod table;

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Serialize;
use tickdelve_bot::{Bot, BotKind, Ending, Watchdog};
use tickdelve_rules::{Depth, Rng, prop};
use tickdelve_sim::{BuildError, Outcome, Refusal, View, World};
use tickdelve_store::Recorder;
use tickdelve_worldgen::Seed;

use crate::interval::total;
use crate::{Lab, Shard};
pub use counters::Counters;
pub(crate) use groups::Grouping;
use observer::Observer;
pub use observer::{Notes, TierTimes};
use soak::Soak;
pub use starts::Starts;

pub struct Parameters {
    pub bot: BotKind,
    pub starts: Starts,
    /// In all the shards together.
    pub games: u64,
    pub shard: Shard,
    /// The folder that gets a recording of each game, named by its number.
    pub record: Option<PathBuf>,
    /// Checks the invariants after each command.
    pub soak: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error(transparent)]
    Build(#[from] BuildError),
    #[error("in the game with seed {0}, the bot gave a command that was refused: {1}")]
    Refused(Seed, Refusal),
    #[error("in the game with seed {seed}, after action {action}: {fault}")]
    Broken { seed: Seed, action: u64, fault: String },
}

#[derive(Debug, Serialize)]
pub struct Runs {
    pub games: u64,
    pub wins: u64,
    pub stuck: u64,
    pub actions: u64,
    pub aut: u64,
    /// The number of games of each species.
    pub played: BTreeMap<String, u64>,
    pub results: Vec<Run>,
}

#[derive(Debug, PartialEq, Serialize)]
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
    pub deeds: Counters,
    #[serde(flatten)]
    pub notes: Notes,
    /// Why its recording could not be written.
    #[serde(skip)]
    pub recording_error: Option<String>,
}

impl Parameters {
    /// What two parts must agree on, besides the rules and the seed.
    pub fn flags(&self) -> String {
        let characters = Rng::derive(0, format!("{:?}", self.starts));
        format!("{} --games {}, characters {characters:016x}", bot_flag(self.bot), self.games)
    }
}

pub(crate) fn bot_flag(bot: BotKind) -> String {
    format!("--bot {bot:?}").to_lowercase()
}

impl Lab {
    pub fn runs(&self, parameters: &Parameters) -> Result<Runs, RunError> {
        let games = parameters.shard.share_of(parameters.games);
        Ok(Runs::new(
            self.play_games(games, |nth| self.run(parameters, parameters.shard.trial(nth)))?,
        ))
    }

    /// `None` if the lab was stopped before the game ended.
    pub(crate) fn run(
        &self,
        parameters: &Parameters,
        number: u64,
    ) -> Result<Option<Run>, RunError> {
        let Some(build) = &parameters.starts.for_game(number) else { return Ok(None) };
        let seed = Seed::new(&format!("{}-{}", self.seed, number + 1));
        let (mut world, player) = World::solo(self.rules.clone(), seed.clone(), build)?;
        let (mut bot, mut watchdog) =
            (Bot::new(parameters.bot, seed.number()), Watchdog::new(parameters.bot));
        let mut recorder = parameters.record.as_ref().map(|_| Recorder::new(&world, player, build));
        let (mut observer, mut soak) = (Observer::default(), parameters.soak.then(Soak::default));
        let ending = loop {
            if let Some(ending) = watchdog.ending(world.view(player)) {
                break ending;
            }
            if self.is_stopped() {
                return Ok(None);
            }
            let command = bot.decide(world.view(player));
            world
                .act(player, &command)
                .map_err(|refusal| RunError::Refused(seed.clone(), refusal))?;
            observer.observe(world.view(player));
            if let Some(Err(fault)) = soak.as_mut().map(|soak| soak.check(&world, player)) {
                let action = world.view(player).totals().actions;
                return Err(RunError::Broken { seed, action, fault });
            }
            if let Some(recorder) = &mut recorder {
                recorder.record(&world, &command);
            }
        };
        let mut run = Run::new(number + 1, world.view(player), ending, observer);
        if let Some((folder, mut recorder)) = parameters.record.as_ref().zip(recorder) {
            let written = recorder.write(&world, &folder.join(format!("{}.recording", run.number)));
            run.recording_error = written.err().map(|error| error.to_string());
        }
        Ok(Some(run))
    }
}

impl Run {
    fn new(number: u64, view: View<'_>, ending: Ending, observer: Observer) -> Self {
        let (tiers, deeds, notes) = observer.finish(view);
        let (rules, tally) = (view.rules(), view.totals());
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
            blows: view.combat_stats().strike.map_or(0, |strike| strike.count),
            god: view.faith().map(|faith| rules.key(faith.god).to_owned()),
            blueprints: view.built().map(|id| rules.key(id).to_owned()).collect(),
            tiers,
            deeds,
            notes,
            recording_error: None,
        }
    }
}

impl Runs {
    pub(crate) fn new(mut results: Vec<Run>) -> Self {
        results.sort_by_key(|run| run.number);
        let sum = |count: fn(&Run) -> u64| total(results.iter().map(count));
        let mut played = BTreeMap::new();
        for run in &results {
            *played.entry(run.species.clone()).or_default() += 1;
        }
        Self {
            games: results.len() as u64,
            wins: sum(|run| run.won.into()),
            stuck: sum(|run| run.stuck.into()),
            actions: sum(|run| run.actions),
            aut: sum(|run| run.aut),
            played,
            results,
        }
    }
}
