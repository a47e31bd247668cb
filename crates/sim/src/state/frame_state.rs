//! What the real-time clock keeps for each player.

use serde::{Deserialize, Serialize};
use tickdelve_rules::schema::Tuning;
use tickdelve_rules::{Aut, Frames};
use tickdelve_worldgen::{Place, Pos};

use crate::state::actor::ActorId;
use crate::state::command::Command;
use crate::state::duration::Duration;

/// A budget that has run out is of no use until one part in this many is back.
const RESERVE: u32 = 4;

#[derive(Clone)]
pub(crate) struct Displacement {
    /// The cells that the player was moved from, starting with the one that they chose.
    pub(crate) trail: Vec<Pos>,
    /// Where that left them. Once they are anywhere else, the trail no longer counts.
    pub(crate) left_at: (Place, Pos),
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct FrameState {
    /// The one command that waits for the player to be free, and those that take no time.
    pub(crate) queued: Option<Command>,
    #[serde(rename = "asides")]
    pub(crate) free_commands: Vec<Command>,
    pub(crate) busy: Frames,
    /// The length of the action that it is busy with, until that has ended.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) action_length: Option<Aut>,
    /// The part of a frame that is owed, as a fraction.
    pub(crate) owed: (u64, u64),
    /// A round that is being struck a frame at a time.
    pub(crate) round: Option<Round>,
    /// For how much longer the auto-retaliator holds back, and monsters overlook the player.
    pub(crate) holding_back: Frames,
    pub(crate) grace: Frames,
    /// The last command was an attack, so the auto-retaliator may go on with a dummy.
    #[serde(rename = "sparring")]
    pub(crate) attacked_last: bool,
    pub(crate) slowing: SlowMotion,
    /// The last frame in which it had its go, which a change of floor must not give it twice.
    #[serde(skip)]
    pub(crate) last_frame: u64,
    /// The cell that it left, while it is busy with that step.
    #[serde(skip)]
    pub(crate) came_from: Option<Pos>,
    /// The cell that its last finished step left, and the frame in which that step ended.
    #[serde(skip)]
    pub(crate) last_step: Option<(Pos, u64)>,
    #[serde(skip)]
    pub(crate) displacement: Option<Displacement>,
}

impl FrameState {
    /// Keeps the player busy for one of `shares` equal parts of a duration.
    pub(crate) fn occupy(&mut self, duration: Duration, shares: u32, frames_per_turn: u32) {
        let denominator = u128::from(Aut::TURN.0)
            * u128::from(duration.multiplier.max(1))
            * u128::from(shares.max(1));
        let owed =
            (u128::from(self.owed.0) * denominator).checked_div(self.owed.1.into()).unwrap_or(0);
        let total = u128::from(duration.base.0) * u128::from(frames_per_turn) + owed;
        self.busy = Frames((total / denominator) as u32);
        self.owed = ((total % denominator) as u64, denominator as u64);
    }

    /// For one who comes back to the world, who is to do nothing that they asked for before.
    pub(crate) fn forget_commands(&mut self) {
        *self = Self { slowing: self.slowing.at_rest(), ..Self::default() };
    }

    #[inline]
    pub(crate) fn is_in_grace(&self) -> bool {
        self.grace > Frames(0)
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Round {
    /// Where it is aimed, and whom it follows if they move.
    pub(crate) at: Pos,
    pub(crate) target: Option<ActorId>,
    pub(crate) struck: u8,
    pub(crate) strikes: u8,
    pub(crate) duration: Duration,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct SlowMotion {
    pub(crate) asked: bool,
    pub(crate) in_danger: bool,
    /// In frames of refilling.
    pub(crate) spent: u32,
    pub(crate) exhausted: bool,
    /// For how many more frames a new slowing would go unannounced.
    #[serde(skip)]
    pub(crate) announced_for: u32,
}

impl SlowMotion {
    pub(crate) fn toggle(&mut self) {
        self.asked = !self.asked;
    }

    /// With the same budget, and no call on it.
    fn at_rest(self) -> Self {
        Self { asked: false, in_danger: false, ..self }
    }

    pub(crate) fn is_on(self) -> bool {
        (self.asked || self.in_danger) && !self.exhausted
    }

    pub(crate) fn whole(tuning: &Tuning) -> u32 {
        u32::from(tuning.shared.slow_budget) * u32::from(tuning.shared.slow_refill.get())
    }

    /// One frame. True if it is slowed for this player.
    pub(crate) fn tick(&mut self, tuning: &Tuning) -> bool {
        let (on, whole) = (self.is_on(), Self::whole(tuning));
        self.spent = if on {
            self.spent.saturating_add(tuning.shared.slow_refill.get().into()).min(whole)
        } else {
            self.spent.saturating_sub(1)
        };
        self.exhausted =
            self.spent >= whole || self.exhausted && self.spent > whole - whole / RESERVE;
        self.asked &= !self.exhausted;
        on
    }
}
