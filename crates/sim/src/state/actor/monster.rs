//! What an actor holds besides when it is a monster.

use serde::{Deserialize, Serialize};
use tickdelve_rules::schema::{Ability, MonsterKind};
use tickdelve_rules::{Aut, Energy, Id, Props, Rules, prop};
use tickdelve_worldgen::{Dir, Item, Pos};

use crate::state::actor::ActorId;
use crate::state::companion::CompanionGrowth;
use crate::state::is_default;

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
    /// An ability that it releases with its next action, and where.
    pub(crate) windup: Option<(Id<Ability>, Pos)>,
    /// The wind-up gains no energy until this actor's current action is over.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) windup_waits_for: Option<ActorId>,
    /// The health that it has lost during the wind-up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) windup_damage: i32,
    /// Energy from effects, which it gets when the floor settles so that the forecast holds.
    #[serde(skip)]
    pub(crate) energy_due: Energy,
    pub(crate) carried: Vec<Item>,
    /// For one that was summoned.
    pub(crate) lifespan: Option<Aut>,
    /// It was made during play, and so gives no experience.
    pub(crate) conjured: bool,
    /// The number of the character that an ally fights for, or that last hurt a foe.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) claim: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) order: Option<AllyOrder>,
    /// In place of its kind's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) level: Option<u8>,
    /// For a companion: its owner's number, and what it has been fed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(rename = "kept")]
    pub(crate) companion: Option<Box<(u32, CompanionGrowth)>>,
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
            windup_waits_for: None,
            windup_damage: 0,
            energy_due: Energy(0),
            carried: Vec::new(),
            lifespan: None,
            conjured: false,
            claim: None,
            order: None,
            level: None,
            companion: None,
        }
    }

    /// Its properties under no status, before what they imply.
    pub(crate) fn granted(&self, rules: &Rules) -> Props {
        let Some(level) = self.level.map(i32::from) else {
            return rules.monster_grants(self.kind).clone();
        };
        let companion_growth = self.companion.as_ref().map(|kept| &kept.1);
        let mut props = rules.sum_monster_props(
            &rules[self.kind],
            level,
            companion_growth.map_or(level, |companion_growth| companion_growth.strength.into()),
        );
        for (prop, &amount) in
            companion_growth.into_iter().flat_map(|companion_growth| companion_growth.gained.iter())
        {
            props.add(prop, amount.into());
        }
        props
    }

    pub(crate) fn companion_of_player(&self) -> Option<u32> {
        self.companion.as_ref().map(|kept| kept.0)
    }

    pub(crate) fn reacts_to_noise(&self) -> bool {
        matches!(self.awareness, Awareness::Asleep | Awareness::Wandering)
    }
}

/// What an ally has been told to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum AllyOrder {
    Attack(ActorId),
    Follow,
    Wait,
}
