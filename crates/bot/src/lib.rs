//! Computer players. Each decides from a [`View`] alone, so none knows more than a person would.
//!
//! Internal to Tickdelve: this interface may change in any release.

mod careful;
mod delving;
mod expert;
mod moves;
mod purpose;
mod quest;
mod watchdog;
mod worth;

use careful::Careful;
use delving::Descent;
use tickdelve_rules::Rng;
use tickdelve_sim::{Command, Refusal, Risk, View};
use tickdelve_worldgen::Dir;
pub use watchdog::{Ending, Watchdog};

use crate::expert::Expert;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BotKind {
    /// Steps at random, and fights what it bumps into.
    Wander,
    /// Explores and attacks.
    Reckless,
    /// Also retreats, uses corridors, consumables, spells and gods, and looks after its body and gear.
    Careful,
    /// Also looks ahead on forks of its view when a fight is dangerous.
    Expert,
    /// Fights as the expert does, but explores only as much as it must, to win in few actions.
    Speedrun,
}

/// Where a bot that absorbs magic keeps its meter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MeterStyle {
    /// As full as it can.
    High,
    /// Nearly empty, with no more than it needs to mend itself.
    Low,
    /// It fills up between fights, and spends freely in them.
    Swing,
}

#[derive(Clone)]
pub struct Bot {
    kind: BotKind,
    rng: Rng,
    descent: Descent,
    careful: Careful,
    expert: Expert,
}

impl Bot {
    pub fn new(kind: BotKind, seed: u64) -> Self {
        Self {
            kind,
            rng: Rng::stream(seed, "bot"),
            descent: Descent::new(kind),
            careful: Careful::default(),
            expert: Expert::default(),
        }
    }

    /// Without a style, casters keep their meter high and the others swing.
    pub fn with_style(mut self, style: Option<MeterStyle>) -> Self {
        self.careful.style = style;
        self
    }

    /// A command that will not be refused, for as long as the game goes on.
    pub fn decide(&mut self, view: View<'_>) -> Command {
        match self.choose(view) {
            // These are what is left when nothing else can be done.
            last_resort @ (Command::Wait | Command::Drop { .. })
                if view.check(&last_resort).is_err() =>
            {
                last_resort.forced()
            }
            command => command,
        }
    }

    fn choose(&mut self, view: View<'_>) -> Command {
        if self.kind == BotKind::Wander {
            return self.random_step(view);
        }
        self.descent.note_progress(view);
        if let Some(step) = self.descent.swim(view).or_else(|| {
            delving::leave_hazard(view)
                .map(|step| careful::blueprints::apply_here(view).unwrap_or(step))
        }) {
            return step;
        }
        let choice = match self.kind {
            BotKind::Careful => self.careful.decide(view, &self.descent),
            BotKind::Expert | BotKind::Speedrun => {
                let usual = self.careful.decide(view, &self.descent);
                usual.map(|usual| self.expert.reconsider(view, usual, &mut self.rng))
            }
            _ if view.is_busy() => Some(Command::Continue),
            _ => delving::eat(view)
                .or_else(|| self.descent.attack(view))
                .or_else(|| self.descent.go_onward(view)),
        };
        choice.unwrap_or_else(|| self.random_step(view))
    }

    fn random_step(&mut self, view: View<'_>) -> Command {
        let first = Dir::ALL[self.rng.index(8)];
        let tries = [first]
            .into_iter()
            .chain(std::iter::repeat_with(|| Dir::ALL[self.rng.index(8)]).take(15));
        tries.map(Command::step).find(|step| view.check(step).is_ok()).unwrap_or(Command::Wait)
    }
}

/// The command, if it would be carried out. It is forced if it brings only what a bot puts up with.
fn allowed(view: View<'_>, command: Command) -> Option<Command> {
    match view.check(&command) {
        Ok(()) => Some(command),
        Err(Refusal::Confirm(risk)) if is_bearable(view, &command, &risk) => Some(command.forced()),
        Err(_) => None,
    }
}

/// Bots cross rough ground where their way leads over it, and weigh prices and curses themselves.
fn is_bearable(view: View<'_>, command: &Command, risk: &Risk) -> bool {
    match (risk, command) {
        (Risk::Terrain(_), Command::Move { dir, .. }) => {
            view.terrain_at(view.pos() + *dir).is_some_and(|id| view.rules()[id].walkable())
        }
        (Risk::Terrain(_) | Risk::Price { .. } | Risk::Binds(_), _) => true,
        (Risk::Several(risks), _) => risks.iter().all(|risk| is_bearable(view, command, risk)),
        _ => false,
    }
}
