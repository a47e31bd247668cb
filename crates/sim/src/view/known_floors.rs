//! What a player remembers of the floors that they are not on.

use tickdelve_rules::schema::{Branch, Terrain};
use tickdelve_rules::{Depth, Id};
use tickdelve_worldgen::{Place, Pos, Stair, TerrainMap};

use crate::state::character::Purchase;
use crate::state::character::knowledge::Memory;
use crate::state::known_item::KnownItem;
use crate::view::View;
use crate::view::shops::ShopItem;

/// What is remembered of the ground of one floor.
#[derive(Clone, Copy)]
pub struct KnownFloor<'a> {
    pub place: Place,
    pub map: &'a TerrainMap,
    pub stairs: &'a [Stair],
    pub landmarks: &'a [Pos],
}

impl<'a> View<'a> {
    /// The other floors that have been visited, by branch and from the top.
    pub fn visited(self) -> impl Iterator<Item = Place> + Clone {
        self.character.knowledge.elsewhere.keys().copied()
    }

    fn memories(self) -> impl Iterator<Item = (Place, &'a Memory)> {
        let elsewhere = self.character.knowledge.elsewhere.iter();
        [(self.place(), self.memory())]
            .into_iter()
            .chain(elsewhere.map(|(&place, memory)| (place, &**memory)))
    }

    /// This floor, and then each other that has been visited.
    pub fn known_floors(self) -> impl Iterator<Item = KnownFloor<'a>> {
        self.memories().map(|(place, memory)| KnownFloor {
            place,
            map: &memory.map,
            stairs: &memory.stairs,
            landmarks: &memory.landmarks,
        })
    }

    /// What has been seen in shops, on any floor, and not bought.
    pub fn known_shop_items(self) -> Vec<(Place, Pos, ShopItem<'a>)> {
        let mut shop_items = Vec::new();
        for (place, memory) in self.memories() {
            for shop in &memory.shops {
                for (index, item) in shop.stock.iter().enumerate() {
                    if !self
                        .character
                        .bought
                        .contains(&Purchase::new(self.rules, place, shop.pos, index))
                    {
                        let (price, item) =
                            (item.price(self.rules), KnownItem::labelled(self.rules, item));
                        shop_items.push((place, shop.pos, ShopItem { index, item, price }));
                    }
                }
            }
        }
        shop_items
    }

    /// The depth that the stairs, the shaft or the entrance on a cell lead down to.
    pub fn depth_below(self, pos: Pos) -> Option<Depth> {
        self.stairs().iter().find(|stair| stair.pos == pos)?.depth_below(self.rules, self.place())
    }

    pub fn landmarks_elsewhere(self) -> impl Iterator<Item = (Place, Pos, Id<Terrain>)> {
        self.character.knowledge.elsewhere.iter().flat_map(|(&place, memory)| {
            memory.landmarks.iter().filter_map(move |&pos| Some((place, pos, memory.map.at(pos)?)))
        })
    }

    pub fn items_elsewhere(self) -> impl Iterator<Item = (Place, Pos, KnownItem<'a>)> {
        self.character.knowledge.elsewhere.iter().flat_map(move |(&place, memory)| {
            memory.piles.iter().flat_map(move |(&pos, pile)| {
                pile.iter().map(move |item| (place, pos, self.known(item)))
            })
        })
    }

    /// A floor that can be travelled to: one that has been visited, or the first beyond a known entrance.
    pub(crate) fn floor_at(self, branch: Option<Id<Branch>>, depth: Depth) -> Option<Place> {
        let rules = self.rules;
        let beyond = rules
            .branches
            .ids()
            .filter(|&id| self.entrance(id).is_some())
            .map(|branch| Place { branch, level: 0 });
        let known = self.visited().chain([self.place()]).chain(beyond);
        let fitting = known.filter(|place| {
            place.depth(rules) == depth && branch.is_none_or(|branch| branch == place.branch)
        });
        fitting.min_by_key(|place| {
            (place.branch != self.place().branch, rules[place.branch].entrance.is_some())
        })
    }
}
