//! The floor as it is remembered, and the ways across it.

use tickdelve_rules::Id;
use tickdelve_rules::schema::Terrain;
use tickdelve_worldgen::{BitGrid, Pos, Stair, TerrainMap};

use super::View;
use crate::Refusal;
use crate::character::Memory;
use crate::space::path;

/// Routes keep this far from a foe that is being left be, where there is room.
const BERTH: i32 = 2;

impl<'a> View<'a> {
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

    /// Whether the terrain underfoot, or a cloud, does the player harm.
    pub fn is_imperilled(self) -> bool {
        self.on_safe_ground().is_err()
    }

    pub(crate) fn peril_underfoot(self) -> Option<Id<Terrain>> {
        self.terrain_at(self.pos()).filter(|&terrain| self.rules[terrain].endangers(self.props()))
    }

    /// Nothing automatic goes on in harm's way. Getting out is for the player to do.
    #[inline]
    pub(crate) fn on_safe_ground(self) -> Result<(), Refusal> {
        let terrain = self.peril_underfoot().map(|terrain| &self.rules[terrain].name);
        match terrain.or_else(|| self.fumes_at(self.pos()).map(|cloud| &self.rules[cloud].name)) {
            Some(name) => Err(Refusal::Imperilled(name.clone())),
            None => Ok(()),
        }
    }

    /// The known cells that routes cross. A route never counts on a power that may wear off,
    /// unless the player already stands where it is needed.
    pub fn walkable(self) -> BitGrid {
        let underfoot = self.terrain_at(self.pos());
        let is_stranded = underfoot.is_some_and(|id| !self.rules[id].needs.is_empty());
        let crossed = |id: Id<Terrain>| {
            let terrain = &self.rules[id];
            if is_stranded && !terrain.solid && !terrain.is_trap() {
                self.me.can_enter(id) || underfoot == Some(id)
            } else {
                terrain.walkable() && self.me.can_enter(id)
            }
        };
        self.map().cells_where(crossed)
    }

    /// The steps to the nearest of `goals`, last step first, if there are at most `limit`. Where it
    /// can, it goes round what would harm the player, and round foes that are being left be.
    pub fn route(self, goals: &BitGrid, limit: usize) -> Option<Vec<Pos>> {
        let mut open = self.walkable();
        self.foes().for_each(|foe| open.set(foe.pos(), false));
        let avoiding =
            |cells: &BitGrid| path::route(&(&open - cells), self.pos(), &(goals - cells), limit);
        let passing: BitGrid = self.passing_hazards().collect();
        let harmful = self.harmful_ground().map(|ground| &ground | &passing);
        if !self.memory().shunned.is_empty() {
            let mut avoided = harmful.clone().unwrap_or_else(|| passing.clone());
            for pos in self.memory().shunned.values() {
                avoided.fill(pos.offset(-BERTH, -BERTH), pos.offset(BERTH, BERTH));
            }
            if let Some(route) = avoiding(&avoided) {
                return Some(route);
            }
        }
        if let Some(route) = harmful.as_ref().and_then(avoiding) {
            return Some(route);
        }
        if !passing.is_empty()
            && let Some(route) = avoiding(&passing)
        {
            return Some(route);
        }
        path::route(&open, self.pos(), goals, limit)
    }
}
