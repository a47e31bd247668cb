//! A recording that someone in the lobby is watching.

use std::ops::DerefMut;
use std::time::Duration;

use tickdelve_sim::RecordedFrame;
use tickdelve_store::Recording;
use tickdelve_ui::Replay;

use crate::frames::SECOND;

pub(super) struct ReplaySession<V> {
    pub(super) viewer: V,
    recording: Recording,
    since_tick: Duration,
}

impl<V: DerefMut<Target = Replay>> ReplaySession<V> {
    pub(super) fn new(viewer: V, recording: Recording) -> Self {
        Self { viewer, recording, since_tick: Duration::ZERO }
    }

    /// For each frame. True if it has moved on.
    pub(super) fn run(&mut self) -> bool {
        self.since_tick += Duration::from_secs(1) / SECOND as u32;
        let is_due = self.viewer.next_tick().is_some_and(|wait| self.since_tick >= wait);
        if is_due {
            self.since_tick = Duration::ZERO;
            self.viewer.tick();
        }
        is_due
    }

    pub(super) fn scene(&mut self) -> RecordedFrame {
        self.recording.scene(self.viewer.position())
    }
}
