//! Records, morgue files and replays, for someone in the lobby.

use tickdelve_ui::ArchiveRequest;

use super::GameLoop;
use super::rate_limits::LimitedAction;
use crate::link::AccountId;

impl GameLoop {
    pub(super) fn open_archive(&mut self, account: AccountId, request: ArchiveRequest) {
        match request {
            ArchiveRequest::Records => self.show_records(account, None),
            ArchiveRequest::Replay(_)
                if !self.rate_limits.spend(LimitedAction::Start(account), self.now) =>
            {
                self.report(
                    account,
                    "you are opening games too fast; wait a few seconds".to_owned(),
                );
            }
            ArchiveRequest::Replay(id) => self.look_up(
                account,
                move |repository| repository.recording(id, account),
                move |game_loop, recording| {
                    if let Some(client) = game_loop.client(account) {
                        client.replay(recording);
                    }
                },
            ),
            ArchiveRequest::Morgue(id) => self.look_up(
                account,
                move |repository| repository.morgue(id, account),
                move |game_loop, text| {
                    if let Some(client) = game_loop.client(account) {
                        client.on_screen(|screens| screens.show_morgue(text));
                    }
                },
            ),
        }
    }

    /// `publish` first changes whether they are on the web pages.
    pub(super) fn show_records(&mut self, account: AccountId, publish: Option<bool>) {
        self.look_up(
            account,
            move |repository| {
                publish.map_or(Ok(()), |is_public| repository.set_public(account, is_public))?;
                Ok((repository.past_games(account)?, repository.is_public(account)?))
            },
            move |game_loop, (games, is_public)| {
                if let Some(client) = game_loop.client(account) {
                    client.on_screen(|screens| screens.show_records(games, is_public));
                }
            },
        );
    }
}
