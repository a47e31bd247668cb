//! A recording that someone in the lobby is watching.

use std::time::Duration;

use ratatui::buffer::Buffer;
use tickdelve_store::Recording;
use tickdelve_ui::Settings;
use tickdelve_ui_term::{Capabilities, ReplayViewer};

use crate::frames::SECOND;

pub(super) struct ReplaySession {
    pub(super) replay: ReplayViewer,
    recording: Recording,
    since_tick: Duration,
}

impl ReplaySession {
    pub(super) fn new(recording: Recording, settings: &Settings, shown: Capabilities) -> Self {
        let title = recording.character().to_owned();
        let replay = ReplayViewer::new(title, recording.scene_count(), settings, shown);
        Self { replay, recording, since_tick: Duration::ZERO }
    }

    /// For each frame. True if it has moved on.
    pub(super) fn run(&mut self) -> bool {
        self.since_tick += Duration::from_secs(1) / SECOND as u32;
        let is_due = self.replay.next_tick().is_some_and(|wait| self.since_tick >= wait);
        if is_due {
            self.since_tick = Duration::ZERO;
            self.replay.tick();
        }
        is_due
    }

    pub(super) fn draw(&mut self, buffer: &mut Buffer) {
        self.replay.draw(&self.recording.scene(self.replay.position()), buffer);
    }
}
