//! Cells and directions. A diagonal step is as long as a straight one.

use std::ops::Add;

use serde::{Deserialize, Serialize};

/// Written as `[x, y]`, from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "(i16, i16)", into = "(i16, i16)")]
pub struct Pos {
    pub y: i16,
    pub x: i16,
}

impl Pos {
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x: x as i16, y: y as i16 }
    }

    #[inline]
    pub fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(i32::from(self.x) + dx, i32::from(self.y) + dy)
    }

    #[inline]
    pub fn delta_to(self, other: Self) -> (i32, i32) {
        (i32::from(other.x) - i32::from(self.x), i32::from(other.y) - i32::from(self.y))
    }

    /// In steps.
    #[inline]
    pub fn distance(self, other: Self) -> i32 {
        let (dx, dy) = self.delta_to(other);
        dx.abs().max(dy.abs())
    }

    /// The square of the straight-line distance, for choosing among equally long ways.
    #[inline]
    pub fn distance_squared(self, other: Self) -> i64 {
        let (dx, dy) = self.delta_to(other);
        i64::from(dx).pow(2) + i64::from(dy).pow(2)
    }

    pub fn direction_to(self, other: Self) -> Option<Dir> {
        let (dx, dy) = self.delta_to(other);
        Dir::ALL.into_iter().find(|dir| dir.delta() == (dx.signum(), dy.signum()))
    }

    #[inline]
    pub fn neighbours(self) -> impl Iterator<Item = Self> + Clone {
        Dir::ALL.into_iter().map(move |dir| self + dir)
    }

    /// Every cell within `radius` steps, this one included.
    pub fn within(self, radius: i32) -> impl Iterator<Item = Self> + Clone {
        (-radius..=radius).flat_map(move |dy| (-radius..=radius).map(move |dx| self.offset(dx, dy)))
    }
}

impl From<(i16, i16)> for Pos {
    fn from((x, y): (i16, i16)) -> Self {
        Self { x, y }
    }
}

impl From<Pos> for (i16, i16) {
    fn from(pos: Pos) -> Self {
        (pos.x, pos.y)
    }
}

impl Add<Dir> for Pos {
    type Output = Self;

    #[inline]
    fn add(self, dir: Dir) -> Self {
        let (dx, dy) = dir.delta();
        self.offset(dx, dy)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Dir {
    N,
    NE,
    E,
    SE,
    S,
    SW,
    W,
    NW,
}

impl Dir {
    /// Clockwise from north.
    pub const ALL: [Self; 8] =
        [Self::N, Self::NE, Self::E, Self::SE, Self::S, Self::SW, Self::W, Self::NW];

    #[inline]
    pub const fn delta(self) -> (i32, i32) {
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]
            [self as usize]
    }

    /// Turned clockwise by eighths of a circle.
    pub fn rotated(self, eighths: i32) -> Self {
        Self::ALL[(self as i32 + eighths).rem_euclid(8) as usize]
    }
}
