//! Passages one cell wide, braided so that most lead on, among a few rooms.

use tickdelve_rules::Rng;

use super::{Carving, Rect, scatter};
use crate::{BitGrid, Dir, Pos};

/// Junctions lie this far apart. Long runs make it quick to walk, and to see along.
const PITCH: (i32, i32) = (4, 3);
const WAYS: [Dir; 4] = [Dir::N, Dir::E, Dir::S, Dir::W];

pub(super) fn carve(area: Rect, rooms: u8, braided: u8, rng: &mut Rng) -> Carving {
    let (inside, mut carving) = (area.cells(), Carving::default());
    let next = |from: Pos, way: Dir| from.offset(way.delta().0 * PITCH.0, way.delta().1 * PITCH.1);
    let (mut trail, mut visited) = (vec![area.first], BitGrid::from_iter([area.first]));
    let mut is_advancing = true;
    while let Some(&at) = trail.last() {
        let mut ways = WAYS;
        rng.shuffle(&mut ways);
        let mut onward = ways.into_iter().map(|way| next(at, way)).filter(|&to| inside.has(to));
        let fresh = onward.clone().find(|&to| !visited.has(to));
        let came_from = trail.len().checked_sub(2).map(|before| trail[before]);
        let is_dead_end = fresh.is_none() && is_advancing;
        let braid = onward
            .find(|&to| Some(to) != came_from)
            .filter(|_| is_dead_end && rng.percent(braided.into()));
        if let Some(to) = fresh.or(braid) {
            carving.open.fill(at.min(to), at.max(to));
        }
        is_advancing = fresh.is_some();
        match fresh {
            Some(to) => {
                visited.set(to, true);
                trail.push(to);
            }
            None => drop(trail.pop()),
        }
    }
    for site in scatter(area.inset(5), rooms, 11, rng) {
        // Its walls fall on passages, so that it is never a step short of one.
        let (x, y) = area.first.delta_to(site);
        let corner =
            area.first.offset(x / PITCH.0 * PITCH.0 - PITCH.0, y / PITCH.1 * PITCH.1 - PITCH.1);
        carving.rooms.fill(corner, corner.offset(2 * PITCH.0, rng.range(1, 2) * PITCH.1));
    }
    carving.open |= &carving.rooms;
    carving
}
