//! The map of a game in progress.

use tickdelve_rules::Id;
use tickdelve_rules::schema::Terrain;
use tickdelve_sim::{Creature, View};
use tickdelve_worldgen::Pos;

use crate::picture::Picture;
use crate::play::Play;
use crate::play::cursor::Purpose;
use crate::screen::{CellLayers, CellLook, Map, MapCells, MapWindow, Mark};

impl Play {
    /// It has no cells yet, since the front end has still to say which it wants.
    pub(super) fn map(&self, view: View<'_>) -> Map {
        let threatened = view.foes().filter_map(Creature::windup).flat_map(|(_, cells)| cells);
        let areas = view
            .exclusions()
            .chain(view.avoided_areas())
            .flat_map(|(centre, radius)| centre.within(radius));
        let excluded =
            areas.filter(|&pos| view.terrain_at(pos).is_some_and(|id| !view.rules()[id].solid));
        let notes = view
            .notes()
            .iter()
            .filter(|note| note.place == view.place())
            .filter_map(|note| Some((note.pos?, Mark::Note)));
        let mut marks: Vec<(Pos, Mark)> = excluded
            .map(|pos| (pos, Mark::Excluded))
            .chain(notes)
            .chain(threatened.map(|pos| (pos, Mark::Threatened)))
            .collect();
        marks.extend(view.unseen_attacker().map(|pos| (pos, Mark::UnseenAttacker)));
        if let Some((cells, colour)) = self.flashes.current() {
            marks.extend(cells.iter().map(|&pos| (pos, Mark::Flash(*colour))));
        }
        let mut focus = view.pos();
        if let Some(cursor) = &self.cursor {
            marks.extend(cursor.path(view).into_iter().map(|pos| (pos, Mark::Aimed)));
            if cursor.purpose == Purpose::Map || !view.in_sight(cursor.pos) {
                focus = cursor.pos;
            }
        }
        Map {
            width: view.map().width,
            height: view.map().height,
            visit: self.arrivals,
            player: view.pos(),
            focus,
            cursor: self.cursor.as_ref().map(|cursor| cursor.pos),
            cells: MapCells::default(),
            marks,
            zone: None,
            figures: Vec::new(),
            step_ms: None,
        }
    }
}

/// Fills in the known cells of `window`.
pub(crate) fn add_cells(map: &mut Map, view: View<'_>, window: MapWindow, has_layers: bool) {
    let rules = view.rules();
    let look = |pos, terrain: Option<Id<Terrain>>| {
        let layers = terrain.filter(|_| has_layers).map(|terrain| CellLayers {
            terrain: rules.key(terrain).into(),
            aura: view.aura_at(pos).filter(|_| !rules[terrain].solid).map(|aura| aura.colour),
            item: view
                .pile(pos)
                .filter(|item| !view.ignores(item))
                .last()
                .map(|item| Picture::item(rules, &item)),
            cloud: view.cloud_at(pos).map(|id| rules.key(id).into()),
        });
        Some(CellLook { tile: view.tile(pos)?, layers })
    };
    let mut cells = MapCells::unknown(window, map.width, map.height);
    let not_bare = &view.cells_with_more_than_terrain() & &cells.area();
    for pos in not_bare.iter() {
        if let Some(index) = look(pos, view.terrain_at(pos)).map(|look| cells.add_look(look)) {
            cells.set(pos, index);
        }
    }
    let bare = &cells.area() - &not_bare;
    for (terrain, layer) in view.map().layers() {
        // Out of sight, and in sight.
        let mut indexes = [None; 2];
        (layer & &bare).iter().for_each(|pos| {
            let index = &mut indexes[usize::from(view.in_sight(pos))];
            if index.is_none() {
                *index = look(pos, Some(terrain)).map(|look| cells.add_look(look));
            }
            if let Some(index) = *index {
                cells.set(pos, index);
            }
        });
    }
    map.cells = cells;
}
