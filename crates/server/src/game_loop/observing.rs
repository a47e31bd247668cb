//! Shows each session what this frame brought.

use super::requests::OFF_SHOW;
use super::{Activity, GameLoop, Session};
use crate::fault::{FAULT, catch_panic};
use crate::frames::SECOND;
use crate::link::AccountId;
use crate::session::ClientMessage;
use crate::shared_world::SharedWorld;

const SESSIONS_IN_A_BATCH: usize = 24;

impl GameLoop {
    pub(super) fn observe(&mut self) {
        // In a pause, the views still hold the events of the last frame that ran.
        let (now, is_paused) = (self.now, self.pause.is_some());
        if !is_paused {
            self.probe_players_and_check_watchers();
        }
        let is_here = |_, session: &mut Session| match session.activity {
            Activity::Playing | Activity::Watching(_) => !is_paused,
            Activity::Lobby => true,
            Activity::InSoloRun(_) => false,
        };
        self.in_parallel(SESSIONS_IN_A_BATCH, is_here, |account, session, shared_world| {
            session.observe(account, shared_world, now);
            None::<()>
        });
    }

    fn probe_players_and_check_watchers(&mut self) {
        let (mut watchers, mut faulty) = (Vec::new(), Vec::new());
        for (&account, session) in &self.sessions {
            match session.activity {
                Activity::Playing => {
                    let probe =
                        || self.shared_world.probe(account, &session.name, &mut *self.probe);
                    faulty.extend(catch_panic("a session", probe).is_none().then_some(account));
                }
                Activity::Watching(other) => watchers.push((account, other)),
                Activity::Lobby | Activity::InSoloRun(_) => {}
            }
        }
        for account in faulty {
            self.disconnect(account, FAULT);
        }
        for (account, other) in watchers {
            if !self.is_watchable(other) {
                self.send_to_lobby(account, None);
                self.notify(account, OFF_SHOW);
            }
        }
    }
}

impl Session {
    fn observe(&mut self, account: AccountId, shared_world: &SharedWorld, now: u64) {
        let Some(client) = &mut self.client else { return };
        let shown = match self.activity {
            Activity::Playing => account,
            Activity::Watching(other) => other,
            Activity::Lobby | Activity::InSoloRun(_) => return client.run_replay(),
        };
        let Some(view) = shared_world.view(shown) else { return };
        client.animate();
        client.observe(view);
        if (now + account as u64).is_multiple_of(SECOND) {
            client.receive(ClientMessage::DistantParty(shared_world.distant_party(shown)));
        }
        if view.outcome().is_some()
            && let Some(score) = shared_world.ending(account)
        {
            client.show_ending(view.rules(), score);
        }
    }
}
