//! What an actor holds besides when it is a monster.

use serde::{Deserialize, Serialize};
use tickdelve_rules::schema::{Ability, MonsterKind};
use tickdelve_rules::{Aut, Energy, Id, Rules, prop};
use tickdelve_worldgen::{Dir, Item, Pos};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Awareness {
    Asleep,
    /// Lying unseen, in wait.
    Lurking,
    Wandering,
    /// Making for a noise, without having noticed anyone.
    Searching,
    Hunting,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Monster {
    pub(crate) kind: Id<MonsterKind>,
    pub(crate) energy: Energy,
    /// On the frame clock, thousandths of energy not yet gained, and hundredths not yet spent.
    pub(crate) gain_carry: u32,
    pub(crate) cost_carry: u32,
    pub(crate) awareness: Awareness,
    /// Where it believes its quarry is, and for how much longer it cares.
    pub(crate) trail: Pos,
    pub(crate) patience: Aut,
    pub(crate) heading: Dir,
    /// An ability that it is about to loose, and where.
    pub(crate) windup: Option<(Id<Ability>, Pos)>,
    pub(crate) carried: Vec<Item>,
    /// For one that was summoned.
    pub(crate) lifespan: Option<Aut>,
    /// It was made during play, and so gives no experience.
    pub(crate) conjured: bool,
}

impl Monster {
    /// A kind that ambushes lurks, instead of sleeping or wandering.
    pub(crate) fn new(rules: &Rules, kind: Id<MonsterKind>, awareness: Awareness) -> Self {
        let lurks =
            awareness != Awareness::Hunting && rules.monster_props(kind).has(prop::AMBUSHER);
        Self {
            kind,
            energy: Energy(0),
            gain_carry: 0,
            cost_carry: 0,
            awareness: if lurks { Awareness::Lurking } else { awareness },
            trail: Pos::default(),
            patience: Aut::ZERO,
            heading: Dir::N,
            windup: None,
            carried: Vec::new(),
            lifespan: None,
            conjured: false,
        }
    }

    pub(crate) fn heeds_noise(&self) -> bool {
        matches!(self.awareness, Awareness::Asleep | Awareness::Wandering)
    }
}
