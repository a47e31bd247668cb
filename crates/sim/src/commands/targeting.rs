//! Checking the commands that are aimed at a cell.

use tickdelve_rules::prop;
use tickdelve_rules::schema::{Ability, Usage};
use tickdelve_worldgen::Pos;

use crate::state::action::Action;
use crate::state::geometry::sight::SIGHT_RADIUS;
use crate::state::refusal::Refusal;
use crate::view::View;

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
    if usage.aim.needs_target() { aim(view, target, usage.range.into()) } else { Ok(view.pos()) }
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
    if view.mana() < view.rules[id].level.into() {
        return Err(Refusal::NeedsMana(view.rules[id].level));
    }
    Ok(Action::Cast { id, target: aim_usage(view, &view.rules[id].usage, target)? })
}
