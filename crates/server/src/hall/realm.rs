//! The shared world, whose character is whose, and when each part of it is saved.

use std::collections::BTreeMap;
use std::mem::take;

use anyhow::{Result, anyhow};
use tickdelve_rules::Rules;
use tickdelve_sim::{Build, Command, Name, PlayerId, Refusal, Traveller, View, World};
use tickdelve_store::FileError;
use tickdelve_ui::Venue;
use tickdelve_worldgen::Place;

use super::set_aside::Unloadable;
use super::storage::{
    Commit, Filing, Keeper, LastWords, Stored, Write, is_throwaway, news_of_ending, seconds_now,
    summary,
};
use super::{AccountId, Probe, SECOND, contain};

/// How long a character stays without its player, outside the town, by its floor's clock.
const LINGER: u64 = 20 * SECOND;
/// A few floors are saved this often, so that no frame has many to copy.
const SAVE_EVERY: u64 = SECOND / 10;
/// Every floor that has changed is saved within about this long.
const SAVE_ALL_IN: u64 = 2 * SECOND;
/// A floor is not shown until a death on it has reached the disk. It runs unseen for this long at most.
const LONGEST_HUSH: u64 = SECOND;

pub(super) struct Realm {
    world: World,
    keeper: Keeper,
    adventurers: BTreeMap<AccountId, Adventurer>,
    /// By [`PlayerId::number`].
    owners: BTreeMap<u32, AccountId>,
    refusals: Vec<(AccountId, Refusal)>,
    live_floors: usize,
    /// Floors where a game has ended that is not yet filed: whose, and when the floor is to stop.
    hushed: Vec<(Place, AccountId, u64)>,
    /// The most floors that have been unsaved at once since none was, which sets the pace of saving.
    backlog: usize,
}

/// A character that is in the world.
struct Adventurer {
    player: PlayerId,
    started: u64,
    last_words: LastWords,
    /// For how many frames its floor has run since its player went away.
    alone_for: Option<u64>,
    fate: Fate,
    /// For if its player leaves before its end can be shown.
    news: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Open,
    /// Each with the score.
    Filing(u64),
    Filed(u64),
}

impl Realm {
    pub(super) fn new(world: World, keeper: Keeper) -> Self {
        let (adventurers, owners, refusals, hushed) = Default::default();
        Self { world, keeper, adventurers, owners, refusals, hushed, live_floors: 0, backlog: 0 }
    }

    pub(super) fn rules(&self) -> &Rules {
        self.world.rules()
    }

    pub(super) fn population(&self) -> usize {
        self.adventurers.len()
    }

    pub(super) fn live_floors(&self) -> usize {
        self.live_floors
    }

