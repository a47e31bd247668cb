//! A copy of one floor, on which a fight that ended in death can be tried again for nothing.

use tickdelve_rules::Rng;
use tickdelve_worldgen::Place;

use super::View;
use crate::floor::Floor;
use crate::stage::Stage;
use crate::time::Rounding;
use crate::{ActorId, Command, Refusal};

/// It can be looked into only once the game that it came from is over.
#[derive(Clone)]
pub struct Rehearsal {
    floor: Box<Floor>,
    me: ActorId,
    has_left: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Upshot {
    Died,
    /// By stairs, or by any other way off the floor.
    Left,
}

impl View<'_> {
    /// The floor as it is now, turn by turn and with no other player on it.
    pub fn rehearsal(self) -> Rehearsal {
        let mut floor = Box::new(self.floor.clone());
        floor.actors.retain(|actor| actor.id == self.me.id || actor.character().is_none());
        (floor.shared, floor.slowed) = (false, false);
        floor.sweep();
        Rehearsal { floor, me: self.me.id, has_left: false }
    }
}

impl Rehearsal {
    pub fn place(&self) -> Place {
        self.floor.place
    }

    /// A copy with luck of its own, for a game that is `over`.
    pub fn attempt(&self, over: View<'_>, number: u64) -> Option<Self> {
        over.outcome()?;
        let mut copy = self.clone();
        copy.floor.rng = Rng::new(Rng::derive(number, over.tally().aut.to_le_bytes()));
        let index = copy.index();
        let character = copy.floor.actors[index].character_mut()?;
        (character.activity, character.pace, character.party) = Default::default();
        character.events.clear();
        Some(copy)
    }

    fn index(&self) -> usize {
        self.floor.index_of(self.me).expect("a player is never swept away")
    }

    /// `None` while the game that it came from goes on.
    pub fn view<'a>(&'a self, over: View<'a>) -> Option<View<'a>> {
        over.outcome().map(|_| View::new(over.rules, over.plan, &self.floor, self.index()))
    }

    pub fn upshot(&self) -> Option<Upshot> {
        let character = self.floor.actors[self.index()].character()?;
        let has_died = character.outcome.is_some_and(|outcome| outcome.killer().is_some());
        let has_left = self.has_left || character.outcome.is_some() || character.passage.is_some();
        if has_died { Some(Upshot::Died) } else { has_left.then_some(Upshot::Left) }
    }

    /// As [`crate::World::act`].
    pub fn act(&mut self, over: View<'_>, command: &Command) -> Result<(), Refusal> {
        let view = self.view(over).filter(|_| self.upshot().is_none()).ok_or(Refusal::GameOver)?;
        let (intent, index) = (view.intend(command)?, self.index());
        let mut stage = Stage::new(over.rules, over.plan, &mut self.floor);
        stage.character_mut(index).events.clear();
        let done = stage.perform(index, intent);
        self.has_left = done.stair.is_some();
        if let Some(duration) =
            done.duration.filter(|_| !self.has_left && stage.floor.actors[index].present)
        {
            let aut = duration.roll(&mut stage.floor.rng);
            stage.advance(aut, Rounding::Random);
        }
        stage.settle();
        Ok(())
    }
}
