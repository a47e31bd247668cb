//! Separate rooms joined by corridors.

use tickdelve_rules::Rng;

use super::{Carving, Rect, corridor, links};
use crate::Pos;

pub(super) fn carve(area: Rect, count: u8, loops: u8, rng: &mut Rng) -> Carving {
    let mut rooms: Vec<Rect> = Vec::new();
    for _ in 0..u32::from(count) * 12 {
        let (width, height) = if rng.one_in(5) {
            (rng.range(10, 16), rng.range(7, 10))
        } else {
            (rng.range(4, 10), rng.range(3, 6))
        };
        let first = Rect { last: area.last.offset(1 - width, 1 - height), ..area }.pick(rng);
        let room = Rect { first, last: first.offset(width - 1, height - 1) };
        let margin = room.inset(-3);
        if !rooms.iter().fold(false, |overlaps, other| overlaps | other.overlaps(margin)) {
            rooms.push(room);
            if rooms.len() == usize::from(count) {
                break;
            }
        }
    }

    let mut carving = Carving::default();
    let centres: Vec<Pos> = rooms.iter().map(|room| room.centre()).collect();
    for (from, to) in links(&centres, loops.into(), rng) {
        let ends = [from, to].map(|room| rooms[room].inset(1).pick(rng));
        corridor(&mut carving.open, ends[0], ends[1], rng);
    }
    for &room in &rooms {
        let (width, height) = room.size();
        if height >= 5 && width >= 5 && rng.one_in(4) {
            carving.rooms.fill(room.first.offset(1, 0), room.last.offset(-1, 0));
            carving.rooms.fill(room.first.offset(0, 1), room.last.offset(0, -1));
        } else {
            carving.rooms.fill(room.first, room.last);
        }
    }
    carving.open |= &carving.rooms;
    for room in rooms.iter().filter(|room| room.size().1 >= 6) {
        match rng.below(3) {
            0 => {
                for pos in room.pillars() {
                    carving.open.set(pos, false);
                }
            }
            1 => carving.open.set(room.centre(), false),
            _ => {}
        }
    }
    carving
}
