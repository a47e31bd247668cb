//! The forecast in words: what the likely next actions cost, and who gets to answer each.

use std::cell::OnceCell;
use std::cmp::Reverse;

use tickdelve_rules::grammar::{counted, plural};
use tickdelve_rules::{FineAut, ValueRange};
use tickdelve_sim::{Command, Creature, FoeResponse, Forecast, View, death_band};
use tickdelve_worldgen::Dir;

use crate::screen::ActionForecast;
use crate::settings::action::Action;
use crate::text::{Ink, Span, Text, faint, joined, plain, strong, tint};

/// One action that the player might take, with its forecast.
pub(crate) struct Preview {
    pub(crate) verb: String,
    pub(crate) command: Command,
    /// The action whose key gives it.
    pub(crate) binding: Option<Action>,
    pub(crate) forecast: Forecast,
    /// `1.4`, or `1.0-1.5` for steps that differ.
    pub(crate) duration: String,
    /// The player's health when the foes answer.
    hp: i32,
    /// The chance of death in thousandths, once it has been worked out.
    pub(crate) death: OnceCell<u32>,
}

impl Preview {
    /// `None` for a command that is refused, or free.
    pub(crate) fn of(
        view: View<'_>,
        verb: &str,
        command: Command,
        binding: Option<Action>,
    ) -> Option<Self> {
        let forecast = view.forecast(&command).ok()?;
        let (duration, hp) = (forecast.duration?.mean().to_string(), health_after(view, &command));
        Some(Self {
            verb: verb.to_owned(),
            command,
            binding,
            forecast,
            duration,
            hp,
            death: OnceCell::new(),
        })
    }

    pub(crate) fn could_be_fatal(&self) -> bool {
        self.forecast.worst >= self.hp
    }

    /// In real time this is too slow to work out for every action at every drawing.
    fn chance_of_death(&self, view: View<'_>) -> Option<u32> {
        if view.is_shared() {
            self.death.get().copied()
        } else {
            Some(*self.death.get_or_init(|| view.death_permille(&self.command).unwrap_or(0)))
        }
    }

    pub(crate) fn cost(&self) -> Text {
        strong(format!("{} ", self.verb)) + tint(&self.duration, Ink::Time).bold()
    }

    pub(crate) fn ink(&self, view: View<'_>) -> Ink {
        match self.forecast.worst {
            0 => Ink::Good,
            _ if self.could_be_fatal() => {
                self.chance_of_death(view).map_or(Ink::Bad, ink_of_chance)
            }
            worst if worst >= self.hp / 2 => Ink::Warning,
            _ => Ink::Plain,
        }
    }

    /// `worst 12`, and the chance of death where that is possible.
    pub(crate) fn risk(&self, view: View<'_>) -> Text {
        let (worst, doubt) = (self.forecast.worst, if self.forecast.uncertain { "?" } else { "" });
        if worst == 0 && doubt.is_empty() {
            return Text::default();
        }
        let most = faint("worst ")
            + tint(
                format!("{worst}{doubt}"),
                if worst >= self.hp / 2 { Ink::Warning } else { Ink::Plain },
            );
        if !self.could_be_fatal() {
            return most;
        }
        let death = match self.chance_of_death(view) {
            None => tint("could kill", Ink::Bad),
            Some(chance) => match death_band(chance) {
                0 => tint("death <1%", ink_of_chance(chance)),
                1 => tint(format!("death {}%", chance / 10), ink_of_chance(chance)),
                2 => tint(format!("DEATH {}%", chance / 10), ink_of_chance(chance)),
                _ => tint(format!("DEATH {}%!", chance / 10), ink_of_chance(chance)).bold(),
            },
        };
        joined([most, death.into()], ", ")
    }

    pub(crate) fn in_words(&self, view: View<'_>) -> ActionForecast {
        ActionForecast {
            cost: self.cost(),
            responses: answers(view, &self.forecast),
            summary: summary(&self.forecast),
            risk: self.risk(view),
            worst: self.forecast.worst,
        }
    }
}

pub(crate) fn ink_of_chance(permille: u32) -> Ink {
    [Ink::Warning, Ink::Danger, Ink::Bad, Ink::Deadly][death_band(permille)]
}

impl ActionForecast {
    /// `None` for a command that is refused, or free.
    pub(crate) fn of(view: View<'_>, verb: &str, command: &Command) -> Option<Self> {
        Some(Preview::of(view, verb, command.clone(), None)?.in_words(view))
    }
}

/// The least health that the foes will find, since what an item heals comes before they answer.
fn health_after(view: View<'_>, command: &Command) -> i32 {
    let Command::Use { item, .. } = *command else { return view.hp() };
    let healed = view.held(item).map_or(0, |held| view.least_healing(&held.item));
    view.hp().saturating_add(healed).min(view.max_hp())
}

/// Attacking, stepping and waiting. With a foe on the hunt nearby, the moves too.
pub(crate) fn previews(view: View<'_>) -> Vec<Preview> {
    let is_close = view.foes().any(|foe| {
        foe.is_hunting()
            && (foe.distance() <= 2 || foe.windup_left().is_some() || view.can_attack(foe))
    });
    let moves = view.moves().iter().zip(0..3).filter(|_| is_close).filter_map(|(&id, number)| {
        Preview::of(
            view,
            &view.rules()[id].name,
            Command::ability(view.rules(), id, None),
            Some(Action::CombatMove(number)),
        )
    });
    let has_deadline = view.foes().any(|foe| foe.windup_left().is_some());
    let timed = view
        .next_deadline()
        .filter(|_| has_deadline)
        .and_then(|deadline| view.wait_until(deadline));
    let wait = match timed {
        Some(command) => Preview::of(view, "wait", command, Some(Action::WaitForDeadline)),
        None => Preview::of(view, "wait", Command::Wait, Some(Action::Wait)),
    };
    attack(view).into_iter().chain(moves).chain(step(view)).chain(wait).collect()
}

