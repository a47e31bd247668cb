//! A shared world in parts that can be stored one at a time: its core, its floors and its characters.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tickdelve_rules::{Frames, Rules};
use tickdelve_worldgen::{BitGrid, DungeonPlan, Place, Pos};

use crate::state::actor::Actor;
use crate::state::actor::monster::Monster;
use crate::state::character::Character;
use crate::state::character::history::Outcome;
use crate::state::floor::{ActorIndex, Floor};
use crate::state::player_name::PlayerName;
use crate::systems::context::FloorContext;
use crate::systems::raising;
use crate::view::View;
use crate::world::sharing::SharedOptions;
use crate::world::{PlayerId, World, WorldState};

/// All that belongs to no floor and no character.
#[derive(Clone, Serialize, Deserialize)]
pub struct WorldHeader {
    plan: DungeonPlan,
    generations: BTreeMap<Place, u16>,
    next_number: u32,
}

/// A floor with no character on it.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct StoredFloor(Floor);

/// A character outside the world.
#[derive(Clone, Serialize, Deserialize)]
pub struct StoredCharacter {
    actor: Actor,
    companions: Vec<Actor>,
    place: Place,
}

/// What has to be committed together, or an item could be stored twice or not at all.
pub struct WorldSnapshot {
    pub core: WorldHeader,
    /// `None` for a floor that is no more.
    pub floors: Vec<(Place, Option<StoredFloor>)>,
    pub characters: Vec<(u32, StoredCharacter)>,
}

impl WorldHeader {
    /// A shared world outlasts changes to content, so its plan takes in what they bring.
    pub fn add_new_content(&mut self, rules: &Rules) {
        self.plan.add_new_content(rules);
    }

    /// For a floor that could not be loaded. Its next visitor finds a new one, and forgets the old.
    pub fn renew_floor(&mut self, place: Place) {
        let generation = self.generations.entry(place).or_default();
        *generation = generation.wrapping_add(1);
    }
}

impl StoredCharacter {
    /// Takes a character off a floor, which is then to be swept.
    fn leave(floor: &mut Floor, index: ActorIndex) -> Self {
        let actor = floor.remove_actor(index);
        let kept = |other: &mut Actor| {
            other.present
                && other
                    .monster()
                    .and_then(Monster::companion_of_player)
                    .is_some_and(|owner| Some(owner) == actor.owning_player())
        };
        Self { companions: floor.actors.extract_if(.., kept).collect(), actor, place: floor.place }
    }

    fn character(&self) -> Option<&Character> {
        self.actor.character()
    }

    pub fn number(&self) -> u32 {
        self.actor.owning_player().unwrap_or_default()
    }

    pub fn name(&self) -> Option<PlayerName> {
        self.character()?.name
    }

    pub fn place(&self) -> Place {
        self.place
    }

    /// `None` while its game goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.character()?.outcome
    }
}

impl World {
    /// Takes a character out of the world. The next snapshot of its floor holds it too.
    pub fn withdraw(&mut self, player: PlayerId) -> StoredCharacter {
        let (ctx, index) = self.context_of(player);
        let stored_character = StoredCharacter::leave(ctx.floor, index);
        ctx.floor.remove_absent_actors();
        FloorContext::new(ctx.rules, ctx.plan, ctx.floor).settle();
        self.state.players.remove(&player.0);
        self.bookkeeping.mark_changed(true, stored_character.place);
        self.bookkeeping.departed.push(stored_character.clone());
        if stored_character.outcome().is_some() {
            self.remove_kit_of(player);
        }
        stored_character
    }

    /// A copy of one who has won, alive and in the town, to play on with. `None` for anyone else.
    pub fn returned_winner(&self, player: PlayerId) -> Option<StoredCharacter> {
        let (location, town) = (self.state.players.get(&player.0)?, Place::town(&self.rules)?);
        let mut floor = self
            .state
            .floors
            .get(&location.place)
            .filter(|_| self.view(player).outcome() == Some(Outcome::Won))?
            .clone();
        let index = floor.index_of(location.actor)?;
        let mut winner = StoredCharacter::leave(&mut floor, index);
        let character = winner.actor.character_mut()?;
        (character.outcome, character.recalled_from) = (None, None);
        let knowledge = &mut character.knowledge;
        let town_memory = Arc::unwrap_or_clone(knowledge.elsewhere.remove(&town)?);
        knowledge
            .elsewhere
            .insert(location.place, Arc::new(std::mem::replace(&mut knowledge.here, town_memory)));
        (winner.place, winner.actor.pos) = (town, self.state.floors.get(&town)?.entry);
        Some(winner)
    }

