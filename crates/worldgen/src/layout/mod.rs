//! Carves the open space of a floor, all of it in one piece.

mod caves;
mod halls;
mod islands;
mod maze;
mod rooms;
mod streets;
mod warren;
mod woods;

use tickdelve_rules::schema::{Layout, LayoutShape, Zone};
use tickdelve_rules::{Id, Rng, Rules};

use crate::{BitGrid, Pos, TerrainMap};

/// A pocket smaller than this is filled in rather than joined up.
const SMALLEST_POCKET: u32 = 12;
/// Few finished floors have more kinds of terrain.
const USUAL_TERRAINS: usize = 12;

#[derive(Default)]
struct Carving {
    open: BitGrid,
    /// The open cells that belong to a room. Doors go at their edges.
    rooms: BitGrid,
}

/// The cells from `first` to `last`, both included.
#[derive(Clone, Copy)]
struct Rect {
    first: Pos,
    last: Pos,
}

impl Rect {
    fn size(self) -> (i32, i32) {
        let (dx, dy) = self.first.delta_to(self.last);
        (dx + 1, dy + 1)
    }

    fn centre(self) -> Pos {
        let (width, height) = self.size();
        self.first.offset(width / 2, height / 2)
    }

    fn inset(self, by: i32) -> Self {
        Self { first: self.first.offset(by, by), last: self.last.offset(-by, -by) }
    }

    fn overlaps(self, other: Self) -> bool {
        (self.first.x <= other.last.x)
            & (other.first.x <= self.last.x)
            & (self.first.y <= other.last.y)
            & (other.first.y <= self.last.y)
    }

    fn pick(self, rng: &mut Rng) -> Pos {
        let x = rng.range(self.first.x.into(), self.last.x.into());
        Pos::new(x, rng.range(self.first.y.into(), self.last.y.into()))
    }

    fn cells(self) -> BitGrid {
        BitGrid::rectangle(self.first, self.last)
    }

    /// Evenly spaced columns, clear of the walls.
    fn pillars(self) -> impl Iterator<Item = Pos> {
        let (width, height) = self.size();
        let along = |length: i32| (1 + (length % 3 != 0) as i32..length - 1).step_by(3);
        along(height).flat_map(move |dy| along(width).map(move |dx| self.first.offset(dx, dy)))
    }
}

pub(crate) fn build(rules: &Rules, zone: &Zone, rng: &mut Rng) -> (Id<Layout>, TerrainMap) {
    let layouts = zone.layouts.iter().map(|(id, &weight)| (id, weight.into()));
    let id = rng.weighted(layouts).expect("a checked zone has a layout");
    let layout = &rules[id];
    let last = Pos::new(i32::from(layout.width) - 1, i32::from(layout.height) - 1);
    let area = Rect { first: Pos::new(0, 0), last }.inset(1);
    let Carving { mut open, rooms } = match layout.shape {
        LayoutShape::Rooms { count, loops } => rooms::carve(area, count, loops, rng),
        LayoutShape::Caves { open } => caves::carve(area, open, rng),
        LayoutShape::Halls { least } => halls::carve(area, least.into(), rng),
        LayoutShape::Warren { chambers } => warren::carve(area, chambers, rng),
        LayoutShape::Maze { rooms, braided } => maze::carve(area, rooms, braided, rng),
        LayoutShape::Islands { count } => islands::carve(area, count, rng),
        LayoutShape::Streets { block } => streets::carve(area, block.into(), rng),
        LayoutShape::Woods { thickness } => woods::carve(area, thickness, rng),
    };
    open &= &area.cells();
    if open.count() < 100 {
        disc(&mut open, area.centre(), 6);
    }
    join_regions(&mut open, rng);

    let mut map = TerrainMap::blank(layout.width, layout.height);
    map.reserve(USUAL_TERRAINS);
    map.paint(&map.bounds(), zone.wall);
    if let Some(fill) = layout.fill {
        map.paint(&area.cells(), fill);
    }
    map.paint(&open, zone.ground);
    let mut doors = BitGrid::EMPTY;
    for pos in doorways(&open, &rooms).iter() {
        doors.set(
            pos,
            rng.percent(layout.doors.into()) && !pos.neighbours().any(|next| doors.has(next)),
        );
    }
    map.paint(&doors, zone.door);
    (id, map)
}

