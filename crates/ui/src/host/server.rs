//! What the screens are given by a server, and what they ask of it.

use tickdelve_worldgen::Seed;

use crate::host::{NewGame, ScoreRow};

/// Where a game is played. An account has at most one unfinished game in each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameKind {
    Shared,
    Private,
    Daily,
    Sprint,
}

impl GameKind {
    pub const ALL: [Self; 4] = [Self::Shared, Self::Private, Self::Daily, Self::Sprint];

    /// Its name in JSON and in the database.
    pub fn id(self) -> &'static str {
        ["shared", "private", "daily", "sprint"][self as usize]
    }

    pub(crate) fn title(self) -> &'static str {
        ["Shared world", "Private run", "Daily dungeon", "Sprint"][self as usize]
    }
}

/// What the lobby knows of one account.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LobbyState {
    /// The game in each of [`GameKind::ALL`], in a few words.
    pub unfinished: [Option<String>; GameKind::ALL.len()],
    /// Today's one attempt has been made.
    pub daily_is_spent: bool,
    /// The unfinished daily game is of an earlier day.
    pub daily_is_late: bool,
    pub yesterdays_seed: Option<Seed>,
}

/// Someone who is online.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OnlinePlayer {
    pub name: String,
    pub activity: String,
    pub watchable: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChatChannel {
    All,
    Party,
}

#[derive(Clone, Debug)]
pub enum ChatMessage {
    Chat {
        from: String,
        to: ChatChannel,
        text: String,
    },
    /// From the server itself.
    Notice(String),
}

impl ChatMessage {
    /// In characters.
    pub const LONGEST: usize = 200;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaderboard {
    Shared,
    Private,
    Today,
    Yesterday,
    Sprint(tickdelve_rules::Id<tickdelve_rules::schema::Scenario>),
    /// One account's latest games, ranked or not.
    Own,
}

/// A finished game on a [`Leaderboard`].
#[derive(Clone, Debug)]
pub struct ScoreEntry {
    /// For an `ArchiveRequest`.
    pub id: i64,
    pub name: String,
    pub unranked: bool,
    pub row: ScoreRow,
}

/// A request that only a server grants.
#[derive(Clone, Debug)]
pub enum ServerRequest {
    /// Goes on with the unfinished game there or, if there is none, starts this one.
    Enter(GameKind, Option<NewGame>),
    /// Takes a game that cannot be loaded out of play, so that another can be started.
    SetAside(GameKind),
    Watch(String),
    AllowWatching(bool),
    Say(ChatChannel, String),
    /// Mutes a player or, with false, stops muting them.
    Mute(String, bool),
    /// Without a board, the first that has a game on it.
    Scores(Option<Leaderboard>),
    /// Whether the account and its games are on the server's web pages.
    Publish(bool),
}

/// A member of the player's party who is on another floor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DistantMember {
    pub name: String,
    pub hp: i32,
    pub max_hp: i32,
    pub depth: u8,
}
