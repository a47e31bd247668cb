//! What is best done with no foe about: trying things out, mending, and travelling light.

use tickdelve_rules::effect::{Impact, ItemChange};
use tickdelve_rules::prop;
use tickdelve_rules::schema::{AffixRole, UseVerb};
use tickdelve_sim::{Command, IgnoreRule, InventoryItem, KnownItem, Refusal, View};

use super::salvage::{self, AbsorbMeter};
use super::usable::{self, ANY_PRICE, DEAR, Origin, PLENTIFUL, Usable};
use super::{blueprints, faith, gear};
use crate::delving::is_prize;
use crate::purpose::Purpose;
use crate::{MeterStyle, allowed};

/// Room is made for finds once the pack holds this many things, or is this near to slowing the character.
const CROWDED: usize = 48;
const SPARE_WEIGHT: i32 = 30;

pub(super) fn attend(view: View<'_>, style: MeterStyle) -> Option<Command> {
    let mut spare =
        view.inventory().filter(|held| held.slot.is_none() && !gear::is_gear(&held.item));
    usable::within(view, ANY_PRICE)
        .find_map(|usable| use_at_leisure(view, usable))
        .or_else(|| spare.find_map(|held| sort_out(view, held)))
        .or_else(|| lighten(view, style))
}

/// Whether there is no occasion to use it. Gear counts, since what is any good is put on.
pub(super) fn is_junk(view: View<'_>, item: &KnownItem<'_>) -> bool {
    // While a status lasts, what gives it would seem to do nothing.
    let pointless = || {
        view.statuses().next().is_none()
            && Purpose::of_item(view, item).is_some_and(|purpose| !purpose.is_useful())
    };
    let spent = item.charges == Some(0) && item.entry().is_some_and(|kind| kind.recharge.is_none());
    let idle = !view.rules()[item.class].money && !is_prize(view, item) && !view.has_own_use(item);
    gear::is_gear(item) || spent || idle || pointless()
}

/// Whether it can be carried with room left for what matters more.
pub(super) fn has_room(view: View<'_>, item: &KnownItem<'_>) -> bool {
    let load = (view.load() + item.weight()) as i32;
    view.inventory().count() + 6 < CROWDED
        && load + 2 * SPARE_WEIGHT < view.props().get(prop::CARRY)
}

/// Uses what does lasting good, if this is the time for it.
fn use_at_leisure(view: View<'_>, usable: Usable<'_>) -> Option<Command> {
    if !usable.usage.aim.includes_user() {
        return None;
    }
    let (rules, purpose) = (view.rules(), usable.purpose(view, None));
    // What costs nothing could be used for ever.
    let surplus = match usable.origin {
        Origin::Item(_) => true,
        _ => (1..PLENTIFUL).contains(&usable.price) && usable.mana == 0,
    };
    let cursed = |worn: InventoryItem<'_>| {
        let mut curses =
            worn.item.affixes().filter(|affix| rules.role(affix.id) == AffixRole::Curse);
        worn.slot.is_some() && curses.any(|affix| !faith::imposes(view, affix.id))
    };
    let due = purpose.gains > 0 && surplus && !purpose.is_tactical()
        || purpose.restores * 250 > (usable.price + 10) * view.max_hp()
        || purpose.breaks_curses && view.inventory().any(cursed);
    if purpose.works_on_item {
        work_on_item(view, usable)
    } else {
        if due { usable.allowed(view, None, None) } else { None }
    }
}

