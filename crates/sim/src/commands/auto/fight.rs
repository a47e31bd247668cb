//! Autofight: one attack on the handiest foe, or one step toward it.

use tickdelve_rules::prop;
use tickdelve_worldgen::{BitGrid, Pos};

use crate::commands::{targeting, warn};
use crate::state::action::{Action, Intent};
use crate::state::activity::Activity;
use crate::state::geometry::{path, sight};
use crate::state::refusal::Refusal;
use crate::view::View;
use crate::view::creature::Creature;

/// A foe that takes more steps than this to get at is as good as out of reach.
pub(crate) const LONGEST_APPROACH: usize = 24;

fn urgency(foe: &Creature<'_>) -> impl Ord + use<> {
    (foe.is_avoided(), !foe.is_hunting(), foe.distance(), foe.hp())
}

/// The cell of the handiest foe that can be attacked from here.
pub(crate) fn target(view: View<'_>) -> Option<Pos> {
    let all_avoided = view.foes().all(|foe| foe.is_avoided());
    let hittable =
        view.foes().filter(|&foe| (all_avoided || !foe.is_avoided()) && view.can_attack(foe));
    let has_choice = hittable.clone().nth(1).is_some();
    let is_risky = |foe: &Creature<'_>| {
        has_choice
            && targeting::attack(view, foe.pos())
                .is_ok_and(|action| !warn::risks_of_action(view, &action).is_empty())
    };
    hittable
        .min_by_key(|foe| (is_risky(foe), urgency(foe)))
        .map(Creature::pos)
        .or(view.unseen_attacker())
}

/// One action of autofight, which goes on if it is a step.
pub(crate) fn engage(view: View<'_>) -> Result<Intent, Refusal> {
    Ok(match autofight(view)? {
        step @ Action::Step(_) if !view.me.has(prop::CONFUSED) => {
            step.and_then(Activity::Engage { foes: count_foes(view), steps: 1 })
        }
        action => action.once(),
    })
}

/// It stops short of any attack, and of any step that a foe could punish.
pub(crate) fn keep_engaging(view: View<'_>, foes: (u8, u8), steps: u8) -> Result<Intent, Refusal> {
    let has_changed =
        count_foes(view) != foes || view.foes().any(|foe| foe.windup_left().is_some());
    match autofight(view) {
        Ok(step @ Action::Step(_))
            if !has_changed
                && usize::from(steps) < LONGEST_APPROACH
                && view.forecast_action(&step).worst == 0 =>
        {
            Ok(step.and_then(Activity::Engage { foes, steps: steps + 1 }))
        }
        _ => Err(Refusal::AlreadyThere),
    }
}

/// Those in view, and those of them that are hunting.
fn count_foes(view: View<'_>) -> (u8, u8) {
    (view.foes().count() as u8, view.foes().filter(|foe| foe.is_hunting()).count() as u8)
}

pub(crate) fn autofight(view: View<'_>) -> Result<Action, Refusal> {
    view.refuse_if_in_hazard()?;
    if let Some(target) = target(view) {
        return targeting::attack(view, target);
    }
    let mut foes: Vec<Creature<'_>> = view.foes().collect();
    foes.sort_by_key(urgency);
    let nearest = *foes.first().ok_or(Refusal::NoFoe)?;
    // A step that loses sight of its foe could be undone by a step toward the next one, for ever.
    let keeps_in_sight = |foe: Creature<'_>, step| {
        foes.len() == 1
            || sight::has_line(&view.map().cells_where(|id| view.rules[id].opaque), step, foe.pos())
    };
    let mut steps = foes.iter().filter_map(|&foe| Some((foe, step_toward(view, foe)?)));
    let step = steps.next().map(|first| {
        [first]
            .into_iter()
            .chain(steps.take_while(|(foe, _)| foe.is_hunting() == first.0.is_hunting()))
            .find(|&(foe, step)| keeps_in_sight(foe, step))
            .unwrap_or(first)
            .1
    });
    targeting::step_or_attack(view, step.ok_or_else(|| Refusal::FoeOutOfReach(nearest.name()))?)
}

/// A foe can be in sight across cells that are not, so those are given the benefit of the doubt.
fn open_cells(view: View<'_>) -> BitGrid {
    let mut open = &view.map().bounds() - &view.map().cells_where(|_| true);
    open |= &view.walkable();
    open
}

/// The first step of the shortest way to a foe that does no harm, or else of the shortest.
fn step_toward(view: View<'_>, foe: Creature<'_>) -> Option<Pos> {
    let open = open_cells(view);
    let route = |open: &BitGrid| path::route_to(open, view.pos(), foe.pos(), LONGEST_APPROACH);
    let direct = route(&open)?;
    let mut harmful = view.harmful_ground().unwrap_or_default();
    for pos in view.passing_hazards() {
        harmful.set(pos, true);
    }
    if direct.iter().skip(1).all(|&pos| !harmful.has(pos)) {
        return direct.last().copied();
    }
    route(&(&open - &harmful)).unwrap_or(direct).pop()
}

/// The foe that keeps the player from exploring: one that autofight can do something about, and
/// that is not running away.
pub(crate) fn threat<'a>(view: View<'a>) -> Option<Creature<'a>> {
    nearest_within_reach(view, |foe| foe.is_hunting() && !foe.is_fleeing())
        .or_else(|| nearest_within_reach(view, |foe| !foe.is_hunting() && !foe.is_avoided()))
}

/// A threat that has noticed the player.
pub(crate) fn pursuer<'a>(view: View<'a>) -> Option<Creature<'a>> {
    nearest_within_reach(view, |foe| foe.is_hunting())
}

fn nearest_within_reach<'a>(
    view: View<'a>,
    counts: impl Fn(&Creature<'a>) -> bool,
) -> Option<Creature<'a>> {
    let mut foes: Vec<Creature<'a>> = view.foes().filter(counts).collect();
    foes.sort_by_key(|foe| foe.distance());
    let can_approach = |foe: Creature<'_>| {
        let open = open_cells(view);
        // A straight way is far quicker to find, and there usually is one.
        let between = (foe.distance() - 1).max(0) as usize;
        sight::rays(view.pos(), foe.pos())
            .into_iter()
            .any(|ray| ray.take(between).all(|pos| open.has(pos)))
            || path::route_to(&open, view.pos(), foe.pos(), LONGEST_APPROACH).is_some()
    };
    foes.into_iter().find(|&foe| view.can_attack(foe) || can_approach(foe))
}
