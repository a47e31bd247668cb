//! The terrain of a floor, or as much of it as a player remembers.

use serde::{Deserialize, Serialize};
use tickdelve_rules::schema::Terrain;
use tickdelve_rules::{Id, IdMap};

use crate::{BitGrid, Pos};

/// One set of cells for each kind of terrain. A cell in none of them is outside, or unknown.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TerrainMap {
    pub width: u8,
    pub height: u8,
    layers: IdMap<Terrain, BitGrid>,
}

impl TerrainMap {
    pub fn blank(width: u8, height: u8) -> Self {
        Self { width, height, layers: IdMap::default() }
    }

    pub fn bounds(&self) -> BitGrid {
        let last = Pos::new(i32::from(self.width) - 1, i32::from(self.height) - 1);
        BitGrid::rectangle(Pos::new(0, 0), last)
    }

    /// Whether `pos` lies within the outermost ring, which nothing may open.
    pub fn is_inner(&self, pos: Pos) -> bool {
        (1..i16::from(self.width) - 1).contains(&pos.x)
            && (1..i16::from(self.height) - 1).contains(&pos.y)
    }

    #[inline]
    pub fn at(&self, pos: Pos) -> Option<Id<Terrain>> {
        self.layers.iter().find(|(_, cells)| cells.has(pos)).map(|(terrain, _)| terrain)
    }

    pub fn set(&mut self, pos: Pos, terrain: Id<Terrain>) {
        for (_, cells) in self.layers.iter_mut() {
            cells.set(pos, false);
        }
        self.layers.entry(terrain).set(pos, true);
    }

    pub fn paint(&mut self, cells: &BitGrid, terrain: Id<Terrain>) {
        if !cells.is_empty() {
            for (_, layer) in self.layers.iter_mut() {
                *layer -= cells;
            }
            *self.layers.entry(terrain) |= cells;
        }
    }

    pub fn layers(&self) -> impl Iterator<Item = (Id<Terrain>, &BitGrid)> {
        self.layers.iter()
    }

    pub fn cells_where(&self, test: impl Fn(Id<Terrain>) -> bool) -> BitGrid {
        let mut cells = BitGrid::EMPTY;
        for layer in self.layers.iter().filter(|layer| test(layer.0)) {
            cells |= layer.1;
        }
        cells
    }

    /// Takes some cells from `source`. Each of `rows` is a `y`, and a bit for each cell wanted there.
    #[inline]
    pub fn copy_rows(&mut self, source: &Self, rows: &[(i32, u128)]) {
        let is_wanted = |row: &(i32, u128)| row.1 != 0;
        let (Some(first), Some(last)) =
            (rows.iter().position(is_wanted), rows.iter().rposition(is_wanted))
        else {
            return;
        };
        let rows = &rows[first..=last];
        for (terrain, cells) in source.layers.iter() {
            let layer = match self.layers.get_mut(terrain) {
                Some(layer) => layer,
                // A layer is made only for terrain that is really there, so its kind stays unknown until then.
                None if rows.iter().all(|&(y, mask)| cells.row(y) & mask == 0) => continue,
                None => self.layers.entry(terrain),
            };
            for &(y, mask) in rows {
                if let Some(row) = layer.row_mut(y) {
                    *row = *row & !mask | cells.row(y) & mask;
                }
            }
        }
    }
}
