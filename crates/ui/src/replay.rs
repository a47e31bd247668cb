//! The screen that plays a recording. The host supplies the scene at [`Replay::position`].

use std::ops::ControlFlow;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Stylize;
use tickdelve_rules::grammar::printable;
use tickdelve_sim::Scene;
use tickdelve_worldgen::Dir;

use crate::notice::Notice;
use crate::paint::text::{Text, bar, faint, joined, key_hint, plain, strong, tint, turns, wrapped};
use crate::paint::{Canvas, cut_bottom, cut_top, ink, reduce};
use crate::play::map::Camera;
use crate::{Capabilities, Input, Key, Settings};

/// Scenes in a second.
const SPEEDS: [u32; 7] = [2, 5, 10, 25, 50, 200, 1000];
const MOST_FRAMES_IN_A_SECOND: u32 = 25;

pub struct Replay {
    title: String,
    shown: Capabilities,
    colour_blind: bool,
    position: usize,
    last: usize,
    paused: bool,
    /// An index into [`SPEEDS`].
    speed: usize,
    camera: Camera,
    /// Where the progress bar was last drawn.
    track: Rect,
    notice: Option<Notice>,
}

impl Replay {
    pub fn new(title: String, scenes: usize, settings: &Settings, detected: Capabilities) -> Self {
        Self {
            title,
            shown: settings.capabilities(detected),
            colour_blind: settings.is_colour_blind(),
            position: 0,
            last: scenes.saturating_sub(1),
            paused: false,
            speed: 2,
            camera: Camera::default(),
            track: Rect::ZERO,
            notice: None,
        }
    }

    pub fn position(&self) -> usize {
        self.position
    }

    /// While it plays: how long until [`Self::tick`] is due.
    pub fn next_tick(&self) -> Option<Duration> {
        let frames = SPEEDS[self.speed].min(MOST_FRAMES_IN_A_SECOND);
        (!self.paused && self.position < self.last).then(|| Duration::from_secs(1) / frames)
    }

    pub fn tick(&mut self) {
        self.seek((SPEEDS[self.speed] / MOST_FRAMES_IN_A_SECOND).max(1) as isize);
    }

    /// Breaks when the viewer leaves.
    pub fn handle(&mut self, input: Input) -> ControlFlow<()> {
        let twentieth = (self.last / 20).max(1) as isize;
        self.notice = match input {
            Input::Paste(_) => Some(Notice::PasteWithoutField),
            Input::Late => Some(Notice::LateInput),
            Input::Resize => self.notice,
            _ => None,
        };
        match input {
            Input::Key(key) => match key {
                Key::Esc | Key::Char('q') | Key::Ctrl('c') => return ControlFlow::Break(()),
                Key::Char(' ') | Key::Enter => self.paused = !self.paused,
                Key::Char('+' | '=') | Key::Pad(Dir::N) => {
                    self.speed = (self.speed + 1).min(SPEEDS.len() - 1)
                }
                Key::Char('-') | Key::Pad(Dir::S) => self.speed = self.speed.saturating_sub(1),
                Key::Char('l' | '.') | Key::Pad(Dir::E) => self.step(1),
                Key::Char('h' | ',') | Key::Pad(Dir::W) => self.step(-1),
                Key::Char('>') | Key::Pad(Dir::SE) => self.seek(twentieth),
                Key::Char('<') | Key::Pad(Dir::NE) => self.seek(-twentieth),
                Key::Pad(Dir::NW) => self.position = 0,
                Key::Pad(Dir::SW) => self.position = self.last,
                Key::Char(digit @ '0'..='9') => {
                    self.position = self.last * (digit as usize - '0' as usize) / 10
                }
                _ => {}
            },
            Input::Click(at) if self.track.contains(at) => {
                self.position = self.last * usize::from(at.x - self.track.x)
                    / usize::from(self.track.width.max(2) - 1);
            }
            Input::Wheel(rows) => self.step(rows.into()),
            _ => {}
        }
        ControlFlow::Continue(())
    }

    fn step(&mut self, scenes: isize) {
        self.paused = true;
        self.seek(scenes);
    }

    fn seek(&mut self, scenes: isize) {
        self.position = self.position.saturating_add_signed(scenes).min(self.last);
    }

    pub fn draw(&mut self, scene: &Scene, buffer: &mut Buffer) {
        let mut canvas = Canvas::blank(buffer);
        let mut area = canvas.area();
        let log_rows = area.height / 6;
        let (status, controls) = (cut_top(&mut area, 1), cut_bottom(&mut area, 2));
        canvas.fill(status, ink::PANEL);
        canvas.line(status.inner(Margin::new(1, 0)), 0, &status_line(scene));
        canvas.fill(controls, ink::PANEL);
        self.draw_controls(&mut canvas, controls.inner(Margin::new(1, 0)));

        let log = cut_bottom(&mut area, log_rows).inner(Margin::new(1, 0));
        let messages = scene
            .messages
            .iter()
            .map(|message| tint(printable(&message.text) + " ", ink::of_mood(message.mood)));
        let lines = wrapped(&messages.collect(), log.width);
        canvas.lines(log, &lines[lines.len().saturating_sub(log.height.into())..]);

        self.camera.aim(area, (scene.width, scene.height), scene.pos);
        self.camera.draw(&mut canvas, self.shown.unicode, scene.pos, |pos| scene.tile(pos));
        if let Some(notice) = self.notice {
            let screen = canvas.area();
            notice.draw(&mut canvas, screen);
        }
        reduce(buffer, self.shown, self.colour_blind);
    }

    fn draw_controls(&mut self, canvas: &mut Canvas<'_>, mut area: Rect) {
        let pace = match self.next_tick() {
            Some(_) => format!("{} a second", SPEEDS[self.speed]),
            None if self.paused => "paused".to_owned(),
            None => "the end".to_owned(),
        };
        let row = cut_top(&mut area, 1);
        self.track = Rect { width: row.width * 2 / 5, ..row };
        let permille = (self.position * 1000).checked_div(self.last).unwrap_or(1000) as i32;
        let progress = bar(permille, 0, 1000, self.track.width, ink::TIME);
        canvas.line(
            row,
            0,
            &(progress + strong(format!(" {pace}")) + faint(format!("  {}", self.title))),
        );
        let keys = [
            (Key::Char(' '), "pause"),
            (Key::Char('+'), "faster"),
            (Key::Char('-'), "slower"),
            (Key::Pad(Dir::E), "step"),
            (Key::Char('<'), "back"),
            (Key::Char('>'), "ahead"),
            (Key::Char('q'), "leave"),
        ];
        canvas.line(area, 0, &joined(keys.map(|(key, label)| key_hint(key, label)), "  "));
    }
}

fn status_line(scene: &Scene) -> Text {
    let colour = ink::of_health(scene.hp, scene.max_hp);
    let facts = [
        faint("Depth ") + strong(scene.depth.to_string()),
        faint("Lv ") + plain(scene.level.to_string()),
        faint("HP ") + tint(format!("{}/{}", scene.hp.max(0), scene.max_hp), colour).bold(),
        bar(scene.hp, 0, scene.max_hp, 10, colour),
        faint("Actions ") + plain(scene.actions.to_string()),
        faint("Turns ") + plain(turns(scene.aut)),
        tint(scene.conditions.join(" "), ink::WARNING).into(),
    ];
    joined(facts, "  ")
}
