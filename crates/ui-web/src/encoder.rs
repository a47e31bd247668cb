//! From one screen after another to the messages that `web/model.js` reads.
//!
//! A message is a JSON object. `answered` counts the inputs that it reflects, and `screen` is a
//! [patch](crate::patch) to the last screen. Each different cell is spelt out once, in `stamps`,
//! and numbered from 1. `cells` holds pairs: how many cells on from the last change, and the
//! stamp, or 0 for an unknown cell. `reset` forgets everything, and `blank` the cells.

use std::hash::BuildHasher;
use std::io::Write;

use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::Serialize;
use tickdelve_ui::screen::{Map, Screen};

use crate::patch;
use crate::patch::Patch;
use crate::update::{self, MapIdentity, Update};

/// At this many, the next message with a whole map starts afresh.
const MOST_STAMPS: usize = 4096;

/// It remembers what one page has been sent.
#[derive(Default)]
pub struct Encoder {
    /// `None` until the first message.
    screen: Option<Screen>,
    answered: u32,
    /// By the hash of the cell.
    stamps: FxHashMap<u64, u32>,
    cells: Vec<u32>,
    /// The map that `cells` is of.
    map: Option<MapIdentity>,
}

impl Encoder {
    /// `None` if nothing has changed.
    pub fn encode(&mut self, Update { mut screen, answered, is_first }: Update) -> Option<String> {
        let is_whole =
            screen.map.as_ref().is_some_and(|map| map.cells.window() == update::whole(map));
        if is_first || is_whole && self.stamps.len() >= MOST_STAMPS {
            *self = Self::default();
        }
        let mut out = Vec::with_capacity(1024);
        let _ = write!(out, "{{\"answered\":{answered}");
        let bare_length = out.len();
        if self.screen.is_none() {
            out.extend(b",\"reset\":true");
        }
        if self.screen.as_ref().is_none_or(|old| !screen.is_same(old)) {
            out.extend(b",\"screen\":");
            patch::write(&mut out, self.screen.as_ref(), &screen);
        }
        if let Some(map) = &mut screen.map {
            self.write_cells(&mut out, map);
            // They are not compared with the next screen's, so they need not be kept.
            map.cells = Default::default();
        }
        write_list(&mut out, "cues", &screen.cues);
        write_list(&mut out, "said", &screen.speech.new_messages);
        self.screen = Some(screen);
        let is_news =
            std::mem::replace(&mut self.answered, answered) != answered || out.len() > bare_length;
        out.push(b'}');
        is_news.then(|| String::from_utf8(out).expect("JSON is text"))
    }

    fn write_cells(&mut self, out: &mut Vec<u8>, map: &Map) {
        if self.map.replace(update::identity(map)) != self.map {
            self.cells = vec![0; usize::from(map.width) * usize::from(map.height)];
            out.extend(b",\"blank\":true");
        }
        let mut new_stamps = Vec::new();
        let stamps = Vec::from_iter(map.cells.looks().iter().map(|look| {
            let next = self.stamps.len() as u32 + 1;
            *self.stamps.entry(FxBuildHasher.hash_one(look)).or_insert_with(|| {
                new_stamps.push(look);
                next
            })
        }));
        let (mut changes, mut last) = (Vec::new(), 0);
        map.cells.look_indexes().for_each(|(pos, look)| {
            let stamp = look.map_or(0, |look| stamps[look]);
            let index = pos.y as usize * usize::from(map.width) + pos.x as usize;
            if std::mem::replace(&mut self.cells[index], stamp) != stamp {
                changes.extend([(index - last) as u32, stamp]);
                last = index;
            }
        });
        write_list(out, "stamps", &new_stamps);
        write_list(out, "cells", &changes);
    }
}

fn write_list(out: &mut Vec<u8>, key: &str, list: &[impl Serialize]) {
    if !list.is_empty() {
        let _ = write!(out, ",\"{key}\":");
        patch::write_json(out, list);
    }
}
