//! What descriptions need to know about a formula, in order to put it into words.

use super::{Formula, Var, Vars};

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
        self.0.mentions(var)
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
            self.0.evaluate(vars, &mut throw) > 0
        };
        (0..100).filter(is_above).count()
    }
}
