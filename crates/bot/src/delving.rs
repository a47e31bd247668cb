//! Getting on with the descent, which the reckless and the careful bot do alike.

use tickdelve_rules::Rng;
use tickdelve_sim::{Command, KnownItem, Refusal, Risk, View};
use tickdelve_worldgen::BitGrid;

use crate::purpose::Purpose;
use crate::quest::{self, Goal, Quest};
use crate::{BotKind, allowed};

/// After this many actions without progress, foes that keep their distance are left to it.
const ACTIONS_BEFORE_IGNORING_FOES: u64 = 400;
/// After this many, so is the rest of the floor.
const ACTIONS_BEFORE_LEAVING: u64 = 1200;
const LONGEST_HURRIED_DETOUR: i32 = 10;

#[derive(Clone, Default)]
pub(crate) struct Descent {
    progress: (u32, u32),
    progress_at: u64,
    idle: u64,
    quest: Quest,
}

impl Descent {
    pub(crate) fn new(kind: BotKind) -> Self {
        Self { quest: Quest::new(kind), ..Self::default() }
    }

    /// How far out of its way it goes for an item or a shop.
    pub(crate) fn longest_detour(&self) -> i32 {
        if self.quest.is_speedrun() { LONGEST_HURRIED_DETOUR } else { i32::MAX }
    }

    pub(crate) fn note_progress(&mut self, view: View<'_>) {
        let tally = view.totals();
        if std::mem::replace(&mut self.progress, (tally.cells_seen, tally.kills)) != self.progress {
            self.progress_at = tally.actions;
        }
        self.idle = tally.actions - self.progress_at;
        self.quest.note_progress(view, self.idle > ACTIONS_BEFORE_LEAVING);
    }

    pub(crate) fn is_stalled(&self) -> bool {
        self.idle > ACTIONS_BEFORE_IGNORING_FOES
    }

    /// One that bars the way and never comes could be avoided and found again for ever. So, long
    /// after all else has failed, it takes turns at closing in.
    pub(crate) fn must_face_foes(&self) -> bool {
        self.idle > ACTIONS_BEFORE_LEAVING
            && (self.idle / ACTIONS_BEFORE_IGNORING_FOES).is_multiple_of(2)
    }

    /// For one who is marooned: a step toward ground that has stairs, through whatever lies between.
    pub(crate) fn swim(&self, view: View<'_>) -> Option<Command> {
        if !self.is_stalled() {
            return None;
        }
        let ground = view.map().cells_where(|id| view.rules()[id].walkable());
        let mut reach = BitGrid::EMPTY;
        for stair in view.stairs().iter() {
            reach |= &ground.region(stair.pos);
        }
        let open = view.map().cells_where(|id| !view.rules()[id].solid);
        while !reach.has(view.pos()) {
            if let Some(next) = view.pos().neighbours().find(|&next| reach.has(next)) {
                return allowed(view, Command::step(view.pos().direction_to(next)?).forced());
            }
            let wider = &(&reach.grown() & &open) | &reach;
            if std::mem::replace(&mut reach, wider) == reach {
                break;
            }
        }
        None
    }

    /// Attacks or closes in, whatever the forecast.
    pub(crate) fn attack(&self, view: View<'_>) -> Option<Command> {
        let at_hand = view.unseen_attacker().is_some()
            || view.foes().any(|foe| foe.distance() == 1 && !foe.is_avoided());
        let worth_it = if self.is_stalled() && !self.must_face_foes() {
            at_hand && !self.idle.is_multiple_of(8)
        } else {
            at_hand || view.threat().is_some()
        };
        (worth_it && !is_harmless(view)).then(|| fight(view).unwrap_or(Command::Wait))
    }

    /// Explores, and then takes the prize if it lies here, and the way on.
    pub(crate) fn go_onward(&self, view: View<'_>) -> Option<Command> {
        let explore = || {
            allowed(view, Command::Explore { force: false })
                .or_else(|| walk(view, Command::Explore { force: true }))
        };
        let goal = self.quest.goal(view);
        let move_on = || match goal.clone() {
            Goal::Hurry(command) | Goal::Go(command) => walk(view, command),
            // A guardian that mirrors each step is never met by tracking it.
            Goal::Hunt => {
                search(view, (self.idle / ACTIONS_BEFORE_IGNORING_FOES).is_multiple_of(2))
            }
        };
        if goal == Goal::Hunt
            && self.quest.is_speedrun()
            && !self.is_stalled()
            && let Some(command) = fetch_prize(view)
                .or_else(|| fight(view).filter(|_| view.threat().is_some()))
                .or_else(|| track(view))
        {
            return Some(command);
        }
        if matches!(goal, Goal::Hurry(_))
            || goal != Goal::Hunt && self.idle > ACTIONS_BEFORE_LEAVING
        {
            return move_on().or_else(explore).or_else(|| fetch_prize(view));
        }
        explore().or_else(|| fetch_prize(view)).or_else(move_on)
    }
}

