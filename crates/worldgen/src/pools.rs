//! Patches of water, lava and the like, laid so that they never cut a floor in two.

use tickdelve_rules::schema::Zone;
use tickdelve_rules::{Depth, Rng, Rules, Vars};

use crate::layout::disc;
use crate::{BitGrid, Pos, TerrainMap};

pub(crate) fn add(
    rules: &Rules,
    zone: &Zone,
    depth: Depth,
    map: &mut TerrainMap,
    reserved: &BitGrid,
    rng: &mut Rng,
) {
    let vars = Vars { depth: depth.0.into(), ..Vars::default() };
    for pool in &zone.pools {
        for _ in 0..pool.count.roll(&vars, rng).min(40) {
            let ground = &map.cells_where(|terrain| terrain == zone.ground) - reserved;
            let Some(centre) = ground.pick(rng) else { return };
            let mut cells = &blob(centre, pool.size.roll(&vars, rng).clamp(0, 12), rng) & &ground;
            if !rules[pool.terrain].walkable() {
                let walkable = map.cells_where(|terrain| rules[terrain].walkable());
                if !(&walkable - &cells).is_connected() {
                    // Drawn back from the walls, it leaves a way round.
                    let drawn_back = &cells & &walkable.interior();
                    if drawn_back == cells || !(&walkable - &drawn_back).is_connected() {
                        continue;
                    }
                    cells = drawn_back;
                }
            }
            if let Some(shore) = pool.shore {
                map.paint(&(&cells.grown() & &ground), shore);
            }
            map.paint(&cells, pool.terrain);
        }
    }
}

fn blob(mut centre: Pos, size: i32, rng: &mut Rng) -> BitGrid {
    let mut cells = BitGrid::EMPTY;
    let stride = size / 2 + 1;
    for _ in 0..4 {
        disc(&mut cells, centre, rng.range(size / 2, size * 3 / 4));
        centre = centre.offset(rng.range(-stride, stride), rng.range(-stride, stride));
    }
    cells
}
