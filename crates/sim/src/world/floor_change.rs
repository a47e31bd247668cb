//! The passage of a player from one floor to another: by stairs, into exile and back.

use std::sync::Arc;

use tickdelve_rules::schema::{Branch, Deed, TriggerEvent};
use tickdelve_rules::{Aut, Frames, Id, Rng, Rules, prop};
use tickdelve_worldgen::{Place, Pos, Stair, StairKind, TerrainMap, generate};

use crate::state::actor::monster::{Awareness, Monster};
use crate::state::actor::{Actor, Body, Side};
use crate::state::character::FloorChange;
use crate::state::character::history::MilestoneKind;
use crate::state::character::knowledge::Memory;
use crate::state::event::Event;
use crate::state::floor::{ActorIndex, Floor};
use crate::systems::character::achievements;
use crate::systems::context::FloorContext;
use crate::systems::effects::triggers;
use crate::systems::items::egos;
use crate::systems::time::clock;
use crate::systems::{effects, perception};
use crate::world::{PlayerId, PlayerLocation, World};

/// A player who has been taken off one floor, and is still to be put on another.
pub(super) struct Departure {
    player: PlayerId,
    actor: Actor,
    followers: Vec<Actor>,
    from: Place,
    to: Place,
    landing: Landing,
}

/// Where on a floor a player arrives.
#[derive(Clone, Copy)]
enum Landing {
    Entry,
    At(Pos),
    /// The staircase of this kind that has the same number as the one that was taken.
    Stair {
        kind: StairKind,
        branch: Option<Id<Branch>>,
        number: u8,
    },
    /// A random cell, drawn from this seed.
    Anywhere(u64),
}

impl Landing {
    fn pos(self, rules: &Rules, floor: &Floor) -> Pos {
        match self {
            Self::Entry => floor.entry,
            Self::At(pos) => pos,
            Self::Stair { kind, branch, number } => {
                let mut stairs =
                    floor.stairs.iter().filter(|stair| (stair.way, stair.branch) == (kind, branch));
                let stair = stairs.clone().find(|stair| stair.number == number).or(stairs.next());
                stair.map_or(floor.entry, |stair| stair.pos)
            }
            Self::Anywhere(seed) => {
                let ground = floor.map.cells_where(|id| rules[id].walkable()).region(floor.entry);
                let apart = &(&ground & &floor.cache.open) - &floor.cache.occupied.grown().grown();
                apart.pick(&mut Rng::new(seed)).unwrap_or(floor.entry)
            }
        }
    }
}

/// Takes a player off the floor if they took a `stair`, or if an effect has sent them away.
#[inline]
pub(super) fn depart(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    stair: Option<Stair>,
) -> Option<Departure> {
    if let Some(stair) = stair {
        return depart_by_stair(ctx, index, stair);
    }
    let floor_change = ctx.character_mut(index).floor_change.take()?;
    if ctx.floor.actors[index].present { depart_by_effect(ctx, index, floor_change) } else { None }
}

/// Takes a player off the floor, for the entry of any other.
pub(super) fn depart_for(ctx: &mut FloorContext<'_>, index: ActorIndex, to: Place) -> Departure {
    if ctx.rules[to.branch].exile && ctx.character(index).exiled_from.is_none() {
        ctx.character_mut(index).exiled_from = Some((ctx.floor.place, ctx.floor.actors[index].pos));
    }
    leave_floor(ctx, index, to, Landing::Entry)
}

fn depart_by_stair(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    stair: Stair,
) -> Option<Departure> {
    let (rules, place) = (ctx.rules, ctx.floor.place);
    let entrance = ctx.plan.branch_entrance(place.branch);
    let outside = entrance.map(|entrance| (entrance.place, StairKind::Side, Some(place.branch)));
    let (to, kind, branch) = match stair.way {
        StairKind::Down => (place.below(rules)?, StairKind::Up, None),
        StairKind::Up => {
            place.above(rules).map(|above| (above, StairKind::Down, None)).or(outside)?
        }
        StairKind::Side => (Place { branch: stair.branch?, level: 0 }, StairKind::Up, None),
        StairKind::Back if rules[place.branch].exile => {
            return depart_by_effect(ctx, index, FloorChange::Return);
        }
        StairKind::Back => outside?,
        StairKind::Shaft => {
            let (to, seed) = (place.shaft_destination(rules)?, ctx.floor.rng.next_u64());
            return Some(leave_floor(ctx, index, to, Landing::Anywhere(seed)));
        }
        StairKind::Out => return None,
    };
    Some(leave_floor(ctx, index, to, Landing::Stair { kind, branch, number: stair.number }))
}

