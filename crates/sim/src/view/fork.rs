//! A playable copy of the floor, made only from what the player knows.
//!
//! Where a fact is hidden, the copy holds a fixed guess or one drawn from its own seed. So two
//! games that look the same to their players give the same fork.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use tickdelve_rules::schema::ItemKind;
use tickdelve_rules::{Aut, Id, Rng, Rules};
use tickdelve_worldgen::{Dir, DungeonOptions, DungeonPlan, Item, Pos};
use xxhash_rust::xxh3::xxh3_64;

use crate::state::actor::monster::{Awareness, Monster};
use crate::state::actor::{Actor, ActorId, Body};
use crate::state::character::inventory::Inventory;
use crate::state::character::knowledge::{Knowledge, Memory};
use crate::state::cloud::CloudCell;
use crate::state::floor::{ActorIndex, Floor};
use crate::systems::context::FloorContext;
use crate::view::View;
use crate::view::creature::Creature;

/// What is guessed for how long a cloud lasts, a monster keeps up a chase, and a summoned one stays.
const CLOUD_LIFE: Aut = Aut(30);
const PATIENCE: Aut = Aut(200);
const SUMMONED_LIFE: Aut = Aut(200);

/// The real plan says where everything in the dungeon is, so a fork has an empty one.
static BLANK_PLAN: LazyLock<DungeonPlan> =
    LazyLock::new(|| DungeonPlan::blank(0.into(), DungeonOptions::default()));

/// A copy of one floor as a player knows it, to be played turn by turn. Nothing that happens on it
/// touches the real game or its randomness.
#[derive(Clone)]
pub struct Fork<'a> {
    rules: &'a Rules,
    floor: Floor,
    me: ActorId,
    pub(crate) has_left: bool,
}

