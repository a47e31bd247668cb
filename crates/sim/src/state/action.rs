//! One action of a player's, after its command has been checked.

use tickdelve_rules::Id;
use tickdelve_rules::schema::{
    Ability, Affix, Blueprint, God, ItemClass, ItemKind, Skill, Slot, Spell, Talent,
};
use tickdelve_worldgen::{Pos, Stair};

use crate::state::activity::{Activity, ItemLocation};
use crate::state::actor::monster::AllyOrder;
use crate::state::character::ignoring::IgnoreRule;
use crate::state::event::StopReason;
use crate::state::player_name::PlayerName;

/// One action, or one of the things that take no time.
#[derive(Clone, Debug)]
pub(crate) enum Action {
    Step(Pos),
    Open(Pos),
    Close(Pos),
    Wait,
    /// In aut, before speed.
    WaitFor(u8),
    /// One action of a rest, which is the slowest harmless one at hand.
    Rest,
    Melee(Pos),
    Shoot {
        thrown: Option<char>,
        target: Pos,
    },
    Stairs(Stair),
    PickUp(PileChoice),
    Drop {
        letter: char,
        count: u16,
    },
    Use {
        letter: char,
        target: Pos,
        on: Option<char>,
    },
    Ability {
        id: Id<Ability>,
        target: Pos,
        on: Option<char>,
    },
    Cast {
        id: Id<Spell>,
        target: Pos,
    },
    Memorise(Id<Spell>),
    Forget(Id<Spell>),
    /// Joins a god or, without one, leaves.
    Worship(Option<Id<God>>),
    Absorb(ItemLocation),
    Apply(Id<Blueprint>),
    Meld(char),
    Unmeld(usize),
    Buy(usize),
    Give {
        letter: char,
        count: u16,
        to: PlayerName,
    },
    Raise(PlayerName),
    Party(Option<PlayerName>),
    Decline(PlayerName),
    Slow,
    /// An action of a change of gear that is not its last.
    PartOfGearChange(Id<Slot>),
    Equip {
        letter: char,
        slot: Id<Slot>,
    },
    Unequip {
        letter: char,
        slot: Id<Slot>,
    },
    Train {
        skill: Id<Skill>,
        on: bool,
        target: Option<u8>,
    },
    Ignore {
        rule: IgnoreRule,
        on: bool,
    },
    Arrange(Arrangement),
    ChooseTalent(Id<Talent>),
    /// The item on offer that has this affix.
    ChooseItem(Id<Affix>),
    Halt(Option<StopReason>),
    Abandon,
}

/// Which items of a pile.
#[derive(Clone, Copy, Debug)]
pub(crate) enum PileChoice {
    One(usize),
    All,
    Wanted,
}

pub(crate) struct Intent {
    pub(crate) action: Action,
    /// What `Continue` goes on with afterwards.
    pub(crate) then: Option<Activity>,
    /// The unaware foes in view are to be left be.
    pub(crate) avoids_foes: bool,
}

impl Action {
    pub(crate) fn once(self) -> Intent {
        Intent { action: self, then: None, avoids_foes: false }
    }

    /// Whether it never takes time.
    pub(crate) fn is_free(&self) -> bool {
        matches!(
            self,
            Self::Train { .. }
                | Self::ChooseTalent(_)
                | Self::ChooseItem(_)
                | Self::Ignore { .. }
                | Self::Arrange(_)
                | Self::Halt(_)
                | Self::Abandon
                | Self::Party(_)
                | Self::Decline(_)
                | Self::Slow
        )
    }

    pub(crate) fn and_then(self, activity: Activity) -> Intent {
        Intent { then: Some(activity), ..self.once() }
    }
}

/// A change that a player makes to their own marks, pack or allies, and that takes no time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Arrangement {
    PickUpKind(Id<ItemKind>, bool),
    PickUpClass(Id<ItemClass>, bool),
    Exclude(Pos, Option<u8>),
    Note(String, Option<Pos>),
    Inscribe(char, String),
    Letter(char, char),
    Order(Option<AllyOrder>),
}
