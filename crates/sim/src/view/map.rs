//! The floor as it is remembered, and the ways across it.

use tickdelve_rules::schema::Terrain;
use tickdelve_rules::{Depth, Id};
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

    /// The depths of the other floors of this branch that have been visited.
    pub fn visited(self) -> impl Iterator<Item = Depth> {
        let places = self.character.knowledge.elsewhere.keys();
        places
            .filter(move |place| {
                place.branch == self.place().branch || place.is_town(self.rules) || self.is_safe()
            })
            .map(move |place| place.depth(self.rules))
    }

    /// The cells of the altars and other landmarks that have been seen.
    pub fn landmarks(self) -> &'a [Pos] {
        &self.memory().landmarks
    }

    /// The landmarks that have been seen on the other floors of this branch.
    pub fn landmarks_elsewhere(self) -> impl Iterator<Item = (Depth, Id<Terrain>)> {
        let floors = self.character.knowledge.elsewhere.iter();
        floors.filter(move |(place, _)| place.branch == self.place().branch).flat_map(
            move |(place, memory)| {
                let terrains = memory.landmarks.iter().filter_map(|&pos| memory.map.at(pos));
                terrains.map(move |terrain| (place.depth(self.rules), terrain))
            },
        )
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
            self.terrain_at(self.pos()).is_some_and(|terrain| !self.rules[terrain].walkable());
        let crossed = |id: Id<Terrain>| {
            let terrain = &self.rules[id];
            if stranded && !terrain.solid {
                true
            } else {
                terrain.walkable() && self.me.can_enter(id)
            }
        };
        self.map().cells_where(crossed)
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
        let dry_shod = self.rules.terrains.ids().any(|id| self.chafes(id)).then(|| {
            let mut unwelcome = self.map().cells_where(|id| self.chafes(id));
            unwelcome |= &near;
            avoiding(&unwelcome)
        });
        dry_shod
            .flatten()
            .or_else(|| wary.then(|| avoiding(&near))?)
            .or_else(|| path::route(&open, self.pos(), goals, limit))
    }
}
