//! Experience, and the levels and skill points that it brings.

use tickdelve_rules::{Prop, Rng, Rules, Vars};

use super::{Character, Feat};
use crate::Event;
use crate::stage::Stage;

impl Character {
    fn at_level(&self) -> Vars {
        Vars { level: self.level.into(), ..Vars::default() }
    }

    pub(crate) fn experience_needed(&self, rules: &Rules) -> u32 {
        let base = rules.tuning.character.experience.value(&self.at_level()).max(1) as u64;
        (base * u64::from(rules[self.species].experience) / 100).clamp(1, u32::MAX.into()) as u32
    }

    /// Returns the properties that grew.
    pub(super) fn gain_level(&mut self, rules: &Rules, rng: &mut Rng) -> Vec<Prop> {
        self.level += 1;
        let due = rules[self.species]
            .growth
            .iter()
            .filter(|growth| self.level.is_multiple_of(growth.every.get()));
        let grown: Vec<Prop> = due.filter_map(|growth| rng.pick(&growth.props).copied()).collect();
        grown.iter().for_each(|&prop| *self.gained.entry(prop) += 1);
        grown
    }
}

impl Stage<'_> {
    pub(crate) fn award(&mut self, index: usize, mut experience: u32) {
        let (rules, depth) = (self.rules, self.depth());
        let actor = &mut self.floor.actors[index];
        let old_max_hp = actor.max_hp();
        let Some(character) = actor.character_mut() else { return };
        let (mut changed, old_level) = (false, character.level);
        // The bound matters only at the highest level, where a pack could make one award go round for ever.
        for _ in 0..u8::MAX {
            let needed = character.experience_needed(rules);
            let part = experience.min(needed.saturating_sub(character.experience));
            let points =
                rules.tuning.character.skill_points.value(&character.at_level()).max(0) as u64;
            let earned_by =
                |experience: u32| (u64::from(experience) * points / u64::from(needed)) as u32;
            let earned = earned_by(character.experience + part) - earned_by(character.experience);
            character.unspent = character.unspent.saturating_add(earned);
            character.experience += part;
            experience -= part;
            if character.experience < needed {
                break;
            }
            character.experience = 0;
            if character.level < rules.tuning.character.max_level {
                let grown = character.gain_level(rules, &mut self.floor.rng);
                character.events.push(Event::Level { level: character.level, grown });
                character.note(depth, Feat::Level(character.level));
                changed = true;
            }
        }
        for skill in character.spend_points(rules) {
            character.events.push(Event::Skill { skill, level: character.skill(skill) });
            changed = true;
        }
        let dawned = self.plan.blueprints().iter().filter(|(_, level)| {
            level.is_some_and(|level| level > old_level && level <= character.level)
        });
        for &(blueprint, _) in dawned.collect::<Vec<_>>() {
            if actor.has(rules[blueprint].needs) {
                actor
                    .character_mut()
                    .into_iter()
                    .for_each(|character| character.events.push(Event::Studied { blueprint }));
            }
        }
        if changed {
            actor.refresh(rules);
            actor.hp += (actor.max_hp() - old_max_hp).max(0);
        }
    }
}
