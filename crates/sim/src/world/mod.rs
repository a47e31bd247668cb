//! The floors and the players on them.

pub(crate) mod arena;
pub(crate) mod floor_change;
pub(crate) mod floor_step;
pub(crate) mod frame_clock;
pub(crate) mod invariants;
pub(crate) mod invitations;
pub(crate) mod party;
pub(crate) mod position;
pub(crate) mod practice;
pub(crate) mod sandbox;
pub(crate) mod sharing;
pub(crate) mod slow_motion;
pub(crate) mod storing;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tickdelve_rules::{Rng, Rules};
use tickdelve_worldgen::{DungeonPlan, GeneratedFloor, Place, Pos, Seed};
use xxhash_rust::xxh3::xxh3_64;

use crate::commands::validate;
use crate::state::actor::ActorId;
use crate::state::character::build::{Build, BuildError};
use crate::state::command::Command;
use crate::state::floor::{ActorIndex, Floor};
use crate::state::player_name::PlayerName;
use crate::state::refusal::Refusal;
use crate::state::soundness::item_is_sound;
use crate::systems::context::FloorContext;
use crate::systems::religion::worship;
use crate::systems::time::clock::{self};
use crate::systems::{modes, perception};
use crate::view::View;
use crate::world::floor_step::FloorMessages;
use crate::world::invitations::BlockedInvitations;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerId(u32);

