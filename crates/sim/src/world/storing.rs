//! A shared world in parts that can be stored one at a time: its core, its floors and its characters.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tickdelve_rules::{Frames, Rules};
use tickdelve_worldgen::{BitGrid, DungeonPlan, Place, Pos};

use super::{PlayerId, Sharing, State, World};
use crate::actor::{Actor, Monster};
use crate::character::Character;
use crate::floor::Floor;
use crate::stage::Stage;
use crate::{Name, Outcome};

/// All that belongs to no floor and no character.
#[derive(Clone, Serialize, Deserialize)]
pub struct Core {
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
pub struct Traveller {
    actor: Actor,
    companions: Vec<Actor>,
    place: Place,
}

/// What has to be committed together, or an item could be stored twice or not at all.
pub struct Snapshot {
    pub core: Core,
    /// `None` for a floor that is no more.
    pub floors: Vec<(Place, Option<StoredFloor>)>,
    pub travellers: Vec<(u32, Traveller)>,
}

impl Core {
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

impl Traveller {
    /// Takes a character off a floor, which is then to be swept.
    fn leave(floor: &mut Floor, index: usize) -> Self {
        let actor = floor.actors.remove(index);
        let kept = |other: &mut Actor| {
            other.present
                && other
                    .monster()
                    .and_then(Monster::keeper)
                    .is_some_and(|keeper| Some(keeper) == actor.patron())
        };
        Self { companions: floor.actors.extract_if(.., kept).collect(), actor, place: floor.place }
    }

    fn character(&self) -> Option<&Character> {
        self.actor.character()
    }

    pub fn number(&self) -> u32 {
        self.actor.patron().unwrap_or_default()
    }

    pub fn name(&self) -> Option<Name> {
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
    pub fn withdraw(&mut self, player: PlayerId) -> Traveller {
        let (stage, index) = self.stage_of(player);
        let traveller = Traveller::leave(stage.floor, index);
        stage.floor.sweep();
        Stage::new(stage.rules, stage.plan, stage.floor).settle();
        self.state.seats.remove(&player.0);
        self.books.touch(true, traveller.place);
        self.books.departed.push(traveller.clone());
        if traveller.outcome().is_some() {
            self.remove_kit_of(player);
        }
        traveller
    }

    /// Puts a character back where it left. One that had fallen can still be raised.
    pub fn readmit(&mut self, traveller: Traveller) -> Result<PlayerId, &'static str> {
        let (player, Traveller { mut actor, mut companions, place }) =
            (PlayerId(traveller.number()), traveller);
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
        if self.state.seats.contains_key(&player.0) {
            return Err("that character is already in the world");
        }
        let memory = std::mem::take(&mut character.knowledge.here);
        let generation = memory.generation;
        character.knowledge.elsewhere.insert(place, Arc::new(memory));
        character.activity = None;
        character.events.clear();
        character.pace.forget_commands();
        actor.present = true;
        companions.iter_mut().chain([&mut actor]).for_each(|actor| actor.refresh(&self.rules));
        self.books.departed.retain(|other| other.number() != player.0);
        self.state.next_number = self.state.next_number.max(player.0.saturating_add(1));
        let pos = actor.pos;
        self.arrive(player, place, actor, companions, |floor| {
            if floor.generation == generation { pos } else { floor.entry }
        });
        let (mut stage, index) = self.stage_of(player);
        stage.resume_lying(index);
        // Leaving and coming back must not be a way to shake off a fight.
        if stage.view(index).foes().any(|foe| foe.is_hunting()) {
            stage.character_mut(index).pace.grace = Frames(0);
        }
        stage.settle();
        Ok(player)
    }

    /// The floors that have changed since they were last in a snapshot, the longest unsaved first.
    pub fn unsaved(&self) -> Vec<Place> {
        let mut places: Vec<Place> = self.books.unsaved.keys().copied().collect();
        places.sort_by_key(|place| self.books.unsaved[place]);
        places
    }

    /// A copy of these floors, of all that must be stored with them, and of the characters on them.
    pub fn snapshot(&mut self, places: &[Place]) -> Snapshot {
        let mut places: BTreeSet<Place> = places.iter().copied().collect();
        let crossings = &mut self.books.crossings;
        while let Some(at) =
            crossings.iter().position(|(from, to)| places.contains(from) || places.contains(to))
        {
            places.extend(<[Place; 2]>::from(crossings.swap_remove(at)));
        }
        let mut travellers: Vec<Traveller> =
            self.books.departed.extract_if(.., |gone| places.contains(&gone.place)).collect();
        let mut stored = |floor: &Floor| {
            let mut floor = floor.clone();
            while let Some(index) =
                floor.actors.iter().position(|actor| actor.character().is_some())
            {
                travellers.push(Traveller::leave(&mut floor, index));
            }
            StoredFloor(floor)
        };
        self.books.unsaved.retain(|place, _| !places.contains(place));
        let floors = places
            .iter()
            .map(|&place| (place, self.state.floors.get(&place).map(&mut stored)))
            .collect();
        let core = Core {
            plan: self.state.plan.clone(),
            generations: self.state.generations.clone(),
            next_number: self.state.next_number,
        };
        Snapshot {
            core,
            floors,
            travellers: travellers
                .into_iter()
                .map(|traveller| (traveller.number(), traveller))
                .collect(),
        }
    }

    /// A shared world from its stored parts, with nobody in it.
    pub fn reassemble(
        rules: Arc<Rules>,
        core: Core,
        floors: Vec<StoredFloor>,
        sharing: Sharing,
    ) -> Result<Self, &'static str> {
        let Core { mut plan, generations, next_number } = core;
        plan.options.unlimited_blows = !sharing.blow_limit;
        if floors.iter().flat_map(|floor| &floor.0.actors).any(|actor| actor.character().is_some())
        {
            return Err("a floor holds a character");
        }
        let floors = floors.into_iter().map(|StoredFloor(floor)| (floor.place, floor)).collect();
        Self::restore(
            rules,
            State { plan, floors, seats: BTreeMap::new(), generations, next_number },
        )
    }
}
