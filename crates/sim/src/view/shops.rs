//! Shops, and what is still for sale in them.

use tickdelve_rules::Id;
use tickdelve_rules::schema::Shop;
use tickdelve_worldgen::PlacedShop;

use crate::state::character::Purchase;
use crate::state::known_item::KnownItem;
use crate::view::View;

#[derive(Clone, Copy)]
pub struct ShopItem<'a> {
    /// What [`crate::Command::Buy`] calls it.
    pub index: usize,
    pub item: KnownItem<'a>,
    pub price: u32,
}

impl<'a> View<'a> {
    /// The shop whose door the player stands in.
    pub fn shop(self) -> Option<Id<Shop>> {
        self.shop_here().map(|shop| shop.shop)
    }

    /// What is still for sale there. A shop names all that it sells.
    pub fn shop_items(self) -> impl Iterator<Item = ShopItem<'a>> {
        let stock = self.shop_here().into_iter().flat_map(|shop| shop.stock.iter().enumerate());
        let door = self.chosen_pos();
        let unsold = stock.filter(move |&(index, _)| {
            !self.character.bought.contains(&Purchase::new(self.rules, self.place(), door, index))
        });
        unsold.map(move |(index, item)| ShopItem {
            index,
            item: KnownItem::labelled(self.rules, item),
            price: item.price(self.rules),
        })
    }

    fn shop_here(self) -> Option<&'a PlacedShop> {
        self.floor.shops.iter().find(|shop| shop.pos == self.chosen_pos())
    }
}
