//! Whether a stored floor could have come from play. The rules count on numbers that are far from
//! their types' limits, so a save that someone has edited is refused here rather than crash later.

use tickdelve_rules::{Aut, Energy};
use tickdelve_worldgen::{BitGrid, Item, Pos};

use crate::state::actor::monster::Monster;
use crate::state::actor::{Actor, Body, Mark};
use crate::state::character::Character;
use crate::state::floor::Floor;

/// Far above any health, count of cells or carried remainder.
const LARGEST: i64 = 10_000_000;

/// A monster spends its energy at once, and each action that this buys takes real time.
const MOST_ENERGY: Energy = Energy(1000);

impl Floor {
    pub(crate) fn is_sound(&self) -> bool {
        let bounds = self.map.bounds();
        let places = self.actors.iter().map(|actor| actor.pos).chain([self.entry]);
        let places = places.chain(self.stairs.iter().map(|stair| stair.pos));
        places
            .chain(self.piles.keys().chain(self.clouds.keys()).chain(&self.landmarks).copied())
            .all(|pos| bounds.has(pos))
            && self.piles.values().flatten().all(item_is_sound)
            && self.into_turn < Aut::TURN.0
            && (1..=1 << 16).contains(&self.frames_per_turn)
            && self.shops.iter().flat_map(|shop| &shop.stock).all(item_is_sound)
            && is_in_range(self.frame_carry)
            && is_in_range(self.next_id)
            && self.actors.is_sorted_by(|first, second| first.id < second.id)
            && self.actors.iter().all(|actor| actor.id.0 < self.next_id && actor.is_sound(&bounds))
    }
}

impl Actor {
    pub(crate) fn is_sound(&self, bounds: &BitGrid) -> bool {
        let body = match &self.body {
            Body::Player(character) => character.is_sound(),
            Body::Monster(monster) => monster.is_sound(bounds),
        };
        let is_sound =
            |mark: &Mark| is_in_range(mark.hp) && is_in_range(mark.mana) && is_on_a_floor(mark.pos);
        body && is_in_range(self.hp) && self.mark.as_deref().is_none_or(is_sound)
    }
}

impl Monster {
    fn is_sound(&self, bounds: &BitGrid) -> bool {
        self.energy <= MOST_ENERGY
            && self.carried.iter().all(item_is_sound)
            && is_in_range(self.energy.0)
            && is_in_range(self.windup_damage)
            && self.windup.is_none_or(|(_, target)| bounds.has(target))
    }
}

impl Character {
    fn is_sound(&self) -> bool {
        let totals = self.totals;
        totals.actions.max(totals.aut) < u64::MAX / 2
            && self.inventory.iter().all(|carried| item_is_sound(&carried.item))
            && is_in_range(self.mana.points)
            && self.energy.0.abs_diff(0) <= u8::MAX.into()
            && self
                .delayed
                .is_none_or(|delayed| is_in_range(delayed.power) && is_on_a_floor(delayed.at))
            && self.offers.iter().all(|offer| is_in_range(offer.power))
            && self.item_offers.iter().flatten().all(|offered| item_is_sound(&offered.item))
            && self.melded.iter().chain(&self.ledger).all(item_is_sound)
            && self
                .built
                .iter()
                .flat_map(|(_, kept)| kept)
                .all(|affix| (0..=10_000).contains(&affix.value))
            && self.meters.iter().all(|(_, gauge)| is_in_range(gauge.points))
            && self
                .exiled_from
                .iter()
                .chain(&self.recalled_from)
                .all(|(_, pos)| is_on_a_floor(*pos))
            && is_in_range(totals.kills)
            && is_in_range(totals.cells_seen)
            && self.gained.iter().all(|(_, amount)| amount.unsigned_abs() < 30_000)
    }
}

pub(crate) fn item_is_sound(item: &Item) -> bool {
    let in_range = |value: i16| (0..=10_000).contains(&value);
    item.count > 0
        && item.affixes.len() <= 1000
        && item.affixes.iter().all(|affix| in_range(affix.value) && in_range(affix.lost))
}

fn is_in_range(number: impl Into<i64>) -> bool {
    number.into().abs() <= LARGEST
}

fn is_on_a_floor(pos: Pos) -> bool {
    (0..128).contains(&pos.x) && (0..128).contains(&pos.y)
}
