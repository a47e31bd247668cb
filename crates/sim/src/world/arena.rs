//! A floor drawn by hand, for experiments and tests. It runs the same rules as any other.

use std::sync::Arc;

use tickdelve_rules::schema::{Effect, Meter, MonsterKind, Status, Terrain};
use tickdelve_rules::{Aut, Depth, Energy, Id, Prop, Rng, Rules};
use tickdelve_worldgen::{GeneratedFloor, Item, Place, Pos, Seed, Stair, StairKind, TerrainMap};

use crate::state::actor::monster::{Awareness, Monster};
use crate::state::actor::{Actor, ActorId, DamageSource, Side};
use crate::state::character::build::{Build, BuildError};
use crate::state::floor::ActorIndex;
use crate::state::player_name::PlayerName;
use crate::state::trace::TraceEntry;
use crate::systems::character::meters;
use crate::systems::context::FloorContext;
use crate::systems::effects::{self, Cause, statuses};
use crate::systems::items::{discovery, handling};
use crate::systems::terrain::movement;
use crate::systems::time::clock::{self, Rounding};
use crate::world::{PlayerId, World};

/// The truth about an actor, whether or not anyone sees it.
#[derive(Clone, Copy, Debug)]
pub struct ActorFacts {
    pub pos: Pos,
    pub hp: i32,
    pub energy: Energy,
    pub awareness: Awareness,
}

#[derive(Clone)]
pub struct Arena {
    pub world: World,
    place: Place,
    marks: Vec<(char, Pos)>,
}

impl Arena {
    /// Reads `drawing` by the `ascii` of each terrain. A capital, a digit from 1 or any other
    /// character marks a cell of ground.
    pub fn new(rules: Arc<Rules>, seed: Seed, drawing: &str) -> Self {
        Self::at(Place::start(&rules), rules, seed, drawing)
    }

    pub fn at(place: Place, rules: Arc<Rules>, seed: Seed, drawing: &str) -> Self {
        Self::within(World::new(rules, seed), place, drawing)
    }

    /// On a floor as the generator makes it, with no marks.
    pub fn on(world: World, place: Place) -> Self {
        Self { world, place, marks: Vec::new() }
    }

    /// Puts the drawing in place of one floor of a world that is still empty.
    pub fn within(mut world: World, place: Place, drawing: &str) -> Self {
        let rules = world.rules().clone();
        let rows: Vec<&str> = drawing.split_whitespace().collect();
        let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        let mut map = TerrainMap::blank(width as u8, rows.len() as u8);
        let (branch, mut stairs, mut marks) = (&rules[place.branch], Vec::new(), Vec::new());
        for (row, y) in rows.iter().zip(0..) {
            for (symbol, pos) in row.chars().zip((0..).map(|x| Pos::new(x, y))) {
                let drawn = rules
                    .terrains
                    .iter()
                    .find(|(_, terrain)| {
                        terrain.ascii == symbol && !matches!(symbol, 'A'..='Z' | '1'..='9')
                    })
                    .map(|(id, _)| id);
                map.set(pos, drawn.unwrap_or(rules[place.zone(&rules)].ground));
                marks.push((symbol, pos));
                let ways = [
                    (Some(branch.stairs_down), StairKind::Down),
                    (Some(branch.stairs_up), StairKind::Up),
                    (branch.exit, StairKind::Out),
                ];
                stairs.extend(
                    ways.iter()
                        .filter(|way| drawn.is_some() && way.0 == drawn)
                        .map(|&(_, way)| Stair { pos, way, number: 0, branch: None }),
                );
            }
        }

        world.add_floor(
            GeneratedFloor { entry: Pos::new(1, 1), stairs, ..GeneratedFloor::empty(place, map) },
            0,
        );
        Self { world, place, marks }
    }

