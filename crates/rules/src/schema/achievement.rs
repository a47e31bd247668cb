//! Achievements, and the deeds that they and lessons count.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Background, Branch, Challenge, God, ItemKind, MonsterKind, Scenario, Species};
use crate::{Depth, Id, IdMap, Property};

/// It is earned if all that it gives holds at once, on coming to a floor or at the end of a game.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Achievement {
    pub name: String,
    pub description: String,
    /// Its place in the list.
    #[serde(default)]
    pub order: u16,
    #[serde(default)]
    pub won: bool,
    /// The deepest reached is at least this.
    pub depth: Option<Depth>,
    pub species: Option<Id<Species>>,
    pub background: Option<Id<Background>>,
    pub god: Option<Id<God>>,
    /// Without this, it cannot be earned in a sprint.
    pub scenario: Option<Id<Scenario>>,
    pub challenge: Option<Id<Challenge>>,
    /// At least this many at once.
    #[serde(default)]
    pub challenges: u8,
    pub most_level: Option<u8>,
    pub most_actions: Option<u64>,
    pub most_aut: Option<u64>,
    pub most_kills: Option<u32>,
    /// Uniques.
    #[serde(default)]
    pub slew: Vec<Id<MonsterKind>>,
    #[serde(default)]
    pub carries: Vec<Id<ItemKind>>,
    pub entered: Option<Id<Branch>>,
    /// Each property is at least this.
    #[serde(default)]
    pub props: IdMap<Property, i32>,
    /// Each deed has been done at least this often.
    #[serde(default)]
    pub did: BTreeMap<Deed, u32>,
    #[serde(default)]
    pub never: Vec<Deed>,
}

impl Achievement {
    /// Whether it asks about more than a score tells.
    pub fn needs_the_game(&self) -> bool {
        !(self.slew.is_empty()
            && self.carries.is_empty()
            && self.entered.is_none()
            && self.props.is_empty()
            && self.did.is_empty()
            && self.never.is_empty())
    }
}

/// Something that a character does, or that befalls it.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Deed {
    Step,
    Wait,
    /// One action of a rest.
    Rest,
    OpenDoor,
    CloseDoor,
    /// Coming to a floor for the first time. The floor that a game starts on counts.
    Floor,
    SeeFoe,
    SeeWindUp,
    /// A hit in melee, and one with a missile.
    Blow,
    Shot,
    Stab,
    QuickAttack,
    HeavyAttack,
    Defend,
    Parry,
    Interrupt,
    Kill,
    /// An ally kills a foe.
    AllyKill,
    /// Losing health.
    Hurt,
    PickUp,
    Equip,
    Quaff,
    Read,
    Evoke,
    Eat,
    Buy,
    Absorb,
    Meld,
    Build,
    Memorise,
    Cast,
    /// Any but the three moves.
    Ability,
    /// Starting with a god counts.
    Join,
    Forsake,
    Teleport,
}