impl<'a> View<'a> {
    /// Cells that were never seen are solid in it. Other players, and creatures and items that are
    /// out of sight, are left out.
    pub fn fork(self, seed: u64) -> Fork<'a> {
        let (real, memory) = (self.floor, self.memory());
        let piles: BTreeMap<Pos, Vec<Item>> = self
            .piles()
            .filter(|&pos| self.in_sight(pos))
            .map(|pos| {
                (pos, memory.piles[&pos].iter().map(|item| self.guess_item(item, seed)).collect())
            })
            .collect();
        let mut actors: Vec<Actor> =
            self.creatures().filter_map(|creature| self.guess_monster(creature.actor)).collect();
        actors.push(self.guess_self(piles.clone(), seed));
        actors.sort_unstable_by_key(|actor| actor.id);
        let clouds = real.clouds.iter().filter(|(pos, _)| self.in_sight(**pos));
        let mut floor = Floor {
            place: real.place,
            generation: memory.generation,
            shared: false,
            safe: real.safe,
            shops: memory.shops.clone(),
            frames_per_turn: real.frames_per_turn,
            slowed: false,
            map: memory.map.clone(),
            entry: self.pos(),
            stairs: memory.stairs.clone(),
            landmarks: memory.landmarks.clone(),
            next_id: actors.last().map_or(0, |actor| actor.id.0 + 1),
            actors,
            piles,
            clouds: clouds
                .map(|(&pos, cloud)| (pos, CloudCell { left: CLOUD_LIFE, ..*cloud }))
                .collect(),
            rng: Rng::new(seed).steady_if(real.rng.is_steady()),
            into_turn: real.into_turn,
            frame_carry: 0,
            cache: Box::default(),
        };
        floor.rebuild_terrain_cache(self.rules);
        floor.remove_absent_actors();
        Fork { rules: self.rules, floor, me: self.me.id, has_left: false }
    }

    fn guess_self(self, piles: BTreeMap<Pos, Vec<Item>>, seed: u64) -> Actor {
        let (real, memory) = (self.character, self.memory());
        let mut inventory = Inventory::clone(&real.inventory);
        for item in inventory.items_mut() {
            if item.unknown_affix_count() > 0 || !self.knows(item.kind) {
                *item = self.guess_item(item, seed);
            }
        }
        let mut character = real.copy_with_inventory(inventory);
        character.spells.clone_from(&real.spells);
        character.hand.clone_from(&real.hand);
        character.offers.clone_from(&real.offers);
        character.aptitude_bonuses.clone_from(&real.aptitude_bonuses);
        character.rewarded_ranks.clone_from(&real.rewarded_ranks);
        character.built.clone_from(&real.built);
        character.companion_growth.clone_from(&real.companion_growth);
        character.party = None;
        character.knowledge = Knowledge {
            here: Memory {
                map: memory.map.clone(),
                known: memory.known.clone(),
                piles,
                stairs: memory.stairs.clone(),
                landmarks: memory.landmarks.clone(),
                met: real.knowledge.in_view.iter().copied().collect(),
                avoided: memory.avoided.clone(),
                ..Memory::default()
            },
            in_view: real.knowledge.in_view.clone(),
            sight: real.knowledge.sight.clone(),
            ..Knowledge::default()
        };
        let mut actor = self.me.with_body(Body::Player(Box::new(character)));
        if self.me.has_unknown_affixes() || self.inventory().any(|held| held.item.kind.is_none()) {
            actor.rebuild_caches(self.rules);
        }
        actor
    }

    /// An unidentified item becomes one of the kinds that it could be, and loses its unknown magic.
    fn guess_item(self, item: &Item, seed: u64) -> Item {
        let (rules, class) = (self.rules, self.rules[item.kind].class);
        if self.knows(item.kind) {
            return item.as_known();
        }
        let possible =
            rules.items.iter().filter(|&(id, kind)| kind.class == class && !self.knows(id));
        let possible: Vec<Id<ItemKind>> = possible.map(|(id, _)| id).collect();
        let kind = possible[Rng::stream(seed, rules.key(class)).index(possible.len())];
        let plain = Item::plain(rules, kind, item.count);
        // Of an unidentified device, the player knows only whether it is empty.
        let is_empty = rules[item.kind].charges.is_some() && item.charges == 0;
        Item { charges: if is_empty { 0 } else { plain.charges }, ..plain }
    }

    fn guess_monster(self, actor: &Actor) -> Option<Actor> {
        let real = actor.monster()?;
        let monster = Monster {
            // It decides when a wind-up lands, which the player is shown.
            gain_carry: if real.windup.is_some() || !self.has_luck() { real.gain_carry } else { 0 },
            windup_waits_for: None,
            cost_carry: 0,
            trail: if real.awareness == Awareness::Hunting { self.pos() } else { actor.pos },
            patience: PATIENCE,
            heading: Dir::N,
            carried: Vec::new(),
            lifespan: real.lifespan.map(|_| SUMMONED_LIFE),
            companion: real.companion.clone(),
            ..*real
        };
        Some(Actor { healing: 0, ..actor.with_body(Body::Monster(monster)) })
    }

    /// The floor as it really is, with no other player on it. This is only for practice after a death.
    pub(crate) fn copy_real_floor(self) -> Floor {
        let is_kept = |actor: &&Actor| actor.id == self.me.id || actor.character().is_none();
        let mut floor =
            self.floor.with_actors(self.floor.actors.iter().filter(is_kept).cloned().collect());
        (floor.shared, floor.slowed) = (false, false);
        floor.remove_absent_actors();
        floor
    }
}

impl Fork<'_> {
    pub fn view(&self) -> View<'_> {
        View::new(self.rules, &BLANK_PLAN, &self.floor, self.index())
    }

    /// Every foe that is left on it, whether or not the player there still sees them.
    pub fn all_foes(&self) -> impl Iterator<Item = Creature<'_>> {
        let view = self.view();
        self.floor
            .actors
            .iter()
            .map(move |actor| Creature { view, actor })
            .filter(|creature| creature.actor.present && creature.is_foe())
    }

    /// Gives it other luck from here on.
    pub fn reseed(&mut self, seed: u64) {
        self.floor.rng = Rng::new(seed).steady_if(self.floor.rng.is_steady());
    }

    /// Makes each strike deal its mean damage, so that a few tries say what many would.
    pub fn use_averages(&mut self) {
        self.floor.cache.uses_averages = true;
    }

    /// Whether the player has left the floor. Nothing more can be played then.
    pub fn has_left(&self) -> bool {
        self.has_left
    }

    /// Equal for forks that hold the same state.
    pub fn hash(&self) -> u64 {
        let mut bytes = Vec::new();
        ciborium::into_writer(&self.floor, &mut bytes).expect("writing to memory cannot fail");
        xxh3_64(&bytes)
    }

    pub(crate) fn context(&mut self) -> (FloorContext<'_>, ActorIndex) {
        let index = self.index();
        (FloorContext::new(self.rules, &BLANK_PLAN, &mut self.floor), index)
    }

    fn index(&self) -> ActorIndex {
        self.floor.index_of(self.me).expect("a player is never swept away")
    }
}
