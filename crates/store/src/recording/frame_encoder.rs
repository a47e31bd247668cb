//! Turns views into frames, looking only at the cells that can have changed.

use tickdelve_sim::{SIGHT_RADIUS, Tile, View, narrate};
use tickdelve_worldgen::{BitGrid, Place, TerrainMap};

use super::Frame;

/// What the last frame showed.
#[derive(Default)]
pub(super) struct FrameEncoder {
    place: Option<Place>,
    tiles: Vec<Option<Tile>>,
    map: TerrainMap,
    /// The cells that can change while their terrain does not: those in sight, and those with items
    /// or sensed foes.
    lively: BitGrid,
}

impl FrameEncoder {
    pub(super) fn capture(&mut self, view: View<'_>, palette: &mut Vec<Tile>) -> Frame {
        let (rules, map, tally) = (view.rules(), view.map(), view.totals());
        let blank = (self.place != Some(view.place())).then_some((map.width, map.height));
        if blank.is_some() {
            let tiles = vec![None; usize::from(map.width) * usize::from(map.height)];
            *self = Self { place: Some(view.place()), tiles, ..Self::default() };
        }
        let statuses = view.statuses().chain(view.lasting()).map(|status| status.id);
        let statuses = statuses.chain(view.auras().iter().copied()).map(|id| &rules[id]);
        let statuses = statuses.filter(|status| !status.quiet).map(|status| &status.name);
        let tiers = view.meters().filter(|(_, _, tier)| !tier.quiet).map(|(_, _, tier)| &tier.name);
        Frame {
            blank,
            changes: self.changes(view, palette),
            pos: view.pos(),
            depth: view.depth(),
            level: view.level(),
            hp: view.hp(),
            max_hp: view.max_hp(),
            actions: tally.actions,
            aut: tally.aut,
            conditions: statuses.chain(tiers).cloned().collect(),
            messages: view.events().iter().filter_map(|event| narrate(rules, event)).collect(),
        }
    }

    fn changes(&mut self, view: View<'_>, palette: &mut Vec<Tile>) -> Vec<u32> {
        let (mut changes, mut last) = (Vec::new(), 0);
        for pos in self.possible_changes(view).iter() {
            let cell = pos.y as usize * usize::from(view.map().width) + pos.x as usize;
            let tile = view.tile(pos);
            if std::mem::replace(&mut self.tiles[cell], tile) != tile {
                let number = tile.map_or(0, |tile| 1 + place_in(palette, tile));
                changes.extend([(cell - last) as u32, number as u32]);
                last = cell;
            }
        }
        changes
    }

    fn possible_changes(&mut self, view: View<'_>) -> BitGrid {
        let in_sight = view.pos().within(SIGHT_RADIUS).filter(|&pos| view.in_sight(pos));
        let lively: BitGrid = in_sight.chain(view.piles()).chain(view.sensed()).collect();
        let mut possible_changes = &lively | &self.lively;
        self.lively = lively;
        if !self.map.layers().eq(view.map().layers()) {
            for (terrain, cells) in view.map().layers() {
                possible_changes |= &(cells - &self.map.cells_where(|before| before == terrain));
            }
            self.map = view.map().clone();
        }
        &possible_changes & &view.map().bounds()
    }
}

fn place_in(palette: &mut Vec<Tile>, tile: Tile) -> usize {
    palette.iter().position(|&known| known == tile).unwrap_or_else(|| {
        palette.push(tile);
        palette.len() - 1
    })
}