fn depart_by_effect(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    floor_change: FloorChange,
) -> Option<Departure> {
    let (rules, depth, place) = (ctx.rules, ctx.depth(), ctx.floor.place);
    let (here, is_in_scenario) =
        ((place, ctx.floor.actors[index].pos), ctx.plan.options.scenario.is_some());
    let character = ctx.character_mut(index);
    character.activity = None;
    let back_to = |(place, pos): (Place, Pos)| (place, Landing::At(pos));
    let (to, landing) = match floor_change {
        // A scenario has only the floors that are drawn for it.
        _ if is_in_scenario => return None,
        FloorChange::Exile(branch) => {
            let no_deeper = Place::all(rules, branch)
                .filter(|place| place.depth(rules) <= depth)
                .max_by_key(|place| place.depth(rules));
            character.exiled_from = Some(here);
            character.note(depth, MilestoneKind::Banished);
            (no_deeper.unwrap_or(Place { branch, level: 0 }), Landing::Entry)
        }
        FloorChange::Recall if place.is_town(rules) => back_to(character.recalled_from.take()?),
        FloorChange::Recall => {
            let town = Place::town(rules)?;
            character.recalled_from = Some(here);
            (town, Landing::Entry)
        }
        FloorChange::Fall => (place.below(rules)?, Landing::Anywhere(ctx.floor.rng.next_u64())),
        FloorChange::Return => back_to(character.exiled_from.take()?),
    };
    Some(leave_floor(ctx, index, to, landing))
}

/// A companion always comes along. Other monsters follow only on stairs, from a neighbouring cell.
fn leave_floor(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    to: Place,
    landing: Landing,
) -> Departure {
    let (rules, from, number) = (ctx.rules, ctx.floor.place, ctx.character(index).number);
    let mut actor = ctx.floor.remove_actor(index);
    let follows = |other: &mut Actor| {
        let pursues =
            matches!(landing, Landing::Stair { .. }) && would_follow(rules, other, &actor, to);
        other.present
            && (pursues || other.monster().and_then(Monster::companion_of_player) == Some(number))
    };
    let followers: Vec<Actor> = ctx.floor.actors.extract_if(.., follows).collect();
    ctx.floor.remove_absent_actors();
    if let Some(character) = actor.character_mut() {
        let mut memory = std::mem::take(&mut character.knowledge.here);
        (memory.left_at, memory.last_foe_pos) = (character.totals.aut, None);
        // A floor of exile is never visited twice.
        if !rules[from.branch].exile {
            character.knowledge.elsewhere.insert(from, Arc::new(memory));
        }
    }
    ctx.settle();
    Departure { player: PlayerId(number), actor, followers, from, to, landing }
}

/// Ids and cells mean something else on another floor.
fn forget_other_actors(rules: &Rules, actor: &mut Actor) {
    if actor.derived.has_holds {
        actor.edit(rules).statuses().retain(|active| active.holder.is_none());
    }
    match &mut actor.body {
        Body::Player(character) => character.delayed = None,
        Body::Monster(monster) => {
            (monster.windup, monster.windup_waits_for, monster.order) = (None, None, None)
        }
    }
}

fn would_follow(rules: &Rules, other: &Actor, player: &Actor, to: Place) -> bool {
    let Some(monster) = other.monster() else { return false };
    // A guardian stays with its floor, or its prize could be left where nobody can return.
    let stays = monster.carried.iter().any(|item| rules.is_prize(item.kind))
        || other.is_bound_to_habitat(rules)
        || other.props().has_any(&[prop::HELPLESS, prop::ROOTED, prop::CONFUSED, prop::DUMMY])
        || other.is_fleeing();
    let may_come = match other.side {
        Side::Dungeon => !to.is_town(rules),
        Side::Players => {
            other.owning_player().is_none() || other.owning_player() == player.owning_player()
        }
    };
    !stays
        && may_come
        && other.pos.distance(player.pos) == 1
        && monster.awareness == Awareness::Hunting
}

impl World {
    pub(super) fn complete_departure(&mut self, departure: Departure) {
        let Departure { player, actor, followers, from, to, landing } = departure;
        let is_deserted =
            |floor: &Floor| floor.actors.iter().all(|actor| actor.character().is_none());
        if self.rules[from.branch].exile && self.state.floors.get(&from).is_some_and(is_deserted) {
            self.forget_floor(from);
        }
        self.bookkeeping.record_crossing(self.state.plan.options.shared, from, to);
        let rules = self.rules.clone();
        self.arrive(player, to, actor, followers, |floor| landing.pos(&rules, floor));
    }

