//! Symmetric sight. One cell sees another if either of the two straightest lines between them is
//! clear, so whatever can be seen can be shot at, and can see back.

use multiversion::multiversion;
use tickdelve_worldgen::{BitGrid, Pos};

pub const SIGHT_RADIUS: i32 = 8;

const SIDE: usize = 2 * SIGHT_RADIUS as usize + 1;

const WHOLE_ROW: u32 = (1 << SIDE) - 1;

/// For each cell of one quadrant (8 by 8), the cells (9 by 9) that it hides along each line.
const SHADOWS: [[u128; 2]; 64] = {
    let mut shadows = [[0; 2]; 64];
    let mut target = 1;
    while target < 81 {
        let (dx, dy) = (target % 9, target / 9);
        let mut step = 1;
        while step < dx || step < dy {
            let (low, high) = (along(dx, dy, step, 0), along(dx, dy, step, 1));
            shadows[(low.1 * 8 + low.0) as usize][0] |= 1 << target;
            shadows[(high.1 * 8 + high.0) as usize][1] |= 1 << target;
            step += 1;
        }
        target += 1;
    }
    shadows
};

/// The same for each four cells of a quadrant together, by which of them block sight.
static SHADOWS_OF_FOUR: [[[u128; 2]; 16]; 16] = {
    let (shadows, mut table) = (SHADOWS, [[[0; 2]; 16]; 16]);
    let mut entry = 0;
    while entry < 256 {
        let (group, blockers) = (entry / 16, entry % 16usize);
        if blockers > 0 {
            let (first, others) = (
                shadows[4 * group + blockers.trailing_zeros() as usize],
                table[group][blockers & (blockers - 1)],
            );
            table[group][blockers] = [first[0] | others[0], first[1] | others[1]];
        }
        entry += 1;
    }
    table
};

/// The cell `step` steps along a line to `(dx, dy)`. `tie`, 0 or 1, says which way halves round.
const fn along(dx: i32, dy: i32, step: i32, tie: i32) -> (i32, i32) {
    let length = if dx.abs() > dy.abs() { dx.abs() } else { dy.abs() };
    let x = (2 * step * dx.abs() + length - tie) / (2 * length);
    let y = (2 * step * dy.abs() + length - tie) / (2 * length);
    (x * dx.signum(), y * dy.signum())
}

/// The two straightest lines from `from` through `to` and on without end. `from` is left out.
pub(crate) fn rays(from: Pos, to: Pos) -> [impl Iterator<Item = Pos> + Clone; 2] {
    let (dx, dy) = from.delta_to(to);
    [0, 1].map(|tie| {
        (1..if from == to { 1 } else { 200 }).map(move |step| {
            let (x, y) = along(dx, dy, step, tie);
            from.offset(x, y)
        })
    })
}

pub(crate) fn has_line(blockers: &BitGrid, from: Pos, to: Pos) -> bool {
    let distance = from.distance(to);
    let between = (distance - 1).max(0) as usize;
    distance <= SIGHT_RADIUS
        && rays(from, to).into_iter().any(|ray| ray.take(between).all(|pos| !blockers.has(pos)))
}

/// The cells in view from one place.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sight {
    origin: Pos,
    radius: i32,
    rows: [u32; SIDE],
}

impl Sight {
    pub(crate) fn new(origin: Pos, radius: i32, opaque: &BitGrid, solid: &BitGrid) -> Self {
        let mut rows = visible_rows(origin, opaque, solid);
        if radius < SIGHT_RADIUS {
            let columns = ((1 << (2 * radius + 1)) - 1) << (SIGHT_RADIUS - radius);
            for (row, y) in rows.iter_mut().zip(-SIGHT_RADIUS..) {
                *row &= if y.abs() <= radius { columns } else { 0 };
            }
        }
        Self { origin, radius, rows }
    }

    pub(crate) fn radius(&self) -> i32 {
        self.radius
    }

    pub(crate) fn origin(&self) -> Pos {
        self.origin
    }

    #[inline]
    pub(crate) fn has(&self, pos: Pos) -> bool {
        let (dx, dy) = self.origin.delta_to(pos);
        let (x, y) = ((dx + SIGHT_RADIUS) as usize, (dy + SIGHT_RADIUS) as usize);
        x < SIDE && y < SIDE && self.rows[y] >> x & 1 == 1
    }

    /// The first row of the map that is within the radius of sight, and from there the cells in view.
    #[inline]
    pub(crate) fn rows(&self) -> (usize, [u128; SIDE]) {
        let (left, top) =
            (i32::from(self.origin.x) - SIGHT_RADIUS, i32::from(self.origin.y) - SIGHT_RADIUS);
        let mut rows = [0; SIDE];
        for (placed, &row) in rows.iter_mut().zip(self.rows.iter().skip((-top).max(0) as usize)) {
            *placed = u128::from(row >> (-left).clamp(0, 31)) << left.max(0);
        }
        (top.max(0) as usize, rows)
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn visible_rows(origin: Pos, opaque: &BitGrid, solid: &BitGrid) -> [u32; SIDE] {
    let blockers = window(opaque, origin);
    // The left half is worked out as the right half of its mirror image.
    let (mut rows, left) =
        (visible_on_the_right(&blockers), mirrored(&visible_on_the_right(&mirrored(&blockers))));
    for (row, left) in rows.iter_mut().zip(left) {
        *row |= left;
    }
    // Lines miss walls that they only graze, so any wall beside open ground in view is lit.
    let (walls, mut ground) = (window(solid, origin), [0; SIDE + 2]);
    for y in 0..SIDE {
        ground[y + 1] = rows[y] & !blockers[y];
    }
    for y in 0..SIDE {
        let near = ground[y] | ground[y + 1] | ground[y + 2];
        rows[y] |= (near | near << 1 | near >> 1) & walls[y];
    }
    rows
}

#[inline(always)]
fn mirrored(rows: &[u32; SIDE]) -> [u32; SIDE] {
    let mut mirrored = *rows;
    for row in &mut mirrored {
        *row = row.reverse_bits() >> (32 - SIDE);
    }
    mirrored
}

#[inline(always)]
fn visible_on_the_right(blockers: &[u32; SIDE]) -> [u32; SIDE] {
    let mut rows = [0; SIDE];
    for is_up in [false, true] {
        let row_at = |out: usize| if is_up { 8 - out } else { 8 + out };
        let mut hidden = [0; 2];
        for (group, shadows) in SHADOWS_OF_FOUR.iter().enumerate() {
            let shadow =
                shadows[(blockers[row_at(group / 2)] >> (8 + group % 2 * 4) & 0xf) as usize];
            hidden = [hidden[0] | shadow[0], hidden[1] | shadow[1]];
        }
        let seen = !(hidden[0] & hidden[1]);
        for out in 0..9 {
            rows[row_at(out)] |= ((seen >> (9 * out)) as u32 & 0x1ff) << 8;
        }
    }
    rows
}

#[inline(always)]
fn window(grid: &BitGrid, origin: Pos) -> [u32; SIDE] {
    let (left, top) = (i32::from(origin.x) - SIGHT_RADIUS, i32::from(origin.y) - SIGHT_RADIUS);
    let mut rows = [0; SIDE];
    for (row, y) in rows.iter_mut().zip(top..) {
        *row = ((grid.row(y) >> left.max(0)) as u32) << (-left).clamp(0, 31) & WHOLE_ROW;
    }
    rows
}
