//! The shared world, and whose character is whose.

mod probe;
mod saving;
mod ticking;

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Result, anyhow};
pub use probe::{FrameReport, Probe};
use tickdelve_rules::Rules;
use tickdelve_sim::{
    Build, Command, PlayerId, PlayerName, Refusal, Score, StoredCharacter, View, World,
};
use tickdelve_store::FileError;
use tickdelve_ui::DistantMember;
use tickdelve_worldgen::Place;

use crate::db::repository::{DatabaseWorker, RecentEvents, Stored, Unloadable, Write, seconds_now};
use crate::link::AccountId;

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
}
