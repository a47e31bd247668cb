//! Formulas as a player reads them.

use super::{Formula, Op, Term, Var, Vars};

impl Formula {
    /// Its range, such as `2-12`, if `vars` settles it, and else the formula with what is known
    /// filled in. A variable at 0 counts as unknown. `power` is what to call that variable.
    pub(crate) fn in_words(&self, vars: &Vars, power: &str) -> String {
        if self.is_settled(vars) {
            self.span(vars).to_string()
        } else {
            format!("({})", self.0.in_words(vars, power, 0))
        }
    }

    pub(crate) fn is_settled(&self, vars: &Vars) -> bool {
        self.0.is_settled(vars)
    }
}

impl Term {
    fn is_settled(&self, vars: &Vars) -> bool {
        match self {
            Self::Number(_) => true,
            Self::Var(var) => vars.get(*var) != 0,
            Self::Apply(_, sides) => sides.0.is_settled(vars) && sides.1.is_settled(vars),
        }
    }

    /// In brackets if it binds less tightly than `context`.
    fn in_words(&self, vars: &Vars, power: &str, context: u8) -> String {
        let (op, left, right) = match (self, self.bounds(vars)) {
            (_, (low, high)) if low == high && self.is_settled(vars) => return low.to_string(),
            (Self::Number(value), _) => return value.to_string(),
            (Self::Var(var), _) => return var.word(power).to_owned(),
            (Self::Apply(op, sides), _) => (*op, &sides.0, &sides.1),
        };
        let side = |term: &Self, context| term.in_words(vars, power, context);
        let (binding, text) = match op {
            Op::Subtract if *left == Self::Number(0) => (1, format!("-{}", side(right, 2))),
            Op::Add => (0, format!("{} + {}", side(left, 0), side(right, 0))),
            Op::Subtract => (0, format!("{} - {}", side(left, 0), side(right, 1))),
            Op::Multiply => (1, format!("{} x {}", side(left, 1), side(right, 2))),
            Op::Divide => (1, format!("{}/{}", side(left, 1), side(right, 2))),
            Op::Dice => {
                let operand = |term: &Self| match side(term, 0) {
                    number if number.bytes().all(|byte| byte.is_ascii_digit()) => number,
                    other => format!("({other})"),
                };
                (2, format!("{}d{}", operand(left), operand(right)))
            }
            Op::Min => (2, format!("min({}, {})", side(left, 0), side(right, 0))),
            Op::Max => (2, format!("max({}, {})", side(left, 0), side(right, 0))),
        };
        if binding < context { format!("({text})") } else { text }
    }
}

impl Var {
    fn word(self, power: &str) -> &str {
        match self {
            Self::Level => "level",
            Self::Power => power,
            Self::Depth => "depth",
            Self::Damage => "damage",
            Self::Hp => "health",
            Self::MaxHp => "full health",
            Self::Lead => "lead in speed",
        }
    }
}
