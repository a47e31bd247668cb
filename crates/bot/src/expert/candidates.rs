//! The actions that are worth trying on a fork.

use tickdelve_rules::Id;
use tickdelve_rules::effect::{Benefit, Impact, Movement};
use tickdelve_rules::schema::Ability;
use tickdelve_sim::{Command, View};
use tickdelve_worldgen::Pos;

use crate::careful::usable::{self, FREE, Usable};
use crate::{allowed, moves};

const MOST_TARGETS: usize = 2;
/// Above these stakes, a step of the careful bot's is taken to be part of a flight.
const FLEEING_STAKES: i32 = 160;
/// What an escape or a lasting boost is taken to be worth later on, as a share of maximum health.
const UNSEEN_WORTH: f32 = 0.15;

pub(super) struct Candidate {
    pub(super) command: Command,
    /// What it uses up besides health and mana, in points of health.
    pub(super) price: f32,
}

/// The careful bot's own choice comes first. `None` if that serves an end that a short look
/// ahead cannot judge, and nothing is pressing.
pub(super) fn list(view: View<'_>, usual: &Command, stakes: i32) -> Option<Vec<Candidate>> {
    let usables = Vec::from_iter(usable::within(view, stakes));
    let price_of = |usable: &Usable<'_>| (usable.price * view.max_hp()) as f32 / 300.0;
    let is_pressed = moves::next_blow(&view).is_some()
        || view.forecast(usual).is_ok_and(|forecast| forecast.worst >= view.hp());
    let usual_price = match shows_in_full(view, usual, stakes) {
        true => 0.0,
        false if is_pressed => -UNSEEN_WORTH * view.max_hp() as f32,
        false => return None,
    };
    let mut foes = Vec::from_iter(view.foes().filter(|foe| foe.is_hunting()));
    foes.sort_by_key(|foe| (foe.distance(), foe.hp()));
    let mut commands = Vec::new();
    for foe in foes.iter().filter(|&&foe| view.can_attack(foe)).take(MOST_TARGETS) {
        commands.push(Command::Attack { target: foe.pos(), force: false });
        let attacks = view.moves().iter().filter(|&&id| view.rules()[id].usage.aim.needs_target());
        commands.extend(attacks.map(|&id| Command::ability(view.rules(), id, Some(foe.pos()))));
    }
    commands.extend(
        view.moves()
            .iter()
            .map(|&id| Command::ability(view.rules(), id, None))
            .filter(|command| view.fight_target().is_none() || !is_aimed(view, command)),
    );
    commands.extend(view.next_deadline().and_then(|deadline| view.wait_until(deadline)));
    commands.extend(steps(view).filter_map(|to| Some(Command::step(view.pos().direction_to(to)?))));
    let mut options = Vec::from_iter(commands.into_iter().map(|command| (command, 0.0)));
    let target = foes.iter().find(|foe| foe.windup_left().is_some()).or(foes.first())?.pos();
    for usable in usables.iter().filter(|usable| shows_soon(view, usable)) {
        options.push((usable.command(view, Some(target), None), price_of(usable)));
    }
    let others = options
        .into_iter()
        .filter(|(command, _)| command != usual.unforced())
        .filter_map(|(command, price)| Some(Candidate { command: allowed(view, command)?, price }));
    Some(
        [Candidate { command: usual.clone(), price: usual_price }]
            .into_iter()
            .chain(others)
            .collect(),
    )
}

/// Whether all that a command is for would show on a fork, as it does not for an escape or a lasting boost.
fn shows_in_full(view: View<'_>, command: &Command, stakes: i32) -> bool {
    match command.unforced() {
        Command::Use { .. } | Command::Cast { .. } | Command::Ability { .. } => {
            is_move(view, command)
                || view
                    .trajectory(command)
                    .is_ok_and(|shot| view.foes().any(|foe| shot.area.contains(&foe.pos())))
        }
        Command::Move { .. } => stakes <= FLEEING_STAKES || moves::next_blow(&view).is_some(),
        Command::Attack { .. }
        | Command::Fight { .. }
        | Command::Fire { .. }
        | Command::Wait
        | Command::WaitFor(_) => true,
        _ => false,
    }
}

fn move_of(view: View<'_>, command: &Command) -> Option<Id<Ability>> {
    let Command::Ability { id: key, .. } = command.unforced() else { return None };
    view.moves().iter().copied().find(|&id| view.rules().key(id) == key)
}

fn is_move(view: View<'_>, command: &Command) -> bool {
    move_of(view, command).is_some()
}

fn is_aimed(view: View<'_>, command: &Command) -> bool {
    move_of(view, command).is_some_and(|id| view.rules()[id].usage.aim.needs_target())
}

/// One step for each kind of place that a step can lead to.
fn steps(view: View<'_>) -> impl Iterator<Item = Pos> {
    let open = view.walkable();
    let kind_of = |pos: Pos| {
        let gaps =
            view.foes().filter(|foe| foe.is_hunting()).map(move |foe| foe.pos().distance(pos));
        (
            gaps.clone().min(),
            gaps.filter(|&gap| gap == 1).count(),
            pos.neighbours().filter(|&next| open.has(next)).count() <= 3,
        )
    };
    let mut steps = Vec::from_iter(moves::safe_steps(view).map(|pos| (kind_of(pos), pos)));
    steps.sort_unstable();
    steps.dedup_by_key(|step| step.0);
    steps.into_iter().map(|step| step.1)
}

/// Whether what it does would show within a few actions. The rest is left to the careful bot.
fn shows_soon(view: View<'_>, usable: &Usable<'_>) -> bool {
    let is_prompt = |impact: Impact<'_>| {
        matches!(
            impact,
            Impact::Energy(_)
                | Impact::Movement(Movement::Blink)
                | Impact::Attack { .. }
                | Impact::Restoration
                | Impact::Benefit(Benefit::Mark)
        ) || matches!(impact, Impact::Healing(_) if 2 * view.hp() < view.max_hp())
            || matches!(impact, Impact::Status { .. } if usable.price == FREE)
    };
    !usable.usage.works_on_item()
        && (!usable.usage.aim.is_friendly() || usable.usage.has_impact(is_prompt))
}
