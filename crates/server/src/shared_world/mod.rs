//! The shared world, whose character is whose, and when each part of it is saved.

mod probe;

use std::collections::BTreeMap;
use std::mem::take;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use rayon::prelude::*;
use tickdelve_rules::Rules;
use tickdelve_sim::{
    Build, Command, FloorStep, PlayerId, PlayerName, Refusal, Score, StoredCharacter, View, World,
};
use tickdelve_store::FileError;
use tickdelve_ui::{DistantMember, GameKind};
use tickdelve_worldgen::Place;

use crate::db::repository::{
    Commit, DatabaseWorker, FinishedGame, RecentEvents, Stored, Unloadable, Write, is_throwaway,
    news_of_ending, seconds_now, summary,
};
use crate::fault::catch_panic;
use crate::frames::SECOND;
use crate::link::AccountId;

pub use probe::{FrameReport, Probe};

/// How long a character stays without its player, outside the town, by its floor's clock.
const LINGER: u64 = 20 * SECOND;
/// A few floors are saved this often, so that no frame has many to copy.
const SAVE_EVERY: u64 = SECOND / 10;
/// Every floor that has changed is saved within about this long.
const SAVE_ALL_IN: u64 = 2 * SECOND;
/// A floor is not shown until a death on it has reached the disk. It runs unseen for this long at most.
const LONGEST_HIDDEN: u64 = SECOND;
/// No core takes fewer than these.
const FLOORS_IN_A_BATCH: usize = 2;
const CHARACTERS_IN_A_BATCH: usize = 64;

pub(crate) struct SharedWorld {
    world: World,
    db_worker: DatabaseWorker,
    characters: BTreeMap<AccountId, ActiveCharacter>,
    /// By [`PlayerId::number`].
    owners: BTreeMap<u32, AccountId>,
    refusals: Vec<(AccountId, Refusal)>,
    live_floors: usize,
    /// Floors where a game has ended that is not yet stored: whose, and when the floor is to stop.
    hidden_floors: Vec<(Place, AccountId, u64)>,
    /// The most floors that have been unsaved at once since none was, which sets the pace of saving.
    backlog: usize,
}

/// A character that is in the world.
struct ActiveCharacter {
    player: PlayerId,
    started: u64,
    recent_events: RecentEvents,
    /// For how many frames its floor has run since its player went away.
    alone_for: Option<u64>,
    ending_state: EndingState,
    /// For if its player leaves before its end can be shown.
    news: Option<String>,
}

#[derive(Clone, PartialEq, Eq)]
enum EndingState {
    Open,
    /// Each with the score.
    Storing(Arc<Score>),
    Stored(Arc<Score>),
}

impl SharedWorld {
    pub(crate) fn new(world: World, db_worker: DatabaseWorker) -> Self {
        let (characters, owners, refusals, hidden_floors) = Default::default();
        Self {
            world,
            db_worker,
            characters,
            owners,
            refusals,
            hidden_floors,
            live_floors: 0,
            backlog: 0,
        }
    }

    pub(crate) fn rules(&self) -> &Arc<Rules> {
        self.world.rules()
    }

    pub(crate) fn population(&self) -> usize {
        self.characters.len()
    }

    pub(crate) fn live_floors(&self) -> usize {
        self.live_floors
    }

