//! Walks to a cell, to a staircase, or from staircase to staircase to another floor.

use std::cmp::Ordering;

use tickdelve_rules::Id;
use tickdelve_rules::schema::Branch;
use tickdelve_worldgen::{BitGrid, Place, Pos, Stair, StairKind};

use crate::commands::auto::{self, ANY_LENGTH, fight};
use crate::state::action::Intent;
use crate::state::activity::{Activity, TravelGoal};
use crate::state::geometry::path;
use crate::state::refusal::Refusal;
use crate::view::View;

/// With a foe on the hunt in view, this is a single step.
pub(crate) fn travel(view: View<'_>, goal: TravelGoal, kept: &[Pos]) -> Result<Intent, Refusal> {
    let (goals, lost) = match goal {
        TravelGoal::Floor(place, to) if place == view.place() => {
            return travel(view, TravelGoal::Cell(to.ok_or(Refusal::AlreadyThere)?), kept);
        }
        TravelGoal::Cell(pos) if pos == view.pos() => return Err(Refusal::AlreadyThere),
        TravelGoal::Cell(pos) => {
            let known = view.walkable().has(pos) && view.foes().all(|foe| foe.pos() != pos);
            (known.then_some(pos).into_iter().collect(), Refusal::NoRoute)
        }
        _ => {
            let (ways, side, lost) = heading(view, goal);
            let fits = |stair: &&Stair| {
                ways.contains(&stair.way) && side.is_none_or(|side| stair.branch == Some(side))
            };
            let stairs = view.stairs().iter().filter(fits);
            stairs.clone().try_for_each(|&stair| view.is_open(stair))?;
            if let Some(&stair) = stairs.clone().find(|stair| stair.pos == view.pos()) {
                let action = view.take_stair(stair)?;
                return Ok(if matches!(goal, TravelGoal::Floor(..)) {
                    action.and_then(Activity::Travel { goal, route: Vec::new() })
                } else {
                    action.once()
                });
            }
            (stairs.map(|stair| stair.pos).collect::<BitGrid>(), lost)
        }
    };
    let route = if auto::can_follow(view, kept) && goals.has(kept[0]) {
        kept.to_vec()
    } else {
        // Where a foe bars the only way, the way is through it.
        let through = || path::route(&view.walkable(), view.pos(), &goals, ANY_LENGTH);
        match view.route(&goals, ANY_LENGTH) {
            Some(route) => route,
            None => {
                let route = through().ok_or(lost)?;
                if view
                    .excluded_on_way_to(&goals)
                    .is_some_and(|excluded| route.iter().any(|&pos| excluded.has(pos)))
                {
                    return Err(Refusal::ExcludedRoute);
                }
                route
            }
        }
    };
    if let Some(foe) = view.foes().find(|foe| route.last() == Some(&foe.pos())) {
        return Err(Refusal::InTheWay(foe.name()));
    }
    let intent = auto::follow(view, route, |route| Activity::Travel { goal, route })?;
    Ok(Intent { then: intent.then.filter(|_| fight::pursuer(view).is_none()), ..intent })
}

/// The ways that lead toward a goal, the side branch that they must enter, and what to say if none is known.
fn heading(
    view: View<'_>,
    goal: TravelGoal,
) -> (&'static [StairKind], Option<Id<Branch>>, Refusal) {
    let (rules, here) = (view.rules, view.place());
    let up = (&[StairKind::Up, StairKind::Back][..], None, Refusal::NoWayUp);
    let down = |ways: &'static [StairKind]| (ways, None, Refusal::NoWayDown);
    let is_side = |place: Place| rules[place.branch].entrance.is_some();
    match goal {
        TravelGoal::Floor(to, _)
            if to.branch != here.branch && (is_side(here) || view.is_exiled()) =>
        {
            up
        }
        TravelGoal::Floor(to, _) => {
            let gate = view.plan.branch_entrance(to.branch).filter(|_| to.branch != here.branch);
            let rank = |place: Place| (!place.is_town(rules), place.level);
            match rank(gate.map_or(to, |gate| gate.place)).cmp(&rank(here)) {
                Ordering::Less => up,
                Ordering::Equal => (&[StairKind::Side], Some(to.branch), Refusal::NoRoute),
                Ordering::Greater => down(&[StairKind::Down]),
            }
        }
        TravelGoal::Up | TravelGoal::Cell(_) => up,
        TravelGoal::Down if here.below(rules).is_some() => down(&[StairKind::Down]),
        TravelGoal::Down if is_side(here) && rules[here.branch].exit.is_none() => {
            (&[], None, Refusal::Bottom)
        }
        TravelGoal::Down if rules[here.branch].exit.is_some() => down(&[StairKind::Out]),
        TravelGoal::Down => down(&[StairKind::Back, StairKind::Side]),
    }
}
