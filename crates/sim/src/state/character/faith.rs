//! A character's god, piety and rank.

use serde::{Deserialize, Serialize};
use tickdelve_rules::schema::{Boon, God};
use tickdelve_rules::{Id, Rules, Vars};

use crate::state::actor::Actor;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Faith {
    pub god: Id<God>,
    pub piety: u8,
    /// The cells seen that have already been counted toward piety.
    pub(crate) cells_counted: u32,
}

impl Faith {
    pub(crate) fn new(god: Id<God>, piety: u8, cells_counted: u32) -> Self {
        Self { god, piety, cells_counted }
    }

    pub fn rank(&self, rules: &Rules) -> u8 {
        rules.tuning.religion.rank(self.piety)
    }

    /// Those that it has earned.
    pub fn boons<'r>(&self, rules: &'r Rules) -> impl Iterator<Item = &'r Boon> + use<'r> {
        let rank = self.rank(rules);
        rules[self.god].boons.iter().filter(move |boon| boon.rank <= rank)
    }
}

impl Actor {
    /// The `power` of its god's abilities, or without a god its level.
    pub(crate) fn divine_power(&self, rules: &Rules) -> i32 {
        let level = self.level(rules);
        self.character().and_then(|character| *character.faith).map_or(level, |faith| {
            let vars = Vars { level, power: faith.piety.into(), ..Vars::default() };
            (rules.tuning.religion.power.value(&vars) + self.get(rules[faith.god].power_from))
                .max(1)
        })
    }
}
