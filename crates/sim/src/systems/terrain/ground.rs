//! Terrain that answers: traps and other ground that is trodden on, and what the elements do to it.

use tickdelve_rules::schema::{Harm, Terrain, TerrainReaction};
use tickdelve_rules::{Aut, Id, Rules, Vars, prop};
use tickdelve_worldgen::{BitGrid, Pos, TerrainMap};

use crate::state::actor::{DamageSource, Side};
use crate::state::cloud::CloudCell;
use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::systems::context::FloorContext;
use crate::systems::effects::{Cause, delivery};
use crate::systems::terrain::movement;

/// How often, in a turn, a cloud's harm changes a cell that it touches, in percent.
const CLOUD_REACTION_CHANCE: i32 = 55;

/// The cells that react when harm touches `cells`, with those to which it is conducted.
pub(crate) fn reacting_cells(
    rules: &Rules,
    map: &TerrainMap,
    cells: impl Iterator<Item = Pos>,
    harm: Id<Harm>,
) -> BitGrid {
    let (cells, mut touched) = (BitGrid::from_iter(cells), BitGrid::EMPTY);
    for (id, layer) in map.layers() {
        let Some(reaction) = rules[id].reaction_to(harm) else { continue };
        let mut reach = &cells & layer;
        if reaction.conducts > 0 && !reach.is_empty() {
            let conducts = |id: Id<Terrain>| {
                rules[id].reaction_to(harm).is_some_and(|reaction| reaction.conducts > 0)
            };
            let medium = map.cells_where(conducts);
            for _ in 0..reaction.conducts {
                reach = &reach.grown() & &medium;
            }
        }
        touched |= &reach;
    }
    touched
}

pub(crate) fn terrain_power(ctx: &FloorContext<'_>) -> i32 {
    let vars = Vars { depth: ctx.depth().0.into(), ..Vars::default() };
    ctx.rules.tuning.combat.terrain_power.value(&vars).clamp(1, 255)
}

/// For after a creature has come to a cell along the ground.
#[inline]
pub(crate) fn trigger_terrain(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    if ctx.floor.cache.step_triggers.has(ctx.floor.actors[index].pos) {
        apply_step_trigger(ctx, index);
    }
}

fn apply_step_trigger(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    let (rules, actor) = (ctx.rules, &ctx.floor.actors[index]);
    let (pos, is_player, craft) =
        (actor.pos, actor.character().is_some(), actor.get(prop::TRAPCRAFT));
    let Some(terrain) = ctx.floor.map.at(pos).filter(|_| actor.present) else { return };
    let Some(tread) = rules[terrain].step_trigger_for(actor.props()) else { return };
    let is_unhurried = || is_player && !ctx.sees_a_foe(index);
    if tread.in_haste && is_unhurried()
        || !ctx.floor.rng.percent(tread.chance.into())
        || tread.trap && ctx.floor.rng.percent(craft)
    {
        return;
    }
    if let Some(verb) = &tread.verb {
        ctx.show(index, |who| Event::Does { who, verb: verb.clone() });
        ctx.interrupt(index);
    }
    if let Some(left) = tread.leaves {
        movement::set_terrain(ctx, pos, left);
    }
    // A player is its user so that, in a shared world, it spares the others.
    let user = (is_player && ctx.floor.shared).then_some(index);
    let cause =
        Cause { user, ..Cause::impersonal(DamageSource::Terrain(terrain), terrain_power(ctx)) };
    delivery::deliver(ctx, &tread.usage, &cause, index, pos);
}

/// The only character whom clouds that come of this may harm, in a shared world.
pub(crate) fn responsible_player(ctx: &FloorContext<'_>, cause: &Cause) -> Option<u32> {
    let user = &ctx.floor.actors[cause.user.filter(|_| ctx.floor.shared)?];
    if user.side == Side::Players { user.owning_player() } else { None }
}

