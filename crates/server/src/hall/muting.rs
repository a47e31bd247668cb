//! Muting, which keeps another player's chat and invitations away, and keeps them from watching.

use std::sync::Arc;

use super::visitor::Tiding;
use super::{AccountId, Guest, Hall};

impl Guest {
    pub(super) fn has_muted(&self, name: &str) -> bool {
        self.muted.iter().any(|muted| muted == name)
    }
}

impl Hall {
    pub(super) fn mute(&mut self, account: AccountId, name: String, on: bool) {
        let change = move |shelf: &mut super::Shelf| {
            Ok((shelf.set_muted(account, &name, on)?, shelf.muted(account)?))
        };
        self.try_look_up(account, change, move |hall, answer| {
            let notice = match answer {
                Ok((name, muted)) => {
                    hall.apply_mutes(account, muted.into());
                    if on {
                        format!("{name} is muted. You will get no chat or invitations from them.")
                    } else {
                        format!("{name} is no longer muted.")
                    }
                }
                Err(error) => format!("Nothing has changed: {error:#}."),
            };
            hall.notify(account, &notice);
        });
    }

    pub(super) fn apply_mutes(&mut self, account: AccountId, muted: Arc<[String]>) {
        let Some(guest) = self.guests.get_mut(&account) else { return };
        guest.muted = muted.clone();
        self.realm.set_muted(account, &muted);
        self.tell(account, Tiding::Muted(muted));
    }
}
