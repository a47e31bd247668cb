//! Whether a figure meets its target, and whether more trials could change that.

use std::fmt;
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

    pub(crate) fn within(figure: Estimate, target: &RangeInclusive<f64>) -> Self {
        Self::new(
            target.contains(&figure.value),
            target.contains(&figure.low) && target.contains(&figure.high),
            figure.high < *target.start() || figure.low > *target.end(),
        )
    }

    pub(crate) fn rises(from: Estimate, to: Estimate) -> Self {
        Self::new(to.value > from.value, to.low > from.high, to.high <= from.low)
    }

    pub(crate) fn of_all(verdicts: impl IntoIterator<Item = Self>) -> Self {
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

pub(crate) struct Row {
    /// Its name in the content's targets.
    pub(crate) key: &'static str,
    pub(crate) measure: String,
    pub(crate) target: String,
    /// Or else why there are none.
    pub(crate) figures: Vec<String>,
    pub(crate) verdict: Verdict,
}

/// The figures and their verdict, or why they cannot be had.
pub(crate) type Reading = Result<(Vec<String>, Verdict), String>;

impl Row {
    pub(crate) fn new(
        key: &'static str,
        measure: String,
        target: String,
        reading: Reading,
    ) -> Self {
        let (figures, verdict) = reading.unwrap_or_else(|why| (vec![why], Verdict::Unmeasured));
        Self { key, measure, target, figures, verdict }
    }
}

/// One row for each target.
pub struct Verdicts(pub(crate) Vec<Row>);

impl Verdicts {
    pub(crate) fn met(&self) -> usize {
        self.0.iter().filter(|row| row.verdict.is_met()).count()
    }

    pub(crate) fn measured(&self) -> usize {
        self.0.iter().filter(|row| row.verdict != Verdict::Unmeasured).count()
    }
}

impl fmt::Display for Verdicts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in &self.0 {
            writeln!(f, "{}: {}\n  {}", row.key, row.verdict.words(), row.measure)?;
            writeln!(f, "  target    {}", row.target)?;
            writeln!(f, "  measured  {}", row.figures.join("\n            "))?;
        }
        let (met, measured) = (self.met(), self.measured());
        let unmeasured = self.0.iter().filter(|row| row.verdict == Verdict::Unmeasured);
        let unmeasured = unmeasured.map(|row| row.key).collect::<Vec<_>>().join(", ");
        if unmeasured.is_empty() {
            write!(f, "\n{met} of {measured} targets are met.")
        } else if measured == 0 {
            write!(f, "\nNo target was measured.")
        } else {
            write!(f, "\n{met} of {measured} measured targets are met. Not measured: {unmeasured}.")
        }
    }
}
