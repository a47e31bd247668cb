//! Games that cannot be loaded, and games that an operator puts back.

use anyhow::Error;
use tickdelve_ui::GameKind;

use super::GameLoop;
use crate::db::repository::Unloadable;
use crate::link::AccountId;

impl GameLoop {
    /// Tells a session in the lobby why they are not in their game.
    pub(super) fn report_game_failure(
        &mut self,
        account: AccountId,
        game_kind: GameKind,
        error: &Error,
    ) {
        let Some(Unloadable(flaw)) = error.downcast_ref() else {
            return self.report(account, format!("{error:#}"));
        };
        tracing::warn!(account, game = game_kind.id(), "a game cannot be loaded: it {flaw}");
        let Some(session) = self.sessions.get_mut(&account) else { return };
        session.unloadable[game_kind as usize] = Some(flaw.to_string());
        if let Some(client) = &mut session.client {
            client.offer_set_aside(game_kind, error.to_string());
        }
    }

    /// Only for a game that has failed to load, or it would be a way out of one that is going badly.
    pub(super) fn set_aside(&mut self, account: AccountId, game_kind: GameKind) {
        let Some(session) = self.sessions.get_mut(&account) else { return };
        let Some(reason) = session.unloadable[game_kind as usize].take() else {
            let refusal = "only a game that has just failed to load can be set aside";
            return self.report(account, refusal.to_owned());
        };
        self.look_up(
            account,
            move |repository| repository.set_aside(account, game_kind, &reason),
            move |game_loop, ()| {
                game_loop.notify(account, "That game is set aside. The host can put it back.");
                game_loop.send_to_lobby(account, None);
            },
        );
    }

    /// Puts back a game that an operator has asked for, unless it would replace one that is open.
    pub(super) fn restore_if_free(&mut self, id: i64, account: AccountId, game_kind: GameKind) {
        let is_open = match game_kind {
            GameKind::Shared => self.shared_world.view(account).is_some(),
            _ => {
                self.solo_runs.get(&account).is_some_and(|solo_run| solo_run.game_kind == game_kind)
            }
        };
        let is_loading = self.sessions.get(&account).is_some_and(|session| session.waiting);
        if is_open || is_loading || self.transfers.contains(&account) {
            return;
        }
        let tasks = self.tasks.clone();
        self.db_worker.run(
            move |repository| repository.restore(id, account, game_kind),
            move |restored| match restored {
                Ok(()) => tasks.send(move |game_loop| game_loop.refresh_idle_lobby(account)),
                Err(error) => tracing::error!(id, "a game is not yet restored: {error:#}"),
            },
        );
    }
}