/// Lets harm touch the terrain of some cells.
pub(crate) fn touch_terrain(
    ctx: &mut FloorContext<'_>,
    cells: impl IntoIterator<Item = Pos>,
    harm: Id<Harm>,
    culprit: Option<u32>,
) {
    let rules = ctx.rules;
    let reaction_at = |ctx: &FloorContext<'_>, pos| {
        let terrain = ctx.floor.map.at(pos)?;
        Some((terrain, rules[terrain].reaction_to(harm)?))
    };
    let reactive = cells.into_iter().filter(|&pos| ctx.floor.cache.reactive.has(pos));
    let touched = reacting_cells(rules, &ctx.floor.map, reactive, harm);
    let mut has_changed = false;
    for pos in touched.iter().filter(|_| !ctx.floor.safe).collect::<Vec<_>>() {
        if let Some((terrain, reaction)) = reaction_at(ctx, pos) {
            has_changed |= react(ctx, pos, terrain, reaction, culprit);
        }
    }
    if has_changed {
        movement::update_terrain(ctx);
    }
}

/// Whether those on foot would be parted from each other if this cell could not be crossed.
pub(crate) fn is_the_only_way(ctx: &FloorContext<'_>, pos: Pos) -> bool {
    let mut ground = ctx.floor.map.cells_where(|id| ctx.rules[id].walkable());
    let is_ground = ground.has(pos);
    ground.set(pos, false);
    let mut around = pos.neighbours().filter(|&near| ground.has(near));
    let Some(first) = around.next().filter(|_| is_ground) else { return false };
    let reached = ground.region(first);
    around.any(|near| !reached.has(near))
}

/// True if anything came of it.
fn react(
    ctx: &mut FloorContext<'_>,
    pos: Pos,
    terrain: Id<Terrain>,
    reaction: &TerrainReaction,
    maker: Option<u32>,
) -> bool {
    let (rules, floor) = (ctx.rules, &*ctx.floor);
    let becomes = reaction.becomes.filter(|&next| {
        let strands =
            floor.actor_at(pos).is_some_and(|index| floor.actors[index].is_bound_to_habitat(rules));
        let is_needed =
            || floor.shared || floor.piles.contains_key(&pos) || is_the_only_way(ctx, pos);
        let endangers = !rules[next].walkable() && is_needed();
        floor.map.is_inner(pos) && !strands && !endangers
    });
    // A cloud that hurts whoever is in it must not keep itself alive through them.
    let is_fresh = becomes.is_some()
        || floor.clouds.get(&pos).map(|cloud_cell| cloud_cell.id) != reaction.cloud;
    let cloud = reaction.cloud.filter(|_| is_fresh && (becomes.is_some() || !rules[terrain].solid));
    if let Some(next) = becomes {
        ctx.floor.map.set(pos, next);
        ctx.floor.cache.open.set(pos, true);
        ctx.show_cells(&[pos], |_| Event::Reacted { terrain, harm: reaction.to });
    }
    let Some(id) = cloud else { return becomes.is_some() };
    let (power, source) = (terrain_power(ctx) as u8, DamageSource::Cloud(id));
    for near in pos.within(reaction.burst.into()) {
        if ctx.floor.cache.open.has(near) && ctx.floor.has_shot(pos, near) {
            let left =
                Aut::turns(reaction.turns.roll(&Vars::default(), &mut ctx.floor.rng).clamp(1, 100));
            ctx.floor
                .clouds
                .insert(near, CloudCell { id, left, power, source, spares: None, maker });
        }
    }
    true
}

/// Fire spreads this way, and so does frost.
pub(crate) fn apply_clouds_to_terrain(ctx: &mut FloorContext<'_>) {
    let (rules, floor, mut caught) = (ctx.rules, &mut *ctx.floor, Vec::new());
    for (&pos, cloud_cell) in &floor.clouds {
        let Some(harm) = rules[cloud_cell.id].effects.iter().find_map(|effect| effect.harm())
        else {
            continue;
        };
        for near in pos.within(1).filter(|&near| floor.cache.reactive.has(near)) {
            let reaction = floor.map.at(near).and_then(|id| rules[id].reaction_to(harm));
            if reaction.is_some_and(|reaction| reaction.becomes.is_some())
                && floor.rng.percent(CLOUD_REACTION_CHANCE)
            {
                caught.push((harm, cloud_cell.maker, near));
            }
        }
    }
    caught.sort_unstable();
    for alike in caught.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        touch_terrain(ctx, alike.iter().map(|touch| touch.2), alike[0].0, alike[0].1);
    }
}
