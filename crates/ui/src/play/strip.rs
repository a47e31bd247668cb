//! The time strip: what the likely next actions cost, and who gets to answer each.

use std::cmp::Reverse;

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use tickdelve_rules::grammar::plural;
use tickdelve_rules::{FineAut, Span};
use tickdelve_sim::{Answer, Command, Forecast, View};
use tickdelve_worldgen::Dir;

use crate::paint::text::{Text, faint, joined, plain, strong, tint};
use crate::paint::{Canvas, ink};

/// One line of the strip, for one action or for several that come to the same.
pub(crate) struct Outlook {
    cost: Text,
    answers: Text,
    risk: Text,
    pub(super) worst: i32,
}

impl Outlook {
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
                tint(format!("worst {worst}{doubt} FATAL"), ink::BAD).bold().into()
            }
            worst => {
                let colour = if worst >= hp / 2 { ink::WARNING } else { ink::TEXT };
                faint("worst ") + tint(format!("{worst}{doubt}"), colour)
            }
        };
        Self {
            cost: strong(format!("{verb} ")) + tint(duration, ink::TIME).bold(),
            answers: answers(view, forecast),
            risk,
            worst: forecast.worst,
        }
    }

    fn without_risk(&self) -> Text {
        joined([self.cost.clone(), self.answers.clone()], ": ")
    }

    pub(crate) fn line(&self) -> Text {
        joined([self.without_risk(), self.risk.clone()], " · ")
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, row: u16) {
        canvas.spread(area, row, &self.without_risk(), &self.risk);
    }
}

/// The least health that the foes will find, since what an item heals comes before they answer.
fn health_after(view: View<'_>, command: &Command) -> i32 {
    let Command::Use { item, .. } = *command else { return view.hp() };
    let healed = view.held(item).map_or(0, |held| view.least_healing(&held.item));
    view.hp().saturating_add(healed).min(view.max_hp())
}

/// Attacking, stepping and waiting.
pub(super) fn likely_actions(view: View<'_>) -> Vec<Outlook> {
    let mut lines: Vec<Outlook> = Vec::new();
    let outlooks = [attack(view), step(view), Outlook::of(view, "wait", &Command::Wait)];
    for next in outlooks.into_iter().flatten() {
        match lines.iter_mut().find(|line| line.answers == next.answers && line.risk == next.risk) {
            Some(line) => line.cost = joined([line.cost.clone(), next.cost], " · "),
            None => lines.push(next),
        }
    }
    lines
}

/// The worst that could come of fighting on, or of waiting where there is no one to fight.
pub(super) fn worst_ahead(view: View<'_>) -> i32 {
    let forecast = view.forecast(&Command::Fight { force: true });
    forecast.or_else(|_| view.forecast(&Command::Wait)).map_or(0, |forecast| forecast.worst)
}

fn attack(view: View<'_>) -> Option<Outlook> {
    let verb = if view.missile_strike(None).is_some() { "shoot" } else { "swing" };
    if view.foes().any(|foe| view.can_attack(foe)) {
        return Outlook::of(view, verb, &Command::Fight { force: true });
    }
    view.pos()
        .neighbours()
        .find_map(|target| Outlook::of(view, verb, &Command::Attack { target, force: false }))
}

/// The direction is not yet known, so this is the riskiest of the steps that are open.
fn step(view: View<'_>) -> Option<Outlook> {
    let is_open = |&dir: &Dir| {
        let to = view.pos() + dir;
        view.creature_at(to).is_none()
            && view.terrain_at(to).is_some_and(|terrain| !view.rules()[terrain].solid)
            && view.check(&Command::step(dir)).is_ok()
    };
    let mut steps: Vec<Dir> = Dir::ALL.into_iter().filter(is_open).collect();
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
    Some(Outlook::new(view, "step", duration, riskiest, view.hp()))
}

fn answers(view: View<'_>, forecast: &Forecast) -> Text {
    let mut groups: Vec<(&Answer, String, usize)> = Vec::new();
    let mut answers: Vec<_> = forecast.answers.iter().collect();
    answers.retain(|answer| answer.alert || answer.worst > 0);
    // The end of a long line is cut off, so the most dangerous go first.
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
            0 => tint(often, ink::GOOD),
            1 => plain(often),
            _ => tint(often, ink::WARNING),
        };
        tint(name + " ", ink::blend(ink::of(kind.colour), ink::BRIGHT, 25)) + often
    });
    joined(phrases, ", ")
}

fn how_often(answer: &Answer) -> String {
    let times = |count: i32| match count {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => format!("{count} times"),
    };
    match answer.actions {
        _ if !answer.alert => "if it notices".to_owned(),
        Span { high: 0, .. } => "too slow".to_owned(),
        Span { low, high } if low == high => times(high),
        Span { high, .. } if answer.likely == high => format!("probably {}", times(high)),
        Span { high: 1, .. } => "maybe once".to_owned(),
        Span { high, .. } if answer.likely == 0 => format!("up to {}", times(high)),
        Span { high, .. } => format!("{} (maybe {})", times(answer.likely), times(high)),
    }
}
