//! The footprint of an effect: what it can do, in terms that can be judged without playing it.
//!
//! The forecast takes the most over footprints, and the bots take the mean.

use crate::schema::{
    Ability, Affix, Cloud, Gift, Harm, ItemClass, Meter, MonsterKind, Status, Tag, Terrain,
};
use crate::{Formula, Grants, Id};

const MAX_IMPACTS: usize = 2;

/// Everything that one simple effect does.
#[derive(Clone, Copy, Default)]
pub struct Footprint<'a>([Option<Impact<'a>>; MAX_IMPACTS]);

impl<'a> Footprint<'a> {
    #[inline]
    pub(super) fn of<const N: usize>(impacts: [Impact<'a>; N]) -> Self {
        const { assert!(N <= MAX_IMPACTS) };
        Self(std::array::from_fn(|index| impacts.get(index).copied()))
    }

    #[inline]
    pub fn impacts(self) -> impl Iterator<Item = Impact<'a>> {
        self.0.into_iter().flatten()
    }
}

/// One kind of thing that an effect does to its target, or to the cell that it reaches.
#[derive(Clone, Copy)]
pub enum Impact<'a> {
    /// The amount is before armour and resistance.
    Damage {
        amount: &'a Formula,
        harm: Option<Id<Harm>>,
    },
    Healing(&'a Formula),
    Mana(&'a Formula),
    Piety(&'a Formula),
    Gold(&'a Formula),
    Energy(&'a Formula),
    /// A round with the user's weapon, for a share of its damage.
    Attack {
        percent: &'a Formula,
        open_percent: &'a Formula,
    },
    Interruption,
    WindUp(Id<Ability>),
    /// Takes from the damage that is about to be dealt. A negative amount adds to it.
    Prevention(&'a Formula),
    /// Gives back the health and the mana of the target's mark.
    Restoration,
    Meter {
        id: Id<Meter>,
        amount: &'a Formula,
    },
    Tiers {
        id: Id<Meter>,
        by: i8,
    },
    /// `power` is the doses that it adds, which for a counter may be negative.
    Status {
        id: Id<Status>,
        turns: &'a Formula,
        power: &'a Formula,
        contested: bool,
    },
    /// One of the statuses with this tag.
    AnyStatus {
        tag: Id<Tag>,
        turns: &'a Formula,
    },
    Cure(&'a [Id<Status>]),
    /// Takes doses off statuses with this tag.
    Ease {
        tag: Id<Tag>,
        doses: &'a Formula,
    },
    /// Changes properties permanently.
    Properties(&'a Grants),
    /// Permanently takes one step from a piece of gear or from a skill.
    Weakening,
    Theft,
    Cloud(NewCloud<'a>),
    Terrain {
        from: &'a [Id<Terrain>],
        to: Id<Terrain>,
    },
    Noise(u8),
    Movement(Movement),
    Summon {
        monster: Id<MonsterKind>,
        count: &'a Formula,
        turns: &'a Formula,
        level: Option<&'a Formula>,
        hostile: bool,
    },
    Companion,
    Monster(MonsterChange),
    Benefit(Benefit<'a>),
    ChosenItem(ItemChange<'a>),
}

/// A cloud that an effect lays on `chance` percent of the cells that it reaches.
#[derive(Clone, Copy)]
pub struct NewCloud<'a> {
    pub id: Id<Cloud>,
    pub turns: &'a Formula,
    pub chance: u8,
    /// It spares the side of whoever made it.
    pub friendly: bool,
}

/// How an effect moves its target. `Leap` moves the user instead, and `Swap` moves both.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Movement {
    Push(u8),
    Pull,
    Leap,
    Swap,
    Blink,
    Teleport,
    ToMark,
    /// To the floor below.
    Fall,
    Exile,
    /// Back from exile.
    Return,
    /// To the town, or back from it.
    Recall,
}

/// What becomes of a monster. None of these affects a character.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MonsterChange {
    ChangesSides,
    Dies,
    Splits,
    Becomes(Id<MonsterKind>),
    BecomesAny,
    LosesTrack,
}

/// Something that a character gains, and that changes nothing in a fight.
#[derive(Clone, Copy)]
pub enum Benefit<'a> {
    Gift(&'a Gift),
    Spell,
    Aptitudes,
    Mark,
    /// A choice that waits.
    Offer,
    /// Of the floor, or of what lies on it.
    Knowledge,
    CursesBroken,
}

/// What is done to an item that the user chooses.
#[derive(Clone, Copy)]
pub enum ItemChange<'a> {
    Identify,
    Enchant { classes: &'a [Id<ItemClass>], amount: &'a Formula, up_to: Option<u8> },
    AddAffix(Id<Affix>),
    Recharge,
    RemoveCorrosion,
    RestoreMagic(&'a Formula),
    FeedToCompanion,
    DealCards(u8),
}

impl<'a> Impact<'a> {
    /// Whether no forecast can bound what follows from it. The timeline then shows `?`.
    pub fn is_unbounded(self) -> bool {
        match self {
            Self::AnyStatus { .. } => true,
            Self::Summon { hostile, .. } => hostile,
            Self::Monster(change) => change == MonsterChange::BecomesAny,
            Self::Movement(movement) => matches!(movement, Movement::Exile | Movement::Return),
            Self::Damage { .. }
            | Self::Gold(_)
            | Self::Energy(_)
            | Self::Attack { .. }
            | Self::Interruption
            | Self::WindUp(_)
            | Self::Prevention(_)
            | Self::Restoration
            | Self::Healing(_)
            | Self::Mana(_)
            | Self::Piety(_)
            | Self::Meter { .. }
            | Self::Tiers { .. }
            | Self::Status { .. }
            | Self::Cure(_)
            | Self::Ease { .. }
            | Self::Properties(_)
            | Self::Weakening
            | Self::Theft
            | Self::Cloud(_)
            | Self::Terrain { .. }
            | Self::Noise(_)
            | Self::Companion
            | Self::Benefit(_)
            | Self::ChosenItem(_) => false,
        }
    }

    /// Whether it acts on the cells that a spell reaches, and not on each creature there.
    pub fn is_on_cells(self) -> bool {
        matches!(self, Self::Cloud(_) | Self::Terrain { .. } | Self::Noise(_))
    }

    /// The formulas whose values its description gives.
    pub(crate) fn amounts(self) -> Vec<&'a Formula> {
        match self {
            Self::Damage { amount, .. }
            | Self::Healing(amount)
            | Self::Mana(amount)
            | Self::Piety(amount)
            | Self::Gold(amount)
            | Self::Energy(amount)
            | Self::Prevention(amount)
            | Self::Attack { percent: amount, .. }
            | Self::Meter { amount, .. }
            | Self::Ease { doses: amount, .. }
            | Self::Cloud(NewCloud { turns: amount, .. })
            | Self::ChosenItem(
                ItemChange::Enchant { amount, .. } | ItemChange::RestoreMagic(amount),
            ) => vec![amount],
            Self::Status { turns, power, .. } => vec![turns, power],
            Self::Summon { count, turns, level, .. } => {
                [count, turns].into_iter().chain(level).collect()
            }
            Self::Tiers { .. }
            | Self::Interruption
            | Self::WindUp(_)
            | Self::Restoration
            | Self::AnyStatus { .. }
            | Self::Cure(_)
            | Self::Properties(_)
            | Self::Weakening
            | Self::Theft
            | Self::Terrain { .. }
            | Self::Noise(_)
            | Self::Movement(_)
            | Self::Companion
            | Self::Monster(_)
            | Self::Benefit(_)
            | Self::ChosenItem(_) => Vec::new(),
        }
    }
}
