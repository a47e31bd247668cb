//! The average monster of a level, against which gear is judged.

use crate::{Props, Rules, prop};

/// The average is over this many kinds.
const KINDS: usize = 8;

#[derive(Clone, Debug)]
pub struct TypicalFoe {
    /// Its armour, evasion and accuracy.
    pub props: Props,
    /// The most that one of its blows deals.
    pub damage: i32,
}

impl TypicalFoe {
    /// The one that a character of `level` meets.
    pub(crate) fn new(rules: &Rules, level: u8) -> Self {
        let fighters = rules
            .monsters
            .iter()
            .filter(|(_, kind)| kind.found.is_some() && !kind.attacks.is_empty());
        let mut kinds = Vec::from_iter(fighters);
        kinds.sort_by_key(|(_, kind)| kind.level.abs_diff(level.saturating_add(1)));
        kinds.truncate(KINDS);
        let count = kinds.len().max(1) as i32;
        let mut props = Props::new(rules);
        for prop in [prop::AC, prop::EV, prop::ACCURACY] {
            let sum: i32 = kinds.iter().map(|&(id, _)| rules.monster_props(id).get(prop)).sum();
            props.set(prop, sum / count);
        }
        let damage: i32 = kinds.iter().map(|(_, kind)| i32::from(kind.attacks[0].damage)).sum();
        Self { props, damage: damage / count + 2 }
    }
}
