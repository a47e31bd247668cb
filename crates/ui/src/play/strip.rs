//! The time strip: what the likely next actions cost, and who gets to answer each.

use std::cmp::Reverse;

use ratatui::style::Stylize;
use tickdelve_rules::grammar::{counted, plural};
use tickdelve_rules::{FineAut, ValueRange};
use tickdelve_sim::{Answer, Command, Forecast, View};
use tickdelve_worldgen::Dir;

use crate::paint::ink;
use crate::paint::text::{Text, faint, joined, plain, strong, tint, wrapped};

/// One line of the strip, for one action or for several that come to the same.
pub(crate) struct Outlook {
    cost: Text,
    answers: Text,
    /// The answers in a few words, for a window with no room for them all.
    summary: Text,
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
            summary: summary(forecast),
            risk,
            worst: forecast.worst,
        }
    }

    pub(crate) fn line(&self) -> Text {
        joined([joined([self.cost.clone(), self.answers.clone()], ": "), self.risk.clone()], " · ")
    }

    /// All of it, on as many rows as it takes. The risk is at the right edge of the last.
    fn rows(&self, width: u16, is_brief: bool) -> Vec<Text> {
        let answers = if is_brief { &self.summary } else { &self.answers };
        let mut rows = wrapped(&joined([self.cost.clone(), answers.clone()], ": "), width);
        let mut last = rows.pop().unwrap_or_default();
        if self.risk.width() > 0 && last.width() + 1 + self.risk.width() > width.into() {
            rows.push(std::mem::take(&mut last));
        }
        last.push_span(
            " ".repeat(usize::from(width).saturating_sub(last.width() + self.risk.width())),
        );
        last.extend(self.risk.clone());
        rows.push(last);
        rows
    }
}

/// The rows of a strip. Where they would be more than `most`, the foes are counted and not named.
pub(super) fn rows(outlooks: &[Outlook], width: u16, most: u16) -> Vec<Text> {
    let rows = |is_brief| -> Vec<Text> {
        outlooks.iter().flat_map(|outlook| outlook.rows(width, is_brief)).collect()
    };
    let full = rows(false);
    if full.len() <= most.into() { full } else { rows(true) }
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
    let in_reach = view.foes().filter(|&foe| view.can_attack(foe));
    if let Some(foe) = in_reach.min_by_key(|foe| foe.distance()) {
        // The fight key is refused in flames and the like, where attacking by hand is not.
        let by_hand = Command::Attack { target: foe.pos(), force: true };
        return Outlook::of(view, verb, &Command::Fight { force: true })
            .or_else(|| Outlook::of(view, verb, &by_hand));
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
    Some(Outlook::new(view, "step", duration, riskiest, view.hp()))
}

fn answers(view: View<'_>, forecast: &Forecast) -> Text {
    let mut groups: Vec<(&Answer, String, usize)> = Vec::new();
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
            0 => tint(often, ink::GOOD),
            1 => plain(often),
            _ => tint(often, ink::WARNING),
        };
        tint(name + " ", ink::blend(ink::of(kind.colour), ink::BRIGHT, 25)) + often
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

fn how_often(answer: &Answer) -> String {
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
