//! How often a character has done each thing that lessons and achievements ask about.

use std::collections::BTreeMap;

use tickdelve_rules::Rules;
use tickdelve_rules::schema::{Deed, UseVerb};

use super::Character;
use crate::state::actor::Side;
use crate::state::event::{AttackKind, Event, PerceivedActor};

pub(crate) type Deeds = BTreeMap<Deed, u32>;

impl Character {
    pub(crate) fn count(&mut self, deed: Deed) {
        if let Some(deeds) = &mut self.deeds {
            let count = deeds.entry(deed).or_default();
            *count = count.saturating_add(1);
        }
    }

    pub(crate) fn count_of(&self, deed: Deed) -> u32 {
        self.deeds.as_ref().and_then(|deeds| deeds.get(&deed)).copied().unwrap_or(0)
    }

    /// Counts whatever an event shows the character to have done.
    #[inline]
    pub(crate) fn count_event(&mut self, rules: &Rules, event: &Event) {
        use PerceivedActor::{Monster, You};
        let deed = match *event {
            Event::Stepped { who: You, .. } => Deed::Step,
            Event::Hit { who: You, with, stab, .. } => {
                if stab {
                    self.count(Deed::Stab);
                }
                let is_missile = matches!(with, AttackKind::Weapon(kind) if rules[kind].weapon.as_ref().is_some_and(|weapon| weapon.range > 0));
                if is_missile { Deed::Shot } else { Deed::Blow }
            }
            Event::Hit { whom: You, damage: 1.., .. }
            | Event::Hurt { who: You, damage: 1.., .. } => Deed::Hurt,

            Event::Door { who: You, open } => {
                if open {
                    Deed::OpenDoor
                } else {
                    Deed::CloseDoor
                }
            }
            Event::Sighted { who: Monster { side: Side::Dungeon, .. } } => Deed::SeeFoe,
            Event::WindsUp { who: Monster { side: Side::Dungeon, .. }, .. } => Deed::SeeWindUp,
            Event::Parried { who: You, .. } => Deed::Parry,
            Event::Interrupted { who: Monster { side: Side::Dungeon, .. } } => Deed::Interrupt,
            Event::Died { who: Monster { side: Side::Dungeon, .. }, by: You, .. } => Deed::Kill,
            Event::Died {
                who: Monster { side: Side::Dungeon, .. },
                by: Monster { side: Side::Players, .. },
                ..
            } => Deed::AllyKill,
            Event::PickedUp { .. } => Deed::PickUp,
            Event::Equipped { .. } => Deed::Equip,
            Event::Used { verb: UseVerb::Quaff, .. } => Deed::Quaff,
            Event::Used { verb: UseVerb::Read, .. } => Deed::Read,
            Event::Used { verb: UseVerb::Evoke, .. } => Deed::Evoke,
            Event::Used { verb: UseVerb::Eat, .. } => Deed::Eat,
            Event::Bought { .. } => Deed::Buy,
            Event::Absorbed { .. } => Deed::Absorb,
            Event::Melded { .. } => Deed::Meld,
            Event::Built { .. } => Deed::Build,
            Event::Memorised { known: true, .. } => Deed::Memorise,
            Event::Cast { who: You, .. } => Deed::Cast,
            Event::Joined { .. } => Deed::Join,
            Event::Forsaken { .. } => Deed::Forsake,
            Event::Teleported { who: You } => Deed::Teleport,
            _ => return,
        };
        self.count(deed);
    }
}
