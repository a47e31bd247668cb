//! What the screens are given by the program that hosts them, and what they ask of it.

pub(crate) mod server;

use std::sync::Arc;

use tickdelve_rules::Rules;
use tickdelve_sim::{Build, Command, SandboxEdit, Score, View};
use tickdelve_worldgen::Seed;

use crate::host::server::{LobbyState, ServerRequest};

/// What is on show.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Menu(&'a Arc<Rules>, &'a MenuState),
    /// A server's menu.
    Lobby(&'a Arc<Rules>, &'a LobbyState),
    Game(View<'a>),
}

impl<'a> Subject<'a> {
    pub(crate) fn rules(self) -> &'a Rules {
        match self {
            Self::Menu(rules, _) | Self::Lobby(rules, _) => rules,
            Self::Game(view) => view.rules(),
        }
    }
}

/// What the menu knows.
#[derive(Clone, Debug)]
pub struct MenuState {
    /// The unfinished game, in a few words.
    pub unfinished: Option<String>,
    pub unfinished_sprint: Option<String>,
    pub daily: Seed,
    /// The best first, of ordinary games and of each sprint.
    pub scores: Vec<ScoreRow>,
}

#[derive(Clone, Debug)]
pub struct ScoreRow {
    pub score: u64,
    pub character: String,
    pub actions: u64,
    pub fate: String,
    /// The id of its sprint, if it was one.
    pub sprint: Option<String>,
}

/// What the host has made of a finished game.
#[derive(Clone, Debug)]
pub struct Ending {
    pub score: u64,
    /// Where the morgue file is to be found.
    pub morgue: String,
    /// By name.
    pub achievements: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct NewGame {
    pub build: Build,
    /// Without one, the host draws a seed.
    pub seed: Option<Seed>,
}

#[derive(Clone, Debug)]
pub enum Request {
    Command(Command),
    /// The player has agreed to lose any unfinished game.
    Start(NewGame),
    Resume,
    ResumeSprint,
    Archive(ArchiveRequest),
    ResumeBackup,
    /// Back from a finished game or, on a server, from any.
    Menu,
    /// After saving any game in progress.
    Quit,
    OpenBrowser,
    Online(ServerRequest),
    /// These two come only from a client that was made for the sandbox.
    Edit(SandboxEdit),
    Undo,
}

impl From<&Score> for ScoreRow {
    fn from(score: &Score) -> Self {
        Self {
            score: score.points,
            character: score.character.clone(),
            actions: score.actions,
            fate: score.epitaph.clone(),
            sprint: score.scenario.clone(),
        }
    }
}

impl Ending {
    pub fn new(rules: &Rules, score: &Score, morgue: String) -> Self {
        Self { score: score.points, morgue, achievements: score.achievement_names(rules) }
    }
}

impl NewGame {
    pub fn is_sprint(&self) -> bool {
        self.build.options.scenario.is_some()
    }
}

/// A request for something about finished games, which go by the host's own numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArchiveRequest {
    Records,
    Morgue(i64),
    Replay(i64),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PastGame {
    pub id: i64,
    pub score: Score,
}
