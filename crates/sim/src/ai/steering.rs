//! How a monster picks its next cell. Each way returns `None` if there is none to pick.

use tickdelve_rules::prop;
use tickdelve_worldgen::Pos;

use crate::Event;
use crate::space::{path, rays};
use crate::stage::Stage;
use crate::time::Deed;
use crate::{Awareness, Side};

/// The longest way that a monster works out, and how far it goes round others that are in its way.
const LONGEST_WAY: usize = 40;
const LONGEST_DETOUR: usize = 5;
/// How often a monster balks at the edge of a cloud that would harm it, in percent.
const CLOUD_SHYNESS: i32 = 60;

impl Stage<'_> {
    /// Steps to a neighbouring cell, or opens it.
    pub(super) fn stride(&mut self, index: usize, to: Pos) -> Option<Deed> {
        let actor = &self.floor.actors[index];
        if self.floor.cache.occupied.has(to) || actor.has(prop::ROOTED) {
            return None;
        }
        let terrain =
            &self.rules[self.floor.map.at(to).filter(|&terrain| actor.can_enter(terrain))?];
        if let Some(opened) = terrain.opens_to {
            self.set_terrain(to, opened);
            self.show_cells(&[to], |_| Event::Door { who: crate::Who::Unseen, open: true });
            return Some(Deed::Wait);
        }
        let deed = Deed::step_into(terrain, actor.props());
        let fumes = |pos: Pos| self.floor.fumes(self.rules, pos, actor).is_some();
        if fumes(to) && !fumes(actor.pos) && self.floor.rng.percent(CLOUD_SHYNESS) {
            return None;
        }
        self.place(index, to);
        self.tread(index);
        Some(deed)
    }

    pub(super) fn wander(&mut self, index: usize) -> Deed {
        let roll = self.floor.rng.below(16) as i32;
        let (side, drift) = (1 - 2 * (roll & 1), i32::from(roll < 4));
        let (pos, heading) =
            (self.floor.actors[index].pos, self.monster(index).heading.rotated(side * drift));
        for turn in [0, 1, -1, 2, -2, 3, -3, 4] {
            let dir = heading.rotated(side * turn);
            let blocked =
                self.floor.cache.walls.has(pos + dir) || self.floor.cache.traps.has(pos + dir);
            if !blocked && let Some(deed) = self.stride(index, pos + dir) {
                self.monster_mut(index).heading = dir;
                return deed;
            }
        }
        Deed::Wait
    }

    pub(super) fn retreat(&mut self, index: usize, from: Pos) -> Option<Deed> {
        let actor = &self.floor.actors[index];
        let room =
            |pos: Pos| pos.neighbours().filter(|&next| self.floor.cache.open.has(next)).count();
        let further = actor
            .pos
            .neighbours()
            .filter(|&pos| pos.distance_squared(from) > actor.pos.distance_squared(from));
        let free =
            further.filter(|&pos| self.floor.is_free_for(actor, pos) && pos.distance(from) > 1);
        let to = free.max_by_key(|&pos| (pos.distance(from), room(pos)))?;
        self.stride(index, to)
    }

    pub(super) fn approach(&mut self, index: usize, goal: Pos) -> Option<Deed> {
        let (floor, actor) = (&*self.floor, &self.floor.actors[index]);
        let (from, distance) = (actor.pos, actor.pos.distance(goal));
        if actor.has(prop::ROOTED) {
            return None;
        }
        // Only a foe on the hunt is too eager to look out for traps.
        let is_heedless = actor.side == Side::Dungeon && actor.awareness() == Awareness::Hunting;
        let is_open = |pos| {
            if is_heedless { floor.is_open_to(actor, pos) } else { floor.is_free_for(actor, pos) }
        };
        // Most chases are in the open, where the straight way is a shortest one.
        let easy = |pos: Pos| floor.cache.open.has(pos) && !floor.cache.hazards.has(pos);
        let straight =
            rays(from, goal).into_iter().find(|ray| ray.clone().take(distance as usize).all(easy));
        if let Some(dir) = straight.and_then(|mut ray| from.direction_to(ray.next()?)) {
            let nearer = [0, 1, -1]
                .map(|turn| from + dir.rotated(turn))
                .into_iter()
                .filter(|pos| pos.distance(goal) < distance);
            if let Some(to) = nearer.into_iter().find(|&pos| is_open(pos)) {
                return self.stride(index, to);
            }
        }
        let passable = floor
            .map
            .cells_where(|id| actor.can_enter(id) && (is_heedless || !self.rules[id].is_trap()));
        let Some(mut way) = path::route_to(&passable, from, goal, LONGEST_WAY) else {
            // With no way there, it still comes as near as it can.
            let nearer = from.neighbours().filter(|&pos| {
                pos.distance_squared(goal) < from.distance_squared(goal)
                    && floor.is_free_for(actor, pos)
            });
            let to = nearer.min_by_key(|pos| pos.distance_squared(goal))?;
            return self.stride(index, to);
        };
        if way.last().is_some_and(|&next| floor.cache.occupied.has(next)) {
            way = path::route_to(
                &(&passable - &floor.cache.occupied),
                from,
                goal,
                way.len() + LONGEST_DETOUR,
            )
            .unwrap_or(way);
        }
        Some(self.stride(index, *way.last()?).unwrap_or(Deed::Wait))
    }
}
