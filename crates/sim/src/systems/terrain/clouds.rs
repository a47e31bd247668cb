//! Clouds, which hang over cells, affect whoever is in them, spread and thin out.

use tickdelve_rules::effect::NewCloud;
use tickdelve_rules::{Aut, Vars};
use tickdelve_worldgen::{Dir, Pos};

use crate::state::cloud::CloudCell;
use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::systems::context::FloorContext;
use crate::systems::effects::{self, Cause};
use crate::systems::terrain::{ground, movement};

/// Lays the cloud of an effect on some of `cells`.
pub(crate) fn spawn_cloud(
    ctx: &mut FloorContext<'_>,
    cloud: NewCloud<'_>,
    cause: &Cause,
    cells: &[Pos],
) {
    let NewCloud { id, turns, chance, friendly } = cloud;
    let spares = cause.user.filter(|_| friendly).map(|user| ctx.floor.actors[user].side);
    let vars = Vars {
        level: cause.level,
        power: cause.power,
        depth: ctx.depth().0.into(),
        ..Default::default()
    };
    let filled = cause.user.map(|user| ctx.floor.actors[user].fill_in(ctx.rules, turns));
    let turns = filled.as_deref().unwrap_or(turns);
    let maker = ground::responsible_player(ctx, cause);
    let mut laid = Vec::new();
    for &pos in cells {
        if ctx.floor.cache.open.has(pos) && ctx.floor.rng.percent(chance.into()) {
            let left = Aut::turns(turns.roll(&vars, &mut ctx.floor.rng).clamp(1, 1000));
            let cloud_cell = CloudCell {
                id,
                left,
                power: cause.power.clamp(0, 255) as u8,
                source: cause.source,
                spares,
                maker,
            };
            let thinned = ctx.floor.clouds.insert(pos, cloud_cell);
            laid.push((pos, thinned.is_some_and(|old| ctx.rules[old.id].opaque)));
        }
    }
    if ctx.rules[id].opaque || laid.iter().any(|cell| cell.1) {
        movement::update_terrain(ctx);
    }
    if cause.announced {
        ctx.show_cells(&laid.iter().map(|cell| cell.0).collect::<Vec<_>>(), |_| {
            Event::CloudAppeared { cloud: id }
        });
    }
}

pub(crate) fn apply_cloud(ctx: &mut FloorContext<'_>, index: ActorIndex) {
    let (rules, actor) = (ctx.rules, &ctx.floor.actors[index]);
    if let Some(&cloud_cell) =
        ctx.floor.harmful_cloud_at(rules, actor.pos, actor).filter(|_| actor.present)
    {
        ctx.interrupt(index);
        effects::apply(
            ctx,
            &rules[cloud_cell.id].effects,
            &Cause::impersonal(cloud_cell.source, cloud_cell.power.into()),
            index,
        );
    }
}

/// `turns` is how many whole turns ended within `aut`.
pub(crate) fn age_clouds(ctx: &mut FloorContext<'_>, aut: Aut, turns: u32) {
    if turns > 0 {
        ground::apply_clouds_to_terrain(ctx);
    }
    let (rules, floor) = (ctx.rules, &mut *ctx.floor);
    let (mut offshoots, mut sight_changed) = (Vec::new(), false);
    floor.clouds.retain(|&pos, cloud_cell| {
        cloud_cell.left -= aut;
        // An offshoot is thinner than its parent, so that no cloud spreads for ever.
        if cloud_cell.left >= Aut::turns(2)
            && floor.rng.percent(i32::from(rules[cloud_cell.id].spreads) * turns.min(100) as i32)
        {
            offshoots.push((
                pos + Dir::ALL[floor.rng.index(8)],
                CloudCell { left: Aut(cloud_cell.left.0 * 2 / 3), ..*cloud_cell },
            ));
        }
        sight_changed |= cloud_cell.left == Aut::ZERO && rules[cloud_cell.id].opaque;
        cloud_cell.left > Aut::ZERO
    });
    for (pos, cloud_cell) in offshoots.into_iter().filter(|(pos, _)| floor.cache.open.has(*pos)) {
        sight_changed |= rules[cloud_cell.id].opaque;
        floor.clouds.entry(pos).or_insert(cloud_cell);
    }
    if sight_changed {
        movement::update_terrain(ctx);
    }
}