/// A step toward the nearest safe ground, for one who stands in harmful terrain.
pub(crate) fn leave_hazard(view: View<'_>) -> Option<Command> {
    if !view.is_in_hazard() {
        return None;
    }
    let mut shore = view.map().cells_where(|id| view.rules()[id].walkable());
    for foe in view.foes() {
        shore.set(foe.pos(), false);
    }
    for pos in view.harmful_clouds() {
        shore.set(pos, false);
    }
    step_toward(view, &shore, 20)
}

/// A step toward the nearest of `goals`, if that is at most `limit` away.
pub(crate) fn step_toward(view: View<'_>, goals: &BitGrid, limit: usize) -> Option<Command> {
    let next = *view.route(goals, limit)?.last()?;
    let foe_there = view.foes().any(|foe| foe.pos() == next);
    allowed(view, Command::step(view.pos().direction_to(next)?)).filter(|_| !foe_there)
}

/// Autofight, unless its blows could do no harm.
pub(crate) fn fight(view: View<'_>) -> Option<Command> {
    let fight = Command::Fight { force: true };
    let is_worth_it = |risk: &Risk| !is_passing(risk) && *risk != Risk::Harmless;
    (view.risks(&fight).ok()?.iter().all(is_worth_it) && !is_harmless(view)).then_some(fight)
}

/// Whether a risk is one that waiting may end, or that no goal is worth.
fn is_passing(risk: &Risk) -> bool {
    matches!(risk, Risk::Cloud(_) | Risk::RunsOut { .. })
}

pub(crate) fn is_harmless(view: View<'_>) -> bool {
    view.wielded().is_none() && view.strike().is_none_or(|strike| strike.damage == 0)
}

/// A travelling command, a fight with whatever stands in its way, or a wait for the air to clear.
pub(crate) fn walk(view: View<'_>, command: Command) -> Option<Command> {
    match view.risks(&command) {
        Ok(risks) if risks.iter().any(is_passing) => Some(Command::Wait),
        Ok(risks) if risks.is_empty() && view.check(&command).is_ok() => Some(command),
        Ok(_) => Some(command.forced()),
        Err(Refusal::InTheWay(_)) => fight(view),
        Err(Refusal::Prevented(_)) => Some(Command::Wait),
        Err(_) => None,
    }
}

/// Roams a floor that has all been seen, for the monster that carries the prize.
fn search(view: View<'_>, tracks: bool) -> Option<Command> {
    let roam = || {
        allowed(
            view,
            Command::Travel { to: view.walkable().pick(&mut Rng::new(view.totals().actions))? },
        )
    };

    fight(view).or_else(|| if tracks { track(view) } else { None }).or_else(roam)
}

/// A step toward the guardian, who is sensed from anywhere on its floor.
fn track(view: View<'_>) -> Option<Command> {
    step_toward(view, &view.sensed().collect::<BitGrid>().grown(), usize::MAX)
}

fn fetch_prize(view: View<'_>) -> Option<Command> {
    let prize = Some(quest::prize_to_win(view, view.place().branch)?);
    let (pos, index) = view
        .piles()
        .find_map(|pos| Some((pos, view.pile(pos).position(|item| item.kind == prize)?)))?;
    if pos != view.pos() {
        return walk(view, Command::Travel { to: pos }).or_else(|| fight(view));
    }
    allowed(view, Command::PickUp { index: Some(index) }).or_else(|| {
        view.inventory()
            .find(|held| held.slot.is_none() && !is_prize(view, &held.item))
            .map(|held| Command::Drop { item: held.letter, count: None })
    })
}

pub(crate) fn is_prize(view: View<'_>, item: &KnownItem<'_>) -> bool {
    item.kind.is_some_and(|kind| view.rules().is_prize(kind))
}

/// Refills a low meter, with the smallest helping at hand.
pub(crate) fn eat(view: View<'_>) -> Option<Command> {
    let meter = view.low_meter()?;
    let helpings = view.inventory().filter_map(|held| {
        let (_, amount) = Purpose::of_item(view, &held.item)?.feeds.filter(|fed| fed.0 == meter)?;
        Some((amount, allowed(view, Command::use_item(held.letter))?))
    });
    helpings.min_by_key(|helping| helping.0).map(|helping| helping.1)
}
