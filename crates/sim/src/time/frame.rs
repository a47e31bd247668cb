//! The frame clock: floors run by themselves, and an action keeps its player busy for a while.

use serde::{Deserialize, Serialize};
use tickdelve_rules::{Aut, Frames};

use super::{Duration, Rounding};
use crate::{Command, PlayerId, Refusal, World};

/// Where one player stands on the frame clock.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Pace {
    queued: Option<Command>,
    busy: Frames,
    /// The part of a frame that is owed, as a fraction.
    owed: (u64, u64),
}

impl Pace {
    fn occupy(&mut self, duration: Duration, frames_per_turn: u32) {
        let denominator = u64::from(Aut::TURN.0) * u64::from(duration.multiplier);
        let owed = (self.owed.0 * denominator).checked_div(self.owed.1).unwrap_or(0);
        let total = u64::from(duration.base.0) * u64::from(frames_per_turn) + owed;
        self.busy = Frames((total / denominator) as u32);
        self.owed = (total % denominator, denominator);
    }
}

impl World {
    /// Sets what a player does when next free, in place of anything else that was waiting.
    pub fn submit(&mut self, player: PlayerId, command: Command) {
        let (mut stage, index) = self.stage_of(player);
        stage.character_mut(index).pace.queued = Some(command);
    }

    /// Runs one frame. Until the next, each view holds the events of this one.
    pub fn tick(&mut self) -> Vec<(PlayerId, Refusal)> {
        let players: Vec<PlayerId> = self.players().collect();
        players.iter().for_each(|&player| self.clear_events(player));
        let refusals = players
            .iter()
            .filter_map(|&player| Some((player, self.tick_player(player).err()?)))
            .collect();

        let mut places: Vec<_> = players
            .iter()
            .map(|&player| self.view(player))
            .filter(|view| view.outcome().is_none())
            .map(|view| view.place())
            .collect();
        places.sort_unstable();
        places.dedup();
        for place in places {
            let mut stage = self.stage(place);
            let frames_per_turn = stage.floor.place.frames_per_turn(stage.rules);
            let tenths = stage.floor.frame_carry + Aut::TURN.0;
            stage.floor.frame_carry = tenths % frames_per_turn;
            if tenths >= frames_per_turn {
                stage.advance(Aut(tenths / frames_per_turn), Rounding::Exact);
            }
            stage.settle();
        }
        players.into_iter().for_each(|player| self.carry_passenger(player));
        refusals
    }

    fn tick_player(&mut self, player: PlayerId) -> Result<(), Refusal> {
        let goes_on = self.view(player).is_busy().then_some(Command::Continue);
        let (mut stage, index) = self.stage_of(player);
        let frames_per_turn = stage.floor.place.frames_per_turn(stage.rules);
        let pace = &mut stage.character_mut(index).pace;
        pace.busy -= Frames(1);
        if pace.busy > Frames(0) {
            return Ok(());
        }
        let Some(command) = pace.queued.take().or(goes_on) else { return Ok(()) };
        if let Some(duration) = self.perform(player, &command)? {
            let (mut stage, index) = self.stage_of(player);
            stage.character_mut(index).pace.occupy(duration, frames_per_turn);
        }
        Ok(())
    }
}
