//! Checking the commands that drop, use, give or buy an item.

use tickdelve_worldgen::Pos;

use crate::commands::targeting;
use crate::state::action::Action;
use crate::state::geometry::sight::SIGHT_RADIUS;
use crate::state::player_name::PlayerName;
use crate::state::refusal::Refusal;
use crate::view::View;

/// How many cells an item can be passed.
const GIVING_RANGE: i32 = 2;

pub(crate) fn drop_item(
    view: View<'_>,
    letter: char,
    count: Option<u16>,
) -> Result<Action, Refusal> {
    let held = view.held(letter).ok_or(Refusal::NoItem(letter))?;
    if held.slot.is_some_and(|slot| !view.rules[slot].wields) {
        return Err(Refusal::Worn);
    }
    view.refuse_if_bound(letter)?;
    if view.is_shared() && held.item.kind.is_some_and(|kind| view.rules.is_prize(kind)) {
        return Err(Refusal::YoursAlone);
    }
    Ok(Action::Drop { letter, count: count.unwrap_or(u16::MAX).max(1) })
}

pub(crate) fn use_item(
    view: View<'_>,
    letter: char,
    target: Option<Pos>,
    on: Option<char>,
) -> Result<Action, Refusal> {
    let item = view.held(letter).ok_or(Refusal::NoItem(letter))?.item;
    let class = &view.rules[item.class];
    if class.verb.is_none()
        || item.entry().is_some_and(|entry| entry.usage.is_none() && entry.blueprint.is_none())
    {
        return Err(Refusal::Unusable);
    }
    view.refuse_if(&class.blocked_by)?;
    if item.charges == Some(0) {
        return Err(Refusal::Spent);
    }
    let Some(usage) = item.usage() else {
        let target =
            if item.is_aimed() { targeting::aim(view, target, SIGHT_RADIUS)? } else { view.pos() };
        return Ok(Action::Use { letter, target, on });
    };
    let on = view.chosen_item(usage, Some(letter), on)?;
    Ok(Action::Use { letter, target: targeting::aim_usage(view, usage, target)?, on })
}

pub(crate) fn buy(view: View<'_>, index: usize) -> Result<Action, Refusal> {
    view.shop().ok_or(Refusal::NoShop)?;
    let shop_item =
        view.shop_items().find(|shop_item| shop_item.index == index).ok_or(Refusal::NotForSale)?;
    if shop_item.price > view.gold() {
        return Err(Refusal::Costs(shop_item.price.into(), "gold"));
    }
    view.character
        .inventory
        .has_room_for(shop_item.item.item, view.rules)
        .then_some(Action::Buy(index))
        .ok_or(Refusal::PackFull)
}

pub(crate) fn give(
    view: View<'_>,
    letter: char,
    count: Option<u16>,
    to: PlayerName,
) -> Result<Action, Refusal> {
    let near = view.party_members().any(|member| {
        member.name == to
            && member.fallen.is_none()
            && member.pos.distance(view.pos()) <= GIVING_RANGE
            && view.in_sight(member.pos)
    });
    let Action::Drop { count, .. } = drop_item(view, letter, count)? else {
        return Err(Refusal::NoItem(letter));
    };
    if view.held(letter).is_some_and(|held| !held.item.can_be_given()) {
        return Err(Refusal::StartingKit);
    }
    if near { Ok(Action::Give { letter, count, to }) } else { Err(Refusal::NoPartyMember(to)) }
}
