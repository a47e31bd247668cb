//! What a target dummy reports.

use tickdelve_rules::{Depth, prop};

use crate::state::character::history::DummyTotals;
use crate::state::duration::{Duration, FRAMES_PER_SECOND, LostBlows};
use crate::state::event::Event;
use crate::state::floor::ActorIndex;
use crate::systems::character_view::CharacterView;
use crate::systems::context::FloorContext;

const ROUNDS_IN_A_REPORT: u8 = 5;

/// Counts a whole round of `blows`, if it was a character's and at a dummy.
#[inline]
pub(crate) fn count_round(
    ctx: &mut FloorContext<'_>,
    index: ActorIndex,
    target: ActorIndex,
    blows: i32,
) {
    let actor = &ctx.floor.actors[index];
    if !ctx.floor.actors[target].has(prop::DUMMY) || actor.character().is_none() {
        return;
    }
    let Some(strike) = actor.strike(ctx.rules, 0) else { return };
    let frames = actor.duration(strike.delay).hundredths_of_frames(ctx.floor.frames_per_turn);
    let lost = lost_blows(ctx.character_view(index), ctx.floor.frames_per_turn)
        .filter(|_| blows < strike.count);
    let character = ctx.character_mut(index);
    let dummy_totals = &mut character.dummy_totals;
    (dummy_totals.rounds, dummy_totals.frames) =
        (dummy_totals.rounds.saturating_add(1), dummy_totals.frames.saturating_add(frames));
    if dummy_totals.rounds >= ROUNDS_IN_A_REPORT {
        let DummyTotals { damage, rounds, frames } = std::mem::take(dummy_totals);
        let per_second =
            u64::from(damage) * 100 * u64::from(FRAMES_PER_SECOND) / u64::from(frames.max(1));
        character.events.push(Event::DummyReport {
            per_round: damage / u32::from(rounds),
            per_second,
            blows,
            lost,
        });
    }
}

/// What a round loses on a floor with this many frames to a turn.
pub(crate) fn lost_blows(view: CharacterView<'_>, frames_per_turn: u32) -> Option<LostBlows> {
    let (time, strike) = (
        &view.rules.tuning.time,
        view.me.strike(view.rules, 0).filter(|_| !view.plan.options.unlimited_blows)?,
    );
    let (duration, here) = (view.me.duration(strike.delay), frames_per_turn);
    let count = Some(strike.count - duration.room(here)).filter(|&count| count > 0)?;
    let depth = (0..=Depth::DEEPEST.0)
        .find(|&depth| duration.room(time.frames_per_turn.at(depth.into()) as u32) >= strike.count);
    let speed = (-20..view.me.get(prop::SPEED).min(200)).rfind(|&speed| {
        Duration { multiplier: time.multiplier(speed), ..duration }.room(here) >= strike.count
    });
    Some(LostBlows { count, depth: depth.map(Depth), speed })
}

impl CharacterView<'_> {
    /// What the auto-retaliator would lose of each round at the town's dummy.
    pub fn blows_lost_in_town(self) -> Option<LostBlows> {
        lost_blows(self, tickdelve_worldgen::Place::town(self.rules)?.frames_per_turn(self.rules))
    }
}
