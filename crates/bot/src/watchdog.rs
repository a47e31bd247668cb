//! Says when a bot's game is over.

use tickdelve_sim::{Outcome, View};

use crate::BotKind;

/// The wander bot stops after this many actions. Any other is stuck after this many without progress.
const PATIENCE: u64 = 5000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Over(Outcome),
    /// The wander bot has made all its actions.
    Retired,
    /// It has seen no new cell and killed nothing for a long time, which is a bug.
    Stuck,
}

pub struct Watchdog {
    kind: BotKind,
    progress: (u32, u32),
    /// Commands since the last progress. Free ones count too, or a loop of them would never end.
    idle: u64,
}

impl Watchdog {
    pub fn new(kind: BotKind) -> Self {
        Self { kind, progress: (0, 0), idle: 0 }
    }

    /// To be called once before each command.
    pub fn ending(&mut self, view: View<'_>) -> Option<Ending> {
        let tally = view.totals();
        let progress = (tally.cells_seen, tally.kills);
        self.idle = if std::mem::replace(&mut self.progress, progress) == progress {
            self.idle + 1
        } else {
            0
        };
        match (view.outcome(), self.kind) {
            (Some(outcome), _) => Some(Ending::Over(outcome)),
            (None, BotKind::Wander) => (tally.actions >= PATIENCE).then_some(Ending::Retired),
            (None, _) => (self.idle >= PATIENCE).then_some(Ending::Stuck),
        }
    }
}
