//! The methods by which screens and bots ask what a command would do.

use tickdelve_worldgen::Pos;

use crate::commands::auto::fight;
use crate::commands::{perform, validate, warn};
use crate::state::action::{Action, Intent};
use crate::state::command::Command;
use crate::state::duration::Duration;
use crate::state::geometry::shot::Shot;
use crate::state::geometry::sight::SIGHT_RADIUS;
use crate::state::refusal::{Refusal, Risk};
use crate::view::View;
use crate::view::aim::Trajectory;
use crate::view::creature::Creature;
use crate::view::forecast::Forecast;
use crate::view::fork::Fork;

/// The chance of death rests on this many tries, or on as many as it takes to see this many deaths.
const MOST_TRIALS: u32 = 300;
const ENOUGH_DEATHS: u32 = 40;
/// In the shared world it is needed several times a second, and a frame cannot wait for more.
const MOST_TRIALS_IN_REAL_TIME: u32 = 100;

impl<'a> View<'a> {
    /// Where a command's missile, beam or burst would go, with any risk accepted.
    /// An unidentified item is shown as a bolt.
    pub fn trajectory(self, command: &Command) -> Result<Trajectory, Refusal> {
        Ok(match validate::check_command(self, &command.clone().forced())?.action {
            Action::Shoot { thrown, target } => {
                let range = self.missile_strike(thrown).map_or(0, |strike| strike.range);
                self.trace(Shot::missile(self.pos(), target, range))
            }
            Action::Use { letter, target, .. } => {
                match self.held(letter).and_then(|held| held.item.usage()) {
                    Some(usage) => self.trace_usage(usage, target),
                    None => self.trace(Shot::missile(self.pos(), target, SIGHT_RADIUS)),
                }
            }
            Action::Ability { id, target, .. } => self.trace_usage(&self.rules[id].usage, target),
            Action::Cast { id, target } => self.trace_usage(&self.rules[id].usage, target),
            Action::Melee(target) => Trajectory { path: Vec::new(), area: vec![target] },
            _ => Trajectory::default(),
        })
    }

    /// What a command's first action would cost and risk, with any risk accepted.
    pub fn forecast(self, command: &Command) -> Result<Forecast, Refusal> {
        let action = self.accepted(command)?.action;
        let forecast = self.forecast_action(&action);
        if self.has_luck() || forecast.worst == 0 {
            return Ok(forecast);
        }
        // Without luck only one thing can happen, so that is the worst.
        let mut fork = self.fork(0);
        let (mut ctx, index) = fork.context();
        perform::play_turn_alone(&mut ctx, index, action.once());
        Ok(Forecast { worst: (self.hp() - fork.view().hp()).max(0), ..forecast })
    }

    /// The chance that a command's first action is the player's last, in thousandths. It is found by
    /// playing the action on forks, and is 0 only if the forecast rules death out.
    pub fn death_permille(self, command: &Command) -> Result<u32, Refusal> {
        let intent = self.accepted(command)?;
        if self.forecast(command)?.worst < self.hp() {
            return Ok(0);
        }
        let (original, mut deaths, mut trials) = (self.fork(0), 0, 0);
        let most_trials = if self.is_shared() { MOST_TRIALS_IN_REAL_TIME } else { MOST_TRIALS };
        while trials < most_trials && deaths < ENOUGH_DEATHS {
            // Each fork guesses afresh at an unknown item.
            let mut fork = if matches!(intent.action, Action::Use { .. }) {
                self.fork(trials.into())
            } else {
                original.clone()
            };
            fork.reseed(trials.into());
            let (mut ctx, index) = fork.context();
            perform::play_turn_alone(&mut ctx, index, intent.action.clone().once());
            deaths +=
                u32::from(fork.view().outcome().is_some_and(|outcome| outcome.killer().is_some()));
            trials += 1;
        }
        Ok((1000 * deaths / trials).max(1))
    }

    /// How long a command's first action would take. `None` if it is free.
    pub fn time_of(self, command: &Command) -> Result<Option<Duration>, Refusal> {
        Ok(self.duration(&validate::choose_action(self, command)?.action))
    }

    /// Force can change the way that a command takes, so it is added only where it is needed.
    fn accepted(self, command: &Command) -> Result<Intent, Refusal> {
        validate::check_command(self, command)
            .or_else(|_| validate::check_command(self, &command.clone().forced()))
    }

    /// The cell that autofight would attack now.
    pub fn fight_target(self) -> Option<Pos> {
        fight::target(self)
    }

    /// The foe that keeps the player from exploring: one that autofight can do something about.
    pub fn threat(self) -> Option<Creature<'a>> {
        fight::threat(self)
    }

    /// Whether a command would be carried out.
    pub fn check(self, command: &Command) -> Result<(), Refusal> {
        validate::check_command(self, command).map(|_| ())
    }

    /// The harm that a command's first action is known to bring, with or without `force`.
    /// It leaves out the chance that foes kill the player meanwhile, which is in the forecast.
    pub fn risks(self, command: &Command) -> Result<Vec<Risk>, Refusal> {
        Ok(warn::risks_of(self, command, &validate::choose_action(self, command)?))
    }
}

impl Fork<'_> {
    /// One command on the turn clock, as [`crate::World::act`] plays it.
    pub fn act(&mut self, command: &Command) -> Result<(), Refusal> {
        if self.has_left {
            return Err(Refusal::GameOver);
        }
        let intent = validate::check_command(self.view(), command)?;
        let (mut ctx, index) = self.context();
        self.has_left = perform::play_turn_alone(&mut ctx, index, intent);
        Ok(())
    }
}
