//! One bot in one game, and what is noted of it.

use tickdelve_bot::{Bot, Ending, Watchdog};
use tickdelve_rules::prop;
use tickdelve_sim::{Command, Outcome, PlayerId, World};

use super::observer::{Observations, Observer};
use super::soak::Soak;
use super::{Parameters, Run, RunError};

pub(super) struct Player {
    pub(super) id: PlayerId,
    pub(super) observer: Observer,
    pub(super) ending: Option<Ending>,
    bot: Bot,
    watchdog: Watchdog,
    soak: Option<Soak>,
}

impl Player {
    pub(super) fn new(parameters: &Parameters, id: PlayerId, seed: u64) -> Self {
        Self {
            id,
            observer: Observer::new(!parameters.watched.is_empty()),
            ending: None,
            bot: Bot::new(parameters.bot, seed).with_style(parameters.style),
            watchdog: Watchdog::new(parameters.bot),
            soak: parameters.soak.then(Soak::default),
        }
    }

    /// `None` once its game has ended.
    pub(super) fn next_command(&mut self, world: &World) -> Option<Command> {
        self.ending = self.ending.or_else(|| self.watchdog.ending(world.view(self.id)));
        let command = self.ending.is_none().then(|| self.bot.decide(world.view(self.id)))?;
        self.observer.before(world, self.id, &command);
        Some(command)
    }

    pub(super) fn after_command(
        &mut self,
        world: &World,
        command: &Command,
    ) -> Result<(), RunError> {
        let view = world.view(self.id);
        self.observer.observe(view, command);
        let checked = self.soak.as_mut().map_or(Ok(()), |soak| soak.check(world, self.id));
        checked.map_err(|fault| RunError::Broken {
            seed: view.seed().clone(),
            action: view.totals().actions,
            fault,
        })
    }

    pub(super) fn finish(self, world: &World, number: u64, watched: &[String]) -> Run {
        let Observations { tiers, deeds, notes, death, entries } =
            self.observer.finish(world, self.id, watched);
        let view = world.view(self.id);
        let (rules, tally) = (view.rules(), view.totals());
        let killer = if let Some(Ending::Over(Outcome::Died(source))) = self.ending {
            source.key(rules)
        } else {
            None
        };
        Run {
            number,
            seed: view.seed().clone(),
            species: rules.key(view.species()).to_owned(),
            background: rules.key(view.background()).to_owned(),
            won: self.ending == Some(Ending::Over(Outcome::Won)),
            stuck: self.ending == Some(Ending::Stuck),
            depth: tally.deepest,
            actions: tally.actions,
            aut: tally.aut,
            killer: killer.map(str::to_owned),
            level: view.level(),
            speed: view.props().get(prop::SPEED),
            blows: view.strike().map_or(0, |strike| strike.count),
            god: view.faith().map(|faith| rules.key(faith.god).to_owned()),
            blueprints: view.built().map(|id| rules.key(id).to_owned()).collect(),
            tiers,
            deeds,
            notes,
            death,
            entries,
            recording_error: None,
        }
    }
}
