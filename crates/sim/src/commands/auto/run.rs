//! Running: straight on across a room, round the bends of a corridor, and no further than a choice.

use tickdelve_rules::prop;
use tickdelve_worldgen::{Dir, Pos};

use crate::commands::auto::fight;
use crate::commands::targeting;
use crate::state::action::{Action, Intent};
use crate::state::activity::Activity;
use crate::state::refusal::Refusal;
use crate::view::View;

/// A corridor may be a ring.
const LONGEST_RUN: u8 = 120;

pub(crate) fn start_run(view: View<'_>, dir: Dir) -> Result<Intent, Refusal> {
    let action = targeting::step_or_attack(view, view.pos() + dir)?;
    let runs = matches!(action, Action::Step(_))
        && fight::pursuer(view).is_none()
        && !view.me.has(prop::CONFUSED);
    Ok(if runs { action.and_then(Activity::Run { dir, steps: 1 }) } else { action.once() })
}

pub(crate) fn keep_running(view: View<'_>, dir: Dir, steps: u8) -> Result<Intent, Refusal> {
    let (here, behind) = (view.pos(), view.pos() + dir.rotated(4));
    let passable =
        |pos: Pos| view.terrain_at(pos).is_some_and(|terrain| view.rules[terrain].walkable());
    let notable =
        view.pile(here).next().is_some() || view.stairs().iter().any(|stair| stair.pos == here);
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
    let opens_out = [-2, 2]
        .into_iter()
        .any(|turn| passable(here + dir.rotated(turn)) && !passable(behind + dir.rotated(turn)));
    let dead_end = |way: Dir| (here + way).neighbours().filter(|&pos| passable(pos)).count() <= 2;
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
    match targeting::step_or_attack(view, here + next) {
        Ok(action @ Action::Step(_)) => {
            Ok(action.and_then(Activity::Run { dir: next, steps: steps + 1 }))
        }
        _ => Err(Refusal::AlreadyThere),
    }
}
