//! Whole-number formulas with dice, such as `2d(4 + power/3) + 1`.

mod parse;
mod reading;
mod wording;

use std::fmt;

pub use reading::{Quantity, Reading};
use serde::{Deserialize, Deserializer, de};
pub(crate) use wording::Vocabulary;

use crate::Rng;

/// No step of a formula goes beyond this, either way, so none can overflow.
const LIMIT: i64 = 10_000_000;
const MOST_DICE: i64 = 100;

/// The name by which the pack decoder recognises a request for a [`Formula`].
pub(crate) const FORMULA: &str = "$formula";

/// What the names in a formula stand for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Vars {
    /// The level of whoever the formula belongs to.
    pub level: i32,
    /// The strength of the source: a wand's power, a status's stacks, a skill's level.
    pub power: i32,
    pub depth: i32,
    /// The size of what set off a trigger, such as its damage.
    pub damage: i32,
    /// The health of whoever an effect lands on.
    pub hp: i32,
    pub max_hp: i32,
    /// How much faster than its user, in percent, moves whoever an effect lands on.
    pub lead: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Var {
    Level,
    Power,
    Depth,
    Damage,
    Hp,
    MaxHp,
    Lead,
}

const VARS: [(&str, Var); 9] = [
    ("level", Var::Level),
    ("power", Var::Power),
    ("depth", Var::Depth),
    ("damage", Var::Damage),
    // The same number, under the names that suit attacks and waits.
    ("weight", Var::Damage),
    ("aut", Var::Damage),
    ("hp", Var::Hp),
    ("max_hp", Var::MaxHp),
    ("lead", Var::Lead),
];

