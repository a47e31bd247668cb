//! The list of who is online, and what each is doing.

use tickdelve_ui::{GameKind, OnlinePlayer};

use super::{Activity, GameLoop, Session};
use crate::frames::SECOND;
use crate::link::AccountId;
use crate::session::ClientMessage;

/// Telling everyone in one frame would make that frame long.
const MOST_TOLD_IN_A_FRAME: usize = 100;
/// A long list takes long to make, so the list is made a second later for each so many players.
const PLAYERS_FOR_A_SECOND: usize = 250;

impl GameLoop {
    /// For each frame.
    pub(super) fn share_online_players(&mut self) {
        let seconds = 1 + self.sessions.len() / PLAYERS_FOR_A_SECOND;
        if self.now.is_multiple_of(seconds as u64 * SECOND) {
            self.list_online_players();
        }
        let told = self.owed_online_players.len().saturating_sub(MOST_TOLD_IN_A_FRAME);
        for account in self.owed_online_players.split_off(told) {
            self.tell(account, ClientMessage::OnlinePlayers(self.online_players.clone()));
        }
    }

    fn list_online_players(&mut self) {
        let mut online_players: Vec<_> = self
            .sessions
            .iter()
            .map(|(&account, session)| self.online_player(account, session))
            .collect();
        online_players.sort_by_cached_key(|other| (!other.watchable, other.name.to_lowercase()));
        if *self.online_players != *online_players {
            self.online_players = online_players.into();
            self.owed_online_players = self.sessions.keys().copied().collect();
        }
    }

    fn online_player(&self, account: AccountId, session: &Session) -> OnlinePlayer {
        let activity = match session.activity {
            Activity::Lobby => "in the lobby".to_owned(),
            Activity::Playing => self
                .shared_world
                .view(account)
                .map(crate::db::repository::summary)
                .unwrap_or_default(),
            Activity::InSoloRun(owner) if owner == account => match self.game_kind_of(account) {
                Some(GameKind::Daily) => "in the daily dungeon".to_owned(),
                Some(GameKind::Sprint) => "in a sprint".to_owned(),
                _ => "on a private run".to_owned(),
            },
            Activity::Watching(other) | Activity::InSoloRun(other) => {
                format!(
                    "watching {}",
                    self.sessions.get(&other).map_or("a game", |session| &session.name)
                )
            }
        };
        OnlinePlayer { name: session.name.clone(), activity, watchable: self.is_watchable(account) }
    }
}
