//! Whether the database is taking writes. The games, `/healthz` and the metrics all read it here.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use prometheus_client::metrics::counter::Counter;

/// Play is handed over for saving within 2.5 s. With this, it is never 5 s ahead of the disk.
const LONGEST_WRITE: Duration = Duration::from_millis(2500);

#[derive(Debug, Default)]
pub(crate) struct Health {
    state: Mutex<State>,
    pub(crate) failures: Counter,
}

#[derive(Debug, Default)]
struct State {
    /// When the oldest write was handed over that the database thread has yet to take.
    queued_since: Option<Instant>,
    /// The same, of those that it has taken and not yet stored.
    writing_since: Option<Instant>,
    /// The last try at storing those failed.
    is_refused: bool,
    /// Something else failed, and no test has passed since.
    is_suspect: bool,
}

impl Health {
    /// Play has to wait, because writes are being refused or are taking too long.
    pub(crate) fn is_stalled(&self) -> bool {
        let state = self.state();
        let oldest = state.writing_since.or(state.queued_since);
        state.is_refused || oldest.is_some_and(|since| since.elapsed() > LONGEST_WRITE)
    }

    pub(crate) fn is_well(&self) -> bool {
        !self.is_stalled() && !self.is_suspect()
    }

    pub(crate) fn is_refused(&self) -> bool {
        self.state().is_refused
    }

    pub(crate) fn is_suspect(&self) -> bool {
        self.state().is_suspect
    }

    pub(crate) fn write_queued(&self) {
        self.state().queued_since.get_or_insert_with(Instant::now);
    }

    pub(crate) fn writes_taken(&self) {
        let mut state = self.state();
        let queued_since = state.queued_since.take();
        state.writing_since = state.writing_since.or(queued_since);
    }

    pub(crate) fn writes_stored(&self) {
        let mut state = self.state();
        (state.writing_since, state.is_refused) = (None, false);
    }

    pub(crate) fn writes_refused(&self) {
        self.failures.inc();
        self.state().is_refused = true;
    }

    /// For a read, or a write that is not tried again because its caller is told.
    pub(crate) fn request_failed(&self) {
        self.failures.inc();
        self.state().is_suspect = true;
    }

    pub(crate) fn test_passed(&self) {
        self.state().is_suspect = false;
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
