//! One weapon from the loot tables in one fight, to set its power rating against what it does.

use tickdelve_rules::schema::{ItemKind, MonsterKind};
use tickdelve_rules::{Rng, Rules};
use tickdelve_sim::Build;

use super::Tally;
use crate::fight::Fighter;
use crate::stats::table::Table;
use crate::{Lab, items};

impl Lab {
    /// Adds nothing if there is no such weapon or foe, or the character cannot wield it.
    pub(crate) fn sample_duel(&self, number: u64, tally: &mut Tally) -> Option<()> {
        let (rules, rng) = (&*self.rules, &mut Rng::new(self.sample_seed("duel", number)));
        let duels = &rules.tuning.targets.duels;
        let depth = *rng.pick(&duels.depths)?;
        let is_weapon = |kind: &ItemKind| kind.slot.is_some() && kind.weapon.is_some();
        let weapon = items::draw(rules, depth, rng, is_weapon)?;
        let is_foe = |kind: &MonsterKind| {
            (duels.foe_levels.0..=duels.foe_levels.1).contains(&kind.level)
                && kind.found.is_some()
                && kind.habitat.is_empty()
        };
        let foes: Vec<_> = rules.monsters.ids().filter(|&id| is_foe(&rules[id])).collect();
        let (foe, power) = (*rng.pick(&foes)?, weapon.power(rules));
        let fighter = Fighter::Character(Build { gear: vec![weapon], ..all_rounder(rules) });
        let won = self.wins_once(&fighter, foe, rng.next_u64()).ok()?;
        tally.add_number(Table::Duels, depth, power, [1, won.into()]);
        Some(())
    }
}

/// Equally skilled in everything, so that no sort of weapon is favoured.
fn all_rounder(rules: &Rules) -> Build {
    let (duels, limits) = (&rules.tuning.targets.duels, &rules.tuning.character);
    let standard = Build::standard(rules);
    let skills = rules.skills.ids().filter(|&id| rules[standard.species].aptitude(id).is_some());
    Build {
        level: duels.level.clamp(1, limits.max_level),
        skills: skills.map(|id| (id, duels.skill.min(limits.max_skill))).collect(),
        ..standard
    }
}
