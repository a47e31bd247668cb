//! Where one player stands on the frame clock.

use serde::{Deserialize, Serialize};
use tickdelve_rules::{Aut, Frames};
use tickdelve_worldgen::Pos;

use super::Duration;
use super::round::Round;
use super::slowing::Slowing;
use crate::company::Displacement;
use crate::{Command, View};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Pace {
    /// The one command that waits for the player to be free, and those that take no time.
    pub(super) queued: Option<Command>,
    pub(super) asides: Vec<Command>,
    pub(super) busy: Frames,
    /// The part of a frame that is owed, as a fraction.
    owed: (u64, u64),
    /// A round that is being struck a frame at a time.
    pub(super) round: Option<Round>,
    /// For how much longer the auto-retaliator holds back, and monsters overlook the player.
    pub(super) holding_back: Frames,
    pub(crate) grace: Frames,
    /// The last command was an attack, so the auto-retaliator may go on with a dummy.
    pub(super) sparring: bool,
    pub(crate) slowing: Slowing,
    /// The last frame in which it had its go, which a change of floor must not give it twice.
    #[serde(skip)]
    pub(super) last_frame: u64,
    /// The cell that it left, while it is busy with that step.
    #[serde(skip)]
    pub(crate) came_from: Option<Pos>,
    #[serde(skip)]
    pub(crate) displacement: Option<Displacement>,
}

impl Pace {
    /// Keeps the player busy for one of `shares` equal parts of a duration.
    pub(super) fn occupy(&mut self, duration: Duration, shares: u32, frames_per_turn: u32) {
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

impl View<'_> {
    /// On the frame clock: whether a command given now would be carried out in the next frame.
    pub fn is_ready(self) -> bool {
        self.character.pace.busy <= Frames(1)
            && self.character.pace.queued.is_none()
            && self.me.present
    }
}