impl Vars {
    fn get(&self, var: Var) -> i64 {
        i64::from(match var {
            Var::Level => self.level,
            Var::Power => self.power,
            Var::Depth => self.depth,
            Var::Damage => self.damage,
            Var::Hp => self.hp,
            Var::MaxHp => self.max_hp,
            Var::Lead => self.lead,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Op {
    Add,
    Subtract,
    Multiply,
    Divide,
    Dice,
    Min,
    Max,
    Less,
    AtMost,
    More,
    AtLeast,
    Equal,
    Unequal,
    And,
    Or,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Term {
    Number(i32),
    Var(Var),
    Reading(Box<Reading>),
    /// A reading whose value is known only to lie in a range.
    Between(i32, i32),
    Apply(Op, Box<(Term, Term)>),
}

/// The least and the most that something can come to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ValueRange {
    pub low: i32,
    pub high: i32,
}

impl ValueRange {
    pub fn exactly(value: i32) -> Self {
        Self { low: value, high: value }
    }

    pub fn middle(self) -> i32 {
        self.low.midpoint(self.high)
    }
}

impl fmt::Display for ValueRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.low == self.high {
            self.low.fmt(f)
        } else {
            write!(f, "{}-{}", self.low, self.high)
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    term: Term,
    has_readings: bool,
    reads_creature: bool,
}

impl Formula {
    pub const fn number(value: i32) -> Self {
        Self { term: Term::Number(value), has_readings: false, reads_creature: false }
    }

    fn new(term: Term) -> Self {
        let has_readings = term.has_readings();
        let reads_creature = has_readings || term.mentions(Var::Hp) || term.mentions(Var::MaxHp);
        Self { term, has_readings, reads_creature }
    }

    pub(crate) fn hundred() -> Self {
        Self::number(100)
    }

    pub(crate) fn one() -> Self {
        Self::number(1)
    }

    #[inline]
    pub fn roll(&self, vars: &Vars, rng: &mut Rng) -> i32 {
        let mut throw = |count, sides| (0..count).map(|_| 1 + rng.below(sides as u64) as i64).sum();
        self.term.operand(vars, &mut throw) as i32
    }

    /// The value with every die at its average, for numbers that must not vary.
    #[inline]
    pub fn value(&self, vars: &Vars) -> i32 {
        match self.term {
            Term::Number(value) => value,
            Term::Var(var) => vars.get(var) as i32,
            _ => self.mean(vars),
        }
    }

    fn mean(&self, vars: &Vars) -> i32 {
        self.term.evaluate(vars, &mut |count, sides| count * (sides + 1) / 2) as i32
    }

    pub fn reads_health(&self) -> bool {
        self.term.mentions(Var::Hp)
    }

    /// Bounds that hold every possible roll.
    pub fn range(&self, vars: &Vars) -> ValueRange {
        let (low, high) = self.term.bounds(vars);
        ValueRange { low: low as i32, high: high as i32 }
    }
}

impl Default for Formula {
    fn default() -> Self {
        Self::number(0)
    }
}

impl std::str::FromStr for Formula {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        parse::parse(text)
            .map(Self::new)
            .map_err(|cause| format!("in the formula `{text}`: {cause}"))
    }
}

impl Op {
    #[inline(always)]
    fn apply(self, left: i64, right: i64, throw: &mut impl FnMut(i64, i64) -> i64) -> i64 {
        let result = match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left.checked_div(right).unwrap_or(0),
            Self::Dice if left > 0 && right > 0 => throw(left.min(MOST_DICE), right),
            Self::Dice => 0,
            Self::Min => left.min(right),
            Self::Max => left.max(right),
            Self::Less => (left < right).into(),
            Self::AtMost => (left <= right).into(),
            Self::More => (left > right).into(),
            Self::AtLeast => (left >= right).into(),
            Self::Equal => (left == right).into(),
            Self::Unequal => (left != right).into(),
            Self::And => (left > 0 && right > 0).into(),
            Self::Or => (left > 0 || right > 0).into(),
        };
        result.clamp(-LIMIT, LIMIT)
    }
}

impl Term {
    fn mentions(&self, var: Var) -> bool {
        match self {
            Self::Number(_) | Self::Reading(_) | Self::Between(..) => false,
            Self::Var(own) => *own == var,
            Self::Apply(_, terms) => terms.0.mentions(var) || terms.1.mentions(var),
        }
    }

    fn evaluate(&self, vars: &Vars, throw: &mut impl FnMut(i64, i64) -> i64) -> i64 {
        match self {
            Self::Number(value) => i64::from(*value),
            Self::Var(var) => vars.get(*var),
            Self::Reading(_) => 0,
            Self::Between(low, high) => low.midpoint(*high).into(),
            Self::Apply(op, sides) => {
                op.apply(sides.0.operand(vars, throw), sides.1.operand(vars, throw), throw)
            }
        }
    }

    /// The same as [`Self::evaluate`], without a call for the commonest terms.
    #[inline(always)]
    fn operand(&self, vars: &Vars, throw: &mut impl FnMut(i64, i64) -> i64) -> i64 {
        match self {
            Self::Number(value) => i64::from(*value),
            Self::Var(var) => vars.get(*var),
            _ => self.evaluate(vars, throw),
        }
    }

    fn bounds(&self, vars: &Vars) -> (i64, i64) {
        let (op, sides) = match self {
            Self::Apply(op, sides) => (op, sides),
            Self::Between(low, high) => return (i64::from(*low), i64::from(*high)),
            Self::Reading(reading) => return reading.quantity.usual_bounds(),
            Self::Number(_) | Self::Var(_) => {
                let value = self.evaluate(vars, &mut |_, _| 0);
                return (value, value);
            }
        };
        let (left, right) = (sides.0.bounds(vars), sides.1.bounds(vars));
        if *op == Op::Dice {
            let ones = op.apply(left.0, right.0, &mut |count, _| count);
            return (ones, op.apply(left.1, right.1, &mut |count, sides| count * sides));
        }
        if matches!(op, Op::Equal | Op::Unequal) {
            let can_be_equal = left.0 <= right.1 && right.0 <= left.1;
            let can_differ = left.0 != right.1 || left.1 != right.0;
            let (can_hold, can_fail) = if *op == Op::Equal {
                (can_be_equal, can_differ)
            } else {
                (can_differ, can_be_equal)
            };
            return ((!can_fail).into(), can_hold.into());
        }
        // A quotient is largest where its divisor is nearest to zero, which may be mid-range.
        let rights = [right.0, right.1, -1, 0, 1].map(|value| value.clamp(right.0, right.1));
        let mut bounds = (i64::MAX, i64::MIN);
        for left in [left.0, left.1] {
            for right in rights {
                let value = op.apply(left, right, &mut |_, _| 0);
                bounds = (bounds.0.min(value), bounds.1.max(value));
            }
        }
        bounds
    }
}

impl<'de> Deserialize<'de> for Formula {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Reader;

        impl<'de> de::Visitor<'de> for Reader {
            type Value = Formula;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a whole number, or a formula such as \"2d6 + level/3\"")
            }

            fn visit_newtype_struct<D: Deserializer<'de>>(
                self,
                inner: D,
            ) -> Result<Formula, D::Error> {
                inner.deserialize_any(self)
            }

            fn visit_bool<E>(self, flag: bool) -> Result<Formula, E> {
                Ok(Formula::number(i32::from(flag)))
            }

            fn visit_i64<E: de::Error>(self, value: i64) -> Result<Formula, E> {
                parse::number(value).map(Formula::new).map_err(E::custom)
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Formula, E> {
                text.parse().map_err(E::custom)
            }
        }

        deserializer.deserialize_newtype_struct(FORMULA, Reader)
    }
}
