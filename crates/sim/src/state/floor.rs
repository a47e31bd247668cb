//! The unit of the world. A floor owns its actors, its randomness and its clock.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};
use tickdelve_rules::schema::Zone;
use tickdelve_rules::{Id, Rng, Rules};
use tickdelve_worldgen::{
    BitGrid, GeneratedFloor, Item, Place, PlacedShop, Pos, Stair, TerrainMap,
};

use crate::state::actor::monster::{Awareness, Monster};
use crate::state::actor::{Actor, ActorId, Side};
use crate::state::cloud::CloudCell;
use crate::state::geometry::sight::has_line;
use crate::state::trace::TraceEntry;

/// An actor's place in its floor's list. It is valid only until the floor next settles, when the
/// dead are removed. Use an [`ActorId`] to name an actor for longer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ActorIndex(usize);

impl Index<ActorIndex> for Vec<Actor> {
    type Output = Actor;

    #[inline]
    fn index(&self, index: ActorIndex) -> &Actor {
        &self[index.0]
    }
}

impl IndexMut<ActorIndex> for Vec<Actor> {
    #[inline]
    fn index_mut(&mut self, index: ActorIndex) -> &mut Actor {
        &mut self[index.0]
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Floor {
    pub(crate) place: Place,
    /// How often this place had been made before.
    pub(crate) generation: u16,
    /// It is part of a shared world.
    pub(crate) shared: bool,
    /// It is the town.
    pub(crate) safe: bool,
    #[serde(rename = "stalls")]
    pub(crate) shops: Vec<PlacedShop>,
    pub(crate) frames_per_turn: u32,
    /// Its clock runs only now and then, for the sake of someone on it.
    pub(crate) slowed: bool,
    pub(crate) map: TerrainMap,
    pub(crate) entry: Pos,
    pub(crate) stairs: Vec<Stair>,
    pub(crate) landmarks: Vec<Pos>,
    /// In the order of their ids. Indexes hold until the next [`Floor::remove_absent_actors`].
    pub(crate) actors: Vec<Actor>,
    pub(crate) next_id: u32,
    pub(crate) piles: BTreeMap<Pos, Vec<Item>>,
    pub(crate) clouds: BTreeMap<Pos, CloudCell>,
    pub(crate) rng: Rng,
    /// Aut since the last whole turn.
    pub(crate) into_turn: u32,
    /// On the frame clock, progress toward the next aut, in tenths of a frame.
    pub(crate) frame_carry: u32,
    #[serde(skip)]
    pub(crate) cache: Box<FloorCache>,
}

/// What follows from the rest of a floor, and is never stored.
#[derive(Clone, Default)]
pub(crate) struct FloorCache {
    pub(crate) opaque: BitGrid,
    pub(crate) solid: BitGrid,
    pub(crate) open: BitGrid,
    /// Solid, and not to be opened.
    pub(crate) walls: BitGrid,
    /// Terrain that is perilous to some.
    pub(crate) hazards: BitGrid,
    /// Terrain that answers a step, that of it which is a trap, and terrain that answers harm.
    pub(crate) step_triggers: BitGrid,
    pub(crate) traps: BitGrid,
    pub(crate) reactive: BitGrid,
    pub(crate) zone: Option<Id<Zone>>,
    pub(crate) occupied: BitGrid,
    /// Those of the actors, in order. They are far quicker to search than the actors themselves.
    ids: Vec<ActorId>,
    /// The indexes of the players who are still playing.
    pub(crate) players: Vec<ActorIndex>,
    /// The indexes of the monsters on their side.
    pub(crate) allies: Vec<ActorIndex>,
    /// The indexes of those who have an aura.
    pub(crate) emitters: Vec<ActorIndex>,
    pub(crate) needs_sweep: bool,
    /// How often the terrain has changed.
    pub(crate) terrain_changes: u32,
    /// On a fork that is used for planning, each strike deals its mean damage.
    pub(crate) uses_averages: bool,
    /// Kept only where an experiment asks for it.
    pub(crate) trace: Option<Vec<TraceEntry>>,
}

impl Floor {
    pub(crate) fn new(
        rules: &Rules,
        made: GeneratedFloor,
        generation: u16,
        shared: bool,
        rng: Rng,
    ) -> Self {
        let mut floor = Self {
            place: made.place,
            generation,
            shared,
            safe: made.place.is_town(rules),
            shops: made.shops,
            frames_per_turn: made.place.frames_per_turn(rules),
            slowed: false,
            map: made.map,
            entry: made.entry,
            stairs: made.stairs,
            landmarks: made.landmarks,
            clouds: BTreeMap::new(),
            actors: Vec::with_capacity(made.monsters.len() + 2),
            next_id: 0,
            piles: BTreeMap::new(),
            rng,
            into_turn: 0,
            frame_carry: 0,
            cache: Box::default(),
        };
        floor.rebuild_terrain_cache(rules);
        for (pos, item) in made.items {
            floor.piles.entry(pos).or_default().push(item);
        }
        for new in made.monsters {
            let awareness = if new.asleep { Awareness::Asleep } else { Awareness::Wandering };
            let mut monster = Monster::new(rules, new.kind, awareness);
            monster.carried = new.carried;
            floor.add(Actor::from_monster(rules, monster, Side::Dungeon), new.pos);
        }
        floor
    }

    /// A copy with other actors, which must then be swept.
    pub(crate) fn with_actors(&self, actors: Vec<Actor>) -> Self {
        Self {
            actors,
            shops: self.shops.clone(),
            map: self.map.clone(),
            stairs: self.stairs.clone(),
            landmarks: self.landmarks.clone(),
            piles: self.piles.clone(),
            clouds: self.clouds.clone(),
            rng: self.rng.clone(),
            cache: self.cache.clone(),
            ..*self
        }
    }

    pub(crate) fn rebuild_caches(&mut self, rules: &Rules) {
        self.rebuild_terrain_cache(rules);
        for actor in &mut self.actors {
            actor.refresh(rules);
        }
        self.remove_absent_actors();
    }

    /// Works out what the terrain means, after it has changed.
    pub(crate) fn rebuild_terrain_cache(&mut self, rules: &Rules) {
        self.cache.terrain_changes = self.cache.terrain_changes.wrapping_add(1);
        let outside = |cells: &BitGrid| BitGrid::from_rows(|y| !cells.row(y as i32));
        self.cache.open = self.map.cells_where(|id| !rules[id].solid);
        self.cache.solid = outside(&self.cache.open);
        self.cache.walls =
            outside(&self.map.cells_where(|id| !rules[id].solid || rules[id].opens_to.is_some()));
        self.cache.opaque = outside(&self.map.cells_where(|id| !rules[id].opaque));
        for (&pos, _) in self.clouds.iter().filter(|(_, cloud_cell)| rules[cloud_cell.id].opaque) {
            self.cache.opaque.set(pos, true);
        }
        self.cache.hazards = self.map.cells_where(|id| !rules[id].needs.is_empty());
        self.cache.step_triggers = self.map.cells_where(|id| rules[id].tread.is_some());
        self.cache.traps = self.map.cells_where(|id| rules[id].is_trap());
        self.cache.reactive = self.map.cells_where(|id| !rules[id].reacts.is_empty());
        self.cache.zone = Some(self.place.zone(rules));
    }

    #[inline]
    pub(crate) fn zone<'r>(&self, rules: &'r Rules) -> &'r Zone {
        &rules[self.cache.zone.unwrap_or_else(|| self.place.zone(rules))]
    }

