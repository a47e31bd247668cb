//! Changing gear, which may take several actions and be interrupted between them.

use tickdelve_rules::schema::Slot;
use tickdelve_rules::{Id, prop};

use crate::state::action::{Action, Intent};
use crate::state::activity::{Activity, GearChange};
use crate::state::character::inventory::Inventory;
use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::state::known_item::KnownItem;
use crate::state::refusal::Refusal;
use crate::systems::character_view::CharacterView;
use crate::systems::context::FloorContext;
use crate::systems::items::discovery;

impl CharacterView<'_> {
    pub(crate) fn start_equipping(
        self,
        letter: char,
        replace: Option<char>,
    ) -> Result<Intent, Refusal> {
        if self.held(letter).ok_or(Refusal::NoItem(letter))?.slot.is_some() {
            return Err(Refusal::AlreadyEquipped);
        }
        let filling = self
            .character
            .inventory
            .filling(&self.rules[self.species()], self.slot_for(letter, false)?);
        let off = replace.filter(|other| filling.contains(other));
        if filling.len() > 1 && off.is_none() {
            return Err(Refusal::NeedsReplace(filling));
        }
        self.change(GearChange {
            off: off.filter(|_| filling.len() > 1),
            on: Some(letter),
            second: false,
            spent: 0,
        })
    }

    pub(crate) fn start_dual_wielding(self, letter: char) -> Result<Intent, Refusal> {
        if self.held(letter).ok_or(Refusal::NoItem(letter))?.slot.is_some() {
            return Err(Refusal::AlreadyEquipped);
        }
        self.change(GearChange { off: None, on: Some(letter), second: true, spent: 0 })
    }

    pub(crate) fn start_unequipping(self, letter: char) -> Result<Intent, Refusal> {
        self.change(GearChange { off: Some(letter), on: None, second: false, spent: 0 })
    }

    pub(crate) fn slot_for(self, letter: char, second: bool) -> Result<Id<Slot>, Refusal> {
        let kind = self.character.inventory.get(letter).ok_or(Refusal::NoItem(letter))?.item.kind;
        let (rules, species) = (self.rules, &self.rules[self.species()]);
        if second {
            return Inventory::second_slot_for(rules, species, self.props(), kind)
                .ok_or(Refusal::CannotDualWield);
        }
        Inventory::slot_for(rules, species, self.props(), kind).ok_or(Refusal::Unfit)
    }

    /// Refuses if a curse holds this item where it is.
    pub(crate) fn refuse_if_bound(self, letter: char) -> Result<(), Refusal> {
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
    pub(crate) fn change(self, change: GearChange) -> Result<Intent, Refusal> {
        let (rules, inventory) = (self.rules, &self.character.inventory);
        let take_off = |letter: char| {
            self.refuse_if_bound(letter)?;
            let slot = inventory
                .get(letter)
                .ok_or(Refusal::NoItem(letter))?
                .slot
                .ok_or(Refusal::NotEquipped)?;
            Ok::<_, Refusal>((Action::Unequip { letter, slot }, slot, change.on))
        };
        if let Some(new) = change.on.and_then(|letter| inventory.get(letter)) {
            self.refuse_if_unwilling(&new.item)?;
        }
        let (action, slot, still_to_go_on) =
            match (change.off, change.on.and_then(|letter| inventory.get(letter))) {
                (Some(letter), _) => take_off(letter)?,
                (None, Some(new)) => {
                    let slot = self.slot_for(new.letter, change.second)?;
                    inventory
                        .filling(&rules[self.species()], slot)
                        .iter()
                        .take(1)
                        .try_for_each(|&old| self.refuse_if_bound(old))?;
                    // One weapon takes the place of another in a single action.
                    let swaps = |other: &char| {
                        rules[slot].wields
                            && inventory.get(*other).is_some_and(|other| other.slot == Some(slot))
                    };
                    match inventory
                        .in_the_way(rules, &rules[self.species()], new.item.kind, slot)
                        .filter(|other| !swaps(other))
                    {
                        Some(other) => take_off(other)?,
                        None => (Action::Equip { letter: new.letter, slot }, slot, None),
                    }
                }
                (None, None) => return Err(Refusal::NotBusy),
            };
        Ok(match still_to_go_on {
            _ if change.spent.saturating_add(1) < rules[slot].actions => {
                Action::PartOfGearChange(slot)
                    .and_then(Activity::Change(GearChange { spent: change.spent + 1, ..change }))
            }
            Some(letter) => action.and_then(Activity::Change(GearChange {
                off: None,
                on: Some(letter),
                spent: 0,
                ..change
            })),
            None => action.once(),
        })
    }
}

pub(crate) fn set_slot(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    letter: char,
    slot: Option<Id<Slot>>,
) {
    let rules = ctx.rules;
    let wielded = slot.is_some_and(|slot| rules[slot].wields)
        || slot.is_some()
            && ctx
                .character_view(index)
                .held(letter)
                .and_then(|held| held.item.entry())
                .is_some_and(|entry| entry.weapon.is_some());
    let character = ctx.character(index);
    let Some(item) = character.inventory.get(letter).map(|carried| carried.item.clone()) else {
        return;
    };
    let displaced = slot.and_then(|slot| {
        character.inventory.filling(&rules[character.species], slot).first().copied()
    });
    let gear = slot.is_some() && rules[item.kind].slot.is_some();
    let mut edit = ctx.edit(index);
    if let Some(old) = displaced {
        edit.inventory().set_slot(old, None);
    }
    edit.inventory().set_slot(letter, slot);
    if gear && let Some(carried) = edit.inventory().get_mut(letter) {
        carried.item.tried = true;
    }
    drop(edit);
    if gear {
        discovery::identify(ctx, index, &item);
    }
    let (kind, name) = (item.kind, ctx.name_for(index, &item));
    ctx.tell(
        index,
        if slot.is_some() {
            Event::Equipped { item: name, wielded }
        } else {
            Event::Unequipped { item: name }
        },
    );
    if let Some(ego) = item.ego(rules).filter(|_| gear) {
        super::egos::say(ctx, index, &item, &ego.greeting);
    }
    discovery::reveal_affixes(ctx, index, letter, |affix| {
        gear && affix.is_revealed_by_equipping(rules, kind)
    });
}
