//! Chat, and who is online.

use std::sync::Arc;

use tickdelve_ui::{ChatChannel, ChatMessage, GameKind};
use unicode_width::UnicodeWidthChar;

use super::rate_limits::LimitedAction;
use super::{Activity, GameLoop};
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