    /// Forgets the monsters that are gone, and recounts who stands where.
    pub(crate) fn remove_absent_actors(&mut self) {
        self.actors.retain(|actor| actor.present || actor.character().is_some());
        self.cache.ids = self.actors.iter().map(|actor| actor.id).collect();
        let present = self.indexed_actors().filter(|(_, actor)| actor.present);
        let occupied = present.clone().map(|(_, actor)| actor.pos).collect();
        let friends =
            present.filter(|(_, actor)| actor.side == Side::Players).map(|(index, _)| index);
        (self.cache.players, self.cache.allies) =
            friends.partition(|&index| self.actors[index].character().is_some());
        self.cache.occupied = occupied;
        self.count_emitters();
        self.cache.needs_sweep = false;
    }

    /// The indexes of the actors that are here now. It does not borrow the floor.
    #[inline]
    pub(crate) fn actor_indexes(&self) -> impl Iterator<Item = ActorIndex> + Clone + use<> {
        (0..self.actors.len()).map(ActorIndex)
    }

    #[inline]
    pub(crate) fn indexed_actors(&self) -> impl Iterator<Item = (ActorIndex, &Actor)> + Clone {
        self.actor_indexes().zip(&self.actors)
    }

    #[inline]
    pub(crate) fn find_actor(&self, test: impl Fn(&Actor) -> bool) -> Option<ActorIndex> {
        self.actors.iter().position(test).map(ActorIndex)
    }

