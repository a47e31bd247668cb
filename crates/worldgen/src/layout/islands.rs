//! Platforms joined by narrow bridges.

use tickdelve_rules::Rng;

use super::{Carving, Rect, corridor, disc, links, scatter};

pub(super) fn carve(area: Rect, count: u8, rng: &mut Rng) -> Carving {
    let (centres, mut carving) = (scatter(area.inset(4), count, 10, rng), Carving::default());
    for &centre in &centres {
        if rng.one_in(3) {
            let (across, down) = (rng.range(3, 5), rng.range(2, 3));
            carving.open.fill(centre.offset(-across, -down), centre.offset(across, down));
        } else {
            disc(&mut carving.open, centre, rng.range(2, 4));
            disc(
                &mut carving.open,
                centre.offset(rng.range(-3, 3), rng.range(-1, 1)),
                rng.range(2, 3),
            );
        }
    }
    for (from, to) in links(&centres, centres.len() * 2 / 3, rng) {
        corridor(&mut carving.open, centres[from], centres[to], rng);
    }
    carving
}