    /// Forgets a floor, so that the next visitor finds another.
    pub(crate) fn forget_floor(&mut self, place: Place) {
        if let Some(floor) = self.state.floors.remove(&place) {
            self.state.generations.insert(place, floor.generation.wrapping_add(1));
        }
    }

    pub(crate) fn arrive(
        &mut self,
        player: PlayerId,
        place: Place,
        mut actor: Actor,
        followers: Vec<Actor>,
        site: impl Fn(&Floor) -> Pos,
    ) {
        if !self.state.floors.contains_key(&place) {
            let generation = self.state.generations.get(&place).copied().unwrap_or(0);
            self.add_floor(generate(&self.rules, &self.state.plan, place, generation), generation);
        }
        let mut ctx = self.context(place);
        let (rules, depth, site) = (ctx.rules, ctx.depth(), site(ctx.floor));
        let is_first_visit = !ctx.floor.safe
            && !rules[place.branch].exile
            && actor
                .character()
                .is_some_and(|character| !character.knowledge.elsewhere.contains_key(&place));
        let deepest = actor.character().map_or(depth, |character| character.totals.deepest);
        forget_other_actors(rules, &mut actor);
        if let Some(character) = actor.character_mut() {
            let knowledge = &mut character.knowledge;
            let zone = place.zone(rules);
            let new_zone = knowledge
                .elsewhere
                .keys()
                .all(|visited| visited.zone(rules) != zone)
                .then_some(zone);
            let generation = ctx.floor.generation;
            let remembered = knowledge
                .elsewhere
                .remove(&place)
                .filter(|memory| memory.generation == generation)
                .map(Arc::unwrap_or_clone);
            if let Some(memory) = remembered.as_ref().filter(|_| ctx.floor.cache.players.is_empty())
            {
                clock::catch_up(
                    &mut ctx,
                    Aut(character.totals.aut.saturating_sub(memory.left_at).min(100_000) as u32),
                );
            }
            let map = TerrainMap::blank(ctx.floor.map.width, ctx.floor.map.height);
            knowledge.here = remembered.unwrap_or(Memory { map, generation, ..Memory::default() });
            if ctx.floor.shared && !ctx.floor.safe {
                let (frame_state, tuning) = (&mut character.frame_state, &rules.tuning.shared);
                frame_state.grace = Frames(tuning.grace.into());
                if frame_state.is_in_grace() {
                    frame_state.busy = frame_state.busy.min(Frames(tuning.calm_step.into()));
                }
            }
            character.events.push(Event::Arrived { depth, new_zone });
            let kind = MilestoneKind::Entered(place.branch);
            let is_side = rules[place.branch].entrance.is_some();
            if is_side && character.milestones.iter().all(|milestone| milestone.kind != kind) {
                character.note(depth, kind);
            }
            if depth > character.totals.deepest && !is_side {
                character.totals.deepest = depth;
                character.note(depth, MilestoneKind::Delved);
            }
        }
        // A floor that has been made anew may have rock where the character once stood.
        let pos = [site, ctx.floor.entry]
            .into_iter()
            .find_map(|site| ctx.floor.room_for(&actor, site, 200))
            .unwrap_or(site);
        let index = ctx.floor.add(actor, pos);
        perception::update_sight(&mut ctx, index);
        if ctx.floor.safe {
            perception::show_town(&mut ctx, index);
        }
        for mut follower in followers {
            forget_other_actors(rules, &mut follower);
            if let Some(monster) = follower.monster_mut() {
                monster.trail = pos;
            }
            let room = ctx.floor.room_for(&follower, pos, 200).unwrap_or(pos);
            let follower = ctx.floor.add(follower, room);
            let id = ctx.floor.actors[follower].id;
            ctx.character_mut(index).knowledge.here.met.insert(id);
            if ctx.monster(follower).companion_of_player().is_none() {
                ctx.show(follower, |who| Event::Followed { who });
            }
        }
        let actor = ctx.floor.actors[index].id;
        let has_rewards =
            place.branch == rules.tuning.start.branch && ctx.plan.options.scenario.is_none();
        for reward in rules[place.branch]
            .rewards
            .iter()
            .filter(|reward| has_rewards && deepest < reward.depth && reward.depth <= depth)
        {
            let cause = ctx.cause(index);
            effects::apply(&mut ctx, &reward.effects, &cause, index);
        }
        if is_first_visit {
            ctx.character_mut(index).count(Deed::Floor);
            egos::forgive(&mut ctx, index);
            triggers::trigger(&mut ctx, index, TriggerEvent::Arrive, index, 0, None);
        }
        achievements::award(&mut ctx, index);
        ctx.settle();
        self.state.players.insert(player.0, PlayerLocation { place, actor });
        self.bookkeeping.mark_changed(self.state.plan.options.shared, place);
    }
}