    /// The floor must be swept afterwards.
    pub(crate) fn remove_actor(&mut self, index: ActorIndex) -> Actor {
        self.cache.ids.remove(index.0);
        self.actors.remove(index.0)
    }

    pub(crate) fn add(&mut self, mut actor: Actor, pos: Pos) -> ActorIndex {
        (actor.id, actor.pos) = (ActorId(self.next_id), pos);
        let index = ActorIndex(self.actors.len());
        self.next_id += 1;
        self.cache.occupied.set(pos, true);
        if actor.character().is_some() {
            self.cache.players.push(index);
        } else if actor.side == Side::Players {
            self.cache.allies.push(index);
        }
        self.cache.ids.push(actor.id);
        self.actors.push(actor);
        index
    }

    #[inline]
    pub(crate) fn index_of(&self, id: ActorId) -> Option<ActorIndex> {
        self.cache.ids.binary_search(&id).ok().map(ActorIndex)
    }

    #[inline]
    pub(crate) fn actor_at(&self, pos: Pos) -> Option<ActorIndex> {
        let here = |actor: &Actor| actor.pos == pos && actor.present;
        if self.cache.occupied.has(pos) { self.find_actor(here) } else { None }
    }

    #[inline]
    pub(crate) fn is_free(&self, pos: Pos) -> bool {
        self.cache.open.has(pos) && !self.cache.occupied.has(pos)
    }

    /// Free, and of terrain that `actor` would willingly stand in.
    #[inline]
    pub(crate) fn is_free_for(&self, actor: &Actor, pos: Pos) -> bool {
        !self.cache.traps.has(pos) && self.is_open_to(actor, pos)
    }

    /// The same, for one who is not looking out for traps.
    #[inline]
    pub(crate) fn is_open_to(&self, actor: &Actor, pos: Pos) -> bool {
        self.is_free(pos) && self.map.at(pos).is_some_and(|terrain| actor.can_enter(terrain))
    }

    /// The closest cell to `near` that `actor` can stand in, without passing through walls.
    pub(crate) fn room_for(&self, actor: &Actor, near: Pos, limit: u32) -> Option<Pos> {
        let mut reach = BitGrid::from_iter([near]);
        for _ in 0..=limit {
            let fits = reach.iter().filter(|&pos| self.is_free_for(actor, pos));
            if let Some(pos) = fits.min_by_key(|pos| pos.distance_squared(near)) {
                return Some(pos);
            }
            reach = &reach.grown() & &self.cache.open;
        }
        None
    }

    /// Removes items from the ground. True if there were any.
    pub(crate) fn remove_items(&mut self, is_unwanted: impl Fn(&Item) -> bool) -> bool {
        let mut removed = 0;
        self.piles.retain(|_, pile| {
            removed += pile.extract_if(.., |item| is_unwanted(item)).count();
            !pile.is_empty()
        });
        removed > 0
    }

    pub(crate) fn has_sight(&self, from: Pos, to: Pos) -> bool {
        has_line(&self.cache.opaque, from, to)
    }

    pub(crate) fn has_shot(&self, from: Pos, to: Pos) -> bool {
        has_line(&self.cache.solid, from, to)
    }

    pub(crate) fn trace(&mut self, entry: TraceEntry) {
        if let Some(trace) = &mut self.cache.trace {
            trace.push(entry);
        }
    }
}
