//! The time strip: what the likely next actions cost, and who gets to answer each.

use std::cmp::Reverse;

use tickdelve_rules::grammar::{counted, plural};
use tickdelve_rules::{FineAut, ValueRange};
use tickdelve_sim::{Command, FoeResponse, Forecast, View};
use tickdelve_worldgen::Dir;

use crate::screen::ActionForecast;
use crate::text::{Ink, Text, faint, joined, plain, strong, tint};

impl ActionForecast {
    /// `None` for a command that is refused, or free.
    pub(crate) fn of(view: View<'_>, verb: &str, command: &Command) -> Option<Self> {
        let forecast = view.forecast(command).ok()?;
        let duration = forecast.duration?.mean().to_string();
        Some(Self::new(view, verb, duration, &forecast, health_after(view, command)))
    }

    fn new(view: View<'_>, verb: &str, duration: String, forecast: &Forecast, hp: i32) -> Self {
        let doubt = if forecast.uncertain { "?" } else { "" };
        let risk = match forecast.worst {
            0 if doubt.is_empty() => Text::default(),
            worst if worst >= hp => {
                tint(format!("worst {worst}{doubt} FATAL"), Ink::Bad).bold().into()
            }
            worst => {
                let colour = if worst >= hp / 2 { Ink::Warning } else { Ink::Plain };
                faint("worst ") + tint(format!("{worst}{doubt}"), colour)
            }
        };
        Self {
            cost: strong(format!("{verb} ")) + tint(duration, Ink::Time).bold(),
            responses: answers(view, forecast),
            summary: summary(forecast),
            risk,
            worst: forecast.worst,
        }
    }
}

/// The least health that the foes will find, since what an item heals comes before they answer.
fn health_after(view: View<'_>, command: &Command) -> i32 {
    let Command::Use { item, .. } = *command else { return view.hp() };
    let healed = view.held(item).map_or(0, |held| view.least_healing(&held.item));
    view.hp().saturating_add(healed).min(view.max_hp())
}

/// Attacking, stepping and waiting.
pub(crate) fn likely_actions(view: View<'_>) -> Vec<ActionForecast> {
    let mut lines: Vec<ActionForecast> = Vec::new();
    let action_forecasts =
        [attack(view), step(view), ActionForecast::of(view, "wait", &Command::Wait)];
    for next in action_forecasts.into_iter().flatten() {
        match lines
            .iter_mut()
            .find(|line| line.responses == next.responses && line.risk == next.risk)
        {
            Some(line) => line.cost = joined([line.cost.clone(), next.cost], " · "),
            None => lines.push(next),
        }
    }
    lines
}

/// The worst that could come of fighting on, or of waiting where there is no one to fight.
pub(crate) fn worst_ahead(view: View<'_>) -> i32 {
    let forecast = view.forecast(&Command::Fight { force: true });
    forecast.or_else(|_| view.forecast(&Command::Wait)).map_or(0, |forecast| forecast.worst)
}

fn attack(view: View<'_>) -> Option<ActionForecast> {
    let verb = if view.missile_strike(None).is_some() { "shoot" } else { "swing" };
    let in_reach = view.foes().filter(|&foe| view.can_attack(foe));
    if let Some(foe) = in_reach.min_by_key(|foe| foe.distance()) {
        // The fight key is refused in flames and the like, where attacking by hand is not.
        let by_hand = Command::Attack { target: foe.pos(), force: true };
        return ActionForecast::of(view, verb, &Command::Fight { force: true })
            .or_else(|| ActionForecast::of(view, verb, &by_hand));
    }
    view.pos().neighbours().find_map(|target| {
        ActionForecast::of(view, verb, &Command::Attack { target, force: false })
    })
}

