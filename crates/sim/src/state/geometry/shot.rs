//! The cells that a missile, a beam or a burst touches, for real and in a preview alike.

use tickdelve_rules::Rules;
use tickdelve_rules::schema::{Aim, Usage};
use tickdelve_worldgen::Pos;

use crate::state::actor::Actor;
use crate::state::floor::Floor;
use crate::state::geometry::sight::{SIGHT_RADIUS, rays};

/// What is in a shot's way: the floor as it is, or as a player knows it.
pub(crate) trait Obstacles {
    fn is_solid(&self, pos: Pos) -> bool;
    fn is_occupied(&self, pos: Pos) -> bool;
}

impl Obstacles for Floor {
    fn is_solid(&self, pos: Pos) -> bool {
        !self.cache.open.has(pos)
    }

    fn is_occupied(&self, pos: Pos) -> bool {
        self.cache.occupied.has(pos)
    }
}

/// The solid cells of some obstacles, with no creature among them.
pub(crate) struct BareTerrain<'a, O>(pub(crate) &'a O);

impl<O: Obstacles> Obstacles for BareTerrain<'_, O> {
    fn is_solid(&self, pos: Pos) -> bool {
        self.0.is_solid(pos)
    }

    fn is_occupied(&self, _: Pos) -> bool {
        false
    }
}

/// Obstacles of which some solid cells give way, as a creature does.
struct Yielding<'a, O, F> {
    obstacles: &'a O,
    yielding: F,
}

impl<O: Obstacles, F: Fn(Pos) -> bool> Obstacles for Yielding<'_, O, F> {
    fn is_solid(&self, pos: Pos) -> bool {
        self.obstacles.is_solid(pos) && !(self.yielding)(pos)
    }

    fn is_occupied(&self, pos: Pos) -> bool {
        self.obstacles.is_occupied(pos) || self.obstacles.is_solid(pos)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Shot {
    from: Pos,
    to: Pos,
    aim: Aim,
    range: i32,
    radius: i32,
}

impl Shot {
    pub(crate) fn missile(from: Pos, to: Pos, range: i32) -> Self {
        Self { from, to, aim: Aim::Bolt, range: range.min(from.distance(to)), radius: 0 }
    }

    pub(crate) fn beam(from: Pos, to: Pos, range: i32) -> Self {
        Self { from, to, aim: Aim::Beam, range, radius: 0 }
    }

    fn of(usage: &Usage, from: Pos, to: Pos) -> Self {
        let (range, radius) =
            (i32::from(usage.range).min(SIGHT_RADIUS), i32::from(usage.radius).min(SIGHT_RADIUS));
        // A burst goes off where it was aimed, and anything else flies on.
        let range = if radius > 0 { range.min(from.distance(to)) } else { range };
        Self { from, to, aim: usage.aim, range, radius }
    }

    pub(crate) fn by(rules: &Rules, user: &Actor, usage: &Usage, to: Pos) -> Self {
        let shot = Self::of(usage, user.pos, to);
        if usage.aim != Aim::Weapon {
            return shot;
        }
        match user.strike(rules, 0) {
            Some(strike) if strike.is_missile => {
                Self { radius: shot.radius, ..Self::missile(user.pos, to, strike.range) }
            }
            _ => Self { aim: Aim::Smite, range: user.reach(), ..shot },
        }
    }

    pub(crate) fn starting_at(self, from: Pos) -> Self {
        Self { from, ..self }
    }

    /// The cells that it flies through. Of two lines, it takes the one that gets to the target.
    pub(crate) fn path(&self, obstacles: &impl Obstacles) -> Vec<Pos> {
        match self.aim {
            Aim::Bolt | Aim::Beam => {}
            Aim::Smite if self.from.distance(self.to) <= self.range => return vec![self.to],
            _ => return Vec::new(),
        }
        let [first, second] = self.lines(obstacles);
        let merit = |path: &Vec<Pos>| path.len().min(self.from.distance(self.to) as usize);
        if merit(&second) > merit(&first) { second } else { first }
    }

    fn lines(&self, obstacles: &impl Obstacles) -> [Vec<Pos>; 2] {
        rays(self.from, self.to).map(|ray| {
            let mut path = Vec::new();
            for pos in ray.take(self.range as usize).take_while(|&pos| !obstacles.is_solid(pos)) {
                path.push(pos);
                if self.aim == Aim::Bolt && obstacles.is_occupied(pos) {
                    break;
                }
            }
            path
        })
    }

    /// What else a bolt may touch if someone gets in its way: it takes the other line, or bursts early.
    pub(crate) fn strays(&self, terrain: &impl Obstacles) -> Vec<Pos> {
        if self.aim != Aim::Bolt {
            return Vec::new();
        }
        let [first, second] = self.lines(terrain);
        let between = (self.from.distance(self.to) - 1).max(0) as usize;
        let forks = first.iter().take(between).ne(second.iter().take(between));
        let stops = first.into_iter().chain(second.into_iter().filter(|_| forks));
        stops.flat_map(|stop| self.area(&[stop], terrain)).collect()
    }

    /// The cells that it reaches if it passes through the solid ones that are `yielding`.
    /// A bolt spends itself on the first of those.
    pub(crate) fn cells_through(
        &self,
        obstacles: &impl Obstacles,
        yielding: impl Fn(Pos) -> bool,
    ) -> Vec<Pos> {
        let obstacles = Yielding { obstacles, yielding };
        let mut cells = self.path(&obstacles);
        cells.extend(self.area(&cells, &obstacles));
        cells
    }

    /// The cells whose occupants it acts on, given its `path`.
    pub(crate) fn area(&self, path: &[Pos], obstacles: &impl Obstacles) -> Vec<Pos> {
        let burst = |centre: Pos| {
            let reached = move |&pos: &Pos| {
                let between = (centre.distance(pos) - 1).max(0) as usize;
                let clear = |pos: Pos| !obstacles.is_solid(pos);
                clear(pos) && rays(centre, pos).into_iter().any(|ray| ray.take(between).all(clear))
            };
            centre.within(self.radius).filter(reached)
        };
        match (self.aim, path.split_last()) {
            (Aim::Around, _) => burst(self.from).filter(|&pos| pos != self.from).collect(),
            (Aim::Beam, Some((&end, before))) => before
                .iter()
                .copied()
                .filter(|pos| pos.distance(end) > self.radius)
                .chain(burst(end))
                .collect(),
            (_, Some((&end, _))) => burst(end).collect(),
            (_, None) => Vec::new(),
        }
    }
}
