//! What the sums say: whether each target is met, what never appears, and what stands out.

pub(crate) mod finds;
pub(crate) mod outliers;
pub(crate) mod power;
mod targets;
pub(crate) mod verdict;

use std::fmt;
use std::ops::RangeInclusive;

use tickdelve_rules::{Depth, Rules};

use super::Sums;
use finds::Shelf;
use targets::Row;

const BAND: u8 = 10;

/// The depths, in tens.
pub(crate) fn bands() -> impl Iterator<Item = RangeInclusive<u8>> {
    (1..=Depth::DEEPEST.0).step_by(BAND.into()).map(|first| first..=first + BAND - 1)
}

pub(crate) fn span(depths: &RangeInclusive<u8>) -> String {
    format!("{} to {}", depths.start(), depths.end())
}

pub struct Judgement {
    pub(crate) rows: Vec<Row>,
    pub(crate) shelves: Vec<Shelf>,
    pub(crate) outliers: Vec<String>,
}

impl Judgement {
    /// `rules` must be those that the sums were made under.
    pub fn new(rules: &Rules, sums: &Sums) -> Self {
        let shelves = finds::shelves(rules, sums);
        let rows = targets::rows(rules, sums, &shelves);
        Self { rows, outliers: outliers::find(sums, &shelves), shelves }
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in &self.rows {
            writeln!(f, "{}: {}\n  {}", row.key, row.verdict.words(), row.measure)?;
            writeln!(f, "  target    {}", row.target)?;
            writeln!(f, "  measured  {}", row.figures.join("\n            "))?;
        }
        let met = self.rows.iter().filter(|row| row.verdict.is_met()).count();
        write!(f, "\n{met} of {} targets are met.", self.rows.len())
    }
}
