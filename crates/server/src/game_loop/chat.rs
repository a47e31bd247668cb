//! Chat, and who is online.

use std::sync::Arc;

use tickdelve_ui::{ChatChannel, ChatMessage, GameKind, OnlinePlayer};
use unicode_width::UnicodeWidthChar;

use super::rate_limits::LimitedAction;
use super::{Activity, GameLoop, Session};
use crate::link::AccountId;
use crate::session::ClientMessage;

impl GameLoop {
    pub(super) fn say(&mut self, account: AccountId, to: ChatChannel, text: &str) {
        let Some(session) = self.sessions.get(&account) else { return };
        let (from, text) = (session.name.clone(), plain(text));
        let mut hearers: Vec<_> = match to {
            ChatChannel::All => self.sessions.keys().copied().collect(),
            ChatChannel::Party => self.shared_world.party(account),
        };
        if text.is_empty() {
            self.notify(account, "There is nothing in that to say.");
        } else if to == ChatChannel::Party && hearers.len() < 2 {
            self.notify(account, "Nobody of your party is in the world.");
        } else if !self.rate_limits.spend(LimitedAction::Talk(account), self.now) {
            self.notify(account, "That was not sent: you are talking too fast.");
        } else if to == ChatChannel::All
            && !self.rate_limits.spend(LimitedAction::Broadcast, self.now)
        {
            self.notify(account, "That was not sent: too many are talking at once.");
        } else {
            hearers.retain(|hearer| {
                self.sessions.get(hearer).is_some_and(|session| !session.has_muted(&from))
            });
            let chat_message = ClientMessage::Chat(Arc::new(ChatMessage::Chat { from, to, text }));
            for hearer in hearers {
                self.tell(hearer, chat_message.clone());
            }
        }
    }

    pub(super) fn notify(&mut self, account: AccountId, text: &str) {
        self.tell(account, ClientMessage::Chat(Arc::new(ChatMessage::Notice(text.to_owned()))));
    }

    /// Tells everyone who is online, if that has changed.
    pub(super) fn broadcast_online_players(&mut self) {
        let mut online_players: Vec<_> = self
            .sessions
            .iter()
            .map(|(&account, session)| self.online_player(account, session))
            .collect();
        online_players.sort_by_cached_key(|other| (!other.watchable, other.name.to_lowercase()));
        if *self.online_players != *online_players {
            self.online_players = online_players.into();
            self.for_each_session(|game_loop, account| {
                game_loop
                    .tell(account, ClientMessage::OnlinePlayers(game_loop.online_players.clone()));
            });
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

    /// Where an account is playing now.
    pub(super) fn game_kind_of(&self, account: AccountId) -> Option<GameKind> {
        match self.sessions.get(&account)?.activity {
            Activity::Playing => Some(GameKind::Shared),
            Activity::InSoloRun(owner) if owner == account => {
                Some(self.solo_runs.get(&owner)?.game_kind)
            }
            _ => None,
        }
    }

    /// The daily dungeon never is, since it would show the watcher what is to come.
    pub(super) fn is_watchable(&self, account: AccountId) -> bool {
        self.sessions.get(&account).is_some_and(|session| session.allows_watching)
            && self.game_kind_of(account).is_some_and(|game_kind| game_kind != GameKind::Daily)
    }
}

/// Leaves out whatever takes no room on a screen: control codes, and marks that turn or pile up text.
fn plain(text: &str) -> String {
    let shows =
        |letter: &char| !letter.is_control() && letter.width().is_some_and(|cells| cells > 0);
    let spaced = text.chars().map(|letter| if letter.is_whitespace() { ' ' } else { letter });
    spaced.filter(shows).take(ChatMessage::LONGEST).collect::<String>().trim().to_owned()
}
