//! Muting, which keeps another player's chat and invitations away, and keeps them from watching.

use std::sync::Arc;

use super::{GameLoop, Session};
use crate::link::AccountId;
use crate::session::ClientMessage;

impl Session {
    pub(super) fn has_muted(&self, name: &str) -> bool {
        self.muted.iter().any(|muted| muted == name)
    }
}

impl GameLoop {
    pub(super) fn mute(&mut self, account: AccountId, name: String, on: bool) {
        let change = move |repository: &mut super::Repository| {
            Ok((repository.set_muted(account, &name, on)?, repository.muted(account)?))
        };
        self.try_look_up(account, change, move |game_loop, answer| {
            let notice = match answer {
                Ok((name, muted)) => {
                    game_loop.apply_mutes(account, muted.into());
                    if on {
                        format!("{name} is muted. You will get no chat or invitations from them.")
                    } else {
                        format!("{name} is no longer muted.")
                    }
                }
                Err(error) => format!("Nothing has changed: {error:#}."),
            };
            game_loop.notify(account, &notice);
        });
    }

    pub(super) fn apply_mutes(&mut self, account: AccountId, muted: Arc<[String]>) {
        let Some(session) = self.sessions.get_mut(&account) else { return };
        session.muted = muted.clone();
        self.shared_world.set_muted(account, &muted);
        self.tell(account, ClientMessage::Muted(muted));
    }
}
