//! Gear that is taken into the body, to lend its magic until it is destroyed.

use tickdelve_rules::prop;

use crate::state::action::Action;
use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::state::known_item::KnownItem;
use crate::state::refusal::{Refusal, Risk};
use crate::systems::character_view::CharacterView;
use crate::systems::context::FloorContext;

impl<'a> CharacterView<'a> {
    pub fn melded(self) -> impl Iterator<Item = KnownItem<'a>> + Clone {
        self.character.melded.iter().map(move |item| self.known(item))
    }

    /// How many meld slots an item takes. `None` for what is not gear.
    pub fn bulk(self, item: &KnownItem<'_>) -> Option<i32> {
        let kind = item.entry()?;
        Some(i32::from(self.rules[kind.slot?].bulk) + kind.blocks.len() as i32)
    }

    pub fn free_meld_slots(self) -> i32 {
        self.me.get(prop::MELD_SLOTS)
            - self.melded().filter_map(|item| self.bulk(&item)).sum::<i32>()
    }

    /// Whether it has anything to lend, and the body a place for such things.
    pub fn could_meld(self, item: &KnownItem<'_>) -> bool {
        let lends = |kind: &tickdelve_rules::schema::ItemKind| {
            kind.slot.is_some()
                && (item.item.is_magical(self.rules)
                    || kind.weapon.is_none() && !kind.props.is_empty())
        };
        self.me.has(prop::MELD_SLOTS) && item.entry().is_some_and(lends)
    }

    pub(crate) fn meld(self, letter: char, force: bool) -> Result<Action, Refusal> {
        let held = self.held(letter).ok_or(Refusal::NoItem(letter))?;
        let (needed, free) = (self.bulk(&held.item).unwrap_or(1), self.free_meld_slots().max(0));
        if !self.me.has(prop::MELD_SLOTS) {
            Err(Refusal::CannotMeld)
        } else if !self.could_meld(&held.item) {
            Err(Refusal::NothingToLend)
        } else if held.slot.is_some() {
            Err(Refusal::Worn)
        } else if needed > free {
            Err(Refusal::MeldFull { needed, free })
        } else if force {
            Ok(Action::Meld(letter))
        } else {
            Err(Refusal::Confirm(Risk::Meld(held.item.title())))
        }
    }

    pub(crate) fn unmeld(self, number: usize, force: bool) -> Result<Action, Refusal> {
        let item = self.melded().nth(number).ok_or(Refusal::NotMelded)?;
        if force {
            Ok(Action::Unmeld(number))
        } else {
            Err(Refusal::Confirm(Risk::Destroy(item.title())))
        }
    }
}

pub(crate) fn meld(ctx: &mut FloorContext<'_>, index: ActorIndex, letter: char) {
    let Some(mut item) = ctx.edit(index).inventory().take(letter, 1) else { return };
    item.reveal();
    ctx.tell(index, Event::Melded { item: ctx.name_for(index, &item) });
    ctx.edit(index).melded().push(item);
}

pub(crate) fn unmeld(ctx: &mut FloorContext<'_>, index: ActorIndex, number: usize) {
    let item = ctx.edit(index).melded().remove(number);
    ctx.tell(index, Event::Destroyed { item: ctx.name_for(index, &item), harm: None });
}
