//! A character's fighting numbers, as they are or as they would be with other gear.

use tickdelve_rules::schema::{ItemKind, Slot, Species, Trigger};
use tickdelve_rules::{Aut, FineAut, Id, Props, Rules, ValueRange, Vars, prop};
use tickdelve_worldgen::Item;

use super::{KnownItem, View};
use crate::actor::{Actor, Body};
use crate::character::Pack;
use crate::{Duration, Strike};

type SlotFinder = fn(&Rules, &Species, &Props, Id<ItemKind>) -> Option<Id<Slot>>;

pub struct Profile<'a> {
    pub props: Props,
    /// One blow or shot of the wielded weapon.
    pub strike: Option<Strike<'a>>,
    /// The last blow of a round, where a second weapon makes it.
    pub second: Option<Strike<'a>>,
    /// One strike of each extra attack that follows a round of melee, and how many of them there can be.
    pub extra: Vec<(Strike<'a>, ValueRange)>,
    /// How many affixes of the gear are unknown, and so left out of all these numbers.
    pub unknown: usize,
    /// The rated `worth` of what known affixes do besides giving plusses and properties.
    pub unmeasured: i32,
    /// Each with its power.
    pub triggers: Vec<(&'a Trigger, i32)>,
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
        let gear = self.character().into_iter().flat_map(|character| character.pack.equipped());
        let mut triggers = Vec::new();
        self.each_trigger(rules, |hook| {
            triggers.extend(hook.secret.is_none().then_some((hook.trigger, hook.power)))
        });
        Profile {
            triggers,
            extra: self
                .extra_attacks(rules)
                .into_iter()
                .map(|(extra, strike)| {
                    (
                        strike,
                        extra.strikes.range(&Vars { level: self.level(rules), ..Vars::default() }),
                    )
                })
                .collect(),
            unmeasured: gear
                .clone()
                .flat_map(|item| &item.affixes)
                .filter(|own| own.known)
                .map(|own| rules[own.id].worth.value(&own.vars()).clamp(-10_000, 10_000))
                .sum(),
            unknown: gear.map(Item::unknown_affix_count).sum(),
            props: self.apparent_props().clone(),
            second: self
                .character()
                .filter(|character| {
                    character.pack.iter().any(|carried| carried.is_second_weapon(rules))
                })
                .and_then(|_| self.strike(rules, strike?.count as usize - 1)),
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

    /// The profile without the items of `off`, and with what is known of `on` in place of whatever is in its way.
    /// It leaves passing statuses out, and the weight of the pack. `None` if `on` is unknown or cannot be equipped.
    pub fn fitting(self, on: Option<&KnownItem<'_>>, off: &[char]) -> Option<Profile<'a>> {
        self.try_on(on, off, Pack::slot_for)
    }

    /// As [`Self::fitting`], with `on` for a second weapon.
    pub fn fitting_second(self, on: &KnownItem<'_>) -> Option<Profile<'a>> {
        self.try_on(Some(on), &[], Pack::second_slot_for)
    }

    fn try_on(
        self,
        on: Option<&KnownItem<'_>>,
        off: &[char],
        slot_for: SlotFinder,
    ) -> Option<Profile<'a>> {
        let (rules, species) = (self.rules, &self.rules[self.species()]);
        let mut double = self.character.double();
        off.iter().for_each(|&letter| double.pack.set_slot(letter, None));
        double.pack.keep_equipped();
        if let Some(on) = on {
            let kind = on.kind?;
            let slot = slot_for(rules, species, self.props(), kind)?;
            while let Some(other) = double.pack.in_the_way(rules, species, kind, slot) {
                double.pack.take(other, u16::MAX);
            }
            let letter = double.pack.add(on.item.clone(), rules).ok()?;
            double.pack.set_slot(letter, Some(slot));
        }
        let unknown = double.pack.equipped().map(Item::unknown_affix_count).sum();
        double.pack.items_mut().for_each(|item| *item = item.as_known());
        let mut actor = Actor::new(rules, Body::Player(Box::new(double)), self.me.side);
        actor.statuses.extend(self.lasting().cloned());
        if !actor.statuses.is_empty() {
            actor.refresh(rules);
        }
        Some(Profile { unknown, ..actor.profile(rules) })
    }
}
