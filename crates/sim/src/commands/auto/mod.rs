//! Exploring, travelling, resting and autofight. Each reads only what the player knows, and either
//! makes progress or says why not.

pub(crate) mod explore;
pub(crate) mod fight;
pub(crate) mod rest;
pub(crate) mod run;
pub(crate) mod travel;

use tickdelve_rules::{grammar, prop};
use tickdelve_worldgen::Pos;

use crate::commands::targeting;
use crate::state::action::{Action, Intent};
use crate::state::activity::Activity;
use crate::state::event::StopReason;
use crate::state::refusal::Refusal;
use crate::view::View;

/// Longer than any way across a floor.
const ANY_LENGTH: usize = 8000;
/// In steps.
const LONG_CROSSING: usize = 6;

/// The next action of the activity, or a free halt that says why there is none.
pub(crate) fn continue_activity(view: View<'_>) -> Result<Intent, Refusal> {
    let next = match view.character.activity.as_ref().ok_or(Refusal::NotBusy)? {
        Activity::Change(change) => view.change(*change),
        Activity::Absorb(work) => view.absorb(work),
        Activity::Rest { waits } => rest::rest(view, *waits),
        Activity::Engage { foes, steps } => fight::keep_engaging(view, *foes, *steps),
        Activity::Explore { route } => explore::keep_exploring(view, route),
        _ if let Some(foe) = fight::pursuer(view) => Err(Refusal::FoeInView(foe.name())),
        Activity::Travel { goal, route } => travel::travel(view, *goal, route),
        Activity::Run { dir, steps } => run::keep_running(view, *dir, *steps),
    };
    let next = next.map(|intent| stop_before_long_crossing(view, intent));
    Ok(next.unwrap_or_else(|refusal| Action::Halt(stop_for(refusal)).once()))
}

/// Halts at the edge of a long stretch of ground that does harm over time. The same command then crosses it.
fn stop_before_long_crossing(view: View<'_>, intent: Intent) -> Intent {
    let (Action::Step(next), Some(Activity::Explore { route } | Activity::Travel { route, .. })) =
        (&intent.action, &intent.then)
    else {
        return intent;
    };
    let underfoot = view.terrain_at(view.pos());
    let Some(ahead) = view.terrain_at(*next).filter(|&ahead| Some(ahead) != underfoot) else {
        return intent;
    };
    let stretch = route.iter().rev().take_while(|&&pos| view.terrain_at(pos) == Some(ahead));
    if 1 + stretch.count() < LONG_CROSSING || !view.harms_over_time(ahead) {
        return intent;
    }
    let name = &view.rules[ahead].name;
    let why =
        format!("You stop. The way on is a long walk through the {name}, which may harm you.");
    Action::Halt(Some(StopReason::Because(why))).once()
}

/// The first step of a route, with the rest left to `activity`.
fn follow(
    view: View<'_>,
    mut route: Vec<Pos>,
    activity: impl FnOnce(Vec<Pos>) -> Activity,
) -> Result<Intent, Refusal> {
    view.refuse_if(&[prop::CONFUSED]).and(view.refuse_if_in_hazard())?;
    let action = targeting::step_or_attack(view, *route.last().ok_or(Refusal::AlreadyThere)?)?;
    if matches!(action, Action::Step(_)) {
        route.pop();
    }
    Ok(action.and_then(activity(route)))
}

/// Whether the next step of a kept route is still one to take.
fn can_follow(view: View<'_>, route: &[Pos]) -> bool {
    route.last().is_some_and(|&next| {
        let walkable = view.terrain_at(next).is_some_and(|terrain| view.rules[terrain].walkable());
        walkable
            && next.distance(view.pos()) == 1
            && view.foes().all(|foe| foe.pos() != next)
            && view.hazards_of_step(next).is_empty()
    })
}

fn stop_for(refusal: Refusal) -> Option<StopReason> {
    match refusal {
        Refusal::AlreadyThere => None,
        Refusal::Explored => Some(StopReason::Explored),
        Refusal::Rested => Some(StopReason::Rested),
        Refusal::FoeInView(name) => {
            Some(StopReason::Because(format!("{} is in view.", grammar::capitalised(&name))))
        }
        other => Some(StopReason::Because(other.to_string())),
    }
}
