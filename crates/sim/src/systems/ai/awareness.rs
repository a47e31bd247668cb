//! Noticing enemies, and waking.

use tickdelve_rules::schema::TriggerEvent;
use tickdelve_rules::{Aut, Vars, prop};
use tickdelve_worldgen::Pos;

use crate::state::actor::Side;
use crate::state::actor::monster::Awareness;
use crate::state::event::{Event, Sound};
use crate::state::floor::ActorIndex;
use crate::state::geometry::sight::SIGHT_RADIUS;
use crate::systems::context::FloorContext;
use crate::systems::effects::triggers;
use crate::systems::perception;
use crate::systems::terrain::{auras, noise};
use crate::systems::time::windups;

/// A hunter makes out an invisible enemy this close to it.
const INVISIBLE_SENSE_RANGE: i32 = 2;

/// The chance, in percent, that one action of a monster that has not yet noticed someone does.
pub(crate) fn notice_chance(perception: i32, stealth: i32, distance: i32, awake: bool) -> i32 {
    let perception = perception.max(1);
    let close_by = 1000 * perception / (perception + 3 * stealth.max(0));
    (close_by * (12 - distance).max(1) * if awake { 3 } else { 1 } / 110).clamp(1, 100)
}

#[inline]
pub(crate) fn nearest_foe(ctx: &FloorContext<'_>, index: ActorIndex) -> Option<ActorIndex> {
    let (floor, actor) = (&*ctx.floor, &ctx.floor.actors[index]);
    let sensed = |other: ActorIndex| {
        let foe = &floor.actors[other];
        let distance = foe.pos.distance(actor.pos);
        if distance > SIGHT_RADIUS
            || distance > actor.sight_radius()
            || !foe.present
            || foe.is_ignored_by_monsters()
            || foe.side == actor.side
        {
            return None;
        }
        let senses_invisible = distance <= INVISIBLE_SENSE_RANGE
            && actor.awareness() == Awareness::Hunting
            && foe.awareness() != Awareness::Lurking;
        let clear = foe.character().map_or_else(
            || floor.has_sight(actor.pos, foe.pos),
            |player| player.knowledge.sight.has(actor.pos),
        );
        (clear && (senses_invisible || actor.perceives(foe))).then_some((distance, other))
    };
    let nearest = match actor.side {
        Side::Dungeon => {
            floor.cache.players.iter().chain(&floor.cache.allies).copied().filter_map(sensed).min()
        }
        Side::Players => floor.actor_indexes().filter_map(sensed).min(),
    };
    nearest.map(|(_, foe)| foe)
}

pub(crate) fn notices(ctx: &mut FloorContext<'_>, index: ActorIndex, foe: ActorIndex) -> bool {
    let (actor, foe) = (&ctx.floor.actors[index], &ctx.floor.actors[foe]);
    let distance = actor.pos.distance(foe.pos);
    match actor.awareness() {
        Awareness::Lurking => distance <= actor.get(prop::AMBUSHER),
        awareness => {
            let awake = awareness != Awareness::Asleep;
            ctx.floor.rng.percent(notice_chance(
                actor.get(prop::PERCEPTION),
                foe.get(prop::STEALTH),
                distance,
                awake,
            ))
        }
    }
}

/// Sets a monster on a trail. One that only now begins to hunt raises the alarm.
pub(crate) fn alert(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    awareness: Awareness,
    trail: Pos,
) {
    let actor = &ctx.floor.actors[index];
    let (pos, shout, level) =
        (actor.pos, actor.get(prop::SHOUT).clamp(0, 40) as u8, actor.level(ctx.rules));
    let (helpless, shout) =
        (actor.has(prop::HELPLESS), if actor.has(prop::SILENT) { 0 } else { shout });
    let turns = ctx
        .rules
        .tuning
        .monster
        .memory
        .roll(&Vars { level, ..Vars::default() }, &mut ctx.floor.rng);
    let monster = ctx.monster_mut(index);
    (monster.trail, monster.patience) = (trail, Aut::turns(turns));
    let before = std::mem::replace(&mut monster.awareness, awareness);
    if awareness != Awareness::Hunting || before == Awareness::Hunting || helpless {
        return;
    }
    perception::introduce(ctx, index, before != Awareness::Lurking);
    ctx.show(index, |who| Event::Noticed {
        who,
        shouts: shout > 0,
        ambush: before == Awareness::Lurking,
    });
    if let Some(words) = &ctx.rules[ctx.monster(index).kind].says
        && !ctx.floor.actors[index].has(prop::SILENT)
    {
        ctx.show(index, |who| Event::Says { who, words: words.clone() });
    }
    if shout > 0 {
        noise::noise(ctx, pos, shout, Sound::Shout);
    } else if ctx.floor.actors[index].has(prop::SHOUT) {
        auras::show_prevention(ctx, index, None, &[prop::SILENT]);
    }
    triggers::trigger(ctx, index, TriggerEvent::Alert, index, 0, None);
}

/// The monster wanders off, until it notices someone again.
pub(crate) fn lose_track(ctx: &mut FloorContext<'_>, index: ActorIndex, by: Option<ActorIndex>) {
    windups::interrupt(ctx, index, by);
    let actor = &mut ctx.floor.actors[index];
    let is_foe = actor.side == Side::Dungeon;
    if let Some(monster) = actor.monster_mut().filter(|monster| {
        is_foe && monster.awareness == Awareness::Hunting && monster.windup.is_none()
    }) {
        (monster.awareness, monster.patience) = (Awareness::Wandering, Aut::ZERO);
        ctx.show(index, |who| Event::LostTrack { who });
    }
}