impl PlayerId {
    /// It stays with a character for life, and no other in its world ever has it.
    pub fn number(self) -> u32 {
        self.0
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct PlayerLocation {
    place: Place,
    actor: ActorId,
}

/// All that a save has to hold. Its field names are the save format.
#[derive(Clone, Serialize, Deserialize)]
pub struct WorldState {
    plan: DungeonPlan,
    floors: BTreeMap<Place, Floor>,
    #[serde(rename = "seats")]
    players: BTreeMap<u32, PlayerLocation>,
    /// For each place, how many floors have come and gone there.
    generations: BTreeMap<Place, u16>,
    /// For the next character, or party.
    next_number: u32,
}

#[derive(Clone)]
pub struct World {
    rules: Arc<Rules>,
    state: WorldState,
    bookkeeping: sharing::Bookkeeping,
    pub(crate) blocked_invitations: BlockedInvitations,
}

impl World {
    pub fn new(rules: Arc<Rules>, seed: Seed) -> Self {
        let plan = DungeonPlan::new(&rules, seed);
        Self::with_plan(rules, plan)
    }

    fn with_plan(rules: Arc<Rules>, plan: DungeonPlan) -> Self {
        Self {
            rules,
            state: WorldState {
                plan,
                floors: BTreeMap::new(),
                players: BTreeMap::new(),
                generations: BTreeMap::new(),
                next_number: 0,
            },
            bookkeeping: Default::default(),
            blocked_invitations: Default::default(),
        }
    }

    /// A world with one player in it.
    pub fn solo(
        rules: Arc<Rules>,
        seed: Seed,
        build: &Build,
    ) -> Result<(Self, PlayerId), BuildError> {
        // A lesson or a puzzle is the same every time.
        let seed = build
            .options
            .scenario
            .filter(|&id| !rules[id].has_luck())
            .map_or(seed, |id| Seed::new(rules.key(id)));
        let plan = DungeonPlan::with_options(&rules, seed, build.options.clone());
        let mut world = Self::with_plan(rules, plan);
        let player = world.join(build)?;
        Ok((world, player))
    }

    /// Goes on from a stored state, or says what is wrong with it.
    pub fn restore(rules: Arc<Rules>, mut state: WorldState) -> Result<Self, &'static str> {
        state.plan.assign_appearances(&rules);
        if !state.plan.plantings().iter().map(|planting| &planting.item).all(item_is_sound) {
            return Err("the plan does not hold together");
        }
        for (place, floor) in &mut state.floors {
            if *place != floor.place || !floor.is_sound() {
                return Err("a floor does not hold together");
            }
            floor.rng = floor.rng.clone().steady_if(!state.plan.has_luck(&rules));
            floor.rebuild_caches(&rules);
            let mut ctx = FloorContext::new(&rules, &state.plan, floor);
            for index in ctx.floor.actor_indexes() {
                perception::restore_sight(&mut ctx, index);
            }
        }
        let number_at = |location: &PlayerLocation| {
            let floor = state.floors.get(&location.place)?;
            Some(floor.actors[floor.index_of(location.actor)?].character()?.number)
        };
        if state.players.iter().any(|(&number, location)| number_at(location) != Some(number)) {
            return Err("a player is on no floor");
        }
        Ok(Self {
            rules,
            state,
            bookkeeping: Default::default(),
            blocked_invitations: Default::default(),
        })
    }

    pub fn state(&self) -> &WorldState {
        &self.state
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// It says where everything is, so it is for measuring a game and never for playing one.
    pub fn plan(&self) -> &DungeonPlan {
        &self.state.plan
    }

    /// Equal for the same rules, seed and commands, on every machine.
    pub fn hash(&self) -> u64 {
        let mut bytes = Vec::with_capacity(1 << 16);
        ciborium::into_writer(&self.state, &mut bytes).expect("writing to memory cannot fail");
        xxh3_64(&bytes)
    }

    pub fn players(&self) -> impl Iterator<Item = PlayerId> + use<> {
        self.state.players.keys().copied().map(PlayerId).collect::<Vec<_>>().into_iter()
    }

    fn has_floor(&self, place: Place) -> bool {
        self.state.floors.contains_key(&place)
    }

    fn fresh_number(&mut self) -> u32 {
        let number = self.state.next_number;
        self.state.next_number = number.wrapping_add(1);
        number
    }

    pub fn view(&self, player: PlayerId) -> View<'_> {
        let slot = self.state.players[&player.0];
        let floor = &self.state.floors[&slot.place];
        View::new(
            &self.rules,
            &self.state.plan,
            floor,
            floor.index_of(slot.actor).expect("a player is on their floor"),
        )
    }

    /// Adds a player at the start of the dungeon.
    pub fn join(&mut self, build: &Build) -> Result<PlayerId, BuildError> {
        self.join_at(None, build, self.state.plan.first_place(&self.rules), None)
    }

    fn join_at(
        &mut self,
        name: Option<PlayerName>,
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
        let (mut ctx, index) = self.context_of(player);
        modes::prepare_character(&mut ctx, index);
        worship::grant_rank_rewards(&mut ctx, index);
        ctx.settle();
        Ok(player)
    }

    /// The turn clock: one command, and then as much time as it took.
    /// Until the next command that is not refused, the view holds its events.
    pub fn act(&mut self, player: PlayerId, command: &Command) -> Result<(), Refusal> {
        let intent = validate::check_command(self.view(player), command)?;

        let (mut ctx, index) = self.context_of(player);
        ctx.character_mut(index).events.clear();
        let (done, request) = floor_step::perform(&mut ctx, index, intent);
        let departure = floor_change::depart(&mut ctx, index, done.stair);
        self.deliver(FloorMessages::of(request, departure));
        // The time passes on the floor that the action has taken the player to.
        let (mut ctx, index) = self.context_of(player);
        clock::pass_turn(&mut ctx, index, done.duration);
        ctx.settle();
        let (mut ctx, index) = self.context_of(player);
        modes::judge(&mut ctx, index);
        if let Some(departure) = floor_change::depart(&mut ctx, index, None) {
            self.complete_departure(departure);
        }
        Ok(())
    }

    fn add_floor(&mut self, made: GeneratedFloor, generation: u16) {
        let (rules, plan) = (&*self.rules, &self.state.plan);
        let rng = plan
            .stream(rules, made.place, generation, &plan.luck_stream_name("play"))
            .steady_if(!plan.has_luck(rules));
        let mut floor = Floor::new(rules, made, generation, plan.options.shared, rng);
        modes::prepare_floor(rules, plan, &mut floor);
        self.state.floors.insert(floor.place, floor);
    }

    pub(crate) fn floor(&self, place: Place) -> &Floor {
        &self.state.floors[&place]
    }

    fn context(&mut self, place: Place) -> FloorContext<'_> {
        let floor = self.state.floors.get_mut(&place).expect("this floor has been made");
        FloorContext::new(&self.rules, &self.state.plan, floor)
    }

    fn context_of(&mut self, player: PlayerId) -> (FloorContext<'_>, ActorIndex) {
        let slot = self.state.players[&player.0];
        let ctx = self.context(slot.place);
        let index = ctx.floor.index_of(slot.actor).expect("a player is on their floor");
        (ctx, index)
    }
}