/// Gives something that works on an item the best one to work on.
fn work_on_item(view: View<'_>, usable: Usable<'_>) -> Option<Command> {
    let (feeds, deals, binds) = (
        usable.usage.has_impact(super::salvage::feeds_companion),
        usable
            .usage
            .has_impact(|impact| matches!(impact, Impact::ChosenItem(ItemChange::DealCards(_)))),
        usable
            .usage
            .has_impact(|impact| matches!(impact, Impact::ChosenItem(ItemChange::AddAffix(_)))),
    );
    let affordable = match usable.origin {
        _ if deals => usable.price < DEAR && view.abilities().all(|(id, _)| !view.is_card(id)),
        Origin::Item(_) => true,
        _ => binds || usable.price < PLENTIFUL,
    };
    let asked = affordable.then(|| view.check(&usable.command(view, None, None)));
    let Some(Err(Refusal::NeedsItem(letters))) = asked else { return None };
    let merit = |held: &InventoryItem<'_>| match held.item.charges {
        // Besides spare gear, a companion gets the wands that are nearly spent.
        Some(charges) if feeds => {
            (charges == 1 && held.item.entry()?.recharge.is_none()).then_some(1)
        }
        None if feeds => None,
        _ if held.item.kind.is_none() => Some(i32::from(held.item.count)),
        Some(_) => Purpose::of_item(view, &held.item)
            .map(|purpose| purpose.damage + purpose.summons + purpose.boosts / 10)
            .filter(|&merit| merit > 0),
        // Gear in use is worth identifying, enchanting and mending, and the heaviest most of all.
        None => held.slot.map(|_| {
            (10 * held.item.unknown_affix_count() as i32)
                .max(held.item.weight() as i32 / 8 - held.item.bonuses().armour)
        }),
    };
    let rated =
        letters.into_iter().filter_map(|letter| Some((merit(&view.held(letter)?)?, letter)));
    usable.allowed(view, None, Some(rated.max()?.1))
}

/// Tries what is unknown, and is rid of what will never be used.
fn sort_out(
    view: View<'_>,
    InventoryItem { letter, item, .. }: InventoryItem<'_>,
) -> Option<Command> {
    let rules = view.rules();
    let Some(kind) = item.kind else {
        let reads = rules[item.class].verb == Some(UseVerb::Read);
        let spare = item.count > 1 || view.level() > if reads { 3 } else { 5 };
        let lasts = rules
            .items
            .iter()
            .any(|(_, kind)| kind.class == item.class && kind.blueprint.is_some());
        let safe = !item.is_aimed() && view.hp() * 10 > view.max_hp() * 8;
        return if lasts || spare && safe {
            allowed(view, Command::use_item(letter))
        } else {
            None
        };
    };
    if !is_junk(view, &item)
        || salvage::likely_yield(view, &item).is_some()
        || blueprints::reserved(view).contains(&letter)
    {
        None
    } else if item.is_device() || view.ignores(&item) {
        Some(Command::Drop { item: letter, count: None })
    } else {
        allowed(view, IgnoreRule::of_kind(kind).command(rules, true))
    }
}

/// Parts with something spare, while the pack is crowded or close to slowing the character.
fn lighten(view: View<'_>, style: MeterStyle) -> Option<Command> {
    let crowded = view.inventory().count() >= CROWDED;
    if !crowded && view.load() as i32 + SPARE_WEIGHT <= view.props().get(prop::CARRY) {
        return None;
    }
    let reserved = blueprints::reserved(view);
    let spare = view.inventory().filter(|held| {
        held.slot.is_none() && !is_prize(view, &held.item) && !reserved.contains(&held.letter)
    });
    let bulk = |held: &InventoryItem<'_>| {
        let handy = view.missile_strike(Some(held.letter)).is_none() && !is_junk(view, &held.item);
        held.item.weight() * if handy { 1 } else { 4 }
    };
    let expendable = |held: &InventoryItem<'_>| {
        (!is_junk(view, &held.item), !held.item.is_device(), held.item.charges, held.item.count)
    };
    let InventoryItem { letter, item, .. } = if crowded {
        spare.min_by_key(expendable)?
    } else {
        spare.filter(|held| held.item.weight() > 0).max_by_key(bulk)?
    };
    let absorbable =
        AbsorbMeter::of(view, style).is_some_and(|absorb_meter| absorb_meter.takes(view, &item));
    let drop = Command::Drop { item: letter, count: (!crowded).then(|| item.count.div_ceil(2)) };
    if absorbable { salvage::absorb(view, letter).or(Some(drop)) } else { Some(drop) }
}
