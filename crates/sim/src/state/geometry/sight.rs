//! Symmetric sight. One cell sees another if either of the two straightest lines between them is
//! clear, so whatever can be seen can be shot at, and can see back.

use tickdelve_worldgen::{BitGrid, Pos};

pub const SIGHT_RADIUS: i32 = 8;

const SIDE: usize = 2 * SIGHT_RADIUS as usize + 1;

const WHOLE_ROW: u32 = (1 << SIDE) - 1;

/// For each cell of one quadrant (8 by 8), the cells (9 by 9) that it hides along each line.
static SHADOWS: [[u128; 2]; 64] = {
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
        let mirrored = |row: u32| row.reverse_bits() >> (32 - SIDE);
        let blockers = window(opaque, origin);
        let mut rows = [0; SIDE];
        for (up, left) in [(false, false), (false, true), (true, false), (true, true)] {
            let row_at = |out: usize| if up { 8 - out } else { 8 + out };
            let facing = |row: u32| if left { mirrored(row) } else { row };
            let mut quadrant = (0..8).fold(0u64, |bits, out| {
                bits | u64::from(facing(blockers[row_at(out)]) >> 8 & 0xff) << (8 * out)
            });
            let mut hidden = [0u128; 2];
            while quadrant != 0 {
                let shadow = SHADOWS[quadrant.trailing_zeros() as usize];
                hidden = [hidden[0] | shadow[0], hidden[1] | shadow[1]];
                quadrant &= quadrant - 1;
            }
            let seen = !(hidden[0] & hidden[1]);
            for out in 0..9 {
                rows[row_at(out)] |= facing(((seen >> (9 * out)) as u32 & 0x1ff) << 8);
            }
        }

        // Lines miss walls that they only graze, so any wall beside open ground in view is lit.
        let walls = window(solid, origin);
        let ground: [u32; SIDE] = std::array::from_fn(|y| rows[y] & !blockers[y]);
        for y in 0..SIDE {
            let near = ground[y.saturating_sub(1)] | ground[y] | ground[(y + 1).min(SIDE - 1)];
            rows[y] |= (near | near << 1 | near >> 1) & walls[y];
        }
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

    /// The `y` of each row within the radius of sight, and its cells in view.
    pub(crate) fn rows(&self) -> [(i32, u128); SIDE] {
        let left = i32::from(self.origin.x) - SIGHT_RADIUS;
        let placed = move |row: u32| {
            if left < 0 { u128::from(row) >> -left } else { u128::from(row) << left }
        };
        let top = i32::from(self.origin.y) - SIGHT_RADIUS;
        std::array::from_fn(|y| (top + y as i32, placed(self.rows[y])))
    }
}

fn window(grid: &BitGrid, origin: Pos) -> [u32; SIDE] {
    let left = i32::from(origin.x) - SIGHT_RADIUS;
    std::array::from_fn(|y| {
        let row = grid.row(i32::from(origin.y) - SIGHT_RADIUS + y as i32);
        (if left < 0 { row << -left } else { row >> left }) as u32 & WHOLE_ROW
    })
}
