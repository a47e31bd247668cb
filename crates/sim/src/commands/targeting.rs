//! Checking the commands that are aimed at a cell.

use tickdelve_rules::prop;
use tickdelve_rules::schema::{Ability, Aim, Usage};
use tickdelve_worldgen::Pos;

use crate::commands::auto::fight;
use crate::state::action::Action;
use crate::state::geometry::sight::SIGHT_RADIUS;
use crate::state::refusal::Refusal;
use crate::view::View;
use crate::view::creature::Creature;

/// What moving to a neighbouring cell comes to.
pub(crate) fn step_or_attack(view: View<'_>, to: Pos) -> Result<Action, Refusal> {
    let occupant = view.creature_at(to);
    if occupant.is_some_and(|creature| creature.is_foe()) {
        return attack(view, to);
    }
    let id = view.terrain_at(to).ok_or(Refusal::Blocked)?;
    let terrain = &view.rules[id];
    if terrain.solid {
        return if view.me.can_enter(id) { Ok(Action::Open(to)) } else { Err(Refusal::Blocked) };
    }
    view.refuse_if(&[prop::ROOTED])?;
    Ok(Action::Step(to))
}

/// A round with whatever is wielded.
pub(crate) fn attack(view: View<'_>, target: Pos) -> Result<Action, Refusal> {
    if view.missile_strike(None).is_some() {
        return fire(view, None, Some(target));
    }
    view.refuse_if(&[prop::AFRAID])?;
    view.can_reach(target).then_some(Action::Melee(target)).ok_or(Refusal::OutOfRange)
}

pub(crate) fn fire(
    view: View<'_>,
    item: Option<char>,
    target: Option<Pos>,
) -> Result<Action, Refusal> {
    view.refuse_if(&[prop::CONFUSED])?;
    item.map(|letter| view.held(letter).ok_or(Refusal::NoItem(letter))).transpose()?;
    let thrown =
        item.or_else(|| view.best_missile().filter(|_| view.missile_strike(None).is_none()));
    let strike = view.missile_strike(thrown).ok_or(Refusal::NoMissile)?;
    Ok(Action::Shoot { thrown, target: aim(view, target, strike.range)? })
}

/// The given cell if it is in range, or else the nearest foe that is.
pub(crate) fn aim(view: View<'_>, target: Option<Pos>, range: i32) -> Result<Pos, Refusal> {
    let range = range.min(SIGHT_RADIUS);
    match target.or_else(|| view.nearest_target(range).map(|foe| foe.pos())) {
        Some(target) if target.distance(view.pos()) > range || !view.in_sight(target) => {
            Err(Refusal::OutOfRange)
        }
        Some(target) if target != view.pos() => Ok(target),
        _ => Err(Refusal::NeedsTarget),
    }
}

pub(crate) fn aim_usage(
    view: View<'_>,
    usage: &Usage,
    target: Option<Pos>,
) -> Result<Pos, Refusal> {
    match usage.aim {
        Aim::Weapon => aim_weapon(view, target, usage.delayed),
        aim_kind if aim_kind.needs_target() => aim(view, target, usage.range.into()),
        _ => Ok(view.pos()),
    }
}

/// Without a target it mostly takes the one that autofight would. What is `delayed` may be aimed at a foe
/// that has yet to come within reach.
fn aim_weapon(view: View<'_>, target: Option<Pos>, delayed: bool) -> Result<Pos, Refusal> {
    let is_coming =
        |foe: &Creature<'_>| delayed && foe.is_hunting() && foe.distance() == view.me.reach() + 1;
    // The weight of an attack matters most against a foe that is open, winding up or in a stance.
    let is_timely = |foe: &Creature<'_>| {
        view.can_attack(*foe)
            && if delayed {
                foe.is_open() || foe.windup_left().is_some()
            } else {
                foe.stance().is_some()
            }
    };
    let target = target
        .or_else(|| Some(view.foes().find(is_timely)?.pos()))
        .or_else(|| fight::target(view))
        .or_else(|| Some(view.foes().find(is_coming)?.pos()))
        .ok_or(Refusal::NoFoeInReach)?;
    match attack(view, target) {
        Err(Refusal::OutOfRange)
            if view.foes().any(|foe| foe.pos() == target && is_coming(&foe)) =>
        {
            Ok(target)
        }
        outcome => outcome.map(|_| target),
    }
}

pub(crate) fn invoke(
    view: View<'_>,
    key: &str,
    target: Option<Pos>,
    on: Option<char>,
) -> Result<Action, Refusal> {
    let id = view.rules.find::<Ability>(key)?;
    view.can_invoke(id)?;
    let usage = &view.rules[id].usage;
    Ok(Action::Ability {
        id,
        on: view.chosen_item(usage, None, on)?,
        target: aim_usage(view, usage, target)?,
    })
}

pub(crate) fn cast(view: View<'_>, key: &str, target: Option<Pos>) -> Result<Action, Refusal> {
    let id = view.memorised(key)?;
    view.refuse_if(&view.rules.tuning.magic.blocked_by)?;
    view.can_afford(view.spell_costs(id))?;
    Ok(Action::Cast { id, target: aim_usage(view, &view.rules[id].usage, target)? })
}
