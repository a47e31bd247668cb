//! Sets of cells, with a row in each machine word so that floods move a whole row at a time.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use multiversion::multiversion;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use tickdelve_rules::Rng;

use crate::Pos;

const ROWS: usize = 64;
const COLUMNS: usize = 128;

/// Cells outside its 128 columns and 64 rows are never in the set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BitGrid([u128; ROWS]);

impl BitGrid {
    pub const EMPTY: Self = Self([0; ROWS]);

    /// The cells from `first` to `last`, both included.
    pub fn rectangle(first: Pos, last: Pos) -> Self {
        let mut grid = Self::EMPTY;
        grid.fill(first, last);
        grid
    }

    pub fn fill(&mut self, first: Pos, last: Pos) {
        let row = row_between(first.x, last.x);
        for y in first.y.max(0)..=last.y.min(ROWS as i16 - 1) {
            self.0[y as usize] |= row;
        }
    }

    pub fn from_rows(row: impl FnMut(usize) -> u128) -> Self {
        Self(std::array::from_fn(row))
    }

    #[inline]
    pub fn row(&self, y: i32) -> u128 {
        self.0.get(y as usize).copied().unwrap_or(0)
    }

    #[inline]
    pub fn row_mut(&mut self, y: i32) -> Option<&mut u128> {
        self.0.get_mut(y as usize)
    }

    /// The rows from `top` down, as far as there are any.
    #[inline]
    pub fn rows_from(&self, top: usize) -> &[u128] {
        &self.0[top.min(ROWS)..]
    }

    #[inline]
    pub fn rows_from_mut(&mut self, top: usize) -> &mut [u128] {
        &mut self.0[top.min(ROWS)..]
    }

    #[inline]
    pub fn has(&self, pos: Pos) -> bool {
        let row = self.row(pos.y.into());
        // Shifting one half is quicker than shifting the whole row.
        let half = if pos.x & 64 == 0 { row as u64 } else { (row >> 64) as u64 };
        (pos.x as usize) < COLUMNS && half >> (pos.x & 63) & 1 == 1
    }

    #[inline]
    pub fn set(&mut self, pos: Pos, member: bool) {
        if let Some(row) = self.0.get_mut(pos.y as usize).filter(|_| (pos.x as usize) < COLUMNS) {
            *row = *row & !(1 << pos.x) | u128::from(member) << pos.x;
        }
    }

    pub fn count(&self) -> u32 {
        running_counts(self)[ROWS - 1]
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }

    /// Row by row, from the top left.
    pub fn iter(&self) -> impl Iterator<Item = Pos> + Clone {
        self.0.iter().zip(0..).flat_map(|(&row, y)| columns(row).map(move |x| Pos::new(x, y)))
    }

    pub fn pick(&self, rng: &mut Rng) -> Option<Pos> {
        self.picker().pick(rng)
    }

    /// For several picks, since counting the cells is most of the cost of one.
    pub(crate) fn picker(&self) -> Picker<'_> {
        Picker { grid: self, ends: running_counts(self) }
    }

    /// Whether any cell from `first` to `last` is in the set.
    pub fn has_any_within(&self, first: Pos, last: Pos) -> bool {
        let wanted = row_between(first.x, last.x);
        (first.y..=last.y).any(|y| self.row(y.into()) & wanted != 0)
    }

    /// Of cells that are equally near, the first in the order of [`Self::iter`].
    pub fn nearest_to(&self, to: Pos) -> Option<Pos> {
        let left_side = row_between(0, to.x);
        let rows = self.0.iter().zip(0..).filter(|(row, _)| **row != 0);
        let nearest_in_each = rows.flat_map(|(&row, y)| {
            let (left, right) =
                ((row & left_side).checked_ilog2(), columns(row & !left_side).next());
            [left.map(|x| x as i32), right].into_iter().flatten().map(move |x| Pos::new(x, y))
        });
        nearest_in_each.min_by_key(|pos| pos.distance_squared(to))
    }

    /// These cells and all their neighbours.
    pub fn grown(&self) -> Self {
        Self::from_rows(|y| {
            let y = y as i32;
            widened(self.row(y - 1) | self.row(y) | self.row(y + 1))
        })
    }

    /// The cells whose neighbours are all in the set too.
    pub(crate) fn interior(&self) -> Self {
        Self::from_rows(|y| {
            let y = y as i32;
            let column = self.row(y - 1) & self.row(y) & self.row(y + 1);
            column & column << 1 & column >> 1
        })
    }

    /// The cells of this set that steps within it can reach from `start`.
    pub fn region(&self, start: Pos) -> Self {
        if self.has(start) { flood(self, start) } else { Self::EMPTY }
    }

    pub(crate) fn is_connected(&self) -> bool {
        self.iter().next().is_none_or(|start| self.region(start) == *self)
    }
}

/// Draws cells of a set, each as likely as any other.
pub(crate) struct Picker<'a> {
    grid: &'a BitGrid,
    /// How many cells there are up to the end of each row.
    ends: [u32; ROWS],
}

impl Picker<'_> {
    pub(crate) fn pick(&self, rng: &mut Rng) -> Option<Pos> {
        let wanted = rng.below(self.ends[ROWS - 1].into()) as u32;
        let y = self.ends.partition_point(|&end| end <= wanted);
        let before = y.checked_sub(1).map_or(0, |above| self.ends[above]);
        Some(Pos::new(nth_column(*self.grid.0.get(y)?, wanted - before), y as i32))
    }
}

