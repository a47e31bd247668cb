//! Effects that move, make and unmake creatures.

use tickdelve_rules::schema::{Branch, MonsterKind};
use tickdelve_rules::{Aut, Energy, Id, prop};
use tickdelve_worldgen::Pos;

use crate::state::actor::monster::{Awareness, Monster};
use crate::state::actor::{Actor, Side};
use crate::state::character::{Character, FloorChange};
use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::state::geometry::shot::Shot;
use crate::state::geometry::sight::SIGHT_RADIUS;
use crate::systems::combat::death;
use crate::systems::context::FloorContext;
use crate::systems::perception;
use crate::systems::terrain::{auras, movement};
use crate::systems::time::clock;

/// No more creatures are conjured onto a floor that holds this many.
const MOST_ACTORS: usize = 300;

/// A polymorphed monster stays within this many levels of what it was.
const LIKE_LEVELS: u8 = 2;

/// A summoning, with its dice rolled.
pub(crate) struct Summoning {
    pub(crate) kind: Id<MonsterKind>,
    pub(crate) count: i32,
    pub(crate) turns: i32,
    pub(crate) level: Option<u8>,
    pub(crate) hostile: bool,
}

pub(crate) fn push(ctx: &mut FloorContext<'_>, user: ActorIndex, target: ActorIndex, steps: i32) {
    let away = ctx.floor.actors[user].pos.direction_to(ctx.floor.actors[target].pos);
    movement::shove(ctx, user, target, steps, |pos| Some(pos + away?));
}

pub(crate) fn pull(ctx: &mut FloorContext<'_>, user: ActorIndex, target: ActorIndex) {
    let (to, from) = (ctx.floor.actors[user].pos, ctx.floor.actors[target].pos);
    let path = Shot::missile(from, to, SIGHT_RADIUS).path(&*ctx.floor);
    movement::shove(ctx, user, target, SIGHT_RADIUS, |pos| {
        path.get(pos.distance(from) as usize).copied()
    });
}

pub(crate) fn leap(ctx: &mut FloorContext<'_>, user: ActorIndex, toward: Pos) {
    let actor = &ctx.floor.actors[user];
    let path = Shot::missile(actor.pos, toward, SIGHT_RADIUS).path(&*ctx.floor);
    let landing = path.into_iter().rev().find(|&pos| ctx.floor.is_free_for(actor, pos));
    if let Some(landing) = landing.filter(|_| actor.present && !actor.has(prop::ROOTED)) {
        movement::place(ctx, user, landing);
    }
}

pub(crate) fn exchange(ctx: &mut FloorContext<'_>, user: ActorIndex, target: ActorIndex) {
    let fits = |mover: ActorIndex, other: ActorIndex| {
        let terrain = ctx.floor.map.at(ctx.floor.actors[other].pos);
        terrain.is_some_and(|terrain| ctx.floor.actors[mover].can_enter(terrain))
    };
    if ctx.floor.actors[target].has(prop::IMMOVABLE) || !fits(user, target) || !fits(target, user) {
        return ctx.show(target, |who| Event::Unaffected { who });
    }
    movement::swap(ctx, user, target);
    ctx.show(target, |who| Event::Shoved { who });
}

pub(crate) fn summon(ctx: &mut FloorContext<'_>, user: ActorIndex, near: Pos, call: &Summoning) {
    let side = ctx.floor.actors[user].side;
    let side = if call.hostile { side.other() } else { side };
    if ctx.floor.safe && side == Side::Dungeon {
        return;
    }
    for _ in 0..call.count.min(20) {
        let monster = Monster {
            lifespan: Some(Aut::turns(call.turns.max(1))),
            level: call.level,
            ..Monster::new(ctx.rules, call.kind, Awareness::Hunting)
        };
        if let Some(summoned) = create_monster(ctx, user, side, near, monster) {
            ctx.show(summoned, |who| Event::Summoned { who });
        }
    }
}

pub(crate) fn split(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    let actor = &ctx.floor.actors[index];
    let (pos, half) = (actor.pos, actor.hp / 2);
    let Some(parent) = actor.monster().filter(|_| half > 0) else { return };
    let monster = Monster {
        // A copy shares any debt, or it could act when its parent cannot.
        energy: Energy(parent.energy.0.min(0)),
        lifespan: parent.lifespan,
        level: parent.level,
        ..Monster::new(ctx.rules, parent.kind, Awareness::Hunting)
    };
    if let Some(copy) = create_monster(ctx, index, actor.side, pos, monster) {
        ctx.floor.actors[copy].hp = half.min(ctx.floor.actors[copy].max_hp());
        ctx.floor.actors[index].hp -= half;
        ctx.show(index, |who| Event::Split { who });
    }
}

pub(crate) fn create_monster(
    ctx: &mut FloorContext<'_>,
    maker: ActorIndex,
    side: Side,
    near: Pos,
    monster: Monster,
) -> Option<ActorIndex> {
    let maker = &ctx.floor.actors[maker];
    let (trail, patience) =
        maker.monster().map_or((near, Aut::ZERO), |maker| (maker.trail, maker.patience));
    let actor = Actor::from_monster(
        ctx.rules,
        Monster { conjured: true, claim: maker.owning_player(), trail, patience, ..monster },
        side,
    );
    let pos =
        ctx.floor.room_for(&actor, near, 3).filter(|_| ctx.floor.actors.len() < MOST_ACTORS)?;
    let index = ctx.floor.add(actor, pos);
    auras::update_auras_after_move(ctx, index);
    perception::introduce(ctx, index, false);
    Some(index)
}

