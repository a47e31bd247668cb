//! Durations, and the two clocks that drive a floor.

mod advance;
mod energy;
mod frame;
mod pace;
mod round;
mod slowing;

use serde::{Deserialize, Serialize};
use tickdelve_rules::{Aut, FineAut, Rng, ValueRange};

pub(crate) use energy::{Deed, cost_span, gain_thousandths};
pub(crate) use pace::Pace;
pub use round::LostBlows;

pub const FRAMES_PER_SECOND: u32 = 60;

/// How long an action takes, before a clock has rounded it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Duration {
    pub base: FineAut,
    /// What speed divides it by, in hundredths.
    pub multiplier: u32,
}

impl Duration {
    /// After speed, to the nearest hundredth of an aut.
    pub fn mean(self) -> FineAut {
        let (base, multiplier) = (u64::from(self.base.0), u64::from(self.multiplier));
        FineAut(((base * 100 + multiplier / 2) / multiplier).clamp(100, u32::MAX.into()) as u32)
    }

    /// The fewest and the most aut that the turn clock can round it to.
    pub fn span(self) -> ValueRange {
        let whole = |aut: u32| aut.max(1) as i32;
        ValueRange {
            low: whole(self.base.0 / self.multiplier),
            high: whole(self.base.0.div_ceil(self.multiplier)),
        }
    }

    /// On the frame clock, at this many frames to a turn.
    pub(crate) fn hundredths_of_frames(self, frames_per_turn: u32) -> u32 {
        (u64::from(self.base.0) * u64::from(frames_per_turn) * 10
            / u64::from(self.multiplier.max(1)))
        .min(u32::MAX.into()) as u32
    }

    pub(crate) fn roll(self, rng: &mut Rng) -> Aut {
        Aut(rng.round(self.base.0, self.multiplier).max(1))
    }
}

/// The one thing that the clocks do differently within a floor.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rounding {
    /// The turn clock keeps the mean by chance.
    Random,
    /// The frame clock carries every remainder over.
    Exact,
}

impl Rounding {
    #[inline]
    fn divide(self, numerator: u32, denominator: u32, carry: &mut u32, rng: &mut Rng) -> u32 {
        match self {
            Self::Random => rng.round(numerator, denominator),
            Self::Exact => {
                let total = numerator.saturating_add(*carry);
                *carry = total % denominator;
                total / denominator
            }
        }
    }
}
