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
        self.terrain_at(self.pos()).filter(|&terrain| self.rules[terrain].imperils(self.props()))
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
        let stranded =
            self.terrain_at(self.pos()).is_some_and(|id| !self.rules[id].needs.is_empty());
        let crossed = |id: Id<Terrain>| {
            let terrain = &self.rules[id];
            if stranded && !terrain.solid && !terrain.is_trap() {
                true
            } else {
                terrain.walkable() && self.me.can_enter(id)
            }
        };
        self.map().cells_where(crossed)
    }

    /// Whether a terrain can be crossed, and is better not.
    fn shuns(self, id: Id<Terrain>) -> bool {
        let terrain = &self.rules[id];
        let snags = terrain.tread_for(self.props()).is_some_and(|tread| tread.verb.is_some());
        terrain.walkable() && (snags || self.chafes(id))
    }

    /// The steps to the nearest of `goals`, last step first, if there are at most `limit`.
    /// Where it can, it goes round clouds, foes that are being left be, and terrain that chafes.
    pub fn route(self, goals: &BitGrid, limit: usize) -> Option<Vec<Pos>> {
        let mut open = self.walkable();
        self.foes().for_each(|foe| open.set(foe.pos(), false));
        let avoiding =
            |cells: &BitGrid| path::route(&(&open - cells), self.pos(), &(goals - cells), limit);
        let wary = !self.memory().shunned.is_empty() || self.fumes().next().is_some();
        let mut near: BitGrid = self.fumes().collect();
        for pos in self.memory().shunned.values() {
            near.fill(pos.offset(-BERTH, -BERTH), pos.offset(BERTH, BERTH));
        }
        let dry_shod = self.map().layers().any(|(id, _)| self.shuns(id)).then(|| {
            let mut unwelcome = self.map().cells_where(|id| self.shuns(id));
            unwelcome |= &near;
            avoiding(&unwelcome)
        });
        dry_shod
            .flatten()
            .or_else(|| wary.then(|| avoiding(&near))?)
            .or_else(|| path::route(&open, self.pos(), goals, limit))
    }
}
