//! Plays one action on a fork, and then a few more by simple rules.

use tickdelve_rules::{Aut, prop};
use tickdelve_sim::{Command, Fork, View};

use crate::expert::outlook::Outlook;
use crate::moves;

/// How far it looks ahead, in plain steps of the player's.
const HORIZON: u32 = 3;
const MOST_ACTIONS: u32 = 8;

/// How well the player stands afterwards, in points of health.
pub(super) fn play(start: &Fork<'_>, seed: u64, first: &Command, outlook: &Outlook) -> f32 {
    let mut fork = start.clone();
    fork.reseed(seed);
    let end = fork.view().totals().aut + u64::from((HORIZON * outlook.turn.0).div_ceil(100));
    if fork.act(&first.clone().forced()).is_err() {
        return f32::MIN;
    }
    for _ in 1..MOST_ACTIONS {
        let view = fork.view();
        // It does not stop under a blow, which would count as neither dodged nor taken.
        let is_over = view.totals().aut >= end && moves::next_blow(&view).is_none();
        if is_over || view.outcome().is_some() || view.foes().next().is_none() {
            break;
        }
        let command = next_command(view, outlook).forced();
        if fork.act(&command).or_else(|_| fork.act(&Command::Wait.forced())).is_err() {
            break;
        }
    }
    outlook.value(&fork)
}

fn next_command(view: View<'_>, outlook: &Outlook) -> Command {
    let moves = outlook.moves;
    let in_reach = view.foes().filter(|&foe| foe.is_hunting() && view.can_attack(foe));
    let target = in_reach.min_by_key(|foe| (!foe.is_open(), foe.hp()));
    let nearest = || view.foes().filter(|foe| foe.is_hunting()).min_by_key(|foe| foe.distance());
    let spell = outlook.spell.and_then(|id| {
        let foe = target
            .or_else(nearest)
            .filter(|foe| view.has_shot(foe.pos(), view.rules()[id].usage.range.into()))?;
        view.can_afford(view.spell_costs(id)).ok()?;
        Some(Command::Cast {
            spell: view.rules().key(id).to_owned(),
            target: Some(foe.pos()),
            force: true,
        })
    });
    let is_casting = spell.is_some();
    let plain =
        spell.or_else(|| target.map(|foe| Command::Attack { target: foe.pos(), force: true }));
    let plain = plain.unwrap_or_else(|| {
        if nearest().is_some_and(|foe| {
            foe.is_open() || foe.distance() > 2 || foe.props().has(prop::KEEPS_DISTANCE)
        }) {
            Command::Fight { force: true }
        } else {
            Command::Wait
        }
    });
    let blow = moves::next_blow(&view);
    let deadline = blow.map_or(Aut(u32::MAX), |blow| blow.1);
    let is_too_long = |_: &_| {
        view.time_of(&plain)
            .ok()
            .flatten()
            .is_none_or(|time| time.range().high.unsigned_abs() >= deadline.0)
    };
    if let Some((foe, left)) = blow.filter(is_too_long) {
        let can_parry = moves.can_parry(view, foe);
        let step = || {
            moves::safe_steps(view)
                .min_by_key(|pos| pos.distance(foe.pos()))
                .and_then(|to| view.pos().direction_to(to))
                .map(Command::step)
        };
        let answer = moves
            .guard(view, left)
            .filter(|_| can_parry)
            .or_else(|| moves.quick_before(view, target?, left))
            .or_else(|| view.wait_until(left).filter(|_| can_parry))
            .or_else(step)
            .or_else(|| moves.guard(view, left));
        return answer.unwrap_or(plain);
    }
    target
        .filter(|_| !is_casting)
        .and_then(|foe| moves.in_place_of_swing(view, foe, deadline))
        .unwrap_or(plain)
}
