//! From one screen after another to the messages that `web/model.js` reads.
//!
//! A message is a JSON object. `answered` counts the inputs that it reflects, and `screen` is a
//! [patch](crate::patch) to the last screen. Each different cell is spelt out once, in `stamps`,
//! and numbered from 1. `cells` holds pairs: how many cells on from the last change, and the
//! stamp, or 0 for an unknown cell. `reset` forgets everything, and `blank` the cells.

use std::fmt::Write;
use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::Serialize;
use tickdelve_ui::screen::Map;

use crate::indexed_json::IndexedJson;
use crate::patch;
use crate::update::{self, MapIdentity, Update};

/// At this many, the next message with a whole map starts afresh.
const MOST_STAMPS: usize = 4096;

/// It remembers what one page has been sent.
#[derive(Default)]
pub struct Encoder {
    /// `None` until the first message.
    screen: Option<IndexedJson>,
    answered: u32,
    /// By the hash of the cell.
    stamps: FxHashMap<u64, u32>,
    cells: Vec<u32>,
    /// The map that `cells` is of.
    map: Option<MapIdentity>,
}

impl Encoder {
    /// `None` if nothing has changed.
    pub fn encode(&mut self, update: &Update) -> Option<String> {
        let &Update { ref screen, answered, is_first } = update;
        let is_whole = screen.map.as_ref().is_some_and(|map| map.window == update::whole(map));
        if is_first || is_whole && self.stamps.len() >= MOST_STAMPS {
            *self = Self::default();
        }
        let mut out = String::with_capacity(1024);
        let _ = write!(out, "{{\"answered\":{answered}");
        let bare_length = out.len();
        if self.screen.is_none() {
            out.push_str(",\"reset\":true");
        }
        let json = IndexedJson::of(screen, self.screen.as_ref());
        let old = self.screen.as_ref().map(IndexedJson::root);
        if old.is_none_or(|old| old.text() != json.root().text()) {
            out.push_str(",\"screen\":");
            patch::write(&mut out, old, json.root());
            self.screen = Some(json);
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

    fn write_cells(&mut self, out: &mut String, map: &Map) {
        if self.map.replace(update::identity(map)) != self.map {
            self.cells = vec![0; usize::from(map.width) * usize::from(map.height)];
            out.push_str(",\"blank\":true");
        }
        let (mut known, mut new_stamps, mut changes, mut last) =
            (map.cells.iter().peekable(), Vec::new(), Vec::new(), 0);
        // Most cells look like the one before.
        let mut previous = None;
        for pos in map.window.cells(map.width, map.height) {
            let stamp = known.next_if(|cell| cell.pos == pos).map_or(0, |cell| {
                let look = (cell.tile, cell.layers.as_ref().map(Arc::as_ptr));
                if let Some((_, stamp)) = previous.filter(|&(before, _)| before == look) {
                    return stamp;
                }
                let next = self.stamps.len() as u32 + 1;
                let hash = FxBuildHasher.hash_one((&cell.tile, &cell.layers));
                let stamp = *self.stamps.entry(hash).or_insert_with(|| {
                    new_stamps.push(cell);
                    next
                });
                previous = Some((look, stamp));
                stamp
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

fn write_list(out: &mut String, key: &str, list: &[impl Serialize]) {
    if !list.is_empty() {
        let json = serde_json::to_string(list).expect("a screen has only text for keys");
        out.extend([",\"", key, "\":", &json]);
    }
}
