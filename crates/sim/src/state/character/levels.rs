//! The experience that a level needs, and what it brings.

use tickdelve_rules::{Prop, Rng, Rules, Vars};

use crate::state::character::Character;

impl Character {
    pub(crate) fn at_level(&self) -> Vars {
        Vars { level: self.level.into(), ..Vars::default() }
    }

    pub(crate) fn experience_needed(&self, rules: &Rules) -> u32 {
        let base = rules.tuning.character.experience.value(&self.at_level()).max(1) as u64;
        (base * u64::from(rules[self.species].experience) / 100).clamp(1, u32::MAX.into()) as u32
    }

    /// Returns the properties that grew.
    pub(crate) fn gain_level(&mut self, rules: &Rules, rng: &mut Rng) -> Vec<Prop> {
        self.level += 1;
        let due = rules[self.species]
            .growth
            .iter()
            .filter(|growth| self.level.is_multiple_of(growth.every.get()));
        let grown: Vec<Prop> = due.filter_map(|growth| rng.pick(&growth.props).copied()).collect();
        for &prop in grown.iter() {
            *self.gained.get_mut_unrefreshed().entry(prop) += 1;
        }
        grown
    }
}