/// How many cells there are up to the end of each row.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn running_counts(grid: &BitGrid) -> [u32; ROWS] {
    let (mut ends, mut count) = ([0; ROWS], 0);
    for (end, row) in ends.iter_mut().zip(&grid.0) {
        count += row.count_ones();
        *end = count;
    }
    ends
}

/// The row must have more than `skipped` cells.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn nth_column(row: u128, mut skipped: u32) -> i32 {
    let (mut bits, mut x) = (row as u64, 0);
    if skipped >= bits.count_ones() {
        (bits, x, skipped) = ((row >> 64) as u64, 64, skipped - bits.count_ones());
    }
    for width in [32, 16, 8, 4, 2, 1] {
        let count = (bits & ((1 << width) - 1)).count_ones();
        let is_past = u32::from(skipped >= count);
        (bits, x, skipped) =
            (bits >> (width * is_past), x + width * is_past, skipped - count * is_past);
    }
    x as i32
}

/// Sweeps down and up by turns, over the rows that may have more to gain.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn flood(open: &BitGrid, start: Pos) -> BitGrid {
    let mut region = BitGrid::EMPTY;
    region.set(start, true);
    let beside = |y: usize| 1u64 << y << 1 | 1 << y >> 1;
    let (mut waiting, mut y) = (1 << start.y | beside(start.y as usize), 0);
    let mut is_downward = true;
    while waiting != 0 {
        let (below, above) = (waiting & u64::MAX << y, waiting & !(u64::MAX << y));
        is_downward = above == 0 || is_downward && below != 0;
        y = if is_downward { below.trailing_zeros() } else { above.ilog2() } as usize;
        waiting &= !(1 << y);
        let around = region.row(y as i32 - 1) | region.0[y] | region.row(y as i32 + 1);
        let seeds = widened(around) & open.0[y];
        if seeds != region.0[y] {
            let row = runs(seeds, open.0[y]);
            if std::mem::replace(&mut region.0[y], row) != row {
                waiting |= beside(y);
            }
        }
    }
    region
}

/// The columns from `left` to `right`, both included.
#[inline]
fn row_between(left: i16, right: i16) -> u128 {
    let (left, right) = (left.max(0), right.min(COLUMNS as i16 - 1));
    if left <= right { (u128::MAX >> (127 - (right - left))) << left } else { 0 }
}

#[inline]
fn widened(row: u128) -> u128 {
    row | row << 1 | row >> 1
}

/// The unbroken runs of `open` that hold a bit of `seeds`.
#[inline(always)]
fn runs(seeds: u128, open: u128) -> u128 {
    // A carry runs from each seed to the high end of its run.
    let mut filled = (open.wrapping_add(seeds) ^ open) & open | seeds;
    if filled >> 1 & open & !filled == 0 {
        return filled;
    }
    let mut through = open;
    for shift in [1, 2, 4, 8, 16, 32, 64] {
        filled |= filled >> shift & through;
        through &= through >> shift;
    }
    filled
}

fn columns(mut row: u128) -> impl Iterator<Item = i32> + Clone {
    std::iter::from_fn(move || {
        if row == 0 {
            return None;
        }
        let x = row.trailing_zeros() as i32;
        row &= row - 1;
        Some(x)
    })
}

impl Default for BitGrid {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl FromIterator<Pos> for BitGrid {
    fn from_iter<I: IntoIterator<Item = Pos>>(cells: I) -> Self {
        let mut grid = Self::EMPTY;
        for pos in cells {
            grid.set(pos, true);
        }
        grid
    }
}

macro_rules! set_operation {
    ($plain:ident::$make:ident, $assigning:ident::$assign:ident, $combine:expr) => {
        impl $plain for &BitGrid {
            type Output = BitGrid;

            #[inline]
            fn $make(self, other: Self) -> BitGrid {
                BitGrid::from_rows(|y| $combine(self.0[y], other.0[y]))
            }
        }

        impl $assigning<&BitGrid> for BitGrid {
            #[inline]
            fn $assign(&mut self, other: &Self) {
                for (row, &other) in self.0.iter_mut().zip(&other.0) {
                    *row = $combine(*row, other);
                }
            }
        }
    };
}

set_operation!(BitAnd::bitand, BitAndAssign::bitand_assign, |a: u128, b: u128| a & b);
set_operation!(BitOr::bitor, BitOrAssign::bitor_assign, |a: u128, b: u128| a | b);
set_operation!(Sub::sub, SubAssign::sub_assign, |a: u128, b: u128| a & !b);

/// Stored as the little-endian bytes of its rows, without the empty ones at the end.
impl Serialize for BitGrid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let used = self.0.iter().rposition(|&row| row != 0).map_or(0, |last| last + 1);
        serializer.serialize_bytes(self.0.map(u128::to_le_bytes)[..used].as_flattened())
    }
}

impl<'de> Deserialize<'de> for BitGrid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = serde_bytes::ByteBuf::deserialize(deserializer)?;
        match bytes.as_chunks() {
            (rows, []) if rows.len() <= ROWS => {
                Ok(Self::from_rows(|y| rows.get(y).map_or(0, |&row| u128::from_le_bytes(row))))
            }
            _ => Err(de::Error::invalid_length(bytes.len(), &"up to 64 rows of 16 bytes")),
        }
    }
}
