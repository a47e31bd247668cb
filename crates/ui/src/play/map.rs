//! The map of a game in progress.

use std::sync::Arc;

use tickdelve_rules::schema::Terrain;
use tickdelve_rules::{Id, IdMap};
use tickdelve_sim::{Creature, View};
use tickdelve_worldgen::Pos;

use crate::picture::Picture;
use crate::play::Play;
use crate::play::cursor::Purpose;
use crate::screen::{CellLayers, Map, MapCell, MapWindow, Mark};

/// About as many as a page is sent after a step.
const USUAL_CELLS: usize = 361;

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
            window: MapWindow::default(),
            cells: Vec::new(),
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
    let cell = |pos, terrain: Option<Id<Terrain>>| {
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
        Some(MapCell { pos, tile: view.tile(pos)?, layers: layers.map(Arc::new) })
    };
    // For each terrain, a bare cell out of sight and one in sight.
    let mut bare = IdMap::<Terrain, [Option<MapCell>; 2]>::default();
    let (not_bare, known) = (view.cells_with_more_than_terrain(), view.map().cells_where(|_| true));
    map.window = window;
    map.cells.reserve(USUAL_CELLS);
    for pos in window.cells(map.width, map.height) {
        if not_bare.has(pos) {
            map.cells.extend(cell(pos, view.terrain_at(pos)));
        } else if known.has(pos)
            && let Some(terrain) = view.terrain_at(pos)
        {
            let alike = &mut bare.entry(terrain)[usize::from(view.in_sight(pos))];
            if alike.is_none() {
                *alike = cell(pos, Some(terrain));
            }
            map.cells.extend(alike.as_ref().map(|alike| MapCell { pos, ..alike.clone() }));
        }
    }
}
