//! Which potion, scroll, wand, missile or ability suits the moment.

use tickdelve_rules::schema::{Aim, Recharge, Spell, Usage, Verb};
use tickdelve_rules::{Aut, Id, prop};
use tickdelve_sim::{Command, Creature, Held, Odds, View};
use tickdelve_worldgen::Pos;

use super::study;
use crate::allowed;
use crate::purpose::Purpose;

/// The usable thing for oneself that `merit` rates highest, if it rates any above 0.
pub(super) fn best_for_self(view: View<'_>, merit: impl Fn(&Purpose) -> i32) -> Option<Command> {
    let own =
        view.pack().filter(|held| held.item.usage().is_some_and(|usage| usage.aim == Aim::User));
    let items = own.filter_map(|held| {
        Some((merit(&Purpose::of_item(view, &held.item)?), Command::use_item(held.letter)))
    });
    let spells = study::reliable(view).filter(|&(id, _)| view.rules()[id].usage.aim == Aim::User);
    let spells = spells.map(|(id, power)| {
        (
            merit(&Purpose::of_usage(view, &view.rules()[id].usage, power, view.props())),
            cast(view, id, None),
        )
    });
    // Of equals the last is taken, and mana comes back where potions do not.
    let usable =
        items.chain(spells).filter(|(merit, command)| *merit > 0 && view.check(command).is_ok());
    usable.max_by_key(|option| option.0).map(|option| option.1)
}

fn cast(view: View<'_>, id: Id<Spell>, target: Option<Pos>) -> Command {
    Command::Cast { spell: view.rules().key(id).to_owned(), target, force: false }
}

/// Staves off a death by poison or fire, with no foe about.
pub(super) fn survive_alone(view: View<'_>) -> Option<Command> {
    let dying = view.statuses().next().is_some()
        && view.forecast(&Command::Wait).ok()?.worst * 2 >= view.hp();
    dying.then(|| best_for_self(view, |purpose| purpose.cures * 1000 + purpose.heals))?
}

/// Something unidentified, when nothing known will help. Potions come first, as the likeliest cure.
pub(super) fn gamble(view: View<'_>) -> Option<Command> {
    let unknown = view.pack().filter(|held| {
        held.item.kind.is_none() && view.check(&Command::use_item(held.letter)).is_ok()
    });
    let promise = |held: &Held<'_>| {
        (view.rules()[held.item.class].verb == Some(Verb::Quaff), held.item.count)
    };
    unknown.max_by_key(promise).map(|held| Command::use_item(held.letter))
}

/// An attack other than with the wielded weapon that is worth more than `to_beat`, in damage.
/// Unless the fight is `tough`, only what costs nothing or is cheap is used.
pub(super) fn best_against(
    view: View<'_>,
    foe: Creature<'_>,
    to_beat: i32,
    tough: bool,
) -> Option<Command> {
    let (rules, target) = (view.rules(), Some(foe.pos()));
    let mut options: Vec<(i32, Command)> = Vec::new();
    for (id, _) in view.abilities().filter(|ability| ability.1 == Aut::ZERO) {
        let command =
            Command::Ability { id: rules.key(id).to_owned(), target, on: None, force: false };
        options
            .push((harm_done(view, &rules[id].usage, view.level().into(), foe, &command), command));
    }
    for (id, power) in study::reliable(view) {
        let (usage, command) = (&rules[id].usage, cast(view, id, target));
        let calls_help = || {
            view.creatures().filter(|other| !other.is_foe()).count() < 3
                && Purpose::of_usage(view, usage, power, foe.props()).summons
        };
        let merit = if usage.aim != Aim::User {
            harm_done(view, usage, power, foe, &command)
        } else if calls_help() {
            to_beat + i32::from(rules[id].level)
        } else {
            0
        };
        options.push((merit, command));
    }
    for held in view.pack().filter(|held| held.slot.is_none()) {
        let (item, command) =
            (held.letter, Command::Use { item: held.letter, target, on: None, force: false });
        if let Some(strike) = view.missile_strike(Some(item)) {
            let purpose = Purpose::of_effects(view, strike.effects, 0, foe.props());
            let odds = Odds::new(rules, &strike.at_distance(rules, foe.distance()), foe.props());
            let extra =
                (purpose.damage + hindrance(&purpose, foe, view.level().into())) * odds.hit / 100;
            if view.has_shot(foe.pos(), strike.range) && (tough || strike.effects.is_empty()) {
                options.push((odds.mean / 100 + extra, Command::Fire { item: Some(item), target }));
            }
        } else if let Some(usage) = held
            .item
            .usage()
            .filter(|usage| usage.aim != Aim::User && (tough || refills_with_time(&held)))
        {
            options
                .push((harm_done(view, usage, view.power_of(&held.item), foe, &command), command));
        } else if held.item.kind.is_none()
            && held.item.is_aimed()
            && foe.distance() > 2
            && view.has_shot(foe.pos(), 5)
        {
            options.push((to_beat + 1, command));
        }
    }
    options.retain(|(merit, command)| *merit > to_beat && view.check(command).is_ok());
    options.into_iter().max_by_key(|option| option.0).map(|option| option.1)
}

