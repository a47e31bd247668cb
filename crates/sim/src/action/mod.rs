//! From a command to one action. Deciding reads only the view, so a refusal gives nothing away.

mod equipment;
mod intend;
mod items;
mod passing;
mod perform;
mod shopping;

use tickdelve_rules::schema::{Ability, Blueprint, God, Skill, Slot, Spell};
use tickdelve_rules::{Aut, Id};
use tickdelve_worldgen::{Pos, Stair};

use crate::auto::Activity;
use crate::body::Spot;
use crate::{Duration, IgnoreRule, Name, Stop, View};
pub(crate) use equipment::Change;
pub use shopping::Ware;

/// One action, or one of the things that take no time.
#[derive(Clone, Debug)]
pub(crate) enum Act {
    Step(Pos),
    Open(Pos),
    Close(Pos),
    Wait,
    Melee(Pos),
    Shoot {
        thrown: Option<char>,
        target: Pos,
    },
    Stairs(Stair),
    PickUp(Pick),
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
    Absorb(Spot),
    Apply(Id<Blueprint>),
    Meld(char),
    Unmeld(usize),
    Buy(usize),
    Give {
        letter: char,
        count: u16,
        to: Name,
    },
    Raise(Name),
    Party(Option<Name>),
    Decline(Name),
    Slow,
    /// An action of a change of gear that is not its last.
    Fiddle(Id<Slot>),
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
    Halt(Option<Stop>),
    Abandon,
}

/// Which items of a pile.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Pick {
    One(usize),
    All,
    Wanted,
}

pub(crate) struct Intent {
    pub(crate) act: Act,
    /// What `Continue` goes on with afterwards.
    pub(crate) then: Option<Activity>,
    /// The unaware foes in view are to be left be.
    pub(crate) shuns: bool,
}

impl Act {
    pub(crate) fn once(self) -> Intent {
        Intent { act: self, then: None, shuns: false }
    }

    /// Whether it never takes time.
    pub(crate) fn is_free(&self) -> bool {
        matches!(
            self,
            Self::Train { .. }
                | Self::Ignore { .. }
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

impl View<'_> {
    /// The one source of durations, for the clocks and for the time strip. `None` if it is free.
    pub(crate) fn duration(self, act: &Act) -> Option<Duration> {
        let (rules, time) = (self.rules, &self.rules.tuning.time);
        let aut = |aut: u8| Aut(aut.into()).fine();
        let round = |strike: Option<crate::Strike<'_>>| {
            strike.map_or(aut(time.wait), |strike| strike.delay)
        };
        let base = match *act {
            // The action that began it has paid for it.
            Act::Use { letter, .. } if self.awaiting_item() == Some(letter) => return None,
            Act::Step(to) => {
                let percent = self
                    .terrain_at(to)
                    .map_or(100, |terrain| rules[terrain].step_percent_for(self.props()));
                self.me.stride(rules).percent(percent)
            }
            Act::Wait => aut(time.wait),
            Act::Melee(_) => round(self.me.strike(rules, 0)),
            Act::Shoot { thrown, .. } => round(self.missile_strike(thrown)),
            Act::Stairs(_) => aut(time.stairs),
            Act::Open(_)
            | Act::Close(_)
            | Act::PickUp(_)
            | Act::Drop { .. }
            | Act::Buy(_)
            | Act::Give { .. } => aut(time.handle),
            Act::Use { .. }
            | Act::Ability { .. }
            | Act::Cast { .. }
            | Act::Worship(_)
            | Act::Absorb(_)
            | Act::Apply(_)
            | Act::Meld(_)
            | Act::Unmeld(_)
            | Act::Raise(_) => aut(time.usage),
            Act::Memorise(spell) | Act::Forget(spell) => {
                aut(time.usage).percent(100 * u32::from(rules[spell].level))
            }
            Act::Fiddle(slot) | Act::Equip { slot, .. } | Act::Unequip { slot, .. } => {
                aut(rules[slot].aut)
            }
            Act::Train { .. }
            | Act::Ignore { .. }
            | Act::Halt(_)
            | Act::Abandon
            | Act::Party(_)
            | Act::Decline(_)
            | Act::Slow => return None,
        };
        Some(self.me.duration(base))
    }
}
