//! Walks toward the nearest cell that has not been seen, or the nearest item worth picking up.

use tickdelve_worldgen::{BitGrid, Pos};

use crate::commands::auto::fight::{self, LONGEST_APPROACH};
use crate::commands::auto::{self, ANY_LENGTH};
use crate::state::action::{Action, Intent, PileChoice};
use crate::state::activity::Activity;
use crate::state::event::StopReason;
use crate::state::refusal::{Refusal, Risk};
use crate::view::View;

/// With `force` and a foe on the hunt, this is a single step.
pub(crate) fn start_exploring(view: View<'_>, force: bool) -> Result<Intent, Refusal> {
    view.refuse_if_in_hazard()?;
    if !force {
        return match fight::threat(view) {
            Some(foe) if foe.is_hunting() => Err(Refusal::FoeInView(foe.name())),
            Some(foe) => Err(Refusal::Confirm(Risk::UnawareFoe(foe.name()))),
            None => explore(view, &[], view.memory().last_foe_pos),
        };
    }
    let step = explore(view, &[], None);
    // Choosing to leave a foe be is worth noting even where nothing is left to explore.
    let unaware = view.foes().any(|foe| !foe.is_hunting() && !foe.is_avoided());
    let intent = match step {
        Err(Refusal::Explored) if unaware => Action::Halt(Some(StopReason::Explored)).once(),
        step => step?,
    };
    Ok(Intent {
        avoids_foes: true,
        then: intent
            .then
            .filter(|_| fight::pursuer(view).is_none())
            .map(|_| Activity::Explore { route: Vec::new() }),
        ..intent
    })
}

pub(crate) fn keep_exploring(view: View<'_>, route: &[Pos]) -> Result<Intent, Refusal> {
    match fight::threat(view) {
        Some(foe) => Err(Refusal::FoeInView(foe.name())),
        None => explore(view, route, view.memory().last_foe_pos),
    }
}

fn explore(view: View<'_>, kept: &[Pos], lead: Option<Pos>) -> Result<Intent, Refusal> {
    if view.wants_pile(view.pos()) {
        return Ok(
            Action::PickUp(PileChoice::Wanted).and_then(Activity::Explore { route: Vec::new() })
        );
    }
    let still_a_goal =
        |&goal: &Pos| !view.seen().has(goal) || view.wants_pile(goal) || lead == Some(goal);
    let route = if kept.first().is_some_and(still_a_goal) && auto::can_follow(view, kept) {
        kept.to_vec()
    } else {
        let out_of_view = lead.filter(|&lead| {
            !is_excluded(view, lead)
                && view.creature_at(lead).is_none()
                && lead.distance(view.pos()) > 1
        });
        let trail = out_of_view
            .and_then(|lead| view.route(&BitGrid::from_iter([lead]), LONGEST_APPROACH))
            .filter(|trail| trail.iter().all(|&pos| view.hazards_of_step(pos).is_empty()));
        trail
            .or_else(|| view.route(&unexplored(view), ANY_LENGTH))
            // A foe that flees may be standing in the only way on.
            .ok_or_else(|| {
                fight::pursuer(view)
                    .filter(|foe| foe.is_fleeing())
                    .map_or_else(|| why_explored(view), |foe| Refusal::FoeInView(foe.name()))
            })?
    };
    auto::follow(view, route, |route| Activity::Explore { route })
}

fn unexplored(view: View<'_>) -> BitGrid {
    let mut goals = &view.map().bounds() - view.seen();
    for pos in
        view.piles().filter(|&pos| view.wants_pile(pos) && view.foes().all(|foe| foe.pos() != pos))
    {
        let guarded = view.memory().avoided.values().any(|foe| foe.distance(pos) <= 1);
        goals.set(
            pos,
            !guarded
                && !is_excluded(view, pos)
                && view.terrain_at(pos).is_some_and(|terrain| view.rules[terrain].walkable()),
        );
    }
    goals
}

fn is_excluded(view: View<'_>, pos: Pos) -> bool {
    view.exclusions().any(|(centre, radius)| centre.distance(pos) <= radius)
}

fn why_explored(view: View<'_>) -> Refusal {
    let has_more = view.exclusions().next().is_some()
        && crate::state::geometry::path::route(
            &view.walkable(),
            view.pos(),
            &unexplored(view),
            ANY_LENGTH,
        )
        .is_some();
    if has_more { Refusal::OnlyExcluded } else { Refusal::Explored }
}
