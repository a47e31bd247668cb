//! From one screen after another to the messages that `web/model.js` reads.
//!
//! A message is a JSON object. `answered` counts the inputs that it reflects, and `screen` is a
//! [patch](crate::patch) to the last screen. Each different cell is spelt out once, in `stamps`,
//! and numbered from 1. `cells` holds pairs: how many cells on from the last change, and the
//! stamp, or 0 for an unknown cell. `reset` forgets everything, and `blank` the cells.

use std::fmt::Write;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::Serialize;
use tickdelve_ui::screen::{Cue, Map, MapWindow, Screen};
use tickdelve_worldgen::Pos;

use crate::patch;

/// At this many the next message starts afresh.
const MOST_STAMPS: usize = 4096;
/// In real time, cells are compared only this far from the player, which is a little beyond sight.
const NEARBY: i32 = 9;

/// It remembers what one page has been sent.
#[derive(Default)]
pub struct Encoder {
    /// Empty until the first message.
    screen: String,
    answered: u32,
    /// By the hash of the cell.
    stamps: FxHashMap<u64, u32>,
    cells: Vec<u32>,
    /// The visit, the width and the height of the map that `cells` is of.
    map: Option<(u64, u8, u8)>,
    player: Pos,
    window: MapWindow,
}

impl Encoder {
    /// The cells that may have changed. It is for the closure that `Client::screen` takes.
    pub fn window(&mut self, screen: &Screen<'_>) -> MapWindow {
        if self.stamps.len() >= MOST_STAMPS {
            *self = Self::default();
        }
        let Some(map) = &screen.map else { return MapWindow::default() };
        let is_local = map.step_ms.is_some()
            && self.map == Some(identity(map))
            && self.player.distance(map.player) <= 1
            && !screen.cues.iter().any(|cue| matches!(cue, Cue::Mapped));
        let side = 2 * NEARBY as u16 + 1;
        self.window = if is_local {
            MapWindow { top_left: map.player.offset(-NEARBY, -NEARBY), width: side, height: side }
        } else {
            MapWindow {
                top_left: Pos::new(0, 0),
                width: map.width.into(),
                height: map.height.into(),
            }
        };
        self.window
    }

    /// `None` if nothing has changed.
    pub fn encode(&mut self, screen: &Screen<'_>, answered: u32) -> Option<String> {
        let mut out = format!("{{\"answered\":{answered}");
        let bare_length = out.len();
        if self.screen.is_empty() {
            out.push_str(",\"reset\":true");
        }
        let text = json(screen);
        if text != self.screen {
            out.push_str(",\"screen\":");
            patch::write(&mut out, &self.screen, &text);
            self.screen = text;
        }
        if let Some(map) = &screen.map {
            self.write_cells(&mut out, map);
        }
        write_list(&mut out, "cues", &screen.cues);
        write_list(&mut out, "said", &screen.speech.new_messages);
        let is_news =
            std::mem::replace(&mut self.answered, answered) != answered || out.len() > bare_length;
        is_news.then(|| out + "}")
    }

    fn write_cells(&mut self, out: &mut String, map: &Map<'_>) {
        if self.map.replace(identity(map)) != self.map {
            self.cells = vec![0; usize::from(map.width) * usize::from(map.height)];
            out.push_str(",\"blank\":true");
        }
        self.player = map.player;
        let (mut known, mut new_stamps, mut changes, mut last) =
            (map.cells.iter().peekable(), Vec::new(), Vec::new(), 0);
        for pos in self.window.cells(map.width, map.height) {
            let stamp = known.next_if(|cell| cell.pos == pos).map_or(0, |cell| {
                let next = self.stamps.len() as u32 + 1;
                *self
                    .stamps
                    .entry(FxBuildHasher.hash_one((&cell.tile, &cell.layers)))
                    .or_insert_with(|| {
                        new_stamps.push(cell);
                        next
                    })
            });
            let index = pos.y as usize * usize::from(map.width) + pos.x as usize;
            if std::mem::replace(&mut self.cells[index], stamp) != stamp {
                changes.extend([(index - last) as u32, stamp]);
                last = index;
            }
        }
        write_list(out, "stamps", &new_stamps);
        write_list(out, "cells", &changes);
    }
}

fn identity(map: &Map<'_>) -> (u64, u8, u8) {
    (map.visit, map.width, map.height)
}

fn write_list(out: &mut String, key: &str, list: &[impl Serialize]) {
    if !list.is_empty() {
        let _ = write!(out, ",\"{key}\":{}", json(&list));
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a screen has only text for keys")
}