    pub(crate) fn view(&self, account: AccountId) -> Option<View<'_>> {
        Some(self.world.view(self.characters.get(&account)?.player))
    }

    /// `None` while it would show an end, its own or another's, that a crash could still undo.
    pub(crate) fn view_to_show(&self, account: AccountId) -> Option<View<'_>> {
        let character = self.characters.get(&account)?;
        let view = self.world.view(character.player);
        if self.hidden_floors.iter().any(|hidden| hidden.0 == view.place()) {
            return None;
        }
        Some(view)
    }

    /// The score, once it is stored.
    pub(crate) fn ending(&self, account: AccountId) -> Option<&Score> {
        let EndingState::Stored(score) = &self.characters.get(&account)?.ending_state else {
            return None;
        };
        Some(score)
    }

    pub(crate) fn party(&self, account: AccountId) -> Vec<AccountId> {
        let members =
            self.characters.get(&account).map(|character| self.world.party(character.player));
        members.into_iter().flatten().filter_map(|member| self.owner(member)).collect()
    }

    pub(crate) fn distant_party(&self, account: AccountId) -> Vec<DistantMember> {
        let Some(own) = self.view(account).filter(|view| view.is_in_a_party()) else {
            return Vec::new();
        };
        let members =
            self.party(account).into_iter().filter_map(|member| self.view_to_show(member));
        members
            .filter(|member| member.place() != own.place())
            .filter_map(|member| {
                Some(DistantMember {
                    name: member.name()?.to_string(),
                    hp: member.hp(),
                    max_hp: member.max_hp(),
                    depth: member.depth().0,
                })
            })
            .collect()
    }

    fn owner(&self, player: PlayerId) -> Option<AccountId> {
        self.owners.get(&player.number()).copied()
    }

    pub(crate) fn enter(
        &mut self,
        account: AccountId,
        name: &str,
        build: &Build,
        place: Option<Place>,
    ) -> Result<()> {
        let name: PlayerName =
            name.parse().map_err(|_| anyhow!("no character can have your name"))?;
        let player = match place {
            Some(place) => self.world.enter_at(name, build, place),
            None => self.world.enter(name, build),
        }?;
        self.add(account, player, seconds_now());
        self.save(&[self.world.view(player).place()], Vec::new());
        Ok(())
    }

    pub(crate) fn readmit(
        &mut self,
        account: AccountId,
        stored: Stored<StoredCharacter>,
    ) -> Result<()> {
        let player = self.world.readmit(stored.contents);
        let player = player.map_err(|cause| Unloadable(FileError::Damaged(cause.to_owned())))?;
        self.add(account, player, stored.started);
        Ok(())
    }

    fn add(&mut self, account: AccountId, player: PlayerId, started: u64) {
        let (recent_events, alone_for) = Default::default();
        self.owners.insert(player.number(), account);
        self.characters.insert(
            account,
            ActiveCharacter {
                player,
                started,
                recent_events,
                alone_for,
                ending_state: EndingState::Open,
                news: None,
            },
        );
    }

    pub(crate) fn reclaim(&mut self, account: AccountId) {
        self.characters.entry(account).and_modify(|character| character.alone_for = None);
    }

    /// The character stops whatever it was doing, and so is free to fight back.
    pub(crate) fn release(&mut self, account: AccountId) {
        if let Some(character) =
            self.characters.get_mut(&account).filter(|character| character.alone_for.is_none())
        {
            character.alone_for = Some(0);
            if let Some(news) = character.news.take() {
                self.db_worker.write(Write::News(account, news));
            }
            if self.world.view(character.player).is_busy() {
                self.world.submit(character.player, Command::Stop);
            }
        }
    }

    pub(crate) fn submit(&mut self, account: AccountId, command: Command) {
        if let Some(character) = self.characters.get(&account) {
            self.world.submit(character.player, command);
        }
    }

    pub(crate) fn set_muted(&mut self, account: AccountId, names: &[String]) {
        if let Some(character) = self.characters.get(&account) {
            let names = names.iter().filter_map(|name| name.parse().ok());
            self.world.set_muted(character.player, names.collect());
        }
    }

    pub(crate) fn probe(&mut self, account: AccountId, name: &str, probe: &mut dyn Probe) {
        if let Some(character) = self.characters.get(&account) {
            probe.player(name, &mut self.world, character.player);
        }
    }

    /// Returns whose characters were on a floor that panicked. What was last saved of them stands.
    pub(crate) fn tick(&mut self, now: u64, probe: &dyn Probe) -> Vec<AccountId> {
        let (mut places, mut lost) = (self.world.begin_frame(), Vec::new());
        self.live_floors = places.len();
        places.retain(|&place| {
            !self.hidden_floors.iter().any(|hidden| hidden.0 == place && hidden.2 <= now)
        });
        let run = |step: FloorStep<'_>| {
            let place = step.place();
            (
                place,
                catch_panic("a floor", || {
                    probe.floor(place);
                    step.run()
                }),
            )
        };
        let steps = self
            .world
            .floor_steps(&places)
            .into_par_iter()
            .with_min_len(FLOORS_IN_A_BATCH)
            .with_max_len(2 * FLOORS_IN_A_BATCH);
        let mut outcomes: Vec<_> = steps.map(run).collect();
        // A broken floor goes before anyone arrives on it.
        outcomes.sort_by_key(|(_, messages)| messages.is_some());
        let mut settled = Vec::new();
        for (place, messages) in outcomes {
            let depart = |mut messages| {
                catch_panic("a floor", || {
                    self.world.complete_departures(&mut messages);
                    messages
                })
            };
            match messages.and_then(depart) {
                Some(messages) => settled.push((place, messages)),
                None => lost.extend(self.discard_floor(place)),
            }
        }
        for (place, messages) in settled {
            let Some(refusals) = catch_panic("a floor", || self.world.deliver(messages)) else {
                lost.extend(self.discard_floor(place));
                continue;
            };
            for (player, refusal) in refusals {
                self.refusals.extend(self.owner(player).map(|account| (account, refusal)));
            }
        }
        self.characters.retain(|account, _| !lost.contains(account));
        for character in self.characters.values_mut() {
            if let Some(frames) = &mut character.alone_for {
                *frames +=
                    u64::from(self.world.is_running(self.world.view(character.player).place()));
            }
        }
        self.store_endings(now);
        lost
    }

    /// Returns whose characters were on it.
    fn discard_floor(&mut self, place: Place) -> Vec<AccountId> {
        let players = self.world.discard_floor(place).into_iter();
        players.filter_map(|player| self.owners.remove(&player.number())).collect()
    }

    pub(crate) fn take_refusals(&mut self) -> Vec<(AccountId, Refusal)> {
        take(&mut self.refusals)
    }

    fn store_endings(&mut self, now: u64) {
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

    fn save(&mut self, places: &[Place], finished_games: Vec<FinishedGame>) {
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
