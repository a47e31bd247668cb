//! Winding tunnels between small round chambers.

use tickdelve_rules::Rng;

use super::{Carving, Rect, disc, links, scatter, tunnel};

pub(super) fn carve(area: Rect, chambers: u8, rng: &mut Rng) -> Carving {
    let centres = scatter(area.inset(3), chambers, 7, rng);
    let mut carving = Carving::default();
    for &centre in &centres {
        disc(&mut carving.rooms, centre, rng.range(1, 3));
        disc(
            &mut carving.rooms,
            centre.offset(rng.range(-2, 2), rng.range(-1, 1)),
            rng.range(1, 2),
        );
    }
    carving.open = carving.rooms.clone();
    for (from, to) in links(&centres, centres.len() / 3, rng) {
        tunnel(&mut carving.open, centres[from], centres[to], rng);
    }
    carving
}
