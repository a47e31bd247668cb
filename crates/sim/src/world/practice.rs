//! A copy of one floor, on which a fight that ended in death can be tried again for nothing.

use tickdelve_rules::Rng;
use tickdelve_worldgen::Place;

use crate::commands::{perform, validate};
use crate::state::actor::ActorId;
use crate::state::command::Command;
use crate::state::floor::{ActorIndex, Floor};
use crate::state::refusal::Refusal;
use crate::systems::context::FloorContext;
use crate::view::View;

/// It can be looked into only once the game that it came from is over.
#[derive(Clone)]
pub struct PracticeFight {
    floor: Box<Floor>,
    me: ActorId,
    has_left: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PracticeResult {
    Died,
    /// By stairs, or by any other way off the floor.
    Left,
}

impl PracticeFight {
    /// The player's floor as it is now.
    pub fn of(view: View<'_>) -> Self {
        Self { floor: Box::new(view.copy_real_floor()), me: view.me.id, has_left: false }
    }

    pub fn place(&self) -> Place {
        self.floor.place
    }

    /// A copy with luck of its own, for a game that is `over`.
    pub fn attempt(&self, over: View<'_>, number: u64) -> Option<Self> {
        over.outcome()?;
        let mut copy = self.clone();
        copy.floor.rng = Rng::new(Rng::derive(number, over.totals().aut.to_le_bytes()));
        let index = copy.index();
        let character = copy.floor.actors[index].character_mut()?;
        (character.activity, character.frame_state, character.party) = Default::default();
        character.events.clear();
        Some(copy)
    }

    fn index(&self) -> ActorIndex {
        self.floor.index_of(self.me).expect("a player is never swept away")
    }

    /// `None` while the game that it came from goes on.
    pub fn view<'a>(&'a self, over: View<'a>) -> Option<View<'a>> {
        over.outcome().map(|_| View::new(over.rules, over.plan, &self.floor, self.index()))
    }

    pub fn result(&self) -> Option<PracticeResult> {
        let character = self.floor.actors[self.index()].character()?;
        let has_died = character.outcome.is_some_and(|outcome| outcome.killer().is_some());
        let has_left =
            self.has_left || character.outcome.is_some() || character.floor_change.is_some();
        if has_died { Some(PracticeResult::Died) } else { has_left.then_some(PracticeResult::Left) }
    }

    /// As [`crate::World::act`].
    pub fn act(&mut self, over: View<'_>, command: &Command) -> Result<(), Refusal> {
        let view = self.view(over).filter(|_| self.result().is_none()).ok_or(Refusal::GameOver)?;
        let (intent, index) = (validate::check_command(view, command)?, self.index());
        let mut ctx = FloorContext::new(over.rules, over.plan, &mut self.floor);
        self.has_left = perform::play_turn_alone(&mut ctx, index, intent);
        Ok(())
    }
}
