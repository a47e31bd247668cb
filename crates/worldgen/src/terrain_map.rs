//! The terrain of a floor, or as much of it as a player remembers.

use multiversion::multiversion;
use serde::{Deserialize, Serialize};
use tickdelve_rules::schema::Terrain;
use tickdelve_rules::{Id, IdMap};

use crate::{BitGrid, Pos};

/// One set of cells for each kind of terrain. A cell in none of them is outside, or unknown.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TerrainMap {
    pub width: u8,
    pub height: u8,
    /// Boxed, so that adding one does not move the others.
    layers: IdMap<Terrain, Box<BitGrid>>,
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

    /// A quicker [`Self::set`], for a cell that is known to be of the terrain `old`.
    pub(crate) fn replace(&mut self, pos: Pos, old: Id<Terrain>, new: Id<Terrain>) {
        self.layers.entry(old).set(pos, false);
        self.layers.entry(new).set(pos, true);
    }

    /// Makes room for so many more kinds of terrain.
    pub(crate) fn reserve(&mut self, kinds: usize) {
        self.layers.reserve(kinds);
    }

    pub fn paint(&mut self, cells: &BitGrid, terrain: Id<Terrain>) {
        let rows = cells.rows_from(0);
        if let Some((top, bottom)) =
            rows.iter().position(|&row| row != 0).zip(rows.iter().rposition(|&row| row != 0))
        {
            paint_rows(self, top, &rows[top..=bottom], terrain);
        }
    }

    pub fn layers(&self) -> impl Iterator<Item = (Id<Terrain>, &BitGrid)> {
        self.layers.iter().map(|(terrain, cells)| (terrain, &**cells))
    }

    pub fn cells_where(&self, test: impl Fn(Id<Terrain>) -> bool) -> BitGrid {
        let mut cells = BitGrid::EMPTY;
        for layer in self.layers.iter().filter(|layer| test(layer.0)) {
            add_cells(&mut cells, layer.1);
        }
        cells
    }

    /// Takes some cells from `source`. `masks` has a bit for each cell wanted, in the rows from `top` down.
    pub fn copy_rows(&mut self, source: &Self, top: usize, masks: &[u128]) {
        for (terrain, cells) in source.layers.iter() {
            let wanted = cells.rows_from(top).iter().zip(masks);
            let layer = match self.layers.get_mut(terrain) {
                Some(layer) => layer,
                // A layer is made only for terrain that is really there, so its kind stays unknown until then.
                None if wanted.clone().fold(0, |any, (row, mask)| any | row & mask) == 0 => {
                    continue;
                }
                None => self.layers.entry(terrain),
            };
            for (row, (new, mask)) in layer.rows_from_mut(top).iter_mut().zip(wanted) {
                *row = *row & !mask | new & mask;
            }
        }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn paint_rows(map: &mut TerrainMap, top: usize, rows: &[u128], terrain: Id<Terrain>) {
    for (_, layer) in map.layers.iter_mut() {
        for (row, cells) in layer.rows_from_mut(top).iter_mut().zip(rows) {
            *row &= !cells;
        }
    }
    for (row, cells) in map.layers.entry(terrain).rows_from_mut(top).iter_mut().zip(rows) {
        *row |= cells;
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn add_cells(cells: &mut BitGrid, more: &BitGrid) {
    *cells |= more;
}