/// The gaps, one cell wide, that lead straight into a room.
fn doorways(open: &BitGrid, rooms: &BitGrid) -> BitGrid {
    BitGrid::from_rows(|y| {
        let y = y as i32;
        let (above, here, below) = (open.row(y - 1), open.row(y), open.row(y + 1));
        let (left, right) = (here << 1, here >> 1);
        let upright = above & below & !left & !right & (rooms.row(y - 1) | rooms.row(y + 1));
        let level = left & right & !above & !below & (rooms.row(y) << 1 | rooms.row(y) >> 1);
        here & !rooms.row(y) & (upright | level)
    })
}

fn join_regions(open: &mut BitGrid, rng: &mut Rng) {
    let (mut joined, mut rest) = (BitGrid::EMPTY, open.clone());
    while let Some(start) = rest.pick(rng) {
        let region = rest.region(start);
        rest -= &region;
        if region.count() < SMALLEST_POCKET && !(rest.is_empty() && joined.is_empty()) {
            continue;
        }
        if let Some(to) = joined.nearest_to(start) {
            tunnel(&mut joined, region.nearest_to(to).unwrap_or(start), to, rng);
        }
        joined |= &region;
    }
    *open = joined;
}

/// A passage with one bend.
fn corridor(open: &mut BitGrid, from: Pos, to: Pos, rng: &mut Rng) {
    let bend = if rng.one_in(2) { Pos { x: to.x, y: from.y } } else { Pos { x: from.x, y: to.y } };
    for end in [from, to] {
        open.fill(end.min(bend), end.max(bend));
    }
}

/// A passage that winds, and never leaves the rectangle between its ends.
fn tunnel(open: &mut BitGrid, mut at: Pos, to: Pos, rng: &mut Rng) {
    open.set(at, true);
    while at != to {
        let (dx, dy) = at.delta_to(to);
        let sideways = rng.range(1, dx.abs() + dy.abs()) <= dx.abs();
        for _ in 0..rng.range(1, 3).min(if sideways { dx.abs() } else { dy.abs() }) {
            at = if sideways { at.offset(dx.signum(), 0) } else { at.offset(0, dy.signum()) };
            open.set(at, true);
        }
    }
}

pub(crate) fn disc(cells: &mut BitGrid, centre: Pos, radius: i32) {
    let mut reach = radius;
    for dy in 0..=radius {
        while reach * reach + dy * dy > radius * radius + radius {
            reach -= 1;
        }
        for dy in [-dy, dy] {
            cells.fill(centre.offset(-reach, dy), centre.offset(reach, dy));
        }
    }
}

/// Up to `count` cells of `area`, each more than `apart` from the others.
fn scatter(area: Rect, count: u8, apart: i32, rng: &mut Rng) -> Vec<Pos> {
    let mut sites: Vec<Pos> = Vec::new();
    for _ in 0..u32::from(count) * 10 {
        let site = area.pick(rng);
        if sites.len() < count.into()
            && !sites.iter().fold(false, |is_near, other| is_near | (other.distance(site) <= apart))
        {
            sites.push(site);
        }
    }
    sites
}

/// Pairs of `sites` to join: enough to reach them all, and then up to `loops` more.
fn links(sites: &[Pos], loops: usize, rng: &mut Rng) -> Vec<(usize, usize)> {
    let gap = |a: usize, b: usize| sites[a].distance_squared(sites[b]);
    let mut links: Vec<(usize, usize)> = Vec::new();
    // Each site not yet joined, with the nearest that is and the gap between them.
    let mut waiting = Vec::from_iter((1..sites.len()).map(|site| (site, 0, gap(site, 0))));
    while let Some(next) = (0..waiting.len()).min_by_key(|&at| waiting[at].2) {
        let (joined, to, _) = waiting.swap_remove(next);
        links.push((joined, to));
        for (site, nearest, least) in &mut waiting {
            let new_gap = gap(*site, joined);
            if new_gap < *least {
                (*nearest, *least) = (joined, new_gap);
            }
        }
    }
    for _ in 0..loops {
        let from = rng.index(sites.len());
        let mut is_linked = vec![false; sites.len()];
        for &(first, second) in links.iter().filter(|link| link.0 == from || link.1 == from) {
            (is_linked[first], is_linked[second]) = (true, true);
        }
        let to = (0..sites.len())
            .filter(|&to| to != from && !is_linked[to])
            .min_by_key(|&to| gap(from, to));
        links.extend(to.map(|to| (from, to)));
    }
    links
}
