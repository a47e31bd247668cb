//! Quantities that must not be mixed up.

use std::fmt;
use std::ops::{Add, AddAssign, Sub, SubAssign};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

macro_rules! quantity {
    ($(#[$doc:meta])* $name:ident($inner:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
        #[serde(transparent)]
        pub struct $name(pub $inner);

        impl Add for $name {
            type Output = Self;
            fn add(self, other: Self) -> Self {
                Self(self.0.saturating_add(other.0))
            }
        }

        impl Sub for $name {
            type Output = Self;
            fn sub(self, other: Self) -> Self {
                Self(self.0.saturating_sub(other.0))
            }
        }

        impl AddAssign for $name {
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl SubAssign for $name {
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }
    };
}

quantity! {
    /// Game time. Subtraction stops at zero.
    Aut(u32)
}
quantity! {
    /// Hundredths of an aut: a duration before a clock has rounded it.
    FineAut(u32)
}
quantity! {
    /// What a monster saves up as time passes, and spends on actions.
    Energy(i32)
}
quantity! {
    /// Sixtieths of a second on the frame clock.
    Frames(u32)
}
quantity! {
    /// How far down a floor lies, which sets its danger and its loot.
    Depth(u8)
}

impl Aut {
    pub const ZERO: Self = Self(0);
    pub const TURN: Self = Self(10);

    pub fn turns(turns: i32) -> Self {
        Self((turns.max(0) as u32).saturating_mul(Self::TURN.0))
    }

    pub fn fine(self) -> FineAut {
        FineAut(self.0.saturating_mul(100))
    }
}

impl FineAut {
    pub fn percent(self, percent: u32) -> Self {
        Self((u64::from(self.0) * u64::from(percent) / 100).min(u64::from(u32::MAX)) as u32)
    }
}

impl Energy {
    /// What a monster must hold to act, and what an ordinary action costs.
    pub const ACTION: Self = Self(10);
}

impl Depth {
    pub const DEEPEST: Self = Self(100);

    pub fn feet(self) -> u32 {
        u32::from(self.0) * 50
    }
}

/// Shown in turns: 14 aut is `1.4`.
impl fmt::Display for Aut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0 / 10, self.0 % 10)
    }
}

/// Shown in turns, with a second decimal only where it says something: `1.4`, `0.95`.
impl fmt::Display for FineAut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.saturating_add(5) / 10 {
            hundredths if hundredths % 10 == 0 => Aut(hundredths / 10).fmt(f),
            hundredths => write!(f, "{}.{:02}", hundredths / 100, hundredths % 100),
        }
    }
}

impl fmt::Display for Depth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
