//! Changing gear, which may take several actions and be interrupted between them.

use serde::{Deserialize, Serialize};
use tickdelve_rules::schema::Slot;
use tickdelve_rules::{Id, prop};

use super::{Act, Intent};
use crate::auto::Activity;
use crate::character::Pack;
use crate::stage::Stage;
use crate::{Event, KnownItem, Refusal, View};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Change {
    /// What is to come off first, and what is to go on in the end.
    off: Option<char>,
    on: Option<char>,
    /// It goes on as a second weapon.
    second: bool,
    /// The actions already spent on the piece in hand.
    spent: u8,
}

impl View<'_> {
    pub(super) fn start_equipping(
        self,
        letter: char,
        replace: Option<char>,
    ) -> Result<Intent, Refusal> {
        if self.held(letter).ok_or(Refusal::NoItem(letter))?.slot.is_some() {
            return Err(Refusal::AlreadyEquipped);
        }
        let filling =
            self.character.pack.filling(&self.rules[self.species()], self.slot_for(letter, false)?);
        let off = replace.filter(|other| filling.contains(other));
        if filling.len() > 1 && off.is_none() {
            return Err(Refusal::NeedsReplace(filling));
        }
        self.change(Change {
            off: off.filter(|_| filling.len() > 1),
            on: Some(letter),
            second: false,
            spent: 0,
        })
    }

    pub(super) fn start_dual_wielding(self, letter: char) -> Result<Intent, Refusal> {
        if self.held(letter).ok_or(Refusal::NoItem(letter))?.slot.is_some() {
            return Err(Refusal::AlreadyEquipped);
        }
        self.change(Change { off: None, on: Some(letter), second: true, spent: 0 })
    }

    pub(super) fn start_unequipping(self, letter: char) -> Result<Intent, Refusal> {
        self.change(Change { off: Some(letter), on: None, second: false, spent: 0 })
    }

    fn slot_for(self, letter: char, second: bool) -> Result<Id<Slot>, Refusal> {
        let kind = self.character.pack.get(letter).ok_or(Refusal::NoItem(letter))?.item.kind;
        let (rules, species) = (self.rules, &self.rules[self.species()]);
        if second {
            return Pack::second_slot_for(rules, species, self.props(), kind)
                .ok_or(Refusal::CannotDualWield);
        }
        Pack::slot_for(rules, species, self.props(), kind).ok_or(Refusal::Unfit)
    }

    /// Refuses if a curse holds this item where it is.
    pub(crate) fn unless_bound(self, letter: char) -> Result<(), Refusal> {
        match self.held(letter) {
            Some(held) if held.slot.is_some() && self.binds(&held.item) => {
                Err(Refusal::Bound(held.item.title()))
            }
            _ => Ok(()),
        }
    }

    /// Whether an item is known to have a curse that would hold it to the player.
    pub(crate) fn binds(self, item: &KnownItem<'_>) -> bool {
        !self.me.has(prop::UNBOUND) && item.affixes().any(|affix| self.rules[affix.id].binds)
    }

    /// The next action of a change.
    pub(crate) fn change(self, change: Change) -> Result<Intent, Refusal> {
        let (rules, pack) = (self.rules, &self.character.pack);
        let take_off = |letter: char| {
            self.unless_bound(letter)?;
            let slot = pack
                .get(letter)
                .ok_or(Refusal::NoItem(letter))?
                .slot
                .ok_or(Refusal::NotEquipped)?;
            Ok::<_, Refusal>((Act::Unequip { letter, slot }, slot, change.on))
        };
        let (act, slot, still_to_go_on) =
            match (change.off, change.on.and_then(|letter| pack.get(letter))) {
                (Some(letter), _) => take_off(letter)?,
                (None, Some(new)) => {
                    let slot = self.slot_for(new.letter, change.second)?;
                    pack.filling(&rules[self.species()], slot)
                        .iter()
                        .take(1)
                        .try_for_each(|&old| self.unless_bound(old))?;
                    // One weapon takes the place of another in a single action.
                    let swaps = |other: &char| {
                        rules[slot].wields
                            && pack.get(*other).is_some_and(|other| other.slot == Some(slot))
                    };
                    match pack
                        .in_the_way(rules, &rules[self.species()], new.item.kind, slot)
                        .filter(|other| !swaps(other))
                    {
                        Some(other) => take_off(other)?,
                        None => (Act::Equip { letter: new.letter, slot }, slot, None),
                    }
                }
                (None, None) => return Err(Refusal::NotBusy),
            };
        Ok(match still_to_go_on {
            _ if change.spent.saturating_add(1) < rules[slot].actions => Act::Fiddle(slot)
                .and_then(Activity::Change(Change { spent: change.spent + 1, ..change })),
            Some(letter) => act.and_then(Activity::Change(Change {
                off: None,
                on: Some(letter),
                spent: 0,
                ..change
            })),
            None => act.once(),
        })
    }
}

impl Stage<'_> {
    pub(crate) fn set_slot(&mut self, index: usize, letter: char, slot: Option<Id<Slot>>) {
        let rules = self.rules;
        let wielded = slot.is_some_and(|slot| rules[slot].wields)
            || slot.is_some()
                && self
                    .view(index)
                    .held(letter)
                    .and_then(|held| held.item.entry())
                    .is_some_and(|entry| entry.weapon.is_some());
        let character = self.character_mut(index);
        let full = slot.and_then(|slot| {
            character.pack.filling(&rules[character.species], slot).first().copied()
        });
        full.into_iter().for_each(|old| character.pack.set_slot(old, None));
        character.pack.set_slot(letter, slot);
        let Some(item) = character.pack.get(letter).map(|carried| carried.item.clone()) else {
            return;
        };
        let gear = slot.is_some() && rules[item.kind].slot.is_some();
        if gear {
            character
                .pack
                .get_mut(letter)
                .into_iter()
                .for_each(|carried| carried.item.tried = true);
            self.identify(index, &item);
        }
        let (kind, item) = (item.kind, self.name_for(index, &item));
        self.tell(
            index,
            if slot.is_some() {
                Event::Equipped { item, wielded }
            } else {
                Event::Unequipped { item }
            },
        );
        self.learn(index, letter, |own| gear && own.is_revealed_by_equipping(rules, kind));
        self.refresh(index);
    }
}