    /// The first cell drawn with this character.
    ///
    /// # Panics
    /// If there is none.
    pub fn mark(&self, symbol: char) -> Pos {
        self.marks.iter().find(|mark| mark.0 == symbol).expect("the drawing holds this mark").1
    }

    pub fn add_player(&mut self, build: &Build, pos: Pos) -> Result<PlayerId, BuildError> {
        self.world.join_at(None, build, self.place, Some(pos))
    }

    pub fn add_named(
        &mut self,
        name: PlayerName,
        build: &Build,
        pos: Pos,
    ) -> Result<PlayerId, BuildError> {
        self.world.join_at(Some(name), build, self.place, Some(pos))
    }

    /// Gives the floor the pace on the frame clock that it would have at this depth.
    pub fn set_pace(&mut self, depth: Depth) {
        let ctx = self.world.context(self.place);
        ctx.floor.frames_per_turn = ctx.rules.tuning.time.frames_per_turn.at(depth.0.into()) as u32;
    }

    pub fn add_monster(
        &mut self,
        kind: Id<MonsterKind>,
        pos: Pos,
        side: Side,
        awareness: Awareness,
    ) -> ActorId {
        self.change(|ctx| {
            let trail =
                ctx.floor.cache.players.first().map_or(pos, |&player| ctx.floor.actors[player].pos);
            let monster = Monster {
                trail,
                patience: Aut::turns(20),
                ..Monster::new(ctx.rules, kind, awareness)
            };
            let index = ctx.floor.add(Actor::from_monster(ctx.rules, monster, side), pos);
            ctx.floor.actors[index].id
        })
    }

    pub fn set_terrain(&mut self, pos: Pos, terrain: Id<Terrain>) {
        self.change(|ctx| movement::set_terrain(ctx, pos, terrain));
    }

    /// Lets effects befall an actor, as if it had brought them on itself.
    pub fn apply(&mut self, who: ActorId, effects: &[Effect]) {
        self.change_actor(who, |ctx, index| effects::apply(ctx, effects, &ctx.cause(index), index));
    }

    pub fn set_meter(&mut self, player: PlayerId, meter: Id<Meter>, points: i32) {
        let (mut ctx, index) = self.world.context_of(player);
        let now = ctx.character(index).meters.get(meter).map_or(0, |gauge| gauge.points);
        meters::shift_meter(&mut ctx, index, meter, points - now);
    }

    pub fn add_item(&mut self, pos: Pos, item: Item) {
        self.change(|ctx| movement::place_item(ctx, pos, item));
    }

    /// Puts an item in a player's pack, and returns its letter.
    pub fn give(&mut self, player: PlayerId, item: Item, identified: bool) -> Option<char> {
        let (mut ctx, index) = self.world.context_of(player);
        if identified {
            discovery::identify(&mut ctx, index, &item);
        }
        handling::add_to_inventory(&mut ctx, index, item).ok()?
    }

    pub fn grant(&mut self, player: PlayerId, prop: Prop, amount: i32) {
        let (mut ctx, index) = self.world.context_of(player);
        statuses::gain(&mut ctx, index, prop, amount);
    }

    pub fn actor_of(&mut self, player: PlayerId) -> ActorId {
        let (ctx, index) = self.world.context_of(player);
        ctx.floor.actors[index].id
    }

    pub fn inflict(&mut self, who: ActorId, status: Id<Status>, turns: i32) {
        self.change_actor(who, |ctx, index| {
            statuses::inflict(
                ctx,
                index,
                status,
                turns,
                1,
                &Cause::impersonal(DamageSource::Player, 1),
            )
        });
    }

    pub fn set_hp(&mut self, who: ActorId, hp: i32) {
        self.change_actor(who, |ctx, index| {
            ctx.floor.actors[index].hp = hp.clamp(1, ctx.floor.actors[index].max_hp())
        });
    }

