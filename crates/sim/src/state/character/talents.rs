//! The talents that a character has, and those that it could choose.

use tickdelve_rules::schema::Talent;
use tickdelve_rules::{Id, Rules};

use crate::state::actor::ActiveStatus;
use crate::state::character::Character;

impl Character {
    /// Those that work with what it wields.
    pub(crate) fn active_talents<'r>(
        &self,
        rules: &'r Rules,
        statuses: &[ActiveStatus],
    ) -> impl Iterator<Item = &'r Talent> {
        let weapon_skill = || {
            let kind = self
                .inventory
                .wielded(rules)
                .map_or_else(|| self.bare_hands(rules, statuses), |held| held.item.kind);
            rules[kind].weapon.as_ref()?.skill
        };
        let works = move |talent: &&Talent| {
            !talent.needs_weapon
                || weapon_skill().is_some_and(|skill| talent.skills.contains(&skill))
        };
        self.talents.iter().map(|&id| &rules[id]).filter(works)
    }

    /// Each choice that it has earned and not yet made, the lowest level first.
    pub(crate) fn talent_choices(&self, rules: &Rules) -> Vec<Vec<Id<Talent>>> {
        let mut choices: Vec<Vec<Id<Talent>>> = Vec::new();
        for (id, talent) in self.open_talents(rules) {
            match choices.iter_mut().find(|choice| rules[choice[0]].is_in_same_choice(talent)) {
                Some(choice) => choice.push(id),
                None => choices.push(vec![id]),
            }
        }
        choices.sort_by_key(|choice| rules[choice[0]].level);
        choices
    }

    /// Those that it has earned, and whose choice it has not yet made.
    pub(crate) fn open_talents<'r>(
        &self,
        rules: &'r Rules,
    ) -> impl Iterator<Item = (Id<Talent>, &'r Talent)> {
        rules.talents.iter().filter(|(_, talent)| {
            talent.skills.iter().any(|&skill| self.skill(skill) >= talent.level)
                && !self.talents.iter().any(|&chosen| rules[chosen].is_in_same_choice(talent))
        })
    }
}
