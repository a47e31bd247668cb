//! The floors and the players on them.

mod invariants;
mod passage;
mod sharing;
mod storing;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tickdelve_rules::{Rng, Rules};
use tickdelve_worldgen::{DungeonPlan, GeneratedFloor, Place, Pos, Seed};
use xxhash_rust::xxh3::xxh3_64;

use crate::action::{Act, Intent};
use crate::company::Unwelcome;
use crate::floor::Floor;
use crate::stage::Stage;
use crate::time::Rounding;
use crate::{ActorId, Build, BuildError, Command, Duration, Name, Refusal, View};

pub use sharing::Sharing;
pub use storing::{Core, Snapshot, StoredFloor, Traveller};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerId(u32);

impl PlayerId {
    /// It stays with a character for life, and no other in its world ever has it.
    pub fn number(self) -> u32 {
        self.0
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Seat {
    place: Place,
    actor: ActorId,
}

/// All that a save has to hold. Its field names are the save format.
#[derive(Clone, Serialize, Deserialize)]
pub struct State {
    plan: DungeonPlan,
    floors: BTreeMap<Place, Floor>,
    seats: BTreeMap<u32, Seat>,
    /// For each place, how many floors have come and gone there.
    generations: BTreeMap<Place, u16>,
    /// For the next character, or party.
    next_number: u32,
}

#[derive(Clone)]
pub struct World {
    rules: Arc<Rules>,
    state: State,
    books: sharing::Books,
    pub(crate) unwelcome: Unwelcome,
}

impl World {
    pub fn new(rules: Arc<Rules>, seed: Seed) -> Self {
        let plan = DungeonPlan::new(&rules, seed);
        Self::with_plan(rules, plan)
    }

    pub(crate) fn with_plan(rules: Arc<Rules>, plan: DungeonPlan) -> Self {
        Self {
            rules,
            state: State {
                plan,
                floors: BTreeMap::new(),
                seats: BTreeMap::new(),
                generations: BTreeMap::new(),
                next_number: 0,
            },
            books: Default::default(),
            unwelcome: Default::default(),
        }
    }

    /// A world with one player in it.
    pub fn solo(
        rules: Arc<Rules>,
        seed: Seed,
        build: &Build,
    ) -> Result<(Self, PlayerId), BuildError> {
        let plan = DungeonPlan::with_options(&rules, seed, build.options);
        let mut world = Self::with_plan(rules, plan);
        let player = world.join(build)?;
        Ok((world, player))
    }

    /// Goes on from a stored state, or says what is wrong with it.
    pub fn restore(rules: Arc<Rules>, mut state: State) -> Result<Self, &'static str> {
        state.plan.assign_appearances(&rules);
        if !state.plan.planned_items().all(crate::soundness::item_is_sound) {
            return Err("the plan does not hold together");
        }
        for (place, floor) in &mut state.floors {
            if *place != floor.place || !floor.is_sound() {
                return Err("a floor does not hold together");
            }
            floor.rebuild_caches(&rules);
            let mut stage = Stage::new(&rules, &state.plan, floor);
            (0..stage.floor.actors.len()).for_each(|index| stage.restore_sight(index));
        }
        let seated = |seat: &Seat| {
            let floor = state.floors.get(&seat.place)?;
            floor.actors[floor.index_of(seat.actor)?].character().map(|_| ())
        };
        if state.seats.values().any(|seat| seated(seat).is_none()) {
            return Err("a player is on no floor");
        }
        Ok(Self { rules, state, books: Default::default(), unwelcome: Default::default() })
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// Equal for the same rules, seed and commands, on every machine.
    pub fn hash(&self) -> u64 {
        let mut bytes = Vec::with_capacity(1 << 16);
        ciborium::into_writer(&self.state, &mut bytes).expect("writing to memory cannot fail");
        xxh3_64(&bytes)
    }

    pub fn players(&self) -> impl Iterator<Item = PlayerId> + use<> {
        self.state.seats.keys().copied().map(PlayerId).collect::<Vec<_>>().into_iter()
    }

    /// Those on a floor whose game goes on, the fallen among them.
    pub(crate) fn playing_on(&self, place: Place) -> Vec<PlayerId> {
        let actors = self.state.floors.get(&place).into_iter().flat_map(|floor| &floor.actors);
        actors
            .filter_map(|actor| actor.character())
            .filter(|character| character.outcome.is_none())
            .map(|character| PlayerId(character.number))
            .collect()
    }

    pub(crate) fn has_floor(&self, place: Place) -> bool {
        self.state.floors.contains_key(&place)
    }

    pub(crate) fn fresh_number(&mut self) -> u32 {
        let number = self.state.next_number;
        self.state.next_number = number.wrapping_add(1);
        number
    }

    pub fn view(&self, player: PlayerId) -> View<'_> {
        let seat = self.state.seats[&player.0];
        let floor = &self.state.floors[&seat.place];
        View::new(
            &self.rules,
            &self.state.plan,
            floor,
            floor.index_of(seat.actor).expect("a seat names an actor"),
        )
    }

    /// Adds a player at the start of the dungeon.
    pub fn join(&mut self, build: &Build) -> Result<PlayerId, BuildError> {
        self.join_at(None, build, Place::start(&self.rules), None)
    }

    pub(crate) fn join_at(
        &mut self,
        name: Option<Name>,
        build: &Build,
        place: Place,
        pos: Option<Pos>,
    ) -> Result<PlayerId, BuildError> {
        let number = self.state.next_number;
        let plan = &self.state.plan;
        let mut rng =
            Rng::stream(plan.seed.number() ^ u64::from(number), plan.luck_stream_name("growth"));
        let mut actor = build.actor(&self.rules, number, &mut rng)?;
        if let Some(character) = actor.character_mut() {
            character.name = name;
            if plan.options.shared {
                character.mark_kit();
            }
        }
        let player = PlayerId(self.fresh_number());
        self.arrive(player, place, actor, Vec::new(), |floor| pos.unwrap_or(floor.entry));
        let (mut stage, index) = self.stage_of(player);
        stage.honour(index);
        stage.settle();
        Ok(player)
    }

    /// The turn clock: one command, and then as much time as it took.
    /// Until the next command that is not refused, the view holds its events.
    pub fn act(&mut self, player: PlayerId, command: &Command) -> Result<(), Refusal> {
        let intent = self.view(player).intend(command)?;
        self.clear_events(player);
        let duration = self.carry_out(player, intent);
        let (mut stage, index) = self.stage_of(player);
        if let Some(duration) = duration.filter(|_| stage.floor.actors[index].present) {
            let aut = duration.roll(&mut stage.floor.rng);
            stage.advance(aut, Rounding::Random);
        }
        stage.settle();
        self.carry_passenger(player);
        Ok(())
    }

    /// A command without its time, for a clock to charge as it sees fit. `None` if it was free.
    pub(crate) fn perform(&mut self, player: PlayerId, intent: Intent) -> Option<Duration> {
        let duration = self.carry_out(player, intent);
        self.stage_of(player).0.settle();
        duration
    }

    fn carry_out(&mut self, player: PlayerId, intent: Intent) -> Option<Duration> {
        if let Act::Party(with) = intent.act {
            self.consort(player, with);
            return None;
        }
        if let Act::Decline(inviter) = intent.act {
            self.decline(player, inviter);
            return None;
        }
        let (mut stage, index) = self.stage_of(player);
        let done = stage.perform(index, intent);
        if let Some(stair) = done.stair {
            self.take_stair(player, stair);
        }
        self.carry_passenger(player);
        done.duration
    }

    pub(crate) fn clear_events(&mut self, player: PlayerId) {
        let (mut stage, index) = self.stage_of(player);
        stage.character_mut(index).events.clear();
    }

    pub(crate) fn add_floor(&mut self, made: GeneratedFloor, generation: u16) {
        let plan = &self.state.plan;
        let rng = plan.stream(&self.rules, made.place, generation, &plan.luck_stream_name("play"));
        self.state.floors.insert(
            made.place,
            Floor::new(&self.rules, made, generation, self.state.plan.options.shared, rng),
        );
    }

    pub(crate) fn floor(&self, place: Place) -> &Floor {
        &self.state.floors[&place]
    }

    pub(crate) fn stage(&mut self, place: Place) -> Stage<'_> {
        let floor = self.state.floors.get_mut(&place).expect("this floor has been made");
        Stage::new(&self.rules, &self.state.plan, floor)
    }

    pub(crate) fn stage_of(&mut self, player: PlayerId) -> (Stage<'_>, usize) {
        let seat = self.state.seats[&player.0];
        let stage = self.stage(seat.place);
        let index = stage.floor.index_of(seat.actor).expect("a seat names an actor");
        (stage, index)
    }
}
