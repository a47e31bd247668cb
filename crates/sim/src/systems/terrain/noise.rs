//! Noise spreads round corners, is damped by doors, and draws whatever hears it.

use tickdelve_rules::prop;
use tickdelve_worldgen::{BitGrid, Pos};

use crate::state::actor::Actor;
use crate::state::actor::monster::{Awareness, Monster};
use crate::state::aura::is_silence;
use crate::state::event::{Crowd, Event, Sound};
use crate::state::floor::ActorIndex;
use crate::systems::ai::awareness;
use crate::systems::context::FloorContext;

/// Creatures this near to a noise seem to have a part in it.
const CROWD_RADIUS: i32 = 3;

/// A shout is passed on once, by the furthest monster that it rouses and that can shout.
pub(crate) fn noise(ctx: &mut FloorContext<'_>, at: Pos, loudness: u8, sound: Sound) {
    let roused = rouse_monsters(ctx, at, loudness, at);
    tell_players(ctx, at, loudness, sound);
    let shouters = roused
        .into_iter()
        .map(|index| &ctx.floor.actors[index])
        .filter(|actor| sound == Sound::Shout && actor.has(prop::SHOUT));
    if let Some(relay) = shouters.max_by_key(|actor| actor.pos.distance(at)) {
        let (from, loudness) = (relay.pos, relay.get(prop::SHOUT).min(40) as u8 / 2);
        rouse_monsters(ctx, from, loudness, at);
        tell_players(ctx, from, loudness, Sound::Shout);
    }
}

fn is_hushed(ctx: &FloorContext<'_>, at: Pos) -> bool {
    ctx.floor.auras_over(ctx.rules, at).any(|(_, aura)| is_silence(ctx.rules, aura))
}

/// Those that hear it make for `goal`. Returns them.
fn rouse_monsters(ctx: &mut FloorContext<'_>, at: Pos, loudness: u8, goal: Pos) -> Vec<ActorIndex> {
    let (loudness, mut roused) = (i32::from(loudness.min(40)), Vec::new());
    let could_hear = |actor: &Actor| {
        actor.pos.distance(at) <= loudness
            && actor.present
            && actor.monster().is_some_and(Monster::reacts_to_noise)
            && !actor.has(prop::SILENT)
    };
    if !ctx.floor.actors.iter().any(could_hear) || is_hushed(ctx, at) {
        return roused;
    }
    let heard = spread(ctx, at, loudness);
    for index in ctx.floor.actor_indexes() {
        let actor = &ctx.floor.actors[index];
        // A sleeper is surer to wake the louder the noise is where it lies.
        let wakes = 25 + 15 * (loudness - actor.pos.distance(at));
        if could_hear(actor)
            && heard.has(actor.pos)
            && (actor.awareness() != Awareness::Asleep || ctx.floor.rng.percent(wakes))
        {
            awareness::alert(ctx, index, Awareness::Searching, goal);
            roused.push(index);
        }
    }
    roused
}

/// Tells those who hear a noise, and do not see where it was made, once for each direction.
pub(crate) fn tell_players(ctx: &mut FloorContext<'_>, at: Pos, loudness: u8, sound: Sound) {
    let range = i32::from(loudness.min(40)) + i32::from(ctx.rules.tuning.combat.hearing);
    let mut heard = None;
    for slot in 0..ctx.floor.cache.players.len() {
        let index = ctx.floor.cache.players[slot];
        let (actor, character) = (&ctx.floor.actors[index], ctx.character(index));
        let from = actor.pos.direction_to(at);
        let is_told = |event: &Event| matches!(*event, Event::Heard { from: told, sound: of, .. } if (told, of) == (from, sound));
        if character.knowledge.sight.has(at)
            || actor.pos.distance(at) > range
            || actor.has(prop::SILENT)
            || character.events.iter().any(is_told)
            || is_hushed(ctx, at)
            || !heard.get_or_insert_with(|| spread(ctx, at, range)).has(actor.pos)
        {
            continue;
        }
        let astir = ctx.floor.actors.iter().filter(|other| {
            other.present
                && other.id != actor.id
                && other.pos.distance(at) <= CROWD_RADIUS
                && !matches!(other.awareness(), Awareness::Asleep | Awareness::Lurking)
        });
        let crowd = match astir.count() {
            0 | 1 => Crowd::One,
            2 | 3 => Crowd::Few,
            _ => Crowd::Many,
        };
        ctx.tell(index, Event::Heard { from, sound, crowd });
    }
}

fn spread(ctx: &FloorContext<'_>, from: Pos, loudness: i32) -> BitGrid {
    let mut heard = BitGrid::from_iter([from]);
    // What a muffling cell lets through sets out from it again some steps later.
    let mut delayed: Vec<(i32, BitGrid)> = Vec::new();
    let mufflers: Vec<_> = ctx
        .floor
        .map
        .layers()
        .filter_map(|(id, cells)| Some((ctx.rules[id].muffles?, cells)))
        .collect();
    let mut clear = ctx.floor.cache.open.clone();
    for (_, cells) in mufflers.iter() {
        clear -= cells;
    }
    for step in 1..=loudness {
        let around = heard.grown();
        for &(loss, cells) in
            mufflers.iter().filter(|muffler| step + i32::from(muffler.0) <= loudness)
        {
            delayed.push((step + i32::from(loss), &around & cells));
        }
        heard |= &(&around & &clear);
        for (_, cells) in delayed.iter().filter(|(due, _)| *due == step) {
            heard |= cells;
        }
    }
    heard
}
