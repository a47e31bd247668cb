//! Spells and abilities: how well a character would cast one, learning them, and using them.

mod abilities;
mod casting;
mod learning;

use tickdelve_rules::schema::Spell;
use tickdelve_rules::{Id, prop};

use crate::View;
pub(crate) use learning::can_learn;

/// How well one character would cast one spell now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mastery {
    pub power: i32,
    /// In percent.
    pub failure: i32,
    /// The `power` of a miscast. At 0, a failure only wastes the mana.
    pub severity: i32,
}

impl View<'_> {
    pub fn mastery(self, id: Id<Spell>) -> Mastery {
        let (spell, tuning, props) = (&self.rules[id], &self.rules.tuning.magic, self.props());
        let level = i32::from(spell.level);
        // In twelfths of a skill level, so that every level of every school counts.
        let schools = spell.schools.iter().map(|&school| 12 * i32::from(self.skill(school)));
        let school = schools.sum::<i32>() / spell.schools.len().max(1) as i32;
        let (craft, int) = (props.get(prop::SPELLCRAFT), props.get(prop::INT));

        let hindrance =
            (6 * props.get(prop::ENCUMBRANCE) - 2 * props.get(prop::ARMOUR_TRAINING)).max(0);
        let ability =
            school + 3 * craft + 3 * int + 12 * props.get(prop::SPELL_SUCCESS) - hindrance;
        let failure =
            tuning.failure.at(ability.div_euclid(12) - tuning.difficulty.at(level)).clamp(0, 100);
        let power = (12 + school + 4 * craft + 4 * (int - 10)).max(0) / 12
            * (100 + props.get(prop::SPELL_POWER)).clamp(0, 1000)
            / 100;
        Mastery {
            power: power.min(tuning.most_power.at(level)).max(1),
            failure,
            severity: level * failure * (100 - props.get(prop::MISCAST_WARD)).clamp(0, 1000) / 1500,
        }
    }
}
