//! A function given by a few points.

use serde::Deserialize;

/// Linear between its points, rounded down, and level beyond the first and the last.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Vec<(i16, i16)>")]
pub struct Curve(Vec<(i16, i16)>);

impl Curve {
    pub fn at(&self, x: i32) -> i32 {
        let wide = |&(x, y): &(i16, i16)| (i64::from(x), i64::from(y));
        let next = self.0.partition_point(|point| i32::from(point.0) <= x);
        let (x0, y0) = wide(&self.0[next.saturating_sub(1)]);
        match self.0.get(next).map(wide) {
            Some((x1, y1)) if next > 0 && i64::from(x) > x0 => {
                (y0 + ((y1 - y0) * (i64::from(x) - x0)).div_euclid(x1 - x0)) as i32
            }
            _ => y0 as i32,
        }
    }

    pub fn lowest(&self) -> i32 {
        self.0.iter().map(|point| i32::from(point.1)).min().unwrap_or(0)
    }
}

impl TryFrom<Vec<(i16, i16)>> for Curve {
    type Error = &'static str;

    fn try_from(points: Vec<(i16, i16)>) -> Result<Self, Self::Error> {
        if points.is_empty() || !points.is_sorted_by(|a, b| a.0 < b.0) {
            return Err("a curve needs one or more `[x, y]` points, with each x above the last");
        }
        Ok(Self(points))
    }
}
