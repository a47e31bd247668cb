//! Effects on what a character carries.

use tickdelve_rules::Rng;
use tickdelve_rules::effect::{EffectShape, ItemChange};
use tickdelve_rules::schema::{Ability, Usage};
use tickdelve_rules::{Id, Rules, Vars};
use tickdelve_worldgen::{Item, ItemAffix};

use crate::stage::Stage;
use crate::{Event, Held, KnownItem};

/// What a thief can palm, in tenths of a kilogram.
const POCKET_WEIGHT: u16 = 10;

/// Judged on what is known of the item, so that the answer gives nothing away.
pub(crate) fn can_work_on(rules: &Rules, change: ItemChange<'_>, held: &Held<'_>) -> bool {
    let item = &held.item;
    match change {
        ItemChange::Identify => item.kind.is_none() || item.unknown_affix_count() > 0,
        ItemChange::Enchant { classes, up_to, .. } => {
            let own = item.affixes().find(|own| own.id == rules.tuning.items.enchantment);
            let most = up_to.unwrap_or(u8::MAX).min(rules.tuning.items.most_enchantment);
            item.feeling().is_some()
                && classes.contains(&item.class)
                && own.map_or(0, |own| own.value.saturating_add(own.lost)) < most.into()
        }
        ItemChange::Recharge => {
            item.is_device()
                && item.entry().is_none_or(|entry| !entry.crumbles && entry.recharge.is_none())
        }
        ItemChange::RemoveCorrosion => item.corrosion() > 0,
        ItemChange::FeedToCompanion => {
            held.slot.is_none() && super::companion::is_fodder(rules, item)
        }
        ItemChange::AddAffix(affix) => {
            held.slot.is_some()
                && item.feeling().is_some()
                && item.affixes().all(|own| own.id != affix)
        }
        ItemChange::DealCards(_) => {
            item.charges > Some(0) && item.usage().and_then(cards_of).is_some()
        }
        ItemChange::RestoreMagic(_) => item.affixes().any(|own| own.lost > 0),
    }
}

fn cards_of(usage: &Usage) -> Option<&[Id<Ability>]> {
    usage.effects.iter().find_map(|effect| {
        if let EffectShape::Draw(cards) = effect.shape() { Some(cards) } else { None }
    })
}

impl Stage<'_> {
    pub(crate) fn name_for(&self, player: usize, item: &Item) -> String {
        KnownItem::new(self.rules, self.plan, &self.character(player).knowledge, item).name()
    }

    pub(super) fn work_on_item(
        &mut self,
        index: usize,
        change: ItemChange<'_>,
        vars: &Vars,
        on: Option<char>,
    ) {
        let rules = self.rules;
        let Some(letter) = on.filter(|_| self.floor.actors[index].character().is_some()) else {
            return;
        };
        if self.view(index).held(letter).is_none_or(|held| !can_work_on(rules, change, &held)) {
            return self.tell(index, Event::Fizzled);
        }
        match change {
            ItemChange::FeedToCompanion => self.feed(index, letter),
            ItemChange::DealCards(count) => self.deal(index, letter, count),
            ItemChange::Identify => {
                if let Some(carried) = self.character(index).pack.get(letter) {
                    self.identify(index, &carried.item.clone());
                }
                self.learn(index, letter, |_| true);
            }
            ItemChange::Enchant { amount, up_to, .. } => {
                self.improve(index, letter, |item, rng| {
                    item.enchant(rules, amount.roll(vars, rng), up_to.unwrap_or(u8::MAX));
                })
            }
            ItemChange::RemoveCorrosion => {
                self.improve(index, letter, |item, _| item.corrosion = 0)
            }
            ItemChange::AddAffix(affix) => self.improve(index, letter, |item, _| {
                item.attach(rules, ItemAffix { known: true, ..ItemAffix::new(affix, 1) });
            }),
            ItemChange::RestoreMagic(steps) => {
                self.improve(index, letter, |item, rng| item.restore_magic(steps.roll(vars, rng)));
            }
            ItemChange::Recharge => self.improve(index, letter, |item, rng| {
                if let Some(charges) = &rules[item.kind].charges {
                    let total = i32::from(item.charges) + charges.roll(vars, rng);
                    item.charges = total.clamp(0, 999) as u16;
                }
            }),
        }
    }

    fn improve(&mut self, index: usize, letter: char, change: impl FnOnce(&mut Item, &mut Rng)) {
        let floor = &mut *self.floor;
        let Some(character) = floor.actors[index].character_mut() else { return };
        let Some(carried) = character.pack.get_mut(letter) else { return };
        change(&mut carried.item, &mut floor.rng);
        let item = carried.item.clone();
        self.tell(index, Event::Improved { item: self.name_for(index, &item) });
        self.refresh(index);
    }

    fn deal(&mut self, index: usize, deck: char, count: u8) {
        let mut cards = self
            .view(index)
            .held(deck)
            .and_then(|held| cards_of(held.item.usage()?))
            .unwrap_or_default()
            .to_vec();
        self.floor.rng.shuffle(&mut cards);
        cards.truncate(count.into());
        self.spend_charges(index, deck, 1);
        self.tell(index, Event::Dealt { cards: cards.clone() });
        self.character_mut(index).hand = cards;
    }

    pub(crate) fn identify(&mut self, index: usize, item: &Item) {
        if self.plan.appearance(item.kind).is_some()
            && self.character_mut(index).knowledge.identified.insert(item.kind)
        {
            self.tell(index, Event::Identified { item: self.name_for(index, item) });
        }
    }

    pub(super) fn steal(&mut self, thief: usize, victim: usize) {
        let (rules, level) = (self.rules, self.floor.actors[thief].level(self.rules));
        let floor = &mut *self.floor;
        if floor.actors[thief].monster().is_none() {
            return;
        }
        let Some(character) = floor.actors[victim].character_mut() else { return };
        let coin = rules.items.iter().find(|(_, kind)| rules[kind.class].money).map(|(id, _)| id);
        let loot = if let Some(coin) = coin.filter(|_| character.gold > 0) {
            let amount = character.gold.min(20 + 10 * level as u32);
            character.gold -= amount;
            Some(Item::plain(rules, coin, amount as u16))
        } else {
            // What is never found as loot, as a prize is not, cannot be replaced.
            let loose = character.pack.iter().filter(|carried| {
                let kind = &rules[carried.item.kind];
                carried.slot.is_none() && kind.weight <= POCKET_WEIGHT && kind.found.is_some()
            });
            let letters: Vec<char> = loose.map(|carried| carried.letter).collect();
            floor.rng.pick(&letters).and_then(|&letter| character.pack.take(letter, 1))
        };
        let Some(loot) = loot else { return };
        self.tell(
            victim,
            Event::Stolen { by: self.who(victim, thief), item: self.name_for(victim, &loot) },
        );
        self.monster_mut(thief).carried.push(loot);
        self.refresh(victim);
    }
}
