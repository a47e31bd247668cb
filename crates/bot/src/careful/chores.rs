//! What is best done with no foe about: training, trying things out and travelling light.

use tickdelve_rules::schema::{Aim, Role, Skill, Verb};
use tickdelve_rules::{Id, prop};
use tickdelve_sim::{Command, Held, IgnoreRule, Manner, View};

use super::study;
use super::supplies::apply_to_item;
use crate::allowed;
use crate::purpose::Purpose;

/// Room is made for finds once the pack holds this many things.
const CROWDED: usize = 48;
/// Points that have waited this long for a skill go to whichever is left.
const IDLE_POINTS: u32 = 200;

pub(super) fn attend(view: View<'_>) -> Option<Command> {
    train(view)
        .or_else(|| study::memorise(view))
        .or_else(|| {
            view.pack().filter(|held| held.slot.is_none()).find_map(|held| deal_with(view, held))
        })
        .or_else(|| lighten(view))
}

fn train(view: View<'_>) -> Option<Command> {
    let (rules, props) = (view.rules(), view.props());
    let weapon_skill = view.profile().strike.and_then(|strike| match strike.with {
        Manner::Weapon(kind) => rules[kind].weapon.as_ref()?.skill,
        Manner::Attack(..) => None,
    });
    let wanted = |id: Id<Skill>| {
        let grants = |prop| rules[id].props.get(prop).is_some();
        Some(id) == weapon_skill
            || study::trains(view, id)
            || grants(prop::MAX_HP)
            || grants(prop::DODGE_TRAINING)
                && (props.get(prop::ENCUMBRANCE) < 12 || view.level() > 16)
            || grants(prop::ARMOUR_TRAINING) && props.get(prop::ENCUMBRANCE) > 4
            || grants(prop::SHIELD_TRAINING) && props.has(prop::BLOCK)
            || grants(prop::DEVICE_POWER)
                && (view.unspent_points() > IDLE_POINTS || view.training(id).on)
            || (grants(prop::STEALTH_TRAINING) || grants(prop::STAB))
                && view.training(id).on
                && view.level() < 6
    };
    let amiss = rules.skills.ids().filter(|&id| wanted(id) != view.training(id).on);
    amiss.into_iter().find_map(|id| {
        allowed(
            view,
            Command::Train { skill: rules.key(id).to_owned(), on: wanted(id), target: None },
        )
    })
}

/// Uses what is best used now, and drops what never will be.
fn deal_with(view: View<'_>, held: Held<'_>) -> Option<Command> {
    let (item, use_it) = (held.item, || allowed(view, Command::use_item(held.letter)));
    let Some(kind) = item.kind else {
        let verb = view.rules()[item.class].verb;
        let spare =
            item.count > 1 || verb == Some(Verb::Read) && view.level() > 3 || view.level() > 9;
        return (spare && !item.is_aimed() && view.hp() * 10 > view.max_hp() * 8).then(use_it)?;
    };
    let (purpose, on_self) = (Purpose::of_item(view, &item)?, item.usage()?.aim == Aim::User);
    if purpose.lasting {
        use_it()
    } else if purpose.works_on_item {
        apply_to_item(view, held.letter)
    } else if purpose.breaks_curses {
        let cursed = |worn: &Held<'_>| {
            worn.item.affixes().any(|own| view.rules().role(own.id) == Role::Curse)
        };
        view.pack().any(|worn| worn.slot.is_some() && cursed(&worn)).then(use_it)?
    } else if item.charges == Some(0) && item.entry()?.recharge.is_none() {
        Some(Command::Drop { item: held.letter, count: None })
    } else if purpose.is_useful(on_self) || view.statuses().next().is_some() {
        None
    } else if view.ignores(&item) {
        Some(Command::Drop { item: held.letter, count: None })
    } else {
        Some(IgnoreRule::of_kind(kind).command(view.rules(), true))
    }
}

/// Drops the bulkiest spare thing, while the pack is crowded or close to slowing the character.
fn lighten(view: View<'_>) -> Option<Command> {
    let laden = view.load() as i32 + 30 > view.props().get(prop::CARRY);
    let spare = view.pack().filter(|held| {
        held.slot.is_none() && (held.item.kind.is_none() || held.item.kind != view.prize())
    });
    if view.pack().count() >= CROWDED {
        let expendable =
            |held: &Held<'_>| (held.item.charges.is_none(), held.item.charges, held.item.count);
        return spare
            .min_by_key(expendable)
            .map(|held| Command::Drop { item: held.letter, count: None });
    }
    let bulk = |held: &Held<'_>| {
        held.item.weight() * if view.missile_strike(Some(held.letter)).is_some() { 4 } else { 1 }
    };
    let bulkiest = spare.filter(|held| laden && held.item.weight() > 0).max_by_key(bulk)?;
    Some(Command::Drop { item: bulkiest.letter, count: Some(bulkiest.item.count.div_ceil(2)) })
}