    pub fn set_energy(&mut self, who: ActorId, energy: Energy) {
        self.change_actor(who, |ctx, index| {
            if let Some(monster) = ctx.floor.actors[index].monster_mut() {
                monster.energy = energy;
            }
        });
    }

    /// Keeps a monster from using its abilities.
    pub fn disable_abilities(&mut self, who: ActorId) {
        self.change_actor(who, |ctx, index| {
            for &ability in &ctx.rules[ctx.monster(index).kind].abilities {
                *ctx.floor.actors[index].cooldowns.entry(ability) = Aut(u32::MAX);
            }
        });
    }

    /// `None` once it has died, or left this floor.
    pub fn facts(&self, who: ActorId) -> Option<ActorFacts> {
        let floor = self.world.floor(self.place);
        let actor = Some(&floor.actors[floor.index_of(who)?]).filter(|actor| actor.present)?;
        let energy = actor.monster().map_or(Energy(0), |monster| monster.energy);
        Some(ActorFacts { pos: actor.pos, hp: actor.hp, energy, awareness: actor.awareness() })
    }

    /// Whether anyone of this side is left, summoned monsters aside.
    pub fn has_survivors(&self, side: Side) -> bool {
        let lasting =
            |actor: &Actor| actor.monster().is_none_or(|monster| monster.lifespan.is_none());
        self.world
            .floor(self.place)
            .actors
            .iter()
            .any(|actor| actor.present && actor.side == side && lasting(actor))
    }

    /// Gives the floor fresh randomness, so that copies of one arena play out differently.
    pub fn reseed(&mut self, seed: u64) {
        self.world.context(self.place).floor.rng = Rng::new(seed);
    }

    /// Lets time pass on the turn clock, as after an action of this length.
    pub fn pass(&mut self, aut: Aut) {
        self.change(|ctx| clock::advance(ctx, aut, Rounding::Random));
    }

    /// The bookkeeping since the last call. None is kept before the first.
    pub fn trace(&mut self) -> Vec<TraceEntry> {
        self.world.trace(self.place)
    }

    pub(crate) fn change<T>(&mut self, work: impl FnOnce(&mut FloorContext<'_>) -> T) -> T {
        let mut ctx = self.world.context(self.place);
        let result = work(&mut ctx);
        ctx.settle();
        result
    }

    fn change_actor(&mut self, who: ActorId, work: impl FnOnce(&mut FloorContext<'_>, ActorIndex)) {
        self.change(|ctx| ctx.floor.index_of(who).map(|index| work(ctx, index)));
    }
}

impl World {
    /// As [`Arena::trace`], for any floor that has been made.
    pub fn trace(&mut self, place: Place) -> Vec<TraceEntry> {
        let floor = self.has_floor(place).then(|| self.context(place).floor);
        floor.and_then(|floor| floor.cache.trace.replace(Vec::new())).unwrap_or_default()
    }

    /// What a player really carries, identified or not: each letter and item, and whether it is equipped.
    pub fn carried_by(&self, player: PlayerId) -> impl Iterator<Item = (char, &Item, bool)> {
        self.view(player).inventory().map(|held| (held.letter, held.item.item, held.slot.is_some()))
    }

    /// For load tests: a monster of this depth appears near a player, and hunts them.
    pub fn send_foe(&mut self, player: PlayerId) {
        let (mut ctx, index) = self.context_of(player);
        let (rules, trail) = (ctx.rules, ctx.floor.actors[index].pos);
        let depth = ctx.floor.place.depth(rules);
        let Some(kind) = rules.draw_monster(depth, &mut ctx.floor.rng) else { return };
        let hunter = Monster::new(rules, kind, Awareness::Hunting);
        let monster = Monster { trail, patience: Aut::turns(20), ..hunter };
        let actor = Actor::from_monster(rules, monster, Side::Dungeon);
        if let Some(pos) = ctx.floor.room_for(&actor, trail, 3) {
            ctx.floor.add(actor, pos);
            ctx.settle();
        }
    }
}
