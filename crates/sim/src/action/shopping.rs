//! Buying. Each character can buy each thing in a shop once.

use tickdelve_rules::Id;
use tickdelve_rules::schema::Shop;

use super::Act;
use crate::stage::Stage;
use crate::{Event, KnownItem, Refusal, View};

#[derive(Clone, Copy)]
pub struct Ware<'a> {
    /// What [`crate::Command::Buy`] calls it.
    pub index: usize,
    pub item: KnownItem<'a>,
    pub price: u32,
}

impl<'a> View<'a> {
    /// The shop whose door the player stands in.
    pub fn shop(self) -> Option<Id<Shop>> {
        self.stall().map(|stall| stall.shop)
    }

    /// What is still for sale there. A shop names all that it sells.
    pub fn wares(self) -> impl Iterator<Item = Ware<'a>> {
        let stock = self.stall().into_iter().flat_map(|stall| stall.stock.iter().enumerate());
        let door = self.chosen_pos();
        let unsold =
            stock.filter(move |&(index, _)| !self.character.bought.contains(&(door, index)));
        unsold.map(move |(index, item)| Ware {
            index,
            item: KnownItem::labelled(self.rules, item),
            price: item.price(self.rules),
        })
    }

    pub(super) fn buy(self, index: usize) -> Result<Act, Refusal> {
        self.shop().ok_or(Refusal::NoShop)?;
        let ware = self.wares().find(|ware| ware.index == index).ok_or(Refusal::NotForSale)?;
        if ware.price > self.gold() {
            return Err(Refusal::Costs(ware.price.into(), "gold"));
        }
        self.character
            .pack
            .has_room_for(ware.item.item, self.rules)
            .then_some(Act::Buy(index))
            .ok_or(Refusal::PackFull)
    }
}

impl Stage<'_> {
    pub(super) fn buy(&mut self, index: usize, number: usize) {
        let Some((mut item, price)) = self
            .view(index)
            .wares()
            .find(|ware| ware.index == number)
            .map(|ware| (ware.item.item.clone(), ware.price))
        else {
            return;
        };
        let (pos, door) = (self.floor.actors[index].pos, self.view(index).chosen_pos());
        let character = self.character_mut(index);
        character.gold -= price;
        if character.kit_gold > 0 {
            character.kit_gold = character.kit_gold.saturating_sub(price);
            item.mark_as_kit_of(character.number);
        }
        character.bought.insert((door, number));
        character.knowledge.identified.insert(item.kind);
        self.tell(index, Event::Bought { item: self.name_for(index, &item), price });
        if let Err(item) = self.stow(index, item) {
            self.lay(pos, item);
        }
    }
}
