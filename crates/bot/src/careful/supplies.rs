//! Which potion, scroll, wand, missile, spell or ability suits the moment.

use tickdelve_rules::schema::{Aim, UseVerb};
use tickdelve_sim::{Command, Creature, InventoryItem, StrikeOdds, View};

use super::usable::{self, ANY_PRICE, CHEAP, PLENTIFUL, Usable, best_for_self};
use crate::purpose::Purpose;

/// More allies than this only get in each other's way.
const MOST_ALLIES: usize = 4;

/// Staves off a death by poison or fire, with no foe about.
pub(super) fn survive_alone(view: View<'_>) -> Option<Command> {
    let dying = view.statuses().next().is_some()
        && view.forecast(&Command::Wait).ok()?.worst * 2 >= view.hp();
    if dying {
        best_for_self(view, ANY_PRICE, |purpose, _| purpose.cures * 100 + purpose.heals)
    } else {
        None
    }
}

/// Something unidentified, when nothing known will help. Potions come first, as the likeliest cure.
pub(super) fn try_unknown_item(view: View<'_>) -> Option<Command> {
    let unknown = view.inventory().filter(|held| {
        held.item.kind.is_none() && view.check(&Command::use_item(held.letter)).is_ok()
    });
    let promise = |held: &InventoryItem<'_>| {
        (view.rules()[held.item.class].verb == Some(UseVerb::Quaff), held.item.count)
    };
    unknown.max_by_key(promise).map(|held| Command::use_item(held.letter))
}

/// An attack other than with the wielded weapon that is worth more than `to_beat`, in damage.
pub(super) fn best_against(
    view: View<'_>,
    foe: Creature<'_>,
    to_beat: i32,
    stakes: i32,
) -> Option<Command> {
    let (rules, target) = (view.rules(), Some(foe.pos()));
    let mut options: Vec<(i32, Command)> = Vec::new();
    options.extend(
        usable::within(view, stakes).filter_map(|usable| attack(view, usable, foe, stakes)),
    );
    for held in view.inventory().filter(|held| held.slot.is_none()) {
        let item = held.letter;
        if let Some(strike) = view.missile_strike(Some(item)) {
            if view.has_shot(foe.pos(), strike.range)
                && (stakes >= PLENTIFUL || strike.effects.is_empty())
            {
                let purpose = Purpose::on_victim(view, strike.effects, 0, foe.props());
                let odds =
                    StrikeOdds::new(rules, &strike.at_distance(rules, foe.distance()), foe.props());
                let merit = odds.mean + harm(&purpose, foe) * odds.hit;
                options.push((merit / 100, Command::Fire { item: Some(item), target }));
            }
        } else if held.item.kind.is_none()
            && foe.distance() > 2
            && held.item.is_aimed()
            && view.has_shot(foe.pos(), 5)
        {
            options.push((to_beat + 1, Command::Use { item, target, on: None, force: false }));
        }
    }
    options.retain(|(merit, _)| *merit > to_beat);
    options.sort_by_key(|option| option.0);
    options.into_iter().rev().find_map(|(_, command)| crate::allowed(view, command))
}

/// The harm to the foes that it would catch and the help that it calls, less what it costs.
fn attack(
    view: View<'_>,
    usable: Usable<'_>,
    aimed_at: Creature<'_>,
    stakes: i32,
) -> Option<(i32, Command)> {
    let (usage, purpose) = (usable.usage, usable.purpose(view, Some(aimed_at)));
    let wants_help =
        stakes >= CHEAP && view.creatures().filter(|other| !other.is_foe()).count() < MOST_ALLIES;
    // Help is slow to tell, for one who is already being beaten.
    let pressed = aimed_at.distance() == 1 && view.hp() * 3 < view.max_hp() * 2;
    let help = if wants_help { purpose.summons / if pressed { 3 } else { 1 } } else { 0 };
    if help <= 0 && harm(&purpose, aimed_at) <= 0 {
        return None;
    }
    let command = usable.command(view, Some(aimed_at.pos()), None);
    let area = view.trajectory(&command).ok()?.area;
    let caught = |other: &Creature<'_>| match usage.aim {
        Aim::AnyFoe => other.id() == aimed_at.id() && other.distance() <= usage.range.into(),
        Aim::Foes | Aim::User | Aim::Party => {
            other.is_foe() && other.distance() <= usage.range.into()
        }
        _ => area.contains(&other.pos()),
    };
    let harms = view.creatures().filter(caught).map(|other| {
        let harm = harm(&usable.purpose(view, Some(other)), other);
        match other.is_foe() {
            true if other.is_hunting() || other.id() == aimed_at.id() => harm,
            true => 0,
            false => -harm / 2,
        }
    });
    let dealt = harms.sum::<i32>() * if usage.dodgeable { 3 } else { 4 } / 4;
    let healed = purpose.heals.min(view.max_hp() - view.hp()) * i32::from(dealt > 0);
    // The last of the mana goes on what gets the most out of it.
    let thrift = 100 - 50 * usable.mana / view.mana().max(1);
    // A quick spell is cast more often, and a slow one less.
    let dealt = (dealt.min(100_000) * 1000 / view.usage_time(usage).0.max(300) as i32)
        .min(dealt.max(aimed_at.hp()));
    let merit = (dealt + help + healed).min(100_000) * usable.success_chance / 100 * thrift / 100;
    // Mana is slow to come back, and so is not spent on what is a trifle at this level.
    let trifle = (usable.mana + 1) * i32::from(view.level()) / if stakes < CHEAP { 4 } else { 8 };
    Some((merit - purpose.hurts * 3 / 2 - trifle * usable.mana.signum(), command))
}

/// In damage. A foe that is already hindered gains nothing from more.
fn harm(purpose: &Purpose, foe: Creature<'_>) -> i32 {
    let hinders = if foe.statuses().is_empty() { purpose.hinders.clamp(-600, 600) } else { 0 };
    (purpose.damage + foe.hp() * (hinders + 10 * purpose.removes.min(100)) / 1000).min(foe.hp())
}
