//! What a target dummy reports.

use serde::{Deserialize, Serialize};
use tickdelve_rules::prop;

use crate::Event;
use crate::stage::Stage;
use crate::time::FRAMES_PER_SECOND;

const ROUNDS_IN_A_REPORT: u8 = 5;

/// What a character has done to dummies since the last report.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Drill {
    pub(crate) damage: u32,
    rounds: u8,
    /// In hundredths.
    frames: u32,
}

impl Stage<'_> {
    /// Counts a whole round of `blows`, if it was a character's and at a dummy.
    #[inline]
    pub(crate) fn count_round(&mut self, index: usize, target: usize, blows: i32) {
        let actor = &self.floor.actors[index];
        if !self.floor.actors[target].has(prop::DUMMY) || actor.character().is_none() {
            return;
        }
        let Some(strike) = actor.strike(self.rules, 0) else { return };
        let frames = actor.duration(strike.delay).hundredths_of_frames(self.floor.frames_per_turn);
        let lost = self.view(index).lost_blows().filter(|_| blows < strike.count);
        let character = self.character_mut(index);
        let drill = &mut character.drill;
        (drill.rounds, drill.frames) =
            (drill.rounds.saturating_add(1), drill.frames.saturating_add(frames));
        if drill.rounds >= ROUNDS_IN_A_REPORT {
            let Drill { damage, rounds, frames } = std::mem::take(drill);
            let per_second =
                u64::from(damage) * 100 * u64::from(FRAMES_PER_SECOND) / u64::from(frames.max(1));
            character.events.push(Event::Drilled {
                per_round: damage / u32::from(rounds),
                per_second,
                blows,
                lost,
            });
        }
    }
}
