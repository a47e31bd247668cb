//! What descriptions need to know about a formula, in order to put it into words.

use super::{Formula, Op, Reading, Term, Var, Vars};

impl Vars {
    pub(crate) fn with(mut self, var: Var, value: i32) -> Self {
        *match var {
            Var::Level => &mut self.level,
            Var::Power => &mut self.power,
            Var::Depth => &mut self.depth,
            Var::Damage => &mut self.damage,
            Var::Hp => &mut self.hp,
            Var::MaxHp => &mut self.max_hp,
            Var::Lead => &mut self.lead,
        } = value;
        self
    }
}

impl Formula {
    pub(crate) fn mentions(&self, var: Var) -> bool {
        self.term.mentions(var)
    }

    /// The percentage of `var` that it always comes to, if it is no more than that.
    pub(crate) fn percent_of(&self, var: Var, vars: &Vars) -> Option<i32> {
        let at = |value| self.range(&vars.with(var, value));
        let (none, one, two) = (at(0), at(12_000), at(24_000));
        let is_share = none == Default::default() && one.low == one.high && two.low == 2 * one.low;
        if is_share && one.low >= 120 { Some((one.low + 60) / 120) } else { None }
    }

    /// How often it comes to more than 0, in percent. It is exact only for a single die.
    pub(crate) fn percent_above_zero(&self, vars: &Vars) -> usize {
        let is_above = |&step: &i64| {
            let mut throw =
                |count, sides| count + (count * sides - count + 1) * (2 * step + 1) / 200;
            self.term.evaluate(vars, &mut throw) > 0
        };
        (0..100).filter(is_above).count()
    }
}

/// The words for the names in a formula.
pub(crate) struct Vocabulary<'a> {
    /// The values of the names that are given as numbers.
    pub(crate) vars: Vars,
    /// `None` for a name that is given as a number.
    pub(crate) var: &'a dyn Fn(Var) -> Option<String>,
    pub(crate) reading: &'a dyn Fn(&Reading) -> String,
}

impl Formula {
    /// Whether it is a comparison, and so reads as a whole clause.
    pub(crate) fn is_test(&self) -> bool {
        self.term.is_test()
    }

    /// Whether it is clearer spelled out than worked out for an example.
    pub(crate) fn is_spelled_out(&self) -> bool {
        self.has_readings || self.term.has_test()
    }

    /// `the lesser of the damage and your mana`. A minus sign before it all is left out.
    pub(crate) fn in_words(&self, vocabulary: &Vocabulary<'_>) -> String {
        match &self.term {
            Term::Apply(Op::Subtract, sides) if sides.0 == Term::Number(0) => {
                sides.1.in_words(vocabulary)
            }
            term => term.in_words(vocabulary),
        }
    }
}

impl Op {
    /// An operation of a higher rank is done first.
    fn rank(self) -> u8 {
        match self {
            Self::Or => 0,
            Self::And => 1,
            Self::Less
            | Self::AtMost
            | Self::More
            | Self::AtLeast
            | Self::Equal
            | Self::Unequal => 2,
            Self::Add | Self::Subtract | Self::Min | Self::Max => 3,
            Self::Multiply | Self::Divide => 4,
            Self::Dice => 5,
        }
    }
}

impl Term {
    fn is_test(&self) -> bool {
        matches!(self, Self::Apply(op, _) if op.rank() <= Op::Equal.rank())
    }

    fn has_test(&self) -> bool {
        matches!(self, Self::Apply(op, sides) if op.rank() <= Op::Equal.rank() || sides.0.has_test() || sides.1.has_test())
    }

    fn is_numeric(&self, vocabulary: &Vocabulary<'_>) -> bool {
        match self {
            Self::Number(_) | Self::Between(..) => true,
            Self::Var(var) => (vocabulary.var)(*var).is_none(),
            Self::Reading(_) => false,
            Self::Apply(op, sides) => {
                op.rank() > Op::Equal.rank()
                    && sides.0.is_numeric(vocabulary)
                    && sides.1.is_numeric(vocabulary)
            }
        }
    }

    fn in_words(&self, vocabulary: &Vocabulary<'_>) -> String {
        let (op, sides) = match self {
            Self::Reading(reading) => return (vocabulary.reading)(reading),
            Self::Var(var) if let Some(words) = (vocabulary.var)(*var) => return words,
            Self::Apply(op, sides) if !self.is_numeric(vocabulary) => (*op, sides),
            _ => {
                let (low, high) = self.bounds(&vocabulary.vars);
                return if low == high { low.to_string() } else { format!("{low} to {high}") };
            }
        };
        let side = |term: &Self, least_rank: u8| match term {
            Self::Apply(inner, _) if inner.rank() < least_rank && !term.is_numeric(vocabulary) => {
                format!("[{}]", term.in_words(vocabulary))
            }
            _ => term.in_words(vocabulary),
        };
        let is_pair = matches!(op, Op::Min | Op::Max);
        let (left, right) =
            (side(&sides.0, op.rank()), side(&sides.1, op.rank() + u8::from(!is_pair)));
        let between = match op {
            Op::Min => return format!("the lesser of {left} and {right}"),
            Op::Max => return format!("the greater of {left} and {right}"),
            Op::Multiply if sides.1.is_test() => {
                return format!("{left} while {}", sides.1.in_words(vocabulary));
            }
            Op::Dice if left == "1" => return format!("a roll of 1 to {right}"),
            Op::Dice => return format!("{left} dice with {right} sides"),
            Op::Subtract if left == "0" => return format!("minus {right}"),
            Op::Add => "plus",
            Op::Subtract => "minus",
            Op::Multiply => "times",
            Op::Divide => "divided by",
            Op::Less => "is under",
            Op::AtMost => "is at most",
            Op::More => "is over",
            Op::AtLeast => "is at least",
            Op::Equal => "is",
            Op::Unequal => "is not",
            Op::And => "and",
            Op::Or => "or",
        };
        format!("{left} {between} {right}")
    }
}
