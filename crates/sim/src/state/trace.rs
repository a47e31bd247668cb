//! A log of what monsters do, which only experiments ask for.

use tickdelve_rules::Energy;

use crate::state::actor::ActorId;

/// One step of the bookkeeping of what monsters do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TraceEntry {
    Gained {
        who: ActorId,
        energy: Energy,
    },
    Acted {
        who: ActorId,
        cost: Energy,
    },
    /// A monster used an ability on others, set off a trap, let harm into the ground, or stood
    /// where it set off a player's burst or turned their spell back.
    AffectedArea {
        who: ActorId,
    },
}
