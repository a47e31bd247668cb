//! What must hold between any two commands. A soak checks it; play does not.

use tickdelve_worldgen::BitGrid;

use crate::state::floor::Floor;
use crate::world::{PlayerId, World};

impl World {
    /// The first that does not hold on a player's floor.
    pub fn broken_invariant(&self, player: PlayerId) -> Option<&'static str> {
        let floor = self.floor_of(player);
        let present = || floor.actors.iter().filter(|actor| actor.present);
        let cells = BitGrid::from_iter(present().map(|actor| actor.pos));
        first_false([
            (floor.is_sound(), "the floor could not be loaded from a save"),
            (cells.iter().count() == present().count(), "two creatures share a cell"),
            (cells == floor.cache.occupied, "the occupied cells are miscounted"),
            ((&cells & &floor.cache.solid).is_empty(), "a creature is inside a wall"),
            (
                present().all(|actor| (1..=actor.max_hp()).contains(&actor.hp)),
                "a living creature has no health, or too much",
            ),
            (floor.piles.values().all(|pile| !pile.is_empty()), "a pile is empty"),
            (floor.piles.keys().all(|&pos| floor.cache.open.has(pos)), "an item is inside a wall"),
        ])
    }

    /// The first that differs from what it would be if it were worked out anew. This is slow.
    pub fn stale_cache(&self, player: PlayerId) -> Option<&'static str> {
        let kept = self.floor_of(player);
        let mut fresh = kept.clone();
        fresh.rebuild_caches(&self.rules);
        let terrain = |floor: &Floor| {
            let own = &floor.cache;
            [&own.open, &own.opaque, &own.walls, &own.hazards, &own.step_triggers, &own.reactive]
                .map(BitGrid::clone)
        };
        let mut actors = kept.actors.iter().zip(&fresh.actors).filter(|pair| pair.0.present);
        first_false([
            (terrain(kept) == terrain(&fresh), "the survey of the terrain is stale"),
            (kept.cache.players == fresh.cache.players, "the list of players is stale"),
            (kept.cache.allies == fresh.cache.allies, "the list of allies is stale"),
            (
                actors.all(|(kept, fresh)| kept.props() == fresh.props()),
                "a creature's properties are stale",
            ),
        ])
    }

    fn floor_of(&self, player: PlayerId) -> &Floor {
        self.floor(self.state.players[&player.0].place)
    }
}

fn first_false<const N: usize>(checks: [(bool, &'static str); N]) -> Option<&'static str> {
    checks.into_iter().find(|check| !check.0).map(|check| check.1)
}
