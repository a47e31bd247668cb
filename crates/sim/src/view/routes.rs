//! The ways across the floor that the player knows of.

use tickdelve_rules::Id;
use tickdelve_rules::schema::Terrain;
use tickdelve_worldgen::{BitGrid, Pos};

use crate::state::geometry::path;
use crate::state::refusal::Refusal;
use crate::view::View;

/// Routes keep this far from a foe that is being left be, where there is room.
const AVOIDANCE_DISTANCE: i32 = 2;

impl<'a> View<'a> {
    /// Whether the terrain underfoot, or a cloud, does the player harm.
    pub fn is_in_hazard(self) -> bool {
        self.refuse_if_in_hazard().is_err()
    }

    fn harmful_terrain_underfoot(self) -> Option<Id<Terrain>> {
        self.terrain_at(self.pos()).filter(|&terrain| self.rules[terrain].endangers(self.props()))
    }

    /// Nothing automatic goes on in harm's way. Getting out is for the player to do.
    #[inline]
    pub(crate) fn refuse_if_in_hazard(self) -> Result<(), Refusal> {
        let terrain = self.harmful_terrain_underfoot().map(|terrain| &self.rules[terrain].name);
        match terrain
            .or_else(|| self.harmful_cloud_at(self.pos()).map(|cloud| &self.rules[cloud].name))
        {
            Some(name) => Err(Refusal::InHazard(name.clone())),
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

    /// The centre and the radius of each area that the player has told routes to keep out of.
    pub fn exclusions(self) -> impl Iterator<Item = (Pos, i32)> {
        self.memory().excluded.iter().map(|(&centre, &radius)| (centre, radius.into()))
    }

    /// Those that routes keep out of where there is room, round foes that are being left be.
    pub fn avoided_areas(self) -> impl Iterator<Item = (Pos, i32)> {
        self.memory().avoided.values().map(|&centre| (centre, AVOIDANCE_DISTANCE))
    }

    /// An area does not count if the player is in it, or has named one cell of it to go to.
    pub(crate) fn excluded_on_way_to(self, goals: &BitGrid) -> Option<BitGrid> {
        self.exclusions().next()?;
        let only_goal = goals.iter().next().filter(|_| goals.count() == 1);
        let mut cells = BitGrid::EMPTY;
        for (centre, radius) in self.exclusions() {
            if [self.pos()]
                .into_iter()
                .chain(only_goal.filter(|&goal| self.seen().has(goal)))
                .all(|end| end.distance(centre) > radius)
            {
                cells.fill(centre.offset(-radius, -radius), centre.offset(radius, radius));
            }
        }
        Some(cells)
    }

    /// The steps to the nearest of `goals`, last step first, if there are at most `limit`. Where it
    /// can, it goes round what would harm the player, and round foes that are being left be.
    pub fn route(self, goals: &BitGrid, limit: usize) -> Option<Vec<Pos>> {
        let mut open = self.walkable();
        for foe in self.foes() {
            open.set(foe.pos(), false);
        }
        if let Some(excluded) = self.excluded_on_way_to(goals) {
            open -= &excluded;
        }
        let avoiding =
            |cells: &BitGrid| path::route(&(&open - cells), self.pos(), &(goals - cells), limit);
        let passing: BitGrid = self.passing_hazards().collect();
        let harmful = self.harmful_ground().map(|ground| &ground | &passing);
        if !self.memory().avoided.is_empty() {
            let mut avoided = harmful.clone().unwrap_or_else(|| passing.clone());
            for pos in self.memory().avoided.values() {
                avoided.fill(
                    pos.offset(-AVOIDANCE_DISTANCE, -AVOIDANCE_DISTANCE),
                    pos.offset(AVOIDANCE_DISTANCE, AVOIDANCE_DISTANCE),
                );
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
