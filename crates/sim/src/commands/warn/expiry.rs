//! Protection that is about to run out, such as flight over lava.

use tickdelve_rules::effect::Impact;
use tickdelve_rules::schema::{Meter, Terrain, Usage};
use tickdelve_rules::{Aut, Id, Props};
use tickdelve_worldgen::Pos;

use crate::commands::{targeting, validate};
use crate::state::action::Action;
use crate::state::actor::Actor;
use crate::state::command::Command;
use crate::state::geometry::path;
use crate::state::refusal::Risk;
use crate::view::View;

/// No floor has a longer way to safe ground.
const LONGEST_WAY: usize = 200;

/// Something that time will take from the player.
#[derive(Clone, Copy)]
enum Loss {
    /// The status at this index.
    Status(usize),
    /// The tier that this meter is in.
    Tier(Id<Meter>),
}

/// Whether the player, who stands at `at` after `act`, would lose their protection from the
/// terrain there before they could get off it.
#[inline]
pub(crate) fn expiry_risk(view: View<'_>, action: &Action, at: Pos) -> Option<Risk> {
    let id = view.terrain_at(at)?;
    let terrain = &view.rules[id];
    if terrain.needs.is_empty() || terrain.endangers(view.props()) {
        return None;
    }
    let (left, state, unprotected) = end_of_protection(view, terrain)?;
    let props = unprotected.apparent_props();
    let escape = time_to_safety(view, at, props);
    let spent = view.duration(action)?.range().high;
    if escape.is_some_and(|escape| spent.saturating_add(escape) < left.0 as i32) {
        return None;
    }
    // If it is too late already, the way out may still be the best that can be done.
    let is_way_out = !can_renew_protection(view, terrain)
        && escape.is_some_and(|escape| {
            view.terrain_at(view.pos()).is_some_and(|here| view.rules[here].endangers(props))
                && time_to_safety(view, view.pos(), props).is_some_and(|before| escape < before)
        });
    (!is_way_out).then(|| Risk::RunsOut { state, terrain: terrain.name.clone() })
}

/// Whether the player, after a step to `to`, would still have the time and the means to renew
/// their protection from the terrain there.
pub(crate) fn could_renew_after_step(view: View<'_>, to: Pos) -> bool {
    let Some(terrain) = view.terrain_at(to).map(|id| &view.rules[id]) else { return false };
    let spent = view.duration(&Action::Step(to)).map_or(0, |duration| duration.range().high);
    can_renew_protection(view, terrain)
        && end_of_protection(view, terrain).is_some_and(|(left, ..)| spent < left.0 as i32)
}

fn can_renew_protection(view: View<'_>, terrain: &Terrain) -> bool {
    let rules = view.rules;
    let protects = |impact: Impact<'_>| {
        matches!(impact, Impact::Status { id, .. }
                if terrain.needs.iter().any(|&need| rules[id].props.get(need).is_some()))
    };
    let renews = |usage: &Usage| usage.aim.includes_user() && usage.has_impact(protects);
    view.spells()
        .iter()
        .any(|&id| renews(&rules[id].usage) && targeting::cast(view, rules.key(id), None).is_ok())
        || view.abilities().any(|(id, _)| renews(&rules[id].usage) && view.can_invoke(id).is_ok())
        || view.inventory().any(|held| {
            held.item.usage().is_some_and(renews)
                && validate::choose_action(view, &Command::use_item(held.letter)).is_ok()
        })
}

/// When a terrain starts to imperil the player, the name of what ends then, and the player without it.
fn end_of_protection(view: View<'_>, terrain: &Terrain) -> Option<(Aut, String, Actor)> {
    let rules = view.rules;
    let statuses = view.me.statuses.iter().enumerate();
    let mut losses: Vec<(Aut, Loss)> = statuses
        .filter(|(_, active)| !rules[active.id].lasting)
        .map(|(index, active)| (active.left, Loss::Status(index)))
        .collect();
    for (id, _, tier) in view.meters() {
        if terrain.needs.iter().any(|&need| tier.props.get(need).is_some()) {
            losses.extend(view.time_left_in_tier(id).map(|left| (left, Loss::Tier(id))));
        }
    }
    if losses.is_empty() {
        return None;
    }
    losses.sort_by_key(|loss| loss.0);
    let mut body = view.me.clone();
    for (left, loss) in losses {
        let state = match loss {
            Loss::Status(index) => {
                let id = view.me.statuses[index].id;
                body.edit(rules).statuses().retain(|active| active.id != id);
                rules[id].name.as_str()
            }
            Loss::Tier(id) => {
                body.edit(rules).drop_a_tier(id);
                rules[id].tier(view.character.meters.get(id)?.points, view.level()).state()
            }
        };

        if terrain.endangers(body.apparent_props()) {
            return Some((left, state.to_owned(), body));
        }
    }
    None
}

/// The most aut that the player would still spend in peril, on the shortest way out from `from`.
fn time_to_safety(view: View<'_>, from: Pos, unprotected: &Props) -> Option<i32> {
    let can_stand = |id: Id<Terrain>, props: &Props| {
        let terrain = &view.rules[id];
        !terrain.solid && !terrain.endangers(props)
    };
    let mut open = view.map().cells_where(|id| can_stand(id, view.props()));
    for foe in view.foes() {
        open.set(foe.pos(), false);
    }
    let is_safe = |id| can_stand(id, unprotected) && !view.rules[id].is_trap();
    let safe = &view.map().cells_where(is_safe) & &open;
    let route = path::route(&open, from, &safe, LONGEST_WAY)?;
    // The last step, which comes first in a route, is on safe ground as soon as it begins.
    let steps = route.iter().skip(1).filter_map(|&pos| view.duration(&Action::Step(pos)));
    Some(steps.map(|step| step.range().high).sum())
}