    /// Puts a character back where it left. One that had fallen can still be raised.
    pub fn readmit(&mut self, stored_character: StoredCharacter) -> Result<PlayerId, &'static str> {
        let (player, StoredCharacter { mut actor, mut companions, place }) =
            (PlayerId(stored_character.number()), stored_character);
        let anywhere = BitGrid::rectangle(Pos::new(0, 0), Pos::new(127, 63));
        let sound = companions.iter().all(|companion| companion.monster().is_some())
            && companions
                .iter()
                .chain([&actor])
                .all(|actor| actor.is_sound(&anywhere) && anywhere.has(actor.pos));
        let Some(character) = actor.character_mut().filter(|_| sound) else {
            return Err("the character does not hold together");
        };
        if character.outcome.is_some() {
            return Err("that character's game is over");
        }
        if self.state.players.contains_key(&player.0) {
            return Err("that character is already in the world");
        }
        let memory = std::mem::take(&mut character.knowledge.here);
        let generation = memory.generation;
        character.knowledge.elsewhere.insert(place, Arc::new(memory));
        character.activity = None;
        character.events.clear();
        character.frame_state.forget_commands();
        actor.present = true;
        for actor in companions.iter_mut().chain([&mut actor]) {
            actor.rebuild_caches(&self.rules);
        }
        self.bookkeeping.departed.retain(|other| other.number() != player.0);
        self.state.next_number = self.state.next_number.max(player.0.saturating_add(1));
        let pos = actor.pos;
        self.arrive(player, place, actor, companions, |floor| {
            if floor.generation == generation { pos } else { floor.entry }
        });
        let (mut ctx, index) = self.context_of(player);
        raising::resume_fallen(&mut ctx, index);
        // Leaving and coming back must not be a way to shake off a fight.
        if View::of(&ctx, index).foes().any(|foe| foe.is_hunting()) {
            ctx.character_mut(index).frame_state.grace = Frames(0);
        }
        ctx.settle();
        Ok(player)
    }

    /// The floors that have changed since they were last in a snapshot, the longest unsaved first.
    pub fn unsaved(&self) -> Vec<Place> {
        let mut places: Vec<Place> = self.bookkeeping.unsaved.keys().copied().collect();
        places.sort_by_key(|place| self.bookkeeping.unsaved[place]);
        places
    }

    /// A copy of these floors, of all that must be stored with them, and of the characters on them.
    pub fn snapshot(&mut self, places: &[Place]) -> WorldSnapshot {
        let mut places: BTreeSet<Place> = places.iter().copied().collect();
        let crossings = &mut self.bookkeeping.crossings;
        while let Some(at) =
            crossings.iter().position(|(from, to)| places.contains(from) || places.contains(to))
        {
            places.extend(<[Place; 2]>::from(crossings.swap_remove(at)));
        }
        let mut characters: Vec<StoredCharacter> =
            self.bookkeeping.departed.extract_if(.., |gone| places.contains(&gone.place)).collect();
        let mut stored = |floor: &Floor| {
            let mut floor = floor.clone();
            while let Some(index) = floor.find_actor(|actor| actor.character().is_some()) {
                characters.push(StoredCharacter::leave(&mut floor, index));
            }
            StoredFloor(floor)
        };
        self.bookkeeping.unsaved.retain(|place, _| !places.contains(place));
        let floors = places
            .iter()
            .map(|&place| (place, self.state.floors.get(&place).map(&mut stored)))
            .collect();
        let core = WorldHeader {
            plan: self.state.plan.clone(),
            generations: self.state.generations.clone(),
            next_number: self.state.next_number,
        };
        WorldSnapshot {
            core,
            floors,
            characters: characters
                .into_iter()
                .map(|stored_character| (stored_character.number(), stored_character))
                .collect(),
        }
    }

    /// A shared world from its stored parts, with nobody in it.
    pub fn reassemble(
        rules: Arc<Rules>,
        core: WorldHeader,
        floors: Vec<StoredFloor>,
        sharing: SharedOptions,
    ) -> Result<Self, &'static str> {
        let WorldHeader { mut plan, generations, next_number } = core;
        plan.options.unlimited_blows = !sharing.blow_limit;
        if floors.iter().flat_map(|floor| &floor.0.actors).any(|actor| actor.character().is_some())
        {
            return Err("a floor holds a character");
        }
        let floors = floors.into_iter().map(|StoredFloor(floor)| (floor.place, floor)).collect();
        Self::restore(
            rules,
            WorldState { plan, floors, players: BTreeMap::new(), generations, next_number },
        )
    }
}
