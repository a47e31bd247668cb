//! Looking into the shops of a floor, and buying better gear, remedies and materials.

use std::collections::BTreeSet;

use tickdelve_sim::{Command, ShopItem, View};
use tickdelve_worldgen::{Place, Pos};

use super::{blueprints, chores, gear, study};
use crate::allowed;
use crate::purpose::Purpose;

/// With less gold than this, no shop is worth the walk.
const LEAST_GOLD: u32 = 120;

#[derive(Clone, Debug, Default)]
pub(super) struct Shopping {
    visited: BTreeSet<(Place, Pos)>,
}

impl Shopping {
    pub(super) fn next(&mut self, view: View<'_>, reach: i32) -> Option<Command> {
        let gold = view.gold().saturating_sub(blueprints::gold_needed(view));
        if view.shop().is_some() && !self.visited.contains(&(view.place(), view.pos())) {
            let wanted =
                view.shop_items().filter(|ware| ware.price <= gold && is_wanted(view, ware));
            let buy = wanted
                .max_by_key(|ware| ware.price)
                .and_then(|ware| allowed(view, Command::Buy { index: ware.index }));
            self.visited.extend(buy.is_none().then_some((view.place(), view.pos())));
            return buy;
        }
        let is_door = |pos| {
            view.rules().shops.iter().any(|(_, shop)| Some(shop.door) == view.terrain_at(pos))
        };
        let mut doors = view.landmarks().iter().copied().filter(|&pos| {
            gold >= LEAST_GOLD
                && pos.distance(view.pos()) <= reach
                && is_door(pos)
                && !self.visited.contains(&(view.place(), pos))
        });
        doors.find_map(|to| allowed(view, Command::Travel { to }))
    }
}

fn is_wanted(view: View<'_>, ware: &ShopItem<'_>) -> bool {
    let item = &ware.item;
    let saves_life = || {
        Purpose::of_item(view, item).is_some_and(|purpose| {
            purpose.heals > 0 || purpose.blinks || purpose.teleports || purpose.gains > 1
        })
    };
    blueprints::lacks(view, item)
        || chores::has_room(view, item)
            && view.has_own_use(item)
            && (gear::is_gear(item) && gear::is_upgrade(view, item)
                || study::wants_book(view, item)
                || saves_life())
}
