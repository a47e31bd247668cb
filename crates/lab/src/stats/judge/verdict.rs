//! Whether a figure meets its target, and whether more floors could change that.

use std::ops::RangeInclusive;

use crate::interval::Estimate;

/// From worst to best, so that the verdict on several conditions is the least of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    Unmeasured,
    Missed,
    MissedWithinNoise,
    MetWithinNoise,
    Met,
}

impl Verdict {
    fn new(met: bool, surely_met: bool, surely_missed: bool) -> Self {
        match met {
            true if surely_met => Self::Met,
            true => Self::MetWithinNoise,
            false if surely_missed => Self::Missed,
            false => Self::MissedWithinNoise,
        }
    }

    pub(super) fn within(figure: Estimate, target: &RangeInclusive<f64>) -> Self {
        Self::new(
            target.contains(&figure.value),
            target.contains(&figure.low) && target.contains(&figure.high),
            figure.high < *target.start() || figure.low > *target.end(),
        )
    }

    pub(super) fn rises(from: Estimate, to: Estimate) -> Self {
        Self::new(to.value > from.value, to.low > from.high, to.high <= from.low)
    }

    pub(super) fn of_all(verdicts: impl IntoIterator<Item = Self>) -> Self {
        verdicts.into_iter().min().unwrap_or(Self::Met)
    }

    pub(crate) fn is_met(self) -> bool {
        self >= Self::MetWithinNoise
    }

    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::Unmeasured => "not measured",
            Self::Missed => "missed",
            Self::MissedWithinNoise => "missed, within noise",
            Self::MetWithinNoise => "met, within noise",
            Self::Met => "met",
        }
    }
}
