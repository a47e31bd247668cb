//! Noise spreads round corners, is damped by doors, and draws whatever hears it.

use tickdelve_rules::prop;
use tickdelve_worldgen::{BitGrid, Pos};

use crate::state::actor::Actor;
use crate::state::actor::monster::{Awareness, Monster};
use crate::state::aura::is_silence;
use crate::state::event::Event;
use crate::state::geometry::sight::SIGHT_RADIUS;
use crate::systems::ai::awareness;
use crate::systems::context::FloorContext;

pub(crate) fn noise(ctx: &mut FloorContext<'_>, at: Pos, loudness: u8) {
    let loudness = i32::from(loudness.min(40));
    let could_hear = |actor: &Actor| {
        let heeds = actor.monster().map_or(loudness > SIGHT_RADIUS, Monster::reacts_to_noise);
        actor.pos.distance(at) <= loudness && actor.present && heeds && !actor.has(prop::SILENT)
    };
    let hushed = ctx.floor.auras_over(ctx.rules, at).any(|(_, aura)| is_silence(ctx.rules, aura));
    if hushed || !ctx.floor.actors.iter().any(could_hear) {
        return;
    }
    let heard = spread(ctx, at, loudness);
    for index in ctx.floor.actor_indexes() {
        let actor = &ctx.floor.actors[index];
        if !could_hear(actor) || !heard.has(actor.pos) {
            continue;
        }
        // A sleeper is surer to wake the louder the noise is where it lies.
        let wakes = 25 + 15 * (loudness - actor.pos.distance(at));
        let awareness = actor.monster().map(|monster| monster.awareness);
        match awareness {
            Some(Awareness::Asleep) if !ctx.floor.rng.percent(wakes) => {}
            Some(_) => awareness::alert(ctx, index, Awareness::Searching, at),
            None if !ctx.character(index).knowledge.sight.has(at) => {
                ctx.tell(
                    index,
                    Event::Heard { from: ctx.floor.actors[index].pos.direction_to(at) },
                );
            }
            None => {}
        }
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
