//! What the screens are given by the program that hosts them, and what they ask of it.

pub(crate) mod server;

use tickdelve_rules::Rules;
use tickdelve_sim::SandboxEdit;
use tickdelve_sim::{Build, Command, View};
use tickdelve_worldgen::Seed;

use crate::host::server::{LobbyState, ServerRequest};

/// What is on show.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Menu(&'a Rules, &'a MenuState),
    /// A server's menu.
    Lobby(&'a Rules, &'a LobbyState),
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
    pub daily: Seed,
    /// The best first.
    pub scores: Vec<ScoreRow>,
}

#[derive(Clone, Debug)]
pub struct ScoreRow {
    pub score: u64,
    pub character: String,
    pub actions: u64,
    pub fate: String,
}

/// What the host has made of a finished game.
#[derive(Clone, Debug)]
pub struct Ending {
    pub score: u64,
    /// Where the morgue file is to be found.
    pub morgue: String,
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
