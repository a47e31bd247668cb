//! Open ground, broken by thickets and single trunks, with a few clearings.

use tickdelve_rules::Rng;

use super::caves::noise;
use super::{Carving, Rect, disc, scatter};
use crate::BitGrid;

/// The cells that one clump is reckoned to cover, and the share of cells that hold a lone trunk.
const CLUMP: i32 = 22;
const TRUNKS: u8 = 7;

pub(super) fn carve(area: Rect, thickness: u8, rng: &mut Rng) -> Carving {
    let ((width, height), mut growth) = (area.size(), BitGrid::EMPTY);
    for _ in 0..width * height * i32::from(thickness) / 100 / CLUMP {
        let centre = area.pick(rng);
        disc(&mut growth, centre, rng.range(1, 2));
        disc(&mut growth, centre.offset(rng.range(-3, 3), rng.range(-1, 1)), rng.range(1, 2));
    }
    // The edge is ragged, so that the wood does not end at a ruled line.
    let verge = &area.cells() - &area.inset(2).cells();
    growth |= &BitGrid::from_rows(|y| noise(TRUNKS, rng) | noise(55, rng) & verge.row(y as i32));
    let mut open = &area.cells() - &growth;
    for clearing in scatter(area.inset(5), 4, 14, rng) {
        disc(&mut open, clearing, rng.range(3, 4));
    }
    Carving { open, ..Carving::default() }
}
