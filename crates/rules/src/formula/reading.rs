//! The names in a formula that stand for something about a creature, such as its mana.

use std::borrow::Cow;

use super::{Formula, LIMIT, Term, ValueRange, Var};

/// One quantity of one creature.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    pub quantity: Quantity,
    /// It is written with `my_`, and is of the effect's user. Otherwise it is of the target.
    pub is_of_user: bool,
}

/// The strings are ids, which were checked when the pack was loaded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Quantity {
    Mana,
    MaxMana,
    Gold,
    Energy,
    /// For the target, these two are plain names in [`super::Vars`].
    Health,
    MaxHealth,
    Property(String),
    Meter(String),
    /// The doses of a status.
    Counter(String),
}

impl Quantity {
    /// What it is taken to lie between where there is no creature to read, as in a description.
    pub(super) fn usual_bounds(&self) -> (i64, i64) {
        if matches!(self, Self::Energy | Self::Property(_)) { (-1000, 1000) } else { (0, 1000) }
    }

    /// The kind and the id of the entry that it names.
    pub(crate) fn reference(&self) -> Option<(&'static str, &str)> {
        match self {
            Self::Property(id) => Some(("property", id)),
            Self::Meter(id) => Some(("meter", id)),
            Self::Counter(id) => Some(("status", id)),
            Self::Mana
            | Self::MaxMana
            | Self::Gold
            | Self::Energy
            | Self::Health
            | Self::MaxHealth => None,
        }
    }
}

impl Formula {
    #[inline]
    pub fn has_readings(&self) -> bool {
        self.has_readings
    }

    /// Whether it has a reading, or mentions health.
    #[inline]
    pub fn reads_creature(&self) -> bool {
        self.reads_creature
    }

    /// The same formula, with each reading replaced by what is known of its value.
    #[inline]
    pub fn with_readings(&self, read: impl Fn(&Reading) -> ValueRange) -> Cow<'_, Self> {
        if self.has_readings {
            Cow::Owned(Self::new(self.term.with_readings(&read)))
        } else {
            Cow::Borrowed(self)
        }
    }

    /// The same formula, with each plain name replaced by a range.
    pub(crate) fn over(&self, range_of: impl Fn(Var) -> ValueRange) -> Self {
        Self::new(self.term.over(&range_of))
    }

    pub(crate) fn readings(&self) -> Vec<&Reading> {
        let (mut found, mut open) = (Vec::new(), vec![&self.term]);
        while let Some(term) = open.pop() {
            match term {
                Term::Reading(reading) => found.push(&**reading),
                Term::Apply(_, sides) => open.extend([&sides.1, &sides.0]),
                Term::Number(_) | Term::Var(_) | Term::Between(..) => {}
            }
        }
        found
    }
}

impl Term {
    pub(super) fn has_readings(&self) -> bool {
        match self {
            Self::Reading(_) => true,
            Self::Apply(_, sides) => sides.0.has_readings() || sides.1.has_readings(),
            Self::Number(_) | Self::Var(_) | Self::Between(..) => false,
        }
    }

    fn over(&self, range_of: &dyn Fn(Var) -> ValueRange) -> Self {
        match self {
            Self::Var(var) => Self::Between(range_of(*var).low, range_of(*var).high),
            Self::Apply(op, sides) => {
                Self::Apply(*op, Box::new((sides.0.over(range_of), sides.1.over(range_of))))
            }
            Self::Number(_) | Self::Reading(_) | Self::Between(..) => self.clone(),
        }
    }

    fn with_readings(&self, read: &dyn Fn(&Reading) -> ValueRange) -> Self {
        match self {
            Self::Reading(reading) => {
                let ValueRange { low, high } = read(reading);
                let limited = |value: i32| i64::from(value).clamp(-LIMIT, LIMIT) as i32;
                Self::Between(limited(low), limited(high))
            }
            Self::Apply(op, sides) => Self::Apply(
                *op,
                Box::new((sides.0.with_readings(read), sides.1.with_readings(read))),
            ),
            Self::Number(_) | Self::Var(_) | Self::Between(..) => self.clone(),
        }
    }
}
