//! Buildings with a door or two, and the streets and squares between them.

use tickdelve_rules::Rng;

use super::{Carving, Rect};
use crate::Pos;

pub(super) fn carve(area: Rect, block: i32, rng: &mut Rng) -> Carving {
    let mut carving = Carving { open: area.cells(), ..Carving::default() };
    let (width, height) = area.size();
    for (top, bottom) in lots(height, block * 2 / 3, rng) {
        for (left, right) in lots(width, block, rng) {
            let lot = Rect {
                first: area.first.offset(left, top),
                last: area.first.offset(right, bottom),
            };
            match rng.below(8) {
                0 => {
                    for pos in lot.pillars() {
                        carving.open.set(pos, false);
                    }
                }
                1 => carving.open -= &lot.cells(),
                _ => build(lot, &mut carving, rng),
            }
        }
    }
    carving
}

/// The first and last cell of each lot along a side, with a street between each two.
fn lots(length: i32, usual: i32, rng: &mut Rng) -> Vec<(i32, i32)> {
    let (mut lots, mut start) = (Vec::new(), rng.range(0, 1));
    while start + 5 <= length {
        let end = start + rng.range(usual - 2, usual + 3).max(4);
        let end = if end + 7 > length { length - 1 } else { end };
        lots.push((start, end));
        start = end + 1 + rng.range(1, 3);
    }
    lots
}

fn build(lot: Rect, carving: &mut Carving, rng: &mut Rng) {
    let inside = lot.inset(1);
    carving.open -= &lot.cells();
    carving.open |= &inside.cells();
    carving.rooms |= &inside.cells();
    for _ in 0..rng.range(1, 3) {
        let Pos { x, y } = inside.pick(rng);
        let doors = [
            Pos { x, ..lot.first },
            Pos { x, ..lot.last },
            Pos { y, ..lot.first },
            Pos { y, ..lot.last },
        ];
        carving.open.set(doors[rng.index(4)], true);
    }
}
