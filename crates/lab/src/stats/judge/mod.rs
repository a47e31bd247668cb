//! What the sums say: whether each target is met, what never appears, and what stands out.

pub(crate) mod finds;
mod masterworks;
pub(crate) mod outliers;
pub(crate) mod power;
mod targets;

use std::ops::RangeInclusive;

use finds::FindGroup;
use tickdelve_rules::{Depth, Rules};

use super::Sums;
use crate::verdict::Verdicts;

const BAND: u8 = 10;

/// The depths, in tens.
pub(crate) fn bands() -> impl Iterator<Item = RangeInclusive<u8>> {
    (1..=Depth::DEEPEST.0).step_by(BAND.into()).map(|first| first..=first + BAND - 1)
}

pub(crate) fn span(depths: &RangeInclusive<u8>) -> String {
    format!("{} to {}", depths.start(), depths.end())
}

pub struct Judgement {
    pub verdicts: Verdicts,
    pub(crate) find_groups: Vec<FindGroup>,
    pub(crate) outliers: Vec<String>,
}

impl Judgement {
    /// `rules` must be those that the sums were made under.
    pub fn new(rules: &Rules, sums: &Sums) -> Self {
        let find_groups = finds::find_groups(rules, sums);
        let verdicts = Verdicts(targets::rows(rules, sums, &find_groups));
        Self { verdicts, outliers: outliers::find(sums, &find_groups), find_groups }
    }
}
