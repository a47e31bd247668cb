//! Which dialog is open. What each one holds is in `pages`.

use std::sync::Arc;

use tickdelve_rules::Id;
use tickdelve_rules::describe::Article;
use tickdelve_rules::schema::{
    Blueprint, Challenge, God, Scenario, ScenarioMode, Skill, Species, UseVerb,
};
use tickdelve_sim::{Command, IgnoreRule, PlayerName, PracticeResult};
use tickdelve_worldgen::{DungeonOptions, Pos, Seed};

use crate::host::server::{GameKind, Leaderboard, ScoreEntry};
use crate::host::{NewGame, PastGame};
use crate::settings::action::Action;

#[derive(Clone)]
pub(crate) enum Page {
    Help,
    Commands,
    Encyclopedia,
    Article(Article),
    Options,
    Keys,
    /// It waits for the key to bind.
    Rebind(Action),
    Error(String),
    Scenarios(ScenarioMode),
    Challenges(Vec<Id<Challenge>>),
    /// The oldest first.
    Archive(ArchivePage, Arc<[PastGame]>),
    Morgue(String),
    Menu(MenuPage),
    Game(GamePage),
    Online(OnlinePage),
}

#[derive(Clone)]
pub(crate) enum MenuPage {
    Main,
    Seed,
    Species(Setup),
    Background(Id<Species>, Setup),
    Overwrite(NewGame),
    Backup(String),
    /// Of a sprint, or of ordinary games.
    Scores(Option<Id<Scenario>>),
}

#[derive(Clone)]
pub(crate) enum GamePage {
    Inventory(ItemPurpose),
    InventoryItem(char),
    Pile,
    Known,
    Ignore(Vec<IgnoreRule>),
    Cell(Pos),
    Find,
    Sandbox,
    Floors,
    Doors,
    Abilities,
    Choices,
    /// With what has been marked so far, once for each item of a stack.
    Absorb(Vec<Spot>),
    Meld,
    Blueprints,
    Blueprint(Id<Blueprint>),
    Faith,
    Gods,
    Altar(Id<God>),
    Cast,
    Memorise,
    Skills,
    SkillTarget(Id<Skill>),
    Sheet,
    Traits,
    Shop,
    ShopItem(usize),
    Party,
    Invite,
    Give(PlayerName),
    Hotkeys,
    Hotkey(u8),
    Log,
    /// With the hint, or without.
    Goal(bool),
    Notes,
    /// It asks for the text.
    Note(Option<Pos>),
    Inscribe(char),
    Letter(char),
    AutoPickUp,
    Orders,
    Abandon,
    End,
    /// How many actions before the last.
    Review(usize),
    PracticeResult(PracticeResult),
}

#[derive(Clone)]
pub(crate) enum OnlinePage {
    Lobby,
    /// A character that is chosen above this dialog starts in its venue.
    Start(GameKind),
    /// With the reason.
    Unloadable(GameKind, String),
    OnlinePlayers,
    /// It asks for a name.
    Mute,
    Chat,
    Scores(Leaderboard, Vec<ScoreEntry>),
}

/// What an item is being chosen for.
#[derive(Clone, PartialEq)]
pub(crate) enum ItemPurpose {
    Browse,
    Use(UseVerb),
    Throw,
    Wield,
    WieldSecond,
    Wear,
    PutOn,
    TakeOff,
    Remove,
    Drop,
    Absorb,
    Meld,
    /// A command that needs a second item, and the letters that would do.
    Complete(Command, Vec<char>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spot {
    Inventory(char),
    /// Its place in the pile underfoot.
    Floor(usize),
}

impl From<MenuPage> for Page {
    fn from(page: MenuPage) -> Self {
        Self::Menu(page)
    }
}

impl From<GamePage> for Page {
    fn from(page: GamePage) -> Self {
        Self::Game(page)
    }
}

impl From<OnlinePage> for Page {
    fn from(page: OnlinePage) -> Self {
        Self::Online(page)
    }
}

/// What has been chosen for a new game before its character.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Setup {
    pub(crate) seed: Option<Seed>,
    pub(crate) options: DungeonOptions,
}

impl Setup {
    pub(crate) fn seeded(seed: Seed) -> Self {
        Self { seed: Some(seed), ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ArchivePage {
    Records,
    Achievements,
    Games,
}
