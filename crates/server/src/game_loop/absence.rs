//! What is kept for a player whose connection has ended, in case they come back: their logs, and
//! which game they were in.

use std::collections::HashMap;

use tickdelve_ui::{GameKind, SavedLog};

use crate::frames::SECOND;
use crate::link::AccountId;
use crate::session::Client;

const KEPT_FOR: u64 = 10 * 60 * SECOND;
/// After this, the player may have walked away, and is not put back into real time unasked.
const LONGEST_BREAK_IN_SHARED_WORLD: u64 = 20 * SECOND;

#[derive(Default)]
pub(super) struct Absences(HashMap<AccountId, Absence>);

#[derive(Default)]
struct Absence {
    /// The frame at which the last connection ended, and where it was playing.
    since: u64,
    game_kind: Option<GameKind>,
    chat_log: Option<SavedLog>,
    game_log: Option<(GameKind, SavedLog)>,
}

impl Absences {
    pub(super) fn begin(&mut self, account: AccountId, game_kind: Option<GameKind>, now: u64) {
        let absence = self.0.entry(account).or_default();
        (absence.since, absence.game_kind) = (now, game_kind);
    }

    /// This can come some frames after [`Self::begin`], when a solo run gives the client back.
    pub(super) fn keep_logs(&mut self, client: &mut Client) {
        let Some(absence) = self.0.get_mut(&client.account) else { return };
        // A chat log that is still here was never handed on, so the client's own is empty.
        if absence.chat_log.is_none() {
            absence.chat_log = client.take_chat_log();
        }
        if let Some(game_log) = absence.game_kind.zip(client.take_game_log()) {
            absence.game_log = Some(game_log);
        }
    }

    /// The game that a page which reconnects by itself goes back into.
    pub(super) fn game_kind_to_resume(&self, account: AccountId, now: u64) -> Option<GameKind> {
        let absence = self.0.get(&account)?;
        match absence.game_kind? {
            GameKind::Shared if now - absence.since > LONGEST_BREAK_IN_SHARED_WORLD => None,
            game_kind => Some(game_kind),
        }
    }

    pub(super) fn take_chat_log(&mut self, account: AccountId) -> Option<SavedLog> {
        self.0.get_mut(&account)?.chat_log.take()
    }

    pub(super) fn take_game_log(
        &mut self,
        account: AccountId,
        game_kind: GameKind,
    ) -> Option<SavedLog> {
        let (_, log) = self.0.get_mut(&account)?.game_log.take_if(|kept| kept.0 == game_kind)?;
        Some(log)
    }

    pub(super) fn forget_old(&mut self, now: u64) {
        self.0.retain(|_, absence| now - absence.since < KEPT_FOR);
    }
}
