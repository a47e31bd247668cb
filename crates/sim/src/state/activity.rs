//! Things that take a player several actions.

use serde::{Deserialize, Serialize};
use tickdelve_rules::Id;
use tickdelve_rules::schema::ItemKind;
use tickdelve_worldgen::{Dir, Place, Pos};

use crate::state::event::StopReason;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct GearChange {
    /// What is to come off first, and what is to go on in the end.
    pub(crate) off: Option<char>,
    pub(crate) on: Option<char>,
    /// It goes on as a second weapon.
    pub(crate) second: bool,
    /// The actions already spent on the piece in hand.
    pub(crate) spent: u8,
}

/// What a player is in the middle of. A route is kept last step first.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Activity {
    Explore {
        route: Vec<Pos>,
    },
    Travel {
        goal: TravelGoal,
        route: Vec<Pos>,
    },
    Run {
        dir: Dir,
        steps: u8,
    },
    Rest {
        waits: u16,
    },
    /// It holds how many foes were in view, and how many of them were hunting, when it began.
    Engage {
        foes: (u8, u8),
        steps: u8,
    },
    Change(GearChange),
    Absorb(AbsorptionQueue),
}

impl Activity {
    pub(crate) fn stops_for_finds(&self) -> bool {
        matches!(self, Self::Explore { .. } | Self::Run { .. })
    }

    /// What needs saying when it is cut short, beyond the event that did so.
    pub(crate) fn when_interrupted(&self) -> Option<StopReason> {
        match self {
            Self::Change(_) => Some(StopReason::ChangeInterrupted),
            Self::Absorb(_) => Some(StopReason::Because("You stop absorbing.".to_owned())),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum TravelGoal {
    Cell(Pos),
    Down,
    Up,
    /// And a cell there.
    Floor(Place, Option<Pos>),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ItemLocation {
    Pack(char),
    /// Its place in the pile underfoot, and its kind, in case the pile changes.
    Floor(usize, Id<ItemKind>),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct AbsorptionQueue {
    /// The last is next.
    pub(crate) queue: Vec<ItemLocation>,
    /// The actions already spent on it.
    pub(crate) spent: u8,
}
