//! Running: straight on across a room, round the bends of a corridor, and no further than a choice.

use tickdelve_rules::prop;
use tickdelve_worldgen::{Dir, Pos};

use super::Activity;
use crate::action::{Act, Intent};
use crate::{Refusal, View};

/// A corridor may be a ring.
const LONGEST_RUN: u8 = 120;

impl View<'_> {
    pub(crate) fn start_run(self, dir: Dir) -> Result<Intent, Refusal> {
        let act = self.bump(self.pos() + dir)?;
        let runs =
            matches!(act, Act::Step(_)) && self.pursuer().is_none() && !self.me.has(prop::CONFUSED);
        Ok(if runs { act.and_then(Activity::Run { dir, steps: 1 }) } else { act.once() })
    }

    pub(super) fn keep_running(self, dir: Dir, steps: u8) -> Result<Intent, Refusal> {
        let (here, behind) = (self.pos(), self.pos() + dir.rotated(4));
        let passable =
            |pos: Pos| self.terrain_at(pos).is_some_and(|terrain| self.rules[terrain].walkable());
        let notable =
            self.pile(here).next().is_some() || self.stairs().iter().any(|stair| stair.pos == here);
        if notable || steps >= LONGEST_RUN {
            return Err(Refusal::AlreadyThere);
        }
        // Cells that could have been stepped to from behind are no new way on.
        let ways: Vec<Dir> = Dir::ALL
            .into_iter()
            .filter(|&way| passable(here + way) && (here + way).distance(behind) > 1)
            .collect();
        let narrow = behind.neighbours().filter(|&pos| passable(pos)).count() <= 4
            && here.neighbours().filter(|&pos| passable(pos)).count() <= 4;
        let opens_out = [-2, 2].into_iter().any(|turn| {
            passable(here + dir.rotated(turn)) && !passable(behind + dir.rotated(turn))
        });
        let dead_end =
            |way: Dir| (here + way).neighbours().filter(|&pos| passable(pos)).count() <= 2;
        let next = match ways[..] {
            [only] if narrow => only,
            // A bend, whose corner leads nowhere that the diagonal does not.
            [first, second]
                if narrow
                    && (here + first).distance(here + second) == 1
                    && dead_end(first) != dead_end(second) =>
            {
                if dead_end(first) {
                    second
                } else {
                    first
                }
            }
            _ if opens_out && steps > 1 => return Err(Refusal::AlreadyThere),
            _ => dir,
        };
        match self.bump(here + next) {
            Ok(act @ Act::Step(_)) => {
                Ok(act.and_then(Activity::Run { dir: next, steps: steps + 1 }))
            }
            _ => Err(Refusal::AlreadyThere),
        }
    }
}
