//! A character's fighting numbers, as they are or as they would be with other gear.

use tickdelve_rules::schema::{ItemKind, Slot, Species, Trigger};
use tickdelve_rules::{Aut, Id, Props, Rules, ValueRange, Vars};
use tickdelve_worldgen::Item;

use crate::state::actor::strike::Strike;
use crate::state::actor::{Actor, Body};
use crate::state::character::inventory::Inventory;
use crate::state::duration::Duration;
use crate::state::known_item::KnownItem;
use crate::systems::character_view::CharacterView;

type SlotFinder = fn(&Rules, &Species, &Props, Id<ItemKind>) -> Option<Id<Slot>>;

pub struct CombatStats<'a> {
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

impl<'a> CharacterView<'a> {
    pub fn combat_stats(self) -> CombatStats<'a> {
        stats_of(self.me, self.rules)
    }

    /// The `strike` of [`Self::combat_stats`]. This and the next few are quicker than working out all of those.
    pub fn strike(self) -> Option<Strike<'a>> {
        self.me.strike(self.rules, 0)
    }

    pub fn attack_duration(self) -> Duration {
        attack_duration(self.me, self.strike())
    }

    pub fn step_duration(self) -> Duration {
        self.me.duration(self.me.step_time(self.rules))
    }

    pub fn burden(self) -> i32 {
        self.me.derived.burden
    }

    pub fn regen(self) -> u32 {
        self.me.derived.regen
    }

    /// The profile without the items of `off`, and with what is known of `on` in place of whatever is in its way.
    /// It leaves passing statuses out, and the weight of the pack. `None` if `on` is unknown or cannot be equipped.
    pub fn stats_with(self, on: Option<&KnownItem<'_>>, off: &[char]) -> Option<CombatStats<'a>> {
        self.try_on(on, off, Inventory::slot_for)
    }

    /// As [`Self::fitting`], with `on` for a second weapon.
    pub fn stats_with_second_weapon(self, on: &KnownItem<'_>) -> Option<CombatStats<'a>> {
        self.try_on(Some(on), &[], Inventory::second_slot_for)
    }

    fn try_on(
        self,
        on: Option<&KnownItem<'_>>,
        off: &[char],
        slot_for: SlotFinder,
    ) -> Option<CombatStats<'a>> {
        let (rules, species) = (self.rules, &self.rules[self.species()]);
        let mut inventory = Inventory::clone(&self.character.inventory);
        for &letter in off {
            inventory.set_slot(letter, None);
        }
        inventory.keep_equipped();
        if let Some(on) = on {
            let kind = on.kind?;
            let slot = slot_for(rules, species, self.props(), kind)?;
            while let Some(other) = inventory.in_the_way(rules, species, kind, slot) {
                inventory.take(other, u16::MAX);
            }
            let letter = inventory.add(on.item.clone(), rules).ok()?;
            inventory.set_slot(letter, Some(slot));
        }
        let unknown = inventory.equipped().map(Item::unknown_affix_count).sum();
        for item in inventory.items_mut() {
            *item = item.as_known();
        }
        let body = Body::Player(Box::new(self.character.copy_with_inventory(inventory)));
        let actor =
            Actor::with_statuses(rules, body, self.me.side, self.lasting().cloned().collect());
        Some(CombatStats { unknown, ..stats_of(&actor, rules) })
    }
}

fn stats_of<'a>(actor: &Actor, rules: &'a Rules) -> CombatStats<'a> {
    let strike = actor.strike(rules, 0);
    let gear = actor.character().into_iter().flat_map(|character| character.inventory.equipped());
    let mut triggers = Vec::new();
    actor.each_trigger(rules, |active_trigger| {
        triggers.extend(
            active_trigger
                .secret
                .is_none()
                .then_some((active_trigger.trigger, active_trigger.power)),
        )
    });
    CombatStats {
        triggers,
        extra: actor
            .extra_attacks(rules)
            .into_iter()
            .map(|(extra, strike)| {
                (
                    strike,
                    extra.strikes.range(&Vars { level: actor.level(rules), ..Vars::default() }),
                )
            })
            .collect(),
        unmeasured: gear
            .clone()
            .flat_map(|item| &item.affixes)
            .filter(|affix| affix.known)
            .map(|affix| rules[affix.id].worth.value(&affix.vars()).clamp(-10_000, 10_000))
            .sum(),
        unknown: gear.map(Item::unknown_affix_count).sum(),
        props: actor.apparent_props().clone(),
        second: actor
            .character()
            .filter(|character| {
                character.inventory.iter().any(|carried| carried.is_second_weapon(rules))
            })
            .and_then(|_| actor.strike(rules, strike?.count as usize - 1)),
        strike,
        step: actor.duration(actor.step_time(rules)),
        attack: attack_duration(actor, strike),
        burden: actor.derived.burden,
        regen: actor.derived.regen,
    }
}

fn attack_duration(actor: &Actor, strike: Option<Strike<'_>>) -> Duration {
    actor.duration(strike.map_or(Aut::TURN.fine(), |strike| strike.delay))
}