pub(crate) fn transform(ctx: &mut FloorContext<'_>, index: ActorIndex, kind: Id<MonsterKind>) {
    if ctx.floor.actors[index].monster().is_none() {
        return;
    }
    ctx.show(index, |who| Event::Became { who, kind });
    ctx.floor.actors[index].hp = i32::MAX;
    let mut edit = ctx.edit(index);
    edit.statuses().clear();
    let monster = edit.monster();
    (monster.kind, monster.windup) = (kind, None);
}

/// Whether it is a monster that can be made into something else, or sent away. Says so if it is not.
fn can_be_changed(ctx: &mut FloorContext<'_>, index: ActorIndex) -> bool {
    let actor = &ctx.floor.actors[index];
    let Some(monster) = actor.monster() else { return false };
    let fixed = actor.is_unique(ctx.rules) || monster.companion.is_some() || actor.has(prop::DUMMY);
    if fixed {
        ctx.show(index, |who| Event::Unaffected { who });
    }
    !fixed
}

/// It keeps its share of health.
pub(crate) fn polymorph(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    if !can_be_changed(ctx, index) {
        return;
    }
    let (rules, actor, own) = (ctx.rules, &ctx.floor.actors[index], ctx.monster(index).kind);
    let (level, percent) =
        (actor.level(rules) as u8, i64::from(actor.hp) * 100 / i64::from(actor.max_hp()));
    let like = rules.monsters.iter().filter(|&(id, kind)| {
        id != own
            && kind.found.is_some()
            && !kind.unique
            && kind.habitat.is_empty()
            && kind.level.abs_diff(level) <= LIKE_LEVELS
    });
    let Some(&kind) = ctx.floor.rng.pick(&like.map(|(id, _)| id).collect::<Vec<_>>()) else {
        return;
    };
    ctx.monster_mut(index).level = None;
    transform(ctx, index, kind);
    let actor = &mut ctx.floor.actors[index];
    actor.hp = (i64::from(actor.max_hp()) * percent / 100).max(1) as i32;
}

pub(crate) fn change_sides(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    if !can_be_changed(ctx, index) {
        return;
    }
    let side = ctx.floor.actors[index].side.other();
    ctx.show(index, |who| Event::ChangedSides { who, side });
    ctx.floor.actors[index].side = side;
    let monster = ctx.monster_mut(index);
    (monster.awareness, monster.windup) = (Awareness::Hunting, None);
    ctx.floor.cache.allies.retain(|&ally| ally != index);
    if side == Side::Players {
        ctx.floor.cache.allies.push(index);
    }
    // Loading a save lists them in this order, and it decides who is attacked first.
    ctx.floor.cache.allies.sort_unstable();
}

/// Nobody is banished from a place of exile.
pub(crate) fn banish(ctx: &mut FloorContext<'_>, index: ActorIndex, branch: Id<Branch>) {
    if ctx.rules[ctx.floor.place.branch].exile || !ctx.rules[branch].exile {
        return ctx.show(index, |who| Event::Unaffected { who });
    }
    if ctx.floor.actors[index].character().is_some() {
        ctx.show(index, |who| Event::Banished { who });
        ctx.character_mut(index).floor_change = Some(FloorChange::Exile(branch));
    } else if can_be_changed(ctx, index) {
        ctx.show(index, |who| Event::Banished { who });
        death::drop_carried_items(ctx, index);
        ctx.withdraw(index);
    }
}

/// What falls takes nothing with it, so that no prize is lost.
pub(crate) fn fall_to_next_floor(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    let actor = &ctx.floor.actors[index];
    let is_gone = match actor.monster() {
        Some(monster) => !actor.is_unique(ctx.rules) && monster.companion.is_none(),
        None => ctx
            .floor
            .place
            .below(ctx.rules)
            .is_some_and(|below| ctx.character_view(index).refuse_if_sealed(below).is_ok()),
    };
    let ledge = ctx.floor.room_for(actor, actor.pos, 20);
    ctx.show(index, |who| Event::Plunged { who, climbs_out: !is_gone });
    match ctx.floor.actors[index].character_mut() {
        _ if !is_gone => {
            if let Some(ledge) = ledge {
                movement::place(ctx, index, ledge);
            }
        }
        Some(character) => character.floor_change = Some(FloorChange::Fall),
        None => {
            death::drop_carried_items(ctx, index);
            ctx.withdraw(index);
        }
    }
}

/// Sends a character on a way that is open to them from here.
pub(crate) fn send(ctx: &mut FloorContext<'_>, index: ActorIndex, floor_change: FloorChange) {
    let (exiled, safe, has_town) = (
        ctx.rules[ctx.floor.place.branch].exile,
        ctx.floor.safe,
        ctx.rules.tuning.start.town.is_some(),
    );
    let is_open = |character: &Character| match floor_change {
        FloorChange::Recall if safe => character.recalled_from.is_some(),
        FloorChange::Recall => has_town && !exiled,
        _ => character.exiled_from.is_some(),
    };
    match ctx.floor.actors[index].character_mut() {
        Some(character) if is_open(character) => character.floor_change = Some(floor_change),
        _ => ctx.tell(index, Event::Fizzled),
    }
}

pub(crate) fn remove_monster(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    if ctx.floor.actors[index].monster().is_some() {
        clock::dismiss(ctx, index);
    }
}
