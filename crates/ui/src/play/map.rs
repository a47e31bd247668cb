//! The map of a game in progress.

use tickdelve_rules::Rules;
use tickdelve_sim::{Creature, Event, TileLayer, View};
use tickdelve_worldgen::Pos;

use crate::play::Play;
use crate::play::cursor::Purpose;
use crate::screen::{CreatureLayer, Cue, ItemLayer, Map, MapCell, Mark};

impl Play {
    /// It has no cells yet, since the front end has still to say which it wants.
    pub(super) fn map<'a>(&self, view: View<'_>) -> Map<'a> {
        let threatened = view.foes().filter_map(Creature::windup).flat_map(|(_, cells)| cells);
        let mut marks: Vec<(Pos, Mark)> = threatened.map(|pos| (pos, Mark::Threatened)).collect();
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
        }
    }
}

/// `None` where nothing is known.
pub(crate) fn cell<'a>(rules: &'a Rules, view: View<'_>, pos: Pos) -> Option<MapCell<'a>> {
    let tile = view.tile(pos)?;
    let creature = match tile.layer {
        TileLayer::You => Some(CreatureLayer::Player(rules.key(view.species()))),
        TileLayer::Foe | TileLayer::Friend => view.creature_at(pos).and_then(|creature| {
            let monster = creature.kind().map(|kind| CreatureLayer::Monster(rules.key(kind)));
            monster.or_else(|| Some(CreatureLayer::Player(rules.key(creature.species()?))))
        }),
        TileLayer::Ground | TileLayer::Feature | TileLayer::Wall | TileLayer::Item => None,
    };
    let item = view.pile(pos).filter(|item| !view.ignores(item)).last().map(|item| ItemLayer {
        class: rules.key(item.class),
        kind: item.kind.map(|kind| rules.key(kind)),
    });
    let terrain = view.terrain_at(pos).map(|id| rules.key(id));
    let cloud = view.cloud_at(pos).map(|id| rules.key(id));
    Some(MapCell { pos, terrain, item, cloud, creature, tile })
}

pub(super) fn cue(event: &Event) -> Option<Cue> {
    Some(match *event {
        Event::Stepped { who, from, to } => Cue::Step { who, from, to },
        Event::Hit { line, damage, .. } => Cue::Hit { from: line.from, to: line.to, damage },
        Event::Missed { line, .. } => Cue::Miss { from: line.from, to: line.to },
        Event::Flash { ref cells, colour, burst: false } => {
            Cue::Bolt { cells: cells.clone(), colour }
        }
        Event::Flash { ref cells, colour, burst: true } => {
            Cue::Burst { cells: cells.clone(), colour }
        }
        _ => return None,
    })
}
