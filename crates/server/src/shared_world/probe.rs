//! Where metrics, experiments and tests attach to the frame thread.

use std::time::Duration;

use tickdelve_sim::{Build, PlayerId, World};
use tickdelve_worldgen::Place;

pub trait Probe: Send + Sync {
    /// After each frame.
    fn frame(&mut self, _report: &FrameReport) {}

    /// For a new character in the shared world. With a place, it starts there and not in the town.
    fn new_character(&mut self, _name: &str, _build: &mut Build) -> Option<Place> {
        None
    }

    /// Before each floor's part of a frame, on the thread that runs it.
    fn floor(&self, _place: Place) {}

    /// Once a frame, after the floors, for each who is playing in the shared world.
    fn player(&mut self, _name: &str, _world: &mut World, _player: PlayerId) {}
}

impl Probe for () {}

pub struct FrameReport {
    /// From the first input that was read to the last screen that was drawn.
    pub work: Duration,
    pub online: usize,
    /// Characters in the shared world, and the floors that they are on.
    pub players: usize,
    pub floors: usize,
    /// Turn-based runs that are open.
    pub runs: usize,
    /// How many were drawn, and the most frames that one of them had been out of date.
    pub screens: usize,
    pub longest_wait: u64,
}
