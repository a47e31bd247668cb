//! Estimates, with their 95% intervals.

use std::collections::BTreeMap;
use std::fmt;

use distrs::StudentsT;
use serde::Serialize;

const Z: f64 = 1.959_964;
/// One value bounds a mean to within this many times its own size, 95 times in 100.
const SPREAD_OF_ONE: f64 = 9.68;
/// With fewer, even the least and the most do not bound a median at 95%.
const FEWEST_FOR_A_QUANTILE: f64 = 6.0;

/// So many out of so many.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    pub count: u64,
    pub of: u64,
}

impl Share {
    pub fn percent(self) -> f64 {
        100.0 * self.count as f64 / self.of.max(1) as f64
    }

    /// Wilson's interval, in percent. It stays sensible near none and near all.
    pub(crate) fn interval(self) -> (f64, f64) {
        let (trials, share) = (self.of.max(1) as f64, self.percent() / 100.0);
        let centre = share + Z * Z / (2.0 * trials);
        let spread = Z * (share * (1.0 - share) / trials + Z * Z / (4.0 * trials * trials)).sqrt();
        let scale = 100.0 / (1.0 + Z * Z / trials);
        (((centre - spread) * scale).max(0.0), ((centre + spread) * scale).min(100.0))
    }

    /// `None` for a share of nothing.
    pub(crate) fn estimate(self) -> Option<Estimate> {
        let (low, high) = self.interval();
        (self.of > 0).then_some(Estimate { value: self.percent(), low, high })
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.of == 0 {
            return f.pad("not measured");
        }
        let (low, high) = self.interval();
        f.pad(&format!("{:5.1}% ({low:.1} to {high:.1})", self.percent()))
    }
}

/// A measured figure, and the bounds of its interval.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Estimate {
    pub(crate) value: f64,
    pub(crate) low: f64,
    pub(crate) high: f64,
}

impl Estimate {
    /// The mean of `count` values that are never negative, from their sum and that of their squares.
    pub(crate) fn mean(count: f64, sum: f64, squares: f64) -> Option<Self> {
        if count < 1.0 {
            return None;
        }
        let value = sum / count;
        let size = value.abs().max(1.0);
        let spread = if count < 2.0 {
            SPREAD_OF_ONE * size
        } else {
            let deviations = squares - sum * value;
            // Values that happen to agree are no certainty, so imagine one that does not.
            let deviations = if deviations > squares * 1e-12 { deviations } else { size * size };
            StudentsT::ppf(0.975, count - 1.0) * (deviations / (count - 1.0) / count).sqrt()
        };
        Some(Self { value, low: (value - spread).max(0.0), high: value + spread })
    }

    /// Of things that turn up independently, by the same score method as a [`Share`].
    pub(crate) fn of_count(count: u64) -> Self {
        let value = count as f64;
        let (centre, spread) = (value + Z * Z / 2.0, Z * (value + Z * Z / 4.0).sqrt());
        Self { value, low: (centre - spread).max(0.0), high: centre + spread }
    }

    /// Only for a `change` that keeps order.
    pub(crate) fn map(self, change: impl Fn(f64) -> f64) -> Self {
        Self { value: change(self.value), low: change(self.low), high: change(self.high) }
    }
}

/// With one decimal, unless the format asks for another precision.
impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { value, low, high }, digits) = (self, f.precision().unwrap_or(1));
        write!(f, "{value:.digits$} ({low:.digits$} to {high:.digits$})")
    }
}

/// How often each number came up.
#[derive(Debug, Default)]
pub(crate) struct Histogram(pub(crate) BTreeMap<i32, u64>);

impl Histogram {
    pub(crate) fn merged(mut self, other: Self) -> Self {
        for (value, count) in other.0 {
            *self.0.entry(value).or_default() += count;
        }
        self
    }

    pub(crate) fn share(&self, counts: impl Fn(i32) -> bool) -> Share {
        let counted = self.0.iter().filter(|bin| counts(*bin.0));
        Share { count: total(counted.map(|bin| *bin.1)), of: total(self.0.values().copied()) }
    }

    pub(crate) fn mean(&self) -> Option<Estimate> {
        let moment = |power| {
            self.0.iter().map(|(&value, &count)| f64::from(value).powi(power) * count as f64).sum()
        };
        Estimate::mean(moment(0), moment(1), moment(2))
    }

    /// Its interval comes from ranks, and so assumes nothing about the shape.
    pub(crate) fn quantile(&self, fraction: f64) -> Option<Estimate> {
        let count = total(self.0.values().copied()) as f64;
        if count < FEWEST_FOR_A_QUANTILE {
            return None;
        }
        let at = |rank: f64| {
            let mut seen = 0.0;
            let reached = self.0.iter().find(|bin| {
                seen += *bin.1 as f64;
                seen >= rank
            });
            reached.or(self.0.last_key_value()).map(|bin| f64::from(*bin.0))
        };
        let (rank, spread) = (count * fraction, Z * (count * fraction * (1.0 - fraction)).sqrt());
        Some(Estimate { value: at(rank)?, low: at(rank - spread)?, high: at(rank + spread + 1.0)? })
    }
}

/// Counts may come from a file, so they may be anything.
pub(crate) fn total(counts: impl IntoIterator<Item = u64>) -> u64 {
    counts.into_iter().fold(0, u64::saturating_add)
}
