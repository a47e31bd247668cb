//! Play waits while the database takes no writes, so that a crash can never lose much.

use super::{Activity, GameLoop, Session};
use crate::frames::SECOND;
use crate::session::Pause;

/// Nobody is ready to fight at the instant that a pause ends.
const WARNING_BEFORE_RESUMING: u64 = 3 * SECOND;

impl GameLoop {
    /// For the start of each frame.
    pub(super) fn update_pause(&mut self) {
        let before = self.pause;
        self.pause = if self.db_worker.is_stalled() {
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
            self.shared_world.save_all();
        } else if before == Some(Pause::CannotSave) {
            tracing::info!("the database takes writes again");
            self.for_each_session(Self::refresh_idle_lobby);
        }
    }
}

impl Session {
    pub(super) fn show_pause(&mut self, pause: Option<Pause>) {
        let pause = match (self.activity, pause) {
            (Activity::Lobby, Some(Pause::Resuming)) => None,
            (_, pause) => pause,
        };
        if let (Some(client), false) = (&mut self.client, self.waiting) {
            client.set_pause(pause);
        }
    }
}
