//! A world that many come to and go from, and whose empty floors are made anew.

use std::collections::BTreeMap;
use std::sync::Arc;

use tickdelve_rules::Rules;
use tickdelve_worldgen::{DungeonOptions, DungeonPlan, Place, Seed};

use super::{PlayerId, Traveller, World};
use crate::time::FRAMES_PER_SECOND;
use crate::{Build, BuildError, Name};

#[derive(Clone, Copy, Debug)]
pub struct Sharing {
    /// Shots and the auto-retaliator's blows need a frame each.
    pub blow_limit: bool,
}

/// What a running world keeps track of, and never stores.
#[derive(Clone, Default)]
pub(super) struct Books {
    frame: u64,
    /// For each floor, the last frame in which anyone was on it.
    visited: BTreeMap<Place, u64>,
    /// For each floor that has changed since it was last stored, the frame in which it first did.
    pub(super) unsaved: BTreeMap<Place, u64>,
    /// Floors between which someone has crossed since, and which must be stored together.
    pub(super) crossings: Vec<(Place, Place)>,
    /// Those who have left the world since their floor was last stored.
    pub(super) departed: Vec<Traveller>,
}

impl Books {
    pub(super) fn touch(&mut self, shared: bool, place: Place) {
        if shared {
            self.unsaved.entry(place).or_insert(self.frame);
            self.visited.insert(place, self.frame);
        }
    }

    pub(super) fn entangle(&mut self, shared: bool, from: Place, to: Place) {
        self.touch(shared, from);
        if shared && !self.crossings.contains(&(from, to)) {
            self.crossings.push((from, to));
        }
    }
}

impl World {
    pub fn shared(rules: Arc<Rules>, seed: Seed, sharing: Sharing) -> Self {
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
    pub fn enter(&mut self, name: Name, build: &Build) -> Result<PlayerId, BuildError> {
        self.enter_at(name, build, Place::town(&self.rules).unwrap_or(Place::start(&self.rules)))
    }

    pub fn enter_at(
        &mut self,
        name: Name,
        build: &Build,
        place: Place,
    ) -> Result<PlayerId, BuildError> {
        self.join_at(Some(name), build, place, None)
    }

    /// Drops a floor that can no longer be trusted, with all who are on it. Returns those.
    pub fn discard_floor(&mut self, place: Place) -> Vec<PlayerId> {
        let lost = self
            .state
            .seats
            .extract_if(.., |_, seat| seat.place == place)
            .map(|(number, _)| PlayerId(number))
            .collect();
        self.retire(place);
        self.books.touch(true, place);
        lost
    }

    pub(crate) fn frame(&self) -> u64 {
        self.books.frame
    }

    /// Begins a frame in which these floors run.
    pub(crate) fn count_frame(&mut self, running: &[Place]) {
        let books = &mut self.books;
        books.frame += 1;
        running.iter().for_each(|&place| books.touch(self.state.plan.options.shared, place));
        if !self.state.plan.options.shared || !books.frame.is_multiple_of(FRAMES_PER_SECOND.into())
        {
            return;
        }
        let stale = self.state.floors.values().filter(|floor| {
            let vacant_for = books.frame - books.visited.get(&floor.place).copied().unwrap_or(0);
            !floor.safe
                && vacant_for > self.rules.tuning.shared.vacancy.into()
                && floor.actors.iter().all(|actor| actor.character().is_none())
        });
        for place in stale.map(|floor| floor.place).collect::<Vec<_>>() {
            self.retire(place);
            self.books.touch(true, place);
        }
        let frame = self.books.frame;
        self.unwelcome.forget_lapsed(frame, |number| self.state.seats.contains_key(&number));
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
            self.books.touch(true, floor.place);
        }
    }

    /// Removes what is lying about of the starting kit of a character whose game is over.
    pub(super) fn remove_kit_of(&mut self, player: PlayerId) {
        for floor in self.state.floors.values_mut() {
            if floor.remove_items(|item| item.kit_owner() == Some(player.0)) {
                self.books.unsaved.entry(floor.place).or_insert(self.books.frame);
            }
        }
    }
}
