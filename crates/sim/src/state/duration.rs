//! How long an action takes, on either clock.

use std::fmt;

use serde::{Deserialize, Serialize};
use tickdelve_rules::grammar::counted;
use tickdelve_rules::{Aut, Depth, FineAut, Rng, ValueRange};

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
    pub fn range(self) -> ValueRange {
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

/// Strikes of a round for which there are not frames enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct LostBlows {
    pub count: i32,
    /// None would be lost from this depth down, or at this speed or less.
    pub depth: Option<Depth>,
    pub speed: Option<i32>,
}

impl fmt::Display for LostBlows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Each round here loses {} for want of frames.", counted(self.count, "strike"))?;
        let cures = [
            self.depth.map(|depth| format!("from depth {depth}")),
            self.speed.map(|speed| format!("at speed {speed:+} or less")),
        ];
        let cures: Vec<String> = cures.into_iter().flatten().collect();
        if cures.is_empty() {
            Ok(())
        } else {
            write!(f, " None would be lost {}.", cures.join(", or "))
        }
    }
}

impl Duration {
    /// How many strikes a round of this length has a frame for.
    pub(crate) fn room(self, frames_per_turn: u32) -> i32 {
        (self.hundredths_of_frames(frames_per_turn) / 100).clamp(1, u8::MAX.into()) as i32
    }
}
