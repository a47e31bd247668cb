//! Estimates, with their 95% intervals.

use std::fmt;

const Z: f64 = 1.959_964;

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
    pub fn interval(self) -> (f64, f64) {
        let (trials, share) = (self.of.max(1) as f64, self.percent() / 100.0);
        let centre = share + Z * Z / (2.0 * trials);
        let spread = Z * (share * (1.0 - share) / trials + Z * Z / (4.0 * trials * trials)).sqrt();
        let scale = 100.0 / (1.0 + Z * Z / trials);
        (((centre - spread) * scale).max(0.0), ((centre + spread) * scale).min(100.0))
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (low, high) = self.interval();
        f.pad(&format!("{:5.1}% ({low:.1} to {high:.1})", self.percent()))
    }
}
