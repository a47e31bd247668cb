//! Play waits while the database takes no writes, so that a crash can never lose much.

use super::{AccountId, Doing, Hall, SECOND};

/// Nobody is ready to fight at the instant that a pause ends.
const WARNING_BEFORE_RESUMING: u64 = 3 * SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pause {
    CannotSave,
    /// Only the shared world goes through this.
    Resuming,
}

impl Pause {
    /// It fits on one row of 80 columns.
    pub(super) fn notice(pause: Option<Self>) -> &'static str {
        match pause {
            Some(Self::CannotSave) => {
                "The server cannot save just now, so play is paused. Your game is kept."
            }
            Some(Self::Resuming) => "The server can save again. Play goes on in 3 seconds.",
            None => "The server can save again, and play goes on.",
        }
    }
}

impl Hall {
    /// For the start of each frame.
    pub(super) fn update_pause(&mut self) {
        let before = self.pause;
        self.pause = if self.keeper.is_stalled() {
            self.resumes_at = self.now + WARNING_BEFORE_RESUMING;
            Some(Pause::CannotSave)
        } else if self.now < self.resumes_at {
            Some(Pause::Resuming)
        } else {
            None
        };
        if self.pause == before {
            return;
        }
        if self.pause == Some(Pause::CannotSave) {
            tracing::warn!("play is paused until the database takes writes");
            self.realm.save_all();
        } else if before == Some(Pause::CannotSave) {
            tracing::info!("the database takes writes again");
            self.for_each_guest(Self::refresh_idle_lobby);
        }
    }

    pub(super) fn show_pause(&mut self, account: AccountId) {
        let Some(guest) = self.guests.get_mut(&account) else { return };
        let pause = match (guest.doing, self.pause) {
            (Doing::Lobby, Some(Pause::Resuming)) => None,
            (_, pause) => pause,
        };
        if let (Some(visitor), false) = (&mut guest.visitor, guest.waiting) {
            visitor.set_pause(pause);
        }
    }
}
