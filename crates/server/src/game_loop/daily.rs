//! What changes when the daily dungeon's day ends, at midnight UTC.

use std::mem::replace;

use tickdelve_ui::GameKind;

use super::{Activity, GameLoop};
use crate::db::repository::{day_of, seconds_now};
use crate::frames::SECOND;
use crate::link::AccountId;

/// An open lobby is checked this often, for what has changed through no act of its player's.
const CHECK_LOBBY_EVERY: u64 = 10 * SECOND;
const LATE: &str = "This daily dungeon's day is over, so the game is no longer ranked. \
                    Finish it or abandon it to play today's.";

impl GameLoop {
    /// For each frame.
    pub(super) fn follow_the_day(&mut self) {
        let today = day_of(seconds_now());
        let is_new_day = replace(&mut self.day, today) != today;
        let is_due = |account: &&AccountId| {
            is_new_day || (self.now + **account as u64).is_multiple_of(CHECK_LOBBY_EVERY)
        };
        for account in self.sessions.keys().filter(is_due).copied().collect::<Vec<_>>() {
            if self.is_idle_in_lobby(account) {
                self.check_lobby(account);
            } else if is_new_day && self.game_kind_of(account) == Some(GameKind::Daily) {
                self.notify(account, LATE);
            }
        }
    }

    /// For an account that has just gone on with its daily game.
    pub(super) fn warn_if_daily_is_late(&mut self, account: AccountId) {
        if self.sessions.get(&account).is_some_and(|session| session.lobby_state.daily_is_late) {
            self.notify(account, LATE);
        }
    }

    fn is_idle_in_lobby(&self, account: AccountId) -> bool {
        self.sessions
            .get(&account)
            .is_some_and(|session| session.activity == Activity::Lobby && !session.waiting)
    }

    /// The player's keys do not wait for this, since it seldom finds a change.
    fn check_lobby(&self, account: AccountId) {
        let tasks = self.tasks.clone();
        self.db_worker.run(
            move |repository| repository.lobby_state(account),
            move |latest| {
                // If the database has failed, the next check tries again.
                let Ok(latest) = latest else { return };
                tasks.send(move |game_loop| {
                    if game_loop
                        .sessions
                        .get(&account)
                        .is_some_and(|session| session.lobby_state != latest)
                    {
                        game_loop.refresh_idle_lobby(account);
                    }
                });
            },
        );
    }
}
