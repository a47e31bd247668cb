//! One building, divided again and again by walls with gaps in them.

use tickdelve_rules::Rng;

use super::{Carving, Rect};
use crate::{BitGrid, Pos};

pub(super) fn carve(area: Rect, least: i32, rng: &mut Rng) -> Carving {
    let (mut rooms, mut walls) = (BitGrid::EMPTY, Vec::new());
    let mut pillars = Vec::new();
    let mut parts = vec![area];
    while let Some(part) = parts.pop() {
        let (width, height) = part.size();
        let upright = width * 2 > height * 3 || height <= 2 * least;
        let length = if upright { width } else { height };
        let left_whole = width * height < 8 * least * least && rng.one_in(4);
        if length > 2 * least && !left_whole {
            let cut = rng.range(least, length - least - 1);
            let (dx, dy) = if upright { (1, 0) } else { (0, 1) };
            let first = part.first.offset(dx * cut, dy * cut);
            let last = if upright {
                Pos { x: first.x, ..part.last }
            } else {
                Pos { y: first.y, ..part.last }
            };
            parts.push(Rect { last: last.offset(-dx, -dy), ..part });
            parts.push(Rect { first: first.offset(dx, dy), ..part });
            walls.push((Rect { first, last }, (dx, dy)));
        } else if !rng.one_in(6) {
            rooms.fill(part.first, part.last);
            if width.min(height) >= 6 && rng.one_in(2) {
                pillars.extend(part.pillars());
            }
        }
    }

    let mut open = rooms.clone();
    for (wall, (dx, dy)) in walls {
        let joins_rooms =
            |gap: &Pos| rooms.has(gap.offset(dx, dy)) && rooms.has(gap.offset(-dx, -dy));
        for _ in 0..1 + wall.first.distance(wall.last) / 10 {
            let clear =
                |gap: &Pos| !open.has(gap.offset(dy, dx)) && !open.has(gap.offset(-dy, -dx));
            if let Some(gap) = (0..6).map(|_| wall.pick(rng)).filter(joins_rooms).find(clear) {
                open.set(gap, true);
            }
        }
    }
    for pos in pillars {
        open.set(pos, false);
    }
    Carving { open, rooms }
}
