//! What is kept for a player whose connection has ended, in case they come back: their logs, and
//! which game they were in.

use std::collections::HashMap;

use tickdelve_ui::{KeptLog, Venue};

use super::visitor::Visitor;
use super::{AccountId, SECOND};

const KEPT_FOR: u64 = 10 * 60 * SECOND;
/// After this, the player may have walked away, and is not put back into real time unasked.
const LONGEST_BREAK_IN_SHARED_WORLD: u64 = 20 * SECOND;

#[derive(Default)]
pub(super) struct Absences(HashMap<AccountId, Absence>);

#[derive(Default)]
struct Absence {
    /// The frame at which the last connection ended, and where it was playing.
    since: u64,
    venue: Option<Venue>,
    chat_log: Option<KeptLog>,
    game_log: Option<(Venue, KeptLog)>,
}

impl Absences {
    pub(super) fn begin(&mut self, account: AccountId, venue: Option<Venue>, now: u64) {
        let absence = self.0.entry(account).or_default();
        (absence.since, absence.venue) = (now, venue);
    }

    /// This can come some frames after [`Self::begin`], when a booth gives the visitor back.
    pub(super) fn keep_logs(&mut self, visitor: &mut Visitor) {
        let Some(absence) = self.0.get_mut(&visitor.account) else { return };
        // A chat log that is still here was never handed on, so the visitor's own is empty.
        if absence.chat_log.is_none() {
            absence.chat_log = visitor.take_chat_log();
        }
        if let Some(game_log) = absence.venue.zip(visitor.take_game_log()) {
            absence.game_log = Some(game_log);
        }
    }

    /// The game that a page which reconnects by itself goes back into.
    pub(super) fn venue_to_resume(&self, account: AccountId, now: u64) -> Option<Venue> {
        let absence = self.0.get(&account)?;
        match absence.venue? {
            Venue::Shared if now - absence.since > LONGEST_BREAK_IN_SHARED_WORLD => None,
            venue => Some(venue),
        }
    }

    pub(super) fn take_chat_log(&mut self, account: AccountId) -> Option<KeptLog> {
        self.0.get_mut(&account)?.chat_log.take()
    }

    pub(super) fn take_game_log(&mut self, account: AccountId, venue: Venue) -> Option<KeptLog> {
        let (_, log) = self.0.get_mut(&account)?.game_log.take_if(|kept| kept.0 == venue)?;
        Some(log)
    }

    pub(super) fn forget_old(&mut self, now: u64) {
        self.0.retain(|_, absence| now - absence.since < KEPT_FOR);
    }
}
