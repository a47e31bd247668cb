//! A recording, as it is played in a terminal.

use std::ops::{ControlFlow, Deref, DerefMut};

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use tickdelve_sim::RecordedFrame;
use tickdelve_ui::screen::{MapWindow, Screen};
use tickdelve_ui::{Input, Replay, Settings};

use crate::input::TerminalInput;
use crate::map::Camera;
use crate::overlay;
use crate::paint::text::{bar, faint, key_hints, strong, styled, wrapped};
use crate::paint::{Canvas, Capabilities, cut_bottom, cut_top, palette, reduce};

/// It adds drawing and clicks to a [`Replay`], whose other methods it passes on.
pub struct ReplayViewer {
    replay: Replay,
    shown: Capabilities,
    is_colour_blind: bool,
    camera: Camera,
    /// Where the progress bar was last drawn.
    track: Rect,
}

impl Deref for ReplayViewer {
    type Target = Replay;

    fn deref(&self) -> &Replay {
        &self.replay
    }
}

impl DerefMut for ReplayViewer {
    fn deref_mut(&mut self) -> &mut Replay {
        &mut self.replay
    }
}

impl ReplayViewer {
    pub fn new(title: String, frames: usize, settings: &Settings, detected: Capabilities) -> Self {
        Self {
            replay: Replay::new(title, frames),
            shown: detected.with_choices(settings),
            is_colour_blind: settings.is_colour_blind(),
            camera: Camera::default(),
            track: Rect::ZERO,
        }
    }

    /// Breaks when the viewer leaves.
    pub fn handle(&mut self, input: TerminalInput) -> ControlFlow<()> {
        self.replay.handle(match input {
            TerminalInput::Key(key) => Input::Key(key),
            TerminalInput::Click(at) if self.track.contains(at) => Input::Seek {
                part: (at.x - self.track.x).into(),
                whole: (self.track.width - 1).into(),
            },
            TerminalInput::Click(_) | TerminalInput::RightClick(_) => Input::Dismiss,
            TerminalInput::Wheel(rows) => Input::Scroll(rows),
            TerminalInput::Paste(text) => Input::Paste(text),
            TerminalInput::Late => Input::Late,
            TerminalInput::Resize => return ControlFlow::Continue(()),
        })
    }

    pub fn draw(&mut self, frame: &RecordedFrame, buffer: &mut Buffer) {
        let mut canvas = Canvas::blank(buffer);
        let mut area = canvas.area();
        let log_rows = area.height / 6;
        let (status, controls) = (cut_top(&mut area, 1), cut_bottom(&mut area, 2));
        let log = cut_bottom(&mut area, log_rows).inner(Margin::new(1, 0));
        let screen = self.replay.screen(frame, |screen| {
            screen.map.as_ref().map_or(MapWindow::default(), |map| self.camera.aim(area, map))
        });
        self.draw_controls(&screen, &mut canvas, status, controls);
        let lines: Vec<_> =
            screen.log.iter().flat_map(|entry| wrapped(&styled(&entry.text), log.width)).collect();
        canvas.lines(log, &lines[lines.len().saturating_sub(log.height.into())..]);
        if let Some(map) = &screen.map {
            self.camera.draw(map, self.shown.unicode, &mut canvas);
        }
        overlay::draw_foot(&screen, &mut canvas);
        reduce(buffer, self.shown, self.is_colour_blind);
    }

    fn draw_controls(&mut self, screen: &Screen, canvas: &mut Canvas<'_>, top: Rect, foot: Rect) {
        let Some(controls) = &screen.replay else { return };
        canvas.fill(top, palette::PANEL);
        canvas.line(top.inner(Margin::new(1, 0)), 0, &styled(&controls.status));
        canvas.fill(foot, palette::PANEL);
        let mut area = foot.inner(Margin::new(1, 0));
        let row = cut_top(&mut area, 1);
        self.track = Rect { width: row.width * 2 / 5, ..row };
        let pace = strong(format!(" {}", controls.pace));
        let line = bar(controls.progress, self.track.width)
            + pace
            + faint(format!("  {}", controls.title));
        canvas.line(row, 0, &line);
        canvas.line(area, 0, &key_hints(&controls.keys, "  "));
    }
}
