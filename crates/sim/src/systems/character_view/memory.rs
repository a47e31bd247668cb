//! The current floor, as the player remembers it.

use tickdelve_rules::Id;
use tickdelve_rules::schema::{Branch, Terrain};
use tickdelve_worldgen::{BitGrid, Place, Pos, Stair, TerrainMap};

use crate::state::character::knowledge::Memory;
use crate::systems::character_view::CharacterView;

impl<'a> CharacterView<'a> {
    /// Where a side branch is entered, once that has been seen.
    pub fn entrance(self, branch: Id<Branch>) -> Option<(Place, Pos)> {
        let place = self.plan.branch_entrance(branch)?.place;
        let memory = if place == self.place() {
            self.memory()
        } else {
            self.character.knowledge.elsewhere.get(&place)?
        };
        memory
            .stairs
            .iter()
            .find(|stair| stair.branch == Some(branch))
            .map(|stair| (place, stair.pos))
    }

    #[inline]
    pub(crate) fn memory(self) -> &'a Memory {
        &self.character.knowledge.here
    }

    /// The terrain as it was last seen, or as a map showed it.
    pub fn map(self) -> &'a TerrainMap {
        &self.memory().map
    }

    #[inline]
    pub fn terrain_at(self, pos: Pos) -> Option<Id<Terrain>> {
        self.map().at(pos)
    }

    /// The cells that have been in sight at some time.
    pub fn seen(self) -> &'a BitGrid {
        &self.memory().known
    }

    #[inline]
    pub fn in_sight(self, pos: Pos) -> bool {
        self.character.knowledge.sight.has(pos)
    }

    pub fn stairs(self) -> &'a [Stair] {
        &self.memory().stairs
    }

    /// The cells of the altars and other landmarks that have been seen.
    pub fn landmarks(self) -> &'a [Pos] {
        &self.memory().landmarks
    }
}
