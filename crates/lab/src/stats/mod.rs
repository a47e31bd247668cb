//! What does the dungeon hold, by depth?

pub(crate) mod judge;
mod sample;
pub(crate) mod sums;
pub(crate) mod table;

use std::fmt;
use std::ops::RangeInclusive;

pub use judge::Judgement;
use sample::{FloorCounter, Sweep, Tally};
use serde::Serialize;
pub use sums::Sums;
use table::Table;
use tickdelve_rules::Depth;

use crate::{Lab, Shard};

pub(crate) const EVERY_DEPTH: RangeInclusive<u8> = 0..=Depth::DEEPEST.0;

/// The further samples cost under half as much as the floors that they come with.
const FLOORS_PER_DESCENT: u64 = 200;
const FLOORS_PER_DUEL: u64 = 10;
const SWEEPS_IN_A_BATCH: u64 = 32;

pub struct Parameters {
    pub floors: u64,
    pub depths: RangeInclusive<u8>,
    pub shard: Shard,
    /// Also takes the samples that floors cannot stand in for: descents, duels and rivals.
    pub thorough: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot lay out one floor at each depth:\n{0}")]
pub struct SweepError(String);

#[derive(Debug, Serialize)]
pub struct Totals {
    pub floors: u64,
    pub cells: u64,
    pub monsters: u64,
    pub items: u64,
}

impl Parameters {
    /// The floors that fall to its shard.
    pub fn own_floors(&self) -> u64 {
        let (whole, rest) = (self.floors / self.width(), self.floors % self.width());
        let own = self.shard.share_of(whole);
        own * self.width() + (self.shard.share_of(whole + 1) - own) * rest
    }

    /// What two parts must agree on, besides the rules and the seed.
    pub fn flags(&self) -> String {
        format!("--floors {} --depths {}-{}", self.floors, self.depths.start(), self.depths.end())
    }

    /// The floors in a sweep, which has one at each depth.
    fn width(&self) -> u64 {
        self.depths.len().max(1) as u64
    }
}

impl Lab {
    pub fn stats(&self, parameters: &Parameters) -> Result<Sums, SweepError> {
        let sweeper = FloorCounter::new(&self.rules, &parameters.depths).map_err(SweepError)?;
        let width = parameters.width();
        let sweeps = parameters.shard.share_of(parameters.floors.div_ceil(width));
        let floors_of = |sweep: u64| sweep * width..parameters.floors.min((sweep + 1) * width);
        let describe = |sweep: u64| {
            let count = floors_of(sweep).count() as u64;
            // The last sweep may be short, and is then spread over the depths too.
            let offsets = (0..count).map(|at| ((2 * at + 1) * width / (2 * count)) as u8);
            Sweep {
                seed: self.trial_seed(sweep),
                depths: offsets.map(|offset| parameters.depths.start() + offset).collect(),
            }
        };
        let trial = |tally: &mut Tally, batch: u64| {
            let numbers = (batch * SWEEPS_IN_A_BATCH..sweeps.min((batch + 1) * SWEEPS_IN_A_BATCH))
                .map(|nth| parameters.shard.trial(nth));
            let batch = Vec::from_iter(numbers.clone().map(describe));
            self.count_finished(sweeper.sweep(&batch, || self.is_stopped(), tally));
            let floors = numbers.flat_map(floors_of);
            for floor in floors.take_while(|_| parameters.thorough && !self.is_stopped()) {
                self.sample_rivals(floor, tally);
                if brings_descent(floor) {
                    self.sample_descent(floor / FLOORS_PER_DESCENT, tally);
                }
                if floor % FLOORS_PER_DUEL == 0 {
                    self.sample_duel(floor / FLOORS_PER_DUEL, tally);
                }
            }
        };
        Ok(self
            .sum_long(sweeps.div_ceil(SWEEPS_IN_A_BATCH), trial, Tally::merged)
            .named(&self.rules))
    }
}

/// One floor does in each stretch. Its place varies, or some shards would get every descent.
fn brings_descent(floor: u64) -> bool {
    let scattered = (floor / FLOORS_PER_DESCENT).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
    floor % FLOORS_PER_DESCENT == scattered % FLOORS_PER_DESCENT
}

impl Sums {
    pub fn totals(&self) -> Totals {
        let [floors, cells] = self.total(Table::Floors, EVERY_DEPTH);
        let [monsters, _] = self.total(Table::Monsters, EVERY_DEPTH);
        let [items, _] = self.total(Table::Items, EVERY_DEPTH);
        Totals { floors, cells, monsters, items }
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { floors, cells, monsters, items } = self;
        write!(f, "{floors} floors, {cells} cells, {monsters} monsters, {items} items")
    }
}
