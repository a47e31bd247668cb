//! Shortest ways, found by a wave that moves a row of cells at a time.

use multiversion::multiversion;
use tickdelve_worldgen::{BitGrid, Pos};

/// The steps from `from` to the nearest of `goals`, last step first, if there are at most `limit`.
/// A goal need not be `open`, and `from` itself never counts as one.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(crate) fn route(open: &BitGrid, from: Pos, goals: &BitGrid, limit: usize) -> Option<Vec<Pos>> {
    // Neighbours differ by at most one step, so distances modulo 3 are enough to find the way back.
    let mut rings = [BitGrid::EMPTY; 3];
    let mut front = BitGrid::from_iter([from]);
    let mut reached = front.clone();
    rings[0].set(from, true);
    // A bit for each row that holds part of the front. In corridors they are few.
    let mut front_rows = 1u64.checked_shl(from.y.try_into().ok()?)?;
    for distance in 1..=limit {
        let mut waiting = front_rows | front_rows << 1 | front_rows >> 1;
        let (mut above, mut arrived) = (0, false);
        front_rows = 0;
        while waiting != 0 {
            let y = waiting.trailing_zeros() as i32 & 63;
            waiting &= waiting - 1;
            let here = front.row(y);
            // Where rows were passed over, the last one that was not had no front either.
            let near = above | here | front.row(y + 1);
            above = here;
            let fresh = (near | near << 1 | near >> 1) & !reached.row(y);
            arrived |= fresh & goals.row(y) != 0;
            let fresh = fresh & (open.row(y) | goals.row(y));
            if let (Some(front), Some(reached), Some(ring)) =
                (front.row_mut(y), reached.row_mut(y), rings[distance % 3].row_mut(y))
            {
                (*front, *reached, *ring) = (fresh, *reached | fresh, *ring | fresh);
            }
            front_rows |= u64::from(fresh != 0) << y;
        }
        if arrived {
            front &= goals;
            let goal = front.iter().min_by_key(|goal| goal.distance_squared(from))?;
            return Some(trace_back(&rings, from, goal, distance));
        }
        if front_rows == 0 {
            break;
        }
    }
    None
}

fn trace_back(rings: &[BitGrid; 3], from: Pos, goal: Pos, distance: usize) -> Vec<Pos> {
    let mut steps = Vec::with_capacity(distance);
    let mut at = goal;
    for nearer in (0..distance).rev() {
        steps.push(at);
        let (ring, mut best) = (&rings[nearer % 3], (i64::MAX, from));
        for pos in at.neighbours() {
            let gap = if ring.has(pos) { pos.distance_squared(from) } else { i64::MAX };
            if gap < best.0 {
                best = (gap, pos);
            }
        }
        at = best.1;
    }
    steps
}

pub(crate) fn route_to(open: &BitGrid, from: Pos, goal: Pos, limit: usize) -> Option<Vec<Pos>> {
    route(open, from, &BitGrid::from_iter([goal]), limit)
}