fn refills_with_time(held: &Held<'_>) -> bool {
    held.item.entry().is_some_and(|entry| matches!(entry.recharge, Some(Recharge::Turns(_))))
}

/// Summed over the foes that it would catch.
fn harm_done(
    view: View<'_>,
    usage: &Usage,
    power: i32,
    aimed_at: Creature<'_>,
    command: &Command,
) -> i32 {
    let Ok(trajectory) = view.trajectory(command) else { return 0 };
    let caught = view.foes().filter(|foe| foe.is_hunting() || foe.id() == aimed_at.id());
    let caught =
        caught.filter(|foe| usage.aim == Aim::Foes || trajectory.area.contains(&foe.pos()));
    let harm = |foe: Creature<'_>| {
        let purpose = Purpose::of_usage(view, usage, power, foe.props());
        let riddance =
            if purpose.teleports && !foe.props().has(prop::NO_TELEPORT) { foe.hp() / 2 } else { 0 };
        (purpose.damage.min(foe.hp()) + hindrance(&purpose, foe, power) + riddance)
            * if usage.dodgeable { 3 } else { 4 }
            / 4
    };
    caught.map(harm).sum()
}

/// What hindering a foe is worth in damage. One that is already hindered gains nothing more.
fn hindrance(purpose: &Purpose, foe: Creature<'_>, potency: i32) -> i32 {
    let chance = if purpose.contested { foe.contest_chance(potency) } else { 100 };
    if foe.statuses().is_empty() {
        foe.hp() * purpose.hinders.min(600) / 1000 * chance / 100
    } else {
        0
    }
}

/// Gives a scroll that works on an item the best one to work on.
pub(super) fn apply_to_item(view: View<'_>, letter: char) -> Option<Command> {
    let Err(tickdelve_sim::Refusal::NeedsItem(letters)) = view.check(&Command::use_item(letter))
    else {
        return None;
    };
    let merit = |held: &Held<'_>| match held.item.charges {
        _ if held.item.kind.is_none() => Some(i32::from(held.item.count)),
        Some(_) => Purpose::of_item(view, &held.item).map(|purpose| purpose.damage),
        // Gear in use is worth identifying, enchanting and mending, and the heaviest most of all.
        None => held.slot.map(|_| {
            (10 * held.item.unknown() as i32)
                .max(held.item.weight() as i32 / 8 - held.item.plusses().armour)
        }),
    };
    let (_, on) = letters
        .into_iter()
        .filter_map(|letter| Some((merit(&view.held(letter)?)?, letter)))
        .max()?;
    allowed(view, Command::Use { item: letter, target: None, on: Some(on), force: false })
}
