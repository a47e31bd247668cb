//! The screen that plays a recording. The host supplies the scene at [`Replay::position`].

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use tickdelve_rules::grammar::printable;
use tickdelve_sim::RecordedFrame;
use tickdelve_worldgen::Dir;

use crate::input::Input;
use crate::key::Key;
use crate::notice::Notice;
use crate::screen::{
    CellLook, KeyHint, LogEntry, Map, MapCells, MapWindow, ReplayControls, Screen,
};
use crate::text::{Bar, Ink, Text, bar, faint, joined, plain, strong, tint, turns};

/// Scenes in a second.
const SPEEDS: [u32; 7] = [2, 5, 10, 25, 50, 200, 1000];
const MOST_FRAMES_IN_A_SECOND: u32 = 25;

pub struct Replay {
    title: String,

    position: usize,
    last: usize,
    paused: bool,
    /// An index into [`SPEEDS`].
    speed: usize,
    notice: Option<Notice>,
}

impl Replay {
    pub fn new(title: String, scenes: usize) -> Self {
        Self {
            title,
            position: 0,
            last: scenes.saturating_sub(1),
            paused: false,
            speed: 2,
            notice: None,
        }
    }

    pub fn start_at(&mut self, position: usize) {
        self.position = position.min(self.last);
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

            _ => None,
        };
        match input {
            Input::Key(key) | Input::Button(key) => match key {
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
            Input::Seek { part, whole } => {
                self.position = self.last * part.min(whole) / whole.max(1)
            }
            Input::Scroll(rows) => self.step(rows.into()),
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

    /// As for a `Client`, `window` says which cells are wanted.
    pub fn screen(
        &self,
        frame: &RecordedFrame,
        window: impl FnOnce(&Screen) -> MapWindow,
    ) -> Screen {
        let messages = frame.messages.iter();
        let text = messages
            .map(|message| tint(printable(&message.text) + " ", Ink::of_message(message.tone)));
        let (width, height, player) = (frame.width, frame.height, frame.pos);
        let (cells, marks) = Default::default();
        let mut screen = Screen {
            map: Some(Map {
                width,
                height,
                visit: 0,
                player,
                focus: player,
                cursor: None,

                cells,
                marks,
                zone: None,
                figures: Vec::new(),
                step_ms: None,
            }),
            log: [LogEntry { text: Arc::new(text.collect()), is_new: true }].into(),
            notice: self.notice.map(|notice| notice.to_string()),
            replay: Some(self.controls(frame)),
            ..Screen::default()
        };
        let mut cells = MapCells::unknown(window(&screen), width, height);
        for pos in cells.area().iter() {
            if let Some(index) =
                frame.tile(pos).map(|tile| cells.add_look(CellLook { tile, layers: None }))
            {
                cells.set(pos, index);
            }
        }
        if let Some(map) = &mut screen.map {
            map.cells = cells;
        }
        screen
    }

    fn controls(&self, frame: &RecordedFrame) -> ReplayControls {
        let pace = match self.next_tick() {
            Some(_) => format!("{} a second", SPEEDS[self.speed]),
            None if self.paused => "paused".to_owned(),
            None => "the end".to_owned(),
        };
        let permille = (self.position * 1000).checked_div(self.last).unwrap_or(1000) as i32;
        let keys = [
            (Key::Char(' '), "pause"),
            (Key::Char('+'), "faster"),
            (Key::Char('-'), "slower"),
            (Key::Pad(Dir::E), "step"),
            (Key::Char('<'), "back"),
            (Key::Char('>'), "ahead"),
            (Key::Char('q'), "leave"),
        ];
        ReplayControls {
            title: self.title.clone(),
            status: status_line(frame),
            progress: Bar { value: permille, at_risk: 0, most: 1000, ink: Ink::Time },
            pace,
            keys: keys.map(|(key, label)| KeyHint::new(key, label)).into(),
        }
    }
}

fn status_line(scene: &RecordedFrame) -> Text {
    let colour = Ink::of_health(scene.hp, scene.max_hp);
    let facts = [
        faint("Depth ") + strong(scene.depth.to_string()),
        faint("Lv ") + plain(scene.level.to_string()),
        faint("HP ") + tint(format!("{}/{}", scene.hp.max(0), scene.max_hp), colour).bold(),
        bar(scene.hp, 0, scene.max_hp, 10, colour),
        faint("Actions ") + plain(scene.actions.to_string()),
        faint("Turns ") + plain(turns(scene.aut)),
        tint(scene.conditions.join(" "), Ink::Warning).into(),
    ];
    joined(facts, "  ")
}
