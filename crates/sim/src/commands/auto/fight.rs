//! Autofight: one attack on the handiest foe, or one step toward it.

use tickdelve_worldgen::{BitGrid, Pos};

use crate::commands::{targeting, warn};
use crate::state::action::Action;
use crate::state::geometry::path;
use crate::state::refusal::Refusal;
use crate::view::View;
use crate::view::creature::Creature;

/// A foe that takes more steps than this to get at is as good as out of reach.
pub(crate) const LONGEST_APPROACH: usize = 24;

pub(crate) fn autofight(view: View<'_>) -> Result<Action, Refusal> {
    view.refuse_if_in_hazard()?;
    let urgency =
        |foe: &Creature<'_>| (foe.is_avoided(), !foe.is_hunting(), foe.distance(), foe.hp());
    let all_shunned = view.foes().all(|foe| foe.is_avoided());
    let hittable =
        view.foes().filter(|&foe| (all_shunned || !foe.is_avoided()) && view.can_attack(foe));
    let has_choice = hittable.clone().nth(1).is_some();
    let is_risky = |foe: &Creature<'_>| {
        has_choice
            && targeting::attack(view, foe.pos())
                .is_ok_and(|action| !warn::risks_of_action(view, &action).is_empty())
    };
    let target = hittable.min_by_key(|foe| (is_risky(foe), urgency(foe)));
    if let Some(target) = target.map(Creature::pos).or(view.unseen_attacker()) {
        return targeting::attack(view, target);
    }
    let mut foes: Vec<Creature<'_>> = view.foes().collect();
    foes.sort_by_key(urgency);
    let nearest = *foes.first().ok_or(Refusal::NoFoe)?;
    let step = foes.into_iter().find_map(|foe| step_toward(view, foe));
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

/// The foe that keeps the player from exploring: one that autofight can do something about.
pub(crate) fn threat<'a>(view: View<'a>) -> Option<Creature<'a>> {
    pursuer(view)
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
        path::route_to(&open_cells(view), view.pos(), foe.pos(), LONGEST_APPROACH).is_some()
    };
    foes.into_iter().find(|&foe| view.can_attack(foe) || can_approach(foe))
}
