//! A world that many come to and go from, and whose empty floors are made anew.

use std::collections::BTreeMap;
use std::sync::Arc;

use tickdelve_rules::Rules;
use tickdelve_worldgen::{DungeonOptions, DungeonPlan, Place, Seed};

use crate::state::character::build::{Build, BuildError};
use crate::state::duration::FRAMES_PER_SECOND;
use crate::state::player_name::PlayerName;
use crate::world::storing::StoredCharacter;
use crate::world::{PlayerId, World};

#[derive(Clone, Copy, Debug)]
pub struct SharedOptions {
    /// Shots and the auto-retaliator's blows need a frame each.
    pub blow_limit: bool,
}

/// What a running world keeps track of, and never stores.
#[derive(Clone, Default)]
pub(crate) struct Bookkeeping {
    frame: u64,
    /// For each floor, the last frame in which anyone was on it.
    visited: BTreeMap<Place, u64>,
    /// For each floor that has changed since it was last stored, the frame in which it first did.
    pub(crate) unsaved: BTreeMap<Place, u64>,
    /// Floors between which someone has crossed since, and which must be stored together.
    pub(crate) crossings: Vec<(Place, Place)>,
    /// Those who have left the world since their floor was last stored.
    pub(crate) departed: Vec<StoredCharacter>,
}

impl Bookkeeping {
    pub(crate) fn mark_changed(&mut self, shared: bool, place: Place) {
        if shared {
            self.unsaved.entry(place).or_insert(self.frame);
            self.visited.insert(place, self.frame);
        }
    }

    pub(crate) fn record_crossing(&mut self, shared: bool, from: Place, to: Place) {
        self.mark_changed(shared, from);
        if shared && !self.crossings.contains(&(from, to)) {
            self.crossings.push((from, to));
        }
    }
}

impl World {
    pub fn shared(rules: Arc<Rules>, seed: Seed, sharing: SharedOptions) -> Self {
        let options = DungeonOptions {
            shared: true,
            secret_seed: true,
            unlimited_blows: !sharing.blow_limit,
            ..DungeonOptions::default()
        };
        let plan = DungeonPlan::with_options(&rules, seed, options);
        Self::with_plan(rules, plan)
    }

    /// Adds a new character, in the town.
    pub fn enter(&mut self, name: PlayerName, build: &Build) -> Result<PlayerId, BuildError> {
        self.enter_at(name, build, Place::town(&self.rules).unwrap_or(Place::start(&self.rules)))
    }

    pub fn enter_at(
        &mut self,
        name: PlayerName,
        build: &Build,
        place: Place,
    ) -> Result<PlayerId, BuildError> {
        self.join_at(Some(name), build, place, None)
    }

    /// Drops a floor that can no longer be trusted, with all who are on it. Returns those.
    pub fn discard_floor(&mut self, place: Place) -> Vec<PlayerId> {
        let lost = self
            .state
            .players
            .extract_if(.., |_, slot| slot.place == place)
            .map(|(number, _)| PlayerId(number))
            .collect();
        self.forget_floor(place);
        self.bookkeeping.mark_changed(true, place);
        lost
    }

    pub(crate) fn frame(&self) -> u64 {
        self.bookkeeping.frame
    }

    /// Begins a frame in which these floors run.
    pub(crate) fn count_frame(&mut self, running: &[Place]) {
        let bookkeeping = &mut self.bookkeeping;
        bookkeeping.frame += 1;
        for &place in running.iter() {
            bookkeeping.mark_changed(self.state.plan.options.shared, place);
        }
        if !self.state.plan.options.shared
            || !bookkeeping.frame.is_multiple_of(FRAMES_PER_SECOND.into())
        {
            return;
        }
        let stale = self.state.floors.values().filter(|floor| {
            let vacant_for =
                bookkeeping.frame - bookkeeping.visited.get(&floor.place).copied().unwrap_or(0);
            !floor.safe
                && vacant_for > self.rules.tuning.shared.vacancy.into()
                && floor.actors.iter().all(|actor| actor.character().is_none())
        });
        for place in stale.map(|floor| floor.place).collect::<Vec<_>>() {
            self.forget_floor(place);
            self.bookkeeping.mark_changed(true, place);
        }
        let frame = self.bookkeeping.frame;
        self.blocked_invitations
            .forget_lapsed(frame, |number| self.state.players.contains_key(&number));
        let period = u64::from(self.rules.tuning.shared.vacancy.div_ceil(FRAMES_PER_SECOND).max(1));
        if (frame / u64::from(FRAMES_PER_SECOND)).is_multiple_of(period) {
            self.clean_town();
        }
    }

    /// The town is never made anew. Instead, what has lain there since the last cleaning is removed.
    fn clean_town(&mut self) {
        for floor in self.state.floors.values_mut().filter(|floor| floor.safe) {
            if floor.piles.is_empty() {
                continue;
            }
            floor.remove_items(|item| item.is_litter);
            for item in floor.piles.values_mut().flatten() {
                item.is_litter = true;
            }
            self.bookkeeping.mark_changed(true, floor.place);
        }
    }

    /// Removes what is lying about of the starting kit of a character whose game is over.
    pub(crate) fn remove_kit_of(&mut self, player: PlayerId) {
        for floor in self.state.floors.values_mut() {
            if floor.remove_items(|item| item.kit_owner() == Some(player.0)) {
                self.bookkeeping.unsaved.entry(floor.place).or_insert(self.bookkeeping.frame);
            }
        }
    }
}