    pub(super) fn view(&self, account: AccountId) -> Option<View<'_>> {
        Some(self.world.view(self.adventurers.get(&account)?.player))
    }

    /// `None` while it would show an end, its own or another's, that a crash could still undo.
    pub(super) fn view_to_show(&self, account: AccountId) -> Option<View<'_>> {
        let own = self.adventurers.get(&account)?;
        let view = self.world.view(own.player);
        if self.hushed.iter().any(|hush| hush.0 == view.place()) {
            return None;
        }
        Some(view)
    }

    /// The score, once it is filed.
    pub(super) fn ending(&self, account: AccountId) -> Option<u64> {
        let Fate::Filed(points) = self.adventurers.get(&account)?.fate else { return None };
        Some(points)
    }

    pub(super) fn party(&self, account: AccountId) -> Vec<AccountId> {
        let members = self.adventurers.get(&account).map(|own| self.world.party(own.player));
        members.into_iter().flatten().filter_map(|member| self.owner(member)).collect()
    }

    fn owner(&self, player: PlayerId) -> Option<AccountId> {
        self.owners.get(&player.number()).copied()
    }

    pub(super) fn enter(
        &mut self,
        account: AccountId,
        name: &str,
        build: &Build,
        place: Option<Place>,
    ) -> Result<()> {
        let name: Name = name.parse().map_err(|_| anyhow!("no character can have your name"))?;
        let player = match place {
            Some(place) => self.world.enter_at(name, build, place),
            None => self.world.enter(name, build),
        }?;
        self.seat(account, player, seconds_now());
        self.save(&[self.world.view(player).place()], Vec::new());
        Ok(())
    }

    pub(super) fn readmit(&mut self, account: AccountId, stored: Stored<Traveller>) -> Result<()> {
        let player = self.world.readmit(stored.contents);
        let player = player.map_err(|cause| Unloadable(FileError::Damaged(cause.to_owned())))?;
        self.seat(account, player, stored.started);
        Ok(())
    }

    fn seat(&mut self, account: AccountId, player: PlayerId, started: u64) {
        let (last_words, alone_for) = Default::default();
        self.owners.insert(player.number(), account);
        self.adventurers.insert(
            account,
            Adventurer { player, started, last_words, alone_for, fate: Fate::Open, news: None },
        );
    }

    pub(super) fn attend(&mut self, account: AccountId) {
        self.adventurers.entry(account).and_modify(|own| own.alone_for = None);
    }

    /// The character stops whatever it was doing, and so is free to fight back.
    pub(super) fn let_go(&mut self, account: AccountId) {
        if let Some(own) = self.adventurers.get_mut(&account).filter(|own| own.alone_for.is_none())
        {
            own.alone_for = Some(0);
            if let Some(news) = own.news.take() {
                self.keeper.write(Write::News(account, news));
            }
            if self.world.view(own.player).is_busy() {
                self.world.submit(own.player, Command::Stop);
            }
        }
    }

    pub(super) fn submit(&mut self, account: AccountId, command: Command) {
        if let Some(own) = self.adventurers.get(&account) {
            self.world.submit(own.player, command);
        }
    }

    pub(super) fn set_muted(&mut self, account: AccountId, names: &[String]) {
        if let Some(own) = self.adventurers.get(&account) {
            let names = names.iter().filter_map(|name| name.parse().ok());
            self.world.set_muted(own.player, names.collect());
        }
    }

    pub(super) fn probe(&mut self, account: AccountId, name: &str, probe: &mut dyn Probe) {
        if let Some(own) = self.adventurers.get(&account) {
            probe.player(name, &mut self.world, own.player);
        }
    }

    /// Returns whose characters were on a floor that panicked. What was last saved of them stands.
    pub(super) fn tick(&mut self, now: u64, probe: &mut dyn Probe) -> Vec<AccountId> {
        let (places, mut lost) = (self.world.begin_frame(), Vec::new());
        self.live_floors = places.len();
        for place in places {
            if self.hushed.iter().any(|hush| hush.0 == place && hush.2 <= now) {
                continue;
            }
            let refusals = contain("a floor", || {
                probe.floor(place);
                self.world.tick_floor(place)
            });
            if refusals.is_none() {
                let players = self.world.discard_floor(place).into_iter();
                lost.extend(players.filter_map(|player| self.owners.remove(&player.number())));
            }
            for (player, refusal) in refusals.into_iter().flatten() {
                self.refusals.extend(self.owner(player).map(|account| (account, refusal)));
            }
        }
        self.adventurers.retain(|account, _| !lost.contains(account));
        for own in self.adventurers.values_mut() {
            if let Some(frames) = &mut own.alone_for {
                *frames += u64::from(self.world.is_running(self.world.view(own.player).place()));
            }
        }
        self.file_the_ended(now);
        lost
    }

    pub(super) fn take_refusals(&mut self) -> Vec<(AccountId, Refusal)> {
        take(&mut self.refusals)
    }

    fn file_the_ended(&mut self, now: u64) {
        let (mut places, mut filings) = (Vec::new(), Vec::new());
        for (&account, own) in self.adventurers.iter_mut().filter(|own| own.1.fate == Fate::Open) {
            let view = self.world.view(own.player);
            own.last_words.note(view);
            if let Some(obituary) = own.last_words.obituary(view, own.started, is_throwaway(view)) {
                own.fate = Fate::Filing(obituary.score.points);
                own.news = Some(news_of_ending(&obituary.score));
                self.hushed.push((view.place(), account, now + LONGEST_HUSH));
                places.push(view.place());
                let (started, unseen) = (own.started, own.alone_for.is_some());
                filings.push(Filing { account, venue: Venue::Shared, started, obituary, unseen });
            }
        }
        if !filings.is_empty() {
            self.save(&places, filings);
        }
    }

    pub(super) fn filed(&mut self, account: AccountId) {
        self.hushed.retain(|hush| hush.1 != account);
        if let Some(own) = self.adventurers.get_mut(&account)
            && let Fate::Filing(points) = own.fate
        {
            (own.fate, own.news) = (Fate::Filed(points), None);
        }
    }

    /// Takes out of the world those whose time is up, and saves the floors whose turn it is.
    pub(super) fn keep_up(&mut self, now: u64) {
        let leaving = self.adventurers.iter().filter(|own| self.may_leave(own.1));
        let leaving: Vec<_> = leaving.map(|(&account, own)| (account, own.player)).collect();
        let mut places: Vec<_> = leaving.iter().map(|own| self.world.view(own.1).place()).collect();
        if now.is_multiple_of(SAVE_EVERY) && !self.keeper.is_behind() {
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
            self.adventurers.remove(&account);
            self.owners.remove(&player.number());
            self.world.withdraw(player);
        }
    }

    /// One who has fallen stays to be raised or to die, so that leaving is no escape.
    fn may_leave(&self, own: &Adventurer) -> bool {
        own.alone_for.is_some_and(|frames| {
            let view = self.world.view(own.player);
            match own.fate {
                Fate::Open => !view.is_fallen() && (view.is_safe() || frames > LINGER),
                Fate::Filing(_) => false,
                Fate::Filed(_) => true,
            }
        })
    }

    pub(super) fn save_all(&mut self) {
        let places = self.world.unsaved();
        self.save(&places, Vec::new());
    }

    fn save(&mut self, places: &[Place], filings: Vec<Filing>) {
        let snapshot = self.world.snapshot(places);
        let travellers = snapshot.travellers.into_iter().filter_map(|(number, contents)| {
            let account = *self.owners.get(&number)?;
            let own = self.adventurers.get(&account).filter(|own| own.fate == Fate::Open)?;
            let summary = summary(self.world.view(own.player));
            Some((
                account,
                Some(Stored { summary, started: own.started, unranked: false, contents }),
            ))
        });
        let ended = filings.iter().map(|filing| (filing.account, None));
        let travellers = travellers.chain(ended).collect();
        let floors = snapshot.floors.into_iter().collect();
        let commit = Commit { core: snapshot.core, floors, travellers, filings };
        self.keeper.write(Write::World(Box::new(commit)));
    }
}
