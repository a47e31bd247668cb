//! Where a shot would go, as far as the player can tell.

use tickdelve_rules::schema::Usage;
use tickdelve_worldgen::Pos;

use crate::state::geometry::shot::{Obstacles, Shot};
use crate::state::geometry::sight::rays;
use crate::view::View;
use crate::view::creature::Creature;

impl<'a> View<'a> {
    /// Whether a melee blow gets to a cell. A long weapon reaches past creatures, but not past walls.
    pub(crate) fn can_reach(self, target: Pos) -> bool {
        let distance = self.pos().distance(target);
        let clear =
            |pos: Pos| self.terrain_at(pos).is_some_and(|terrain| !self.rules[terrain].solid);
        let past = || {
            rays(self.pos(), target)
                .into_iter()
                .any(|ray| ray.take(distance as usize - 1).all(clear))
        };
        distance == 1 || (2..=self.me.reach()).contains(&distance) && past()
    }

    /// Whether the wielded weapon can be used on it from here.
    pub fn can_attack(self, foe: Creature<'_>) -> bool {
        match self.missile_strike(None) {
            Some(strike) => self.has_shot(foe.pos(), strike.range),
            None => self.can_reach(foe.pos()),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Trajectory {
    /// The cells that it flies through.
    pub path: Vec<Pos>,
    /// The cells whose occupants it acts on.
    pub area: Vec<Pos>,
}

impl Obstacles for View<'_> {
    fn is_solid(&self, pos: Pos) -> bool {
        self.terrain_at(pos).is_some_and(|terrain| self.rules[terrain].solid)
    }

    fn is_occupied(&self, pos: Pos) -> bool {
        self.creature_at(pos).is_some()
    }
}

impl<'a> View<'a> {
    pub(crate) fn trace_usage(self, usage: &Usage, target: Pos) -> Trajectory {
        self.trace(Shot::by(self.rules, self.me, usage, target))
    }

    pub(crate) fn trace(self, shot: Shot) -> Trajectory {
        let path = shot.path(&self);
        Trajectory { area: shot.area(&path, &self), path }
    }

    /// Whether a missile of this range would get to `target` before anything else stopped it.
    pub fn has_shot(self, target: Pos, range: i32) -> bool {
        let distance = self.pos().distance(target);
        distance <= range
            && (distance == 1
                || Shot::missile(self.pos(), target, range).path(&self).last() == Some(&target))
    }

    /// The foe that aiming starts on: the nearest in range, and one with a clear shot if any has.
    pub(crate) fn nearest_target(self, range: i32) -> Option<Creature<'a>> {
        let in_range = self.foes().filter(|foe| foe.distance() <= range);
        in_range.min_by_key(|foe| {
            (!self.has_shot(foe.pos(), range), foe.is_avoided(), foe.distance(), foe.hp())
        })
    }
}
