//! One part of an experiment that is spread over several processes.

use std::fmt;
use std::str::FromStr;

const MOST_SHARDS: u32 = 100_000;

/// Every `of`th trial, so that the parts take equally long.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 1.
    pub(crate) index: u32,
    pub(crate) of: u32,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, of: 1 };

    /// Some schedulers count from 0 and some from 1, so 0 is another name for the last part.
    pub(crate) fn new(index: u32, of: u32) -> Option<Self> {
        let sound = (1..=MOST_SHARDS).contains(&of) && index <= of;
        sound.then_some(Self { index: if index == 0 { of } else { index }, of })
    }

    /// How many of the whole experiment's `trials` are its own.
    pub fn share_of(self, trials: u64) -> u64 {
        trials.saturating_sub(self.trial(0)).div_ceil(self.of.into())
    }

    /// The number, in the whole experiment, of its `nth` trial.
    pub(crate) fn trial(self, nth: u64) -> u64 {
        nth * u64::from(self.of) + u64::from(self.index - 1)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = |(index, of): (&str, &str)| Self::new(index.parse().ok()?, of.parse().ok()?);
        text.split_once('/').and_then(read).ok_or_else(|| {
            format!("write I/N, with N from 1 to {MOST_SHARDS} and I no more than N, as in 2/8")
        })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}
