//! What a character carries, and which of it is worn or wielded.

use serde::{Deserialize, Serialize};
use tickdelve_rules::schema::{ItemKind, Recharge, Slot, Species};
use tickdelve_rules::{Aut, Id, Props, Rules, prop};
use tickdelve_worldgen::Item;

use crate::state::character::Character;

impl Character {
    /// Lets its devices recover for some time passed and some kills made. Returns those that were
    /// empty, and can now be used again.
    pub(crate) fn recharge_devices(&mut self, rules: &Rules, aut: Aut, kills: u32) -> Vec<Item> {
        let mut ready = Vec::new();
        let items = self.inventory.get_mut_unrefreshed().items_mut();
        for item in items.filter(|item| item.charges < item.capacity) {
            let (gained, needed) = match rules[item.kind].recharge {
                Some(Recharge::Turns(turns)) => (aut.0, Aut::turns(turns.get().into()).0),
                Some(Recharge::Kills(needed)) => (kills, needed.get().into()),
                None => continue,
            };
            let (recovery, was_empty) = (item.recovery.saturating_add(gained), item.charges == 0);
            item.charges += (recovery / needed).min((item.capacity - item.charges).into()) as u16;
            item.recovery = if item.charges < item.capacity { recovery % needed } else { 0 };
            if was_empty && item.charges > 0 {
                ready.push(item.clone());
            }
        }
        ready
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Carried {
    pub(crate) letter: char,
    pub(crate) item: Item,
    pub(crate) slot: Option<Id<Slot>>,
    /// It is on a body that it does not fit for now, and does nothing.
    #[serde(skip)]
    pub(crate) dormant: bool,
}

impl Carried {
    /// Bread held in the hand is no gear.
    pub(crate) fn is_in_its_slot(&self, rules: &Rules) -> bool {
        self.slot.is_some() && !self.dormant && rules[self.item.kind].slot.is_some()
    }

    pub(crate) fn is_second_weapon(&self, rules: &Rules) -> bool {
        self.slot.is_some_and(|slot| rules[slot].second_weapon)
            && !self.dormant
            && rules[self.item.kind].is_one_handed()
    }
}

/// An item keeps its letter for as long as it is carried.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Inventory(Vec<Carried>);

impl Inventory {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Carried> + Clone {
        self.0.iter()
    }

    pub(crate) fn get(&self, letter: char) -> Option<&Carried> {
        self.0.iter().find(|carried| carried.letter == letter)
    }

    pub(crate) fn get_mut(&mut self, letter: char) -> Option<&mut Carried> {
        self.0.iter_mut().find(|carried| carried.letter == letter)
    }

    pub(crate) fn items_mut(&mut self) -> impl Iterator<Item = &mut Item> {
        self.0.iter_mut().map(|carried| &mut carried.item)
    }

    pub(crate) fn keep_equipped(&mut self) {
        self.0.retain(|carried| carried.slot.is_some());
    }

    pub(crate) fn drop_empty_stacks(&mut self) {
        self.0.retain(|carried| carried.item.count > 0);
    }

    pub(crate) fn equipped(&self) -> impl Iterator<Item = &Item> + Clone {
        self.in_use().map(|carried| &carried.item)
    }

    pub(crate) fn in_use(&self) -> impl Iterator<Item = &Carried> + Clone {
        self.0.iter().filter(|carried| carried.slot.is_some() && !carried.dormant)
    }

    pub(crate) fn fit_to(&mut self, rules: &Rules, body: &Props) {
        for carried in &mut self.0 {
            carried.dormant =
                carried.slot.is_some_and(|slot| !fits(rules, body, carried.item.kind, slot));
        }
    }

    pub(crate) fn wielded(&self, rules: &Rules) -> Option<&Carried> {
        self.in_use().find(|carried| carried.slot.is_some_and(|slot| rules[slot].wields))
    }

    pub(crate) fn weight(&self, rules: &Rules) -> u32 {
        self.0
            .iter()
            .fold(0, |weight: u32, carried| weight.saturating_add(carried.item.weight(rules)))
    }

    fn free_letter(&self) -> Option<char> {
        ('a'..='z').chain('A'..='Z').find(|&letter| self.get(letter).is_none())
    }

    pub(crate) fn has_room_for(&self, item: &Item, rules: &Rules) -> bool {
        self.0.len() < 52
            || rules[rules[item.kind].class].money
            || self.0.iter().any(|carried| carried.item.stacks_with(item, rules))
    }

    /// Gives the item back if there is no room for it.
    pub(crate) fn add(&mut self, item: Item, rules: &Rules) -> Result<char, Item> {
        if let Some(stack) =
            self.0.iter_mut().find(|carried| carried.item.stacks_with(&item, rules))
        {
            stack.item.merge(&item);
            return Ok(stack.letter);
        }
        let Some(letter) = self.free_letter() else { return Err(item) };
        self.0.push(Carried { letter, item, slot: None, dormant: false });
        Ok(letter)
    }

    pub(crate) fn take(&mut self, letter: char, most: u16) -> Option<Item> {
        let at = self.0.iter().position(|carried| carried.letter == letter)?;
        let stack = &mut self.0[at].item;
        if most >= stack.count {
            return Some(self.0.remove(at).item);
        }
        Some(stack.split_off(most))
    }

    /// The same, leaving whatever came from the starting kit.
    pub(crate) fn take_found(&mut self, letter: char, most: u16) -> Option<Item> {
        let taken = self.get_mut(letter)?.item.split_off_found(most);
        self.drop_empty_stacks();
        if taken.count > 0 { Some(taken) } else { None }
    }

    pub(crate) fn swap_letters(&mut self, one: char, other: char) {
        for carried in self.0.iter_mut().filter(|carried| [one, other].contains(&carried.letter)) {
            carried.letter = if carried.letter == one { other } else { one };
        }
    }

    pub(crate) fn set_slot(&mut self, letter: char, slot: Option<Id<Slot>>) {
        if let Some(carried) = self.get_mut(letter) {
            carried.slot = slot;
        }
    }

    /// Where a body would put an item of this kind: in its own slot, or else in the hand.
    pub(crate) fn slot_for(
        rules: &Rules,
        species: &Species,
        props: &Props,
        kind: Id<ItemKind>,
    ) -> Option<Id<Slot>> {
        let takes = |slot: &Id<Slot>| {
            rules[kind].slot.map_or(rules[*slot].wields, |other_slot| other_slot == *slot)
        };
        species.slots.iter().copied().find(takes).filter(|&slot| fits(rules, props, kind, slot))
    }

    /// Where a body would hold this as its second weapon, if it can.
    pub(crate) fn second_slot_for(
        rules: &Rules,
        species: &Species,
        props: &Props,
        kind: Id<ItemKind>,
    ) -> Option<Id<Slot>> {
        let able = props.has(prop::DUAL_WIELD) && rules[kind].is_one_handed();
        species
            .slots
            .iter()
            .copied()
            .find(|&slot| able && rules[slot].second_weapon && fits(rules, props, kind, slot))
    }

    /// What fills every place in `slot`, if it is full.
    pub(crate) fn filling(&self, species: &Species, slot: Id<Slot>) -> Vec<char> {
        let worn: Vec<char> = self
            .0
            .iter()
            .filter(|carried| carried.slot == Some(slot))
            .map(|carried| carried.letter)
            .collect();
        if worn.len() < species.slots.iter().filter(|&&other_slot| other_slot == slot).count() {
            Vec::new()
        } else {
            worn
        }
    }

    /// The first thing that has to come off before `kind` can go in `slot`.
    pub(crate) fn in_the_way(
        &self,
        rules: &Rules,
        species: &Species,
        kind: Id<ItemKind>,
        slot: Id<Slot>,
    ) -> Option<char> {
        self.clash(rules, kind, slot).or_else(|| self.filling(species, slot).first().copied())
    }

    /// Something in another slot that cannot be worn along with `kind` in `slot`.
    fn clash(&self, rules: &Rules, kind: Id<ItemKind>, slot: Id<Slot>) -> Option<char> {
        let clashes = |carried: &&Carried| {
            carried.slot.is_some_and(|used| {
                used != slot
                    && (rules[kind].blocks.contains(&used)
                        || rules[carried.item.kind].blocks.contains(&slot))
            })
        };
        self.0.iter().find(clashes).map(|carried| carried.letter)
    }
}

pub(crate) fn fits(rules: &Rules, body: &Props, kind: Id<ItemKind>, slot: Id<Slot>) -> bool {
    !body.has_any(&rules[kind].unfit_for)
        && [slot]
            .iter()
            .chain(&rules[kind].blocks)
            .all(|&slot| !body.has_any(&rules[slot].closed_by))
}
