//! The map of a game in progress.

use tickdelve_rules::Rules;
use tickdelve_sim::{Creature, View};
use tickdelve_worldgen::Pos;

use crate::picture::Picture;
use crate::play::Play;
use crate::play::cursor::Purpose;
use crate::screen::{CellLayers, Map, MapCell, Mark};

impl Play {
    /// It has no cells yet, since the front end has still to say which it wants.
    pub(super) fn map<'a>(&self, view: View<'_>) -> Map<'a> {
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
            cells: Vec::new(),
            marks,
            zone: None,
            figures: Vec::new(),
            step_ms: None,
        }
    }
}

/// `None` where nothing is known.
pub(crate) fn cell<'a>(
    rules: &'a Rules,
    view: View<'_>,
    pos: Pos,
    has_layers: bool,
) -> Option<MapCell<'a>> {
    let tile = view.tile(pos)?;
    let layers = view.terrain_at(pos).filter(|_| has_layers).map(|terrain| CellLayers {
        terrain: rules.key(terrain),
        aura: view.aura_at(pos).filter(|_| !rules[terrain].solid).map(|aura| aura.colour),
        item: view
            .pile(pos)
            .filter(|item| !view.ignores(item))
            .last()
            .map(|item| Picture::item(rules, &item)),
        cloud: view.cloud_at(pos).map(|id| rules.key(id)),
    });
    Some(MapCell { pos, tile, layers })
}
