//! When each part of the shared world is saved, and when a character may leave it.

use std::sync::Arc;

use rayon::prelude::*;
use tickdelve_ui::GameKind;
use tickdelve_worldgen::Place;

use super::{ActiveCharacter, EndingState, SharedWorld};
use crate::db::repository::{
    Commit, FinishedGame, Stored, Write, is_throwaway, news_of_ending, seconds_now, summary,
};
use crate::frames::SECOND;
use crate::link::AccountId;

/// How long a character stays without its player, outside the town, by its floor's clock.
const LINGER: u64 = 20 * SECOND;
/// A few floors are saved this often, so that no frame has many to copy.
const SAVE_EVERY: u64 = SECOND / 10;
/// Every floor that has changed is saved within about this long.
const SAVE_ALL_IN: u64 = 2 * SECOND;
/// A floor is not shown until a death on it has reached the disk. It runs unseen for this long at most.
const LONGEST_HIDDEN: u64 = SECOND;
const CHARACTERS_IN_A_BATCH: usize = 64;

impl SharedWorld {
    pub(super) fn store_endings(&mut self, now: u64) {
        let (mut places, mut finished_games) = (Vec::new(), Vec::new());
        let open = self
            .characters
            .iter_mut()
            .filter(|character| character.1.ending_state == EndingState::Open);
        let ended = Vec::from_iter(open)
            .into_par_iter()
            .with_min_len(CHARACTERS_IN_A_BATCH)
            .filter_map(|(&account, character)| {
                let view = self.world.view(character.player);
                character.recent_events.note(view);
                view.outcome().map(|_| (account, character, view))
            });
        for (account, character, view) in ended.collect::<Vec<_>>() {
            let started = character.started;
            let Some(final_report) =
                character.recent_events.final_report(view, started, is_throwaway(view))
            else {
                continue;
            };
            character.ending_state = EndingState::Storing(Arc::new(final_report.score.clone()));
            character.news = Some(news_of_ending(&final_report.score));
            self.hidden_floors.push((view.place(), account, now + LONGEST_HIDDEN));
            places.push(view.place());
            let unseen = character.alone_for.is_some();
            finished_games.push(FinishedGame {
                account,
                game_kind: GameKind::Shared,
                started,
                final_report,
                unseen,
            });
        }
        if !finished_games.is_empty() {
            self.save(&places, finished_games);
        }
    }

    pub(crate) fn ending_stored(&mut self, account: AccountId) {
        self.hidden_floors.retain(|hidden| hidden.1 != account);
        if let Some(character) = self.characters.get_mut(&account)
            && let EndingState::Storing(score) = &character.ending_state
        {
            (character.ending_state, character.news) = (EndingState::Stored(score.clone()), None);
        }
    }

    /// Takes out of the world those whose time is up, and saves the floors whose turn it is.
    pub(crate) fn save_and_remove_leavers(&mut self, now: u64) {
        let leaving = self.characters.iter().filter(|character| self.may_leave(character.1));
        let leaving: Vec<_> =
            leaving.map(|(&account, character)| (account, character.player)).collect();
        let mut places: Vec<_> =
            leaving.iter().map(|character| self.world.view(character.1).place()).collect();
        if now.is_multiple_of(SAVE_EVERY) && !self.db_worker.is_behind() {
            let unsaved = self.world.unsaved();
            self.backlog = if unsaved.is_empty() { 0 } else { self.backlog.max(unsaved.len()) };
            let rounds = (SAVE_ALL_IN / SAVE_EVERY) as usize;
            // Spread evenly, so that a world of one floor is saved once in all these rounds.
            let round = (now / SAVE_EVERY) as usize % rounds;
            let count = (round + 1) * self.backlog / rounds - round * self.backlog / rounds;
            places.extend(unsaved.iter().take(count));
            if round + 1 == rounds {
                self.backlog = unsaved.len();
            }
        }
        if !places.is_empty() {
            self.save(&places, Vec::new());
        }
        for (account, player) in leaving {
            self.characters.remove(&account);
            self.owners.remove(&player.number());
            self.world.withdraw(player);
        }
    }

    /// One who has fallen stays to be raised or to die, so that leaving is no escape.
    fn may_leave(&self, own: &ActiveCharacter) -> bool {
        own.alone_for.is_some_and(|frames| {
            let view = self.world.view(own.player);
            match own.ending_state {
                EndingState::Open => !view.is_fallen() && (view.is_safe() || frames > LINGER),
                EndingState::Storing(_) => false,
                EndingState::Stored(_) => true,
            }
        })
    }

    pub(crate) fn save_all(&mut self) {
        let places = self.world.unsaved();
        self.save(&places, Vec::new());
    }

    pub(super) fn save(&mut self, places: &[Place], finished_games: Vec<FinishedGame>) {
        let snapshot = self.world.snapshot(places);
        let characters = snapshot.characters.into_iter().filter_map(|(number, contents)| {
            let account = *self.owners.get(&number)?;
            let character = self
                .characters
                .get(&account)
                .filter(|character| character.ending_state == EndingState::Open)?;
            let summary = summary(self.world.view(character.player));
            Some((
                account,
                Some(Stored { summary, started: character.started, unranked: false, contents }),
            ))
        });
        // A winner plays on, and is stored with the win so that neither is kept without the other.
        let winner = |account| {
            let player = self.characters.get(&account)?.player;
            let contents = self.world.returned_winner(player)?;
            Some(Stored {
                summary: summary(self.world.view(player)),
                started: seconds_now(),
                unranked: false,
                contents,
            })
        };
        let ended =
            finished_games.iter().map(|finished| (finished.account, winner(finished.account)));
        let characters = characters.chain(ended).collect();
        let floors = snapshot.floors.into_iter().collect();
        let commit = Commit { core: snapshot.core, floors, characters, finished_games };
        self.db_worker.write(Write::World(Box::new(commit)));
    }
}