/// Actions that come to the same share a line.
pub(crate) fn in_words(view: View<'_>, previews: &[Preview]) -> Vec<ActionForecast> {
    let mut lines: Vec<ActionForecast> = Vec::new();
    for next in previews.iter().map(|preview| preview.in_words(view)) {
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

/// A foe's deadline or opening, or the stance that it waits in.
pub(crate) fn rhythm(view: View<'_>, foe: Creature<'_>) -> Option<Span> {
    let rules = view.rules();
    if let Some(((id, _), left)) = foe.windup().zip(foe.windup_left()) {
        let is_aimed_here = view.windups_at(view.pos()).any(|other| other.id() == foe.id());
        return Some(tint(
            format!("{} in {left}", rules[id].name),
            if is_aimed_here { Ink::Bad } else { Ink::Plain },
        ));
    }

    foe.open_for()
        .map(|left| tint(format!("open for {left}"), Ink::Good))
        .or(foe.stance().map(|id| tint(&rules[id].name, Ink::Warning)))
}

/// The worst that could come of fighting on, or of waiting where there is no one to fight.
/// A forecast that is among the `previews` is not made again.
pub(crate) fn worst_ahead(view: View<'_>, previews: &[Preview]) -> i32 {
    let worst = |command: Command| match previews.iter().find(|preview| preview.command == command)
    {
        Some(preview) => Some(preview.forecast.worst),
        None => view.forecast(&command).ok().map(|forecast| forecast.worst),
    };
    worst(Command::Fight { force: true }).or_else(|| worst(Command::Wait)).unwrap_or(0)
}

fn attack(view: View<'_>) -> Option<Preview> {
    let verb = if view.missile_strike(None).is_some() { "shoot" } else { "swing" };
    let in_reach = view.foes().filter(|&foe| view.can_attack(foe));
    if let Some(foe) = in_reach.min_by_key(|foe| foe.distance()) {
        // The fight key is refused in flames and the like, where attacking by hand is not.
        let by_hand = Command::Attack { target: foe.pos(), force: true };
        return Preview::of(view, verb, Command::Fight { force: true }, Some(Action::Fight))
            .or_else(|| Preview::of(view, verb, by_hand, None));
    }
    view.pos()
        .neighbours()
        .find_map(|target| Preview::of(view, verb, Command::Attack { target, force: false }, None))
}

/// The direction is not yet known, so this is the riskiest of the steps that are open.
fn step(view: View<'_>) -> Option<Preview> {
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
    let previews = Vec::from_iter(
        steps.into_iter().filter_map(|dir| Preview::of(view, "step", Command::step(dir), None)),
    );
    let mean = |preview: &Preview| preview.forecast.duration.map_or(FineAut(0), |time| time.mean());
    let (least, most) = (previews.iter().map(mean).min()?, previews.iter().map(mean).max()?);
    let duration = if least == most { most.to_string() } else { format!("{least}-{most}") };
    let riskiest =
        previews.into_iter().max_by_key(|preview| (preview.forecast.worst, mean(preview)))?;
    Some(Preview { duration, ..riskiest })
}

fn answers(view: View<'_>, forecast: &Forecast) -> Text {
    let mut groups: Vec<(&FoeResponse, String, usize)> = Vec::new();
    let mut answers: Vec<_> = forecast.answers.iter().collect();
    answers.retain(|answer| answer.alert || answer.worst > 0);
    answers.sort_by_key(|answer| Reverse(answer.worst));
    for answer in answers {
        let winding = view.foes().find(|foe| foe.id() == answer.id && foe.windup_left().is_some());
        let often = match winding {
            Some(_) if answer.actions.high > 0 => "strikes".to_owned(),
            Some(_) => "still winding up".to_owned(),
            None => how_often(answer),
        };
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

pub(crate) fn how_often(answer: &FoeResponse) -> String {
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

/// What the timeline calls a command.
pub(crate) fn verb<'a>(view: View<'a>, command: &Command) -> &'a str {
    let attack = if view.missile_strike(None).is_some() { "shoot" } else { "swing" };
    match *command.unforced() {
        Command::Ability { ref id, .. }
            if let Some(&id) = view.moves().iter().find(|&&own| view.rules().key(own) == id) =>
        {
            &view.rules()[id].name
        }
        Command::Move { dir, .. } if view.foes().any(|foe| foe.pos() == view.pos() + dir) => attack,
        Command::Fight { .. } | Command::Engage if view.foes().any(|foe| view.can_attack(foe)) => {
            attack
        }
        Command::Attack { .. } => attack,
        Command::Move { .. }
        | Command::Run { .. }
        | Command::Fight { .. }
        | Command::Engage
        | Command::Travel { .. } => "step",
        Command::Fire { item: None, .. } if attack == "shoot" => attack,
        Command::Fire { .. } => "throw",
        Command::Cast { .. } => "cast",
        Command::Use { .. } | Command::Ability { .. } => "use",
        Command::Wait | Command::WaitFor(_) | Command::Rest => "wait",
        Command::Explore { .. } => "explore",
        Command::Continue => "go on",
        _ => "act",
    }
}
