//! The methods by which screens and bots ask what a command would do.

use crate::commands::auto::fight;
use crate::commands::{perform, validate, warn};
use crate::state::action::Action;
use crate::state::command::Command;
use crate::state::geometry::shot::Shot;
use crate::state::geometry::sight::SIGHT_RADIUS;
use crate::state::refusal::{Refusal, Risk};
use crate::view::View;
use crate::view::aim::Trajectory;
use crate::view::creature::Creature;
use crate::view::forecast::Forecast;
use crate::view::fork::Fork;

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
        // Force can change the way that a command takes, so it is added only where it is needed.
        let intent = validate::check_command(self, command)
            .or_else(|_| validate::check_command(self, &command.clone().forced()))?;
        Ok(self.forecast_action(&intent.action))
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
