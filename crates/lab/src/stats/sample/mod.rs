//! The samples that `stats` takes, each of which adds to a [`Tally`].

mod descent;
mod duel;
mod rivals;
mod sweep;
mod tally;

pub(super) use descent::NO_WEAPON;
pub(super) use sweep::{FloorCounter, Sweep};
pub(super) use tally::Tally;
use tickdelve_rules::Rng;
use tickdelve_worldgen::{GeneratedFloor, Item};

use crate::Lab;

impl Lab {
    fn sample_seed(&self, sample: &str, number: u64) -> u64 {
        Rng::derive(self.trial_seed(number), sample)
    }
}

/// Every item of a floor, and whether a monster carries it.
fn items_of(floor: &GeneratedFloor) -> impl Iterator<Item = (&Item, bool)> {
    let carried = floor.monsters.iter().flat_map(|monster| &monster.carried);
    floor.items.iter().map(|(_, item)| (item, false)).chain(carried.map(|item| (item, true)))
}
