//! The animation of missiles, bolts and blasts.

use std::collections::VecDeque;
use std::time::Duration;

use tickdelve_rules::Colour;
use tickdelve_sim::View;
use tickdelve_worldgen::Pos;

const FRAME: Duration = Duration::from_millis(22);
const BURST_FRAMES: usize = 5;
/// However much is loosed at once, it is over in about half a second.
const MOST_FRAMES: usize = 24;

#[derive(Default)]
pub(crate) struct Flashes {
    frames: VecDeque<(Vec<Pos>, Colour)>,
}

impl Flashes {
    pub(super) fn add(&mut self, view: View<'_>, cells: &[Pos], colour: Colour, burst: bool) {
        let seen: Vec<Pos> = cells.iter().copied().filter(|&pos| view.in_sight(pos)).collect();
        if burst && !seen.is_empty() {
            self.frames.extend(std::iter::repeat_n((seen, colour), BURST_FRAMES));
        } else {
            let with_tail = |head: usize| (seen[head.saturating_sub(1)..=head].to_vec(), colour);
            self.frames.extend((0..seen.len()).map(with_tail));
        }
        self.frames.truncate(MOST_FRAMES);
    }

    pub(super) fn current(&self) -> Option<&(Vec<Pos>, Colour)> {
        self.frames.front()
    }

    pub(crate) fn next_tick(&self) -> Option<Duration> {
        self.current().map(|_| FRAME)
    }

    pub(crate) fn tick(&mut self) {
        self.frames.pop_front();
    }

    pub(crate) fn skip(&mut self) {
        self.frames.clear();
    }
}
