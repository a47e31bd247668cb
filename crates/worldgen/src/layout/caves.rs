//! Caverns, worn smooth from noise.

use tickdelve_rules::Rng;

use super::{Carving, Rect, tunnel};
use crate::BitGrid;
use crate::floor::far_from;

const CRAWLWAYS: usize = 5;

pub(super) fn carve(area: Rect, percent_open: u8, rng: &mut Rng) -> Carving {
    let inside = area.cells();
    let mut open = BitGrid::from_rows(|y| match inside.row(y as i32) {
        0 => 0,
        row => row & noise(percent_open, rng),
    });
    for _ in 0..4 {
        open = &majority(&open) & &inside;
    }
    // Left to themselves, caverns branch and never meet again.
    for _ in 0..CRAWLWAYS {
        let Some(from) = open.pick(rng) else { break };
        let around = &BitGrid::rectangle(from.offset(-22, -14), from.offset(22, 14)) & &open;
        let to = far_from(&around, &[from], 4, rng);
        tunnel(&mut open, from, to, rng);
    }
    Carving { open, ..Carving::default() }
}

/// A row in which each bit is set about `percent` times in a hundred.
pub(super) fn noise(percent: u8, rng: &mut Rng) -> u128 {
    let sixty_fourths = u32::from(percent) * 64 / 100;
    (0..6).fold(0, |row, digit| {
        let random = u128::from(rng.next_u64()) << 64 | u128::from(rng.next_u64());
        if sixty_fourths >> digit & 1 == 1 { row | random } else { row & random }
    })
}

/// The cells that have five or more open cells in their square of nine.
fn majority(open: &BitGrid) -> BitGrid {
    BitGrid::from_rows(|y| {
        let rows = [-1, 0, 1].map(|dy| open.row(y as i32 + dy));
        if rows == [0; 3] {
            return 0;
        }
        // `at_least[n]` holds the cells with more than `n` open ones counted so far.
        let mut at_least = [0u128; 5];
        for row in rows {
            for cells in [row << 1, row, row >> 1] {
                for n in (1..5).rev() {
                    at_least[n] |= at_least[n - 1] & cells;
                }
                at_least[0] |= cells;
            }
        }
        at_least[4]
    })
}