/// The direction is not yet known, so this is the riskiest of the steps that are open.
fn step(view: View<'_>) -> Option<ActionForecast> {
    let is_open = |&dir: &Dir| {
        let to = view.pos() + dir;
        view.creature_at(to).is_none()
            && view.terrain_at(to).is_some_and(|terrain| !view.rules()[terrain].solid)
    };
    let mut steps: Vec<Dir> = Dir::ALL.into_iter().filter(is_open).collect();
    // Steps that would be asked about count only when there are no others.
    let is_unasked = |dir: &Dir| view.check(&Command::step(*dir)).is_ok();
    if steps.iter().any(is_unasked) {
        steps.retain(is_unasked);
    }
    if view.foes().next().is_none() {
        // Only the ground can then tell one step from another.
        steps.dedup_by_key(|dir| view.terrain_at(view.pos() + *dir));
    }
    let steps = steps.into_iter();
    let forecasts: Vec<_> =
        steps.filter_map(|dir| view.forecast(&Command::step(dir)).ok()).collect();
    let mean = |forecast: &Forecast| forecast.duration.map_or(FineAut(0), |time| time.mean());
    let (least, most) = (forecasts.iter().map(mean).min()?, forecasts.iter().map(mean).max()?);
    let duration = if least == most { most.to_string() } else { format!("{least}-{most}") };
    let riskiest = forecasts.iter().max_by_key(|forecast| (forecast.worst, mean(forecast)))?;
    Some(ActionForecast::new(view, "step", duration, riskiest, view.hp()))
}

fn answers(view: View<'_>, forecast: &Forecast) -> Text {
    let mut groups: Vec<(&FoeResponse, String, usize)> = Vec::new();
    let mut answers: Vec<_> = forecast.answers.iter().collect();
    answers.retain(|answer| answer.alert || answer.worst > 0);
    answers.sort_by_key(|answer| Reverse(answer.worst));
    for answer in answers {
        let often = how_often(answer);
        match groups.iter_mut().find(|group| group.0.kind == answer.kind && group.1 == often) {
            Some(group) => group.2 += 1,
            None => groups.push((answer, often, 1)),
        }
    }
    let mut named = Vec::new();
    let phrases = groups.into_iter().map(|(answer, often, count)| {
        let kind = &view.rules()[answer.kind];
        let name = match (count, named.last() == Some(&answer.kind), named.contains(&answer.kind)) {
            (1, true, _) => "another".to_owned(),
            (1, _, true) => format!("another {}", kind.name),
            (1, ..) => kind.name.clone(),
            (_, true, _) => format!("{count} more"),
            _ => format!("{count} {}", plural(&kind.name)),
        };
        named.push(answer.kind);
        let often = match answer.actions.high {
            0 => tint(often, Ink::Good),
            1 => plain(often),
            _ => tint(often, Ink::Warning),
        };
        tint(name + " ", Ink::Name(kind.colour)) + often
    });
    joined(phrases, ", ")
}

/// `4 foes, up to 6 actions`.
fn summary(forecast: &Forecast) -> Text {
    let answers = forecast.answers.iter().filter(|answer| answer.alert || answer.worst > 0);
    let (foes, actions) =
        answers.fold((0, 0), |(foes, actions), answer| (foes + 1, actions + answer.actions.high));
    if foes == 0 {
        return Text::default();
    }
    plain(format!("{}, up to {}", counted(foes, "foe"), counted(actions, "action"))).into()
}

fn how_often(answer: &FoeResponse) -> String {
    let times = |count: i32| match count {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => format!("{count} times"),
    };
    match answer.actions {
        _ if !answer.alert => "if it notices".to_owned(),
        ValueRange { high: 0, .. } => "too slow".to_owned(),
        ValueRange { low, high } if low == high => times(high),
        ValueRange { high, .. } if answer.likely == high => format!("probably {}", times(high)),
        ValueRange { high: 1, .. } => "maybe once".to_owned(),
        ValueRange { high, .. } if answer.likely == 0 => format!("up to {}", times(high)),
        ValueRange { high, .. } => format!("{} (maybe {})", times(answer.likely), times(high)),
    }
}

/// What the time strip calls a command.
pub(crate) fn verb(view: View<'_>, command: &Command) -> &'static str {
    let attack = if view.missile_strike(None).is_some() { "shoot" } else { "swing" };
    match *command {
        Command::Move { dir, .. } if view.foes().any(|foe| foe.pos() == view.pos() + dir) => attack,
        Command::Fight { .. } if view.foes().any(|foe| view.can_attack(foe)) => attack,
        Command::Attack { .. } => attack,
        Command::Move { .. }
        | Command::Run { .. }
        | Command::Fight { .. }
        | Command::Travel { .. } => "step",
        Command::Fire { item: None, .. } if attack == "shoot" => attack,
        Command::Fire { .. } => "throw",
        Command::Cast { .. } => "cast",
        Command::Use { .. } | Command::Ability { .. } => "use",
        Command::Wait | Command::Rest => "wait",
        Command::Explore { .. } => "explore",
        Command::Continue => "go on",
        _ => "act",
    }
}
