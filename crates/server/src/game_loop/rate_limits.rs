//! Rate limits, counted in frames. They go by account, so logging in again does not renew them.

use std::collections::HashMap;

use crate::frames::SECOND;
use crate::link::AccountId;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum LimitedAction {
    Talk(AccountId),
    /// By everyone together, since each line is drawn on every screen.
    Broadcast,
    Start(AccountId),
    Transfer(AccountId),
    /// Starting to watch, since the one watched is told each time.
    Watch(AccountId),
}

impl LimitedAction {
    /// How many can be done at once, and the frames in which one comes back.
    fn limit(self) -> (u64, u64) {
        match self {
            Self::Talk(_) => (5, 2 * SECOND),
            Self::Broadcast => (30, SECOND / 10),
            Self::Start(_) => (10, 5 * SECOND),
            Self::Watch(_) => (10, 5 * SECOND),
            Self::Transfer(_) => (6, 10 * SECOND),
        }
    }
}

/// The frame at which each allowance will be full again.
#[derive(Default)]
pub(super) struct RateLimits(HashMap<LimitedAction, u64>);

impl RateLimits {
    pub(super) fn spend(&mut self, action: LimitedAction, now: u64) -> bool {
        let (burst, period) = action.limit();
        let full = self.0.entry(action).or_default();
        let after = now.max(*full) + period;
        let allowed = after <= now + burst * period;
        if allowed {
            *full = after;
        }
        allowed
    }

    pub(super) fn forget_the_full(&mut self, now: u64) {
        self.0.retain(|_, full| *full > now);
    }
}
