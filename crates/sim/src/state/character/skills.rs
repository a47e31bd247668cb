//! Skills, and how skill points are shared among those in training.

use serde::{Deserialize, Serialize};
use tickdelve_rules::schema::Skill;
use tickdelve_rules::{Id, Props, Rules, Vars, prop};

use crate::state::character::Character;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct SkillTraining {
    pub level: u8,
    pub points: u32,
    /// It takes a share of new skill points.
    pub on: bool,
    /// Training stops at this level.
    pub target: Option<u8>,
}

/// 2^(-aptitude/4), in ten-thousandths.
fn cost_factor(aptitude: i8) -> u64 {
    let quarters = [10_000, 8_409, 7_071, 5_946][aptitude.rem_euclid(4) as usize];
    let halvings = aptitude.div_euclid(4);
    if halvings < 0 { quarters << -halvings } else { quarters >> halvings }
}

/// The points that bring a skill from nothing to `level`.
pub(crate) fn points_for(rules: &Rules, aptitude: i8, level: u8) -> u32 {
    let base =
        rules.tuning.character.skill_cost.value(&Vars { level: level.into(), ..Vars::default() });
    (base.max(0) as u64 * cost_factor(aptitude) / 10_000) as u32
}

impl Character {
    pub(crate) fn skill(&self, skill: Id<Skill>) -> u8 {
        self.skills.get(skill).map_or(0, |training| training.level)
    }

    /// `None` for a skill that the species cannot train.
    pub(crate) fn skill_cost(&self, rules: &Rules, skill: Id<Skill>, level: u8) -> Option<u32> {
        Some(points_for(rules, self.aptitude(rules, skill)?, level))
    }

    pub(crate) fn aptitude(&self, rules: &Rules, skill: Id<Skill>) -> Option<i8> {
        Some(
            rules[self.species]
                .aptitude(skill)?
                .saturating_add(self.aptitude_bonuses.get(skill).copied().unwrap_or(0))
                .clamp(-20, 20),
        )
    }

    /// The level that counts. A bonus helps only a skill that has been begun.
    #[inline]
    pub(crate) fn skill_with(&self, rules: &Rules, props: &Props, skill: Id<Skill>) -> u8 {
        match self.skill(skill) {
            0 => 0,
            level => (i32::from(level) + props.get(prop::SKILL_BONUS))
                .clamp(0, rules.tuning.character.max_skill.into()) as u8,
        }
    }

    /// Sets a skill to the very start of a level.
    pub(crate) fn set_skill(&mut self, rules: &Rules, skill: Id<Skill>, level: u8) -> Option<()> {
        let points = self.skill_cost(rules, skill, level)?;
        let training = self.skills.get_mut_unrefreshed().entry(skill);
        (training.level, training.points) = (level, points);
        Some(())
    }

    pub(crate) fn set_training(&mut self, skill: Id<Skill>, on: bool, target: Option<u8>) {
        let training = self.skills.get_mut_unrefreshed().entry(skill);
        (training.on, training.target) = (on, target);
    }

    /// True if the skill rose.
    pub(crate) fn practise(&mut self, rules: &Rules, skill: Id<Skill>, points: u32) -> bool {
        let Some(aptitude) = self.aptitude(rules, skill) else { return false };
        let most = rules.tuning.character.max_skill;
        let training = self.skills.get_mut_unrefreshed().entry(skill);
        let (before, goal) = (training.level, training.target.unwrap_or(most).min(most));
        training.points = training.points.saturating_add(points);
        while training.level < goal
            && training.points >= points_for(rules, aptitude, training.level + 1)
        {
            training.level += 1;
        }
        if training.level >= goal {
            let kept = training.points.min(points_for(rules, aptitude, training.level));
            self.unspent = self.unspent.saturating_add((training.points - kept).min(points));
            training.points -= (training.points - kept).min(points);
            (training.on, training.target) = (false, None);
        }
        training.level > before
    }

    /// Shares the unspent points equally. Returns the skills that rose.
    pub(crate) fn spend_points(&mut self, rules: &Rules) -> Vec<Id<Skill>> {
        let mut skills: Vec<Id<Skill>> =
            self.skills.iter().filter(|(_, training)| training.on).map(|(id, _)| id).collect();
        let share = self.unspent.checked_div(skills.len() as u32).unwrap_or(0);
        self.unspent -= share * skills.len() as u32;
        skills.retain(|&skill| self.practise(rules, skill, share));
        if self.unshared > 0 {
            self.share_among_all(rules, &mut skills);
        }
        skills
    }

    fn share_among_all(&mut self, rules: &Rules, risen: &mut Vec<Id<Skill>>) {
        let can_rise = |&skill: &Id<Skill>| {
            self.aptitude(rules, skill).is_some()
                && self.skill(skill) < rules.tuning.character.max_skill
        };
        let skills = Vec::from_iter(rules.skills.ids().filter(can_rise));
        let share = self.unshared.checked_div(skills.len() as u32).unwrap_or(0);
        self.unshared -= share * skills.len() as u32;
        for skill in skills {
            if self.practise(rules, skill, share) && !risen.contains(&skill) {
                risen.push(skill);
            }
        }
    }
}
