//! How far does a bot get with this start, and what kills it?

mod counters;
mod death;
mod entries;
mod frames;
mod groups;
mod judge;
mod observer;
mod player;
mod soak;
mod starts;
mod table;
mod tempo;

use std::collections::BTreeMap;
use std::path::PathBuf;

pub use counters::Counters;
pub use death::Death;
pub use entries::{EntryCount, EntryCounts, EntryUse};
pub(crate) use groups::Grouping;
pub use observer::{Notes, TierTimes};
use player::Player;
use serde::Serialize;
pub use starts::{Starts, Substitute};
use tickdelve_bot::BotKind;
use tickdelve_rules::{Depth, Rng};
use tickdelve_sim::{BuildError, Refusal, World};
use tickdelve_store::Recorder;
use tickdelve_worldgen::Seed;

use crate::interval::total;
use crate::{Lab, Shard};

pub struct Parameters {
    pub bot: BotKind,
    /// Without this, each bot picks its own.
    pub style: Option<tickdelve_bot::MeterStyle>,
    pub starts: Starts,
    /// In all the shards together.
    pub games: u64,
    pub shard: Shard,
    /// The folder that gets a recording of each game, named by its number.
    pub record: Option<PathBuf>,
    /// Checks the invariants after each command.
    pub soak: bool,
    pub clock: Clock,
    /// The entries to count, each as `KIND.ID`.
    pub watched: Vec<String>,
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
    #[serde(flatten)]
    pub usage: EntryUse,
    pub results: Vec<Run>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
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
    pub death: Option<Death>,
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
    #[serde(skip)]
    pub entries: EntryCounts,
    /// Why its recording could not be written.
    #[serde(skip)]
    pub recording_error: Option<String>,
}

impl Run {
    /// Some deaths have no `killer`, and a database of version 1 has no `death`.
    pub(crate) fn died(&self) -> bool {
        self.death.is_some() || self.killer.is_some()
    }
}

impl Parameters {
    /// What two parts must agree on, besides the rules and the seed.
    pub fn flags(&self) -> String {
        let characters = Rng::derive(0, format!("{:?}", self.starts));
        let style = self
            .style
            .map(|style| format!(" --style {style:?}").to_lowercase())
            .unwrap_or_default();
        let clock = match self.clock {
            Clock::Turn => String::new(),
            Clock::Frame { party } => format!(" --clock frame --party {party}"),
        };
        format!(
            "{} --games {}{clock}{style}, characters {characters:016x}",
            bot_flag(self.bot),
            self.games
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    Turn,
    /// Real time, with no wall clock. More than one play as a party in a shared world.
    Frame {
        party: u8,
    },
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

    /// Plays one game, counted from 0. `None` if the lab was stopped before it ended.
    pub fn run(&self, parameters: &Parameters, number: u64) -> Result<Option<Run>, RunError> {
        let Some(build) = &parameters.starts.for_game(number) else { return Ok(None) };
        let seed = Seed::new(&format!("{}-{}", self.seed, number + 1));
        if let Clock::Frame { party } = parameters.clock {
            return self.run_on_frames(parameters, number + 1, seed, build, party);
        }
        let (mut world, id) = World::solo(self.rules.clone(), seed.clone(), build)?;
        let mut player = Player::new(parameters, id, seed.number());
        let mut recorder = parameters.record.as_ref().map(|_| Recorder::new(&world, id, build));
        while let Some(command) = player.next_command(&world) {
            if self.is_stopped() {
                return Ok(None);
            }
            world.act(id, &command).map_err(|refusal| RunError::Refused(seed.clone(), refusal))?;
            player.observer.hear(world.view(id));
            player.after_command(&world, &command)?;
            if let Some(recorder) = &mut recorder {
                recorder.record(&world, &command);
            }
        }
        let mut run = player.finish(&world, number + 1, &parameters.watched);
        if let Some((folder, mut recorder)) = parameters.record.as_ref().zip(recorder) {
            let written = recorder.write(&world, &folder.join(format!("{}.recording", run.number)));
            run.recording_error = written.err().map(|error| error.to_string());
        }
        Ok(Some(run))
    }
}

impl Run {
    /// Whether the two games went alike, whatever was watched in them.
    pub(crate) fn went_as(&self, other: &Self) -> bool {
        *self == Self { entries: self.entries.clone(), ..other.clone() }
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
            usage: EntryUse::of(&results),
            results,
        }
    }
}
