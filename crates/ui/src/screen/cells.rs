//! The cells of the part of a map that a front end shows.

use compact_str::CompactString;
use serde::Serialize;
use tickdelve_rules::Colour;
use tickdelve_sim::Tile;
use tickdelve_worldgen::{BitGrid, Pos};

use crate::picture::Picture;

/// The part of the map that a front end has room for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MapWindow {
    pub top_left: Pos,
    pub width: u16,
    pub height: u16,
}

/// Most cells look like many others, so each holds only the index of its look.
#[derive(Debug, Default)]
pub struct MapCells {
    window: MapWindow,
    looks: Vec<CellLook>,
    /// Row by row.
    indexes: Vec<u16>,
}

const UNKNOWN: u16 = u16::MAX;

/// How a cell looks. A terminal and a recording have only its `tile`.
#[derive(Clone, Debug, Hash, Serialize)]
pub struct CellLook {
    /// The topmost thing, as a glyph.
    pub tile: Tile,
    pub layers: Option<CellLayers>,
}

/// What a cell holds besides any creature, from the bottom up.
#[derive(Clone, Debug, Hash, Serialize)]
pub struct CellLayers {
    pub terrain: CompactString,
    pub aura: Option<Colour>,
    pub item: Option<Picture>,
    pub cloud: Option<CompactString>,
}

impl MapCells {
    /// The part of `window` that lies on a map of this size, with nothing known of it.
    pub(crate) fn unknown(window: MapWindow, map_width: u8, map_height: u8) -> Self {
        let clip = |start: i16, length: u16, limit: u8| {
            let end = (i32::from(start) + i32::from(length)).min(limit.into());
            let start = i32::from(start).max(0);
            (start, (end - start).max(0) as u16)
        };
        let (left, width) = clip(window.top_left.x, window.width, map_width);
        let (top, height) = clip(window.top_left.y, window.height, map_height);
        Self {
            window: MapWindow { top_left: Pos::new(left, top), width, height },
            looks: Vec::new(),
            indexes: vec![UNKNOWN; usize::from(width) * usize::from(height)],
        }
    }

    pub fn window(&self) -> MapWindow {
        self.window
    }

    pub(crate) fn area(&self) -> BitGrid {
        let MapWindow { top_left, width, height } = self.window;
        BitGrid::rectangle(top_left, top_left.offset(i32::from(width) - 1, i32::from(height) - 1))
    }

    /// Returns its index.
    pub(crate) fn add_look(&mut self, look: CellLook) -> u16 {
        self.looks.push(look);
        self.looks.len() as u16 - 1
    }

    pub(crate) fn set(&mut self, pos: Pos, look: u16) {
        if let Some(offset) = self.offset_of(pos) {
            self.indexes[offset] = look;
        }
    }

    pub fn looks(&self) -> &[CellLook] {
        &self.looks
    }

    pub fn get(&self, pos: Pos) -> Option<&CellLook> {
        self.looks.get(usize::from(self.indexes[self.offset_of(pos)?]))
    }

    /// Each cell, row by row, with its index in [`Self::looks`] if it is known.
    pub fn look_indexes(&self) -> impl Iterator<Item = (Pos, Option<usize>)> {
        let rows = self.indexes.chunks(self.window.width.max(1).into()).zip(0..);
        rows.flat_map(move |(row, y)| {
            row.iter().zip(0..).map(move |(&look, x)| {
                (self.window.top_left.offset(x, y), (look != UNKNOWN).then_some(look.into()))
            })
        })
    }

    pub fn known(&self) -> impl Iterator<Item = (Pos, &CellLook)> {
        self.look_indexes().filter_map(|(pos, look)| Some((pos, &self.looks[look?])))
    }

    fn offset_of(&self, pos: Pos) -> Option<usize> {
        let (x, y) = self.window.top_left.delta_to(pos);
        let (width, height) = (i32::from(self.window.width), i32::from(self.window.height));
        ((0..width).contains(&x) && (0..height).contains(&y)).then(|| (y * width + x) as usize)
    }
}
