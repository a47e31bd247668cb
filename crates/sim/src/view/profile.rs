//! A character's fighting numbers, as they are or as they would be with other gear.

use tickdelve_rules::schema::Trigger;
use tickdelve_rules::{Aut, FineAut, Props, Rules, prop};
use tickdelve_worldgen::Item;

use super::{KnownItem, View};
use crate::actor::{Actor, Body};
use crate::character::Pack;
use crate::{Duration, Strike};

pub struct Profile<'a> {
    pub props: Props,
    /// One blow or shot of the wielded weapon.
    pub strike: Option<Strike<'a>>,
    pub triggers: Vec<&'a Trigger>,
    /// A step on plain ground.
    pub step: Duration,
    /// One round of attack.
    pub attack: Duration,
    /// Speed lost to the weight of the pack.
    pub burden: i32,
    /// Hundredths of a point of health regained in a turn.
    pub regen: u32,
}

impl Actor {
    pub(crate) fn duration(&self, base: FineAut) -> Duration {
        Duration { base, multiplier: self.derived.multiplier }
    }

    /// A character's step on plain ground, before speed.
    pub(crate) fn stride(&self, rules: &Rules) -> FineAut {
        Aut((i32::from(rules.tuning.time.step) + self.get(prop::STEP_DELAY)).max(1) as u32).fine()
    }

    fn profile<'a>(&self, rules: &'a Rules) -> Profile<'a> {
        let strike = self.strike(rules, 0);
        let mut triggers = Vec::new();
        self.each_trigger(rules, |trigger, _, _| triggers.push(trigger));
        Profile {
            triggers,
            props: self.props().clone(),
            strike,
            step: self.duration(self.stride(rules)),
            attack: self.duration(strike.map_or(Aut::TURN.fine(), |strike| strike.delay)),
            burden: self.derived.burden,
            regen: self.derived.regen,
        }
    }
}

impl<'a> View<'a> {
    pub fn profile(self) -> Profile<'a> {
        self.me.profile(self.rules)
    }

    /// The profile without the items of `off`, and with `on` in place of whatever is in its way.
    /// It leaves statuses out, and the weight of the pack. `None` if `on` is unknown or cannot be equipped.
    pub fn fitting(self, on: Option<&KnownItem<'_>>, off: &[char]) -> Option<Profile<'a>> {
        let (rules, species) = (self.rules, &self.rules[self.species()]);
        let mut double = self.character.double();
        double.pack = Pack::default();
        for carried in self
            .character
            .pack
            .iter()
            .filter(|carried| carried.slot.is_some() && !off.contains(&carried.letter))
        {
            let letter = double.pack.add(carried.item.clone(), rules).ok()?;
            double.pack.set_slot(letter, carried.slot);
        }
        if let Some(on) = on {
            let kind = on.kind?;
            let slot = Pack::slot_for(rules, species, self.props(), kind)?;
            while let Some(other) = double.pack.in_the_way(rules, species, kind, slot) {
                double.pack.take(other, u16::MAX);
            }
            let letter = double
                .pack
                .add(Item { plus: on.plus, ..Item::plain(rules, kind, 1) }, rules)
                .ok()?;
            double.pack.set_slot(letter, Some(slot));
        }
        Some(Actor::new(rules, Body::Player(Box::new(double)), self.me.side).profile(rules))
    }
}
